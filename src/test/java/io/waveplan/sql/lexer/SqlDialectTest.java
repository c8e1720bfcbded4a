package io.waveplan.sql.lexer;

import static io.waveplan.sql.lexer.DialectTrait.BACKSLASH_ESCAPES;
import static io.waveplan.sql.lexer.DialectTrait.BACKTICK_NAMES;
import static io.waveplan.sql.lexer.DialectTrait.DOUBLE_QUOTED_STRINGS;
import static io.waveplan.sql.lexer.DialectTrait.HASH_COMMENTS;
import static org.assertj.core.api.Assertions.assertThat;

import io.waveplan.database.postgresql.PostgresSyntax;
import io.waveplan.sql.references.ReferenceScanner;
import io.waveplan.sql.statements.NameScope;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** A dialect that no vendor has, made of traits alone. */
class SqlDialectTest {
    private static final SqlDialect INVENTED = new SqlDialect(
            "invented",
            Set.of(HASH_COMMENTS, BACKSLASH_ESCAPES, DOUBLE_QUOTED_STRINGS, BACKTICK_NAMES),
            List.of(DialectMark.sureWords("zerofill"), DialectMark.likelyWords("serial")),
            Map.of());

    @Test
    void itsQuotesAndCommentsHideWhatLooksLikeATable() {
        String view = """
                create view v as select 'it\\'s from a', "\\" from b" # it's from c
                from `order lines`""";

        assertThat(ReferenceScanner.scan(view, INVENTED, NameScope.DEFAULT).references())
                .extracting(reference -> reference.name().simple())
                .containsExactly("`order lines`");
    }

    @Test
    void itsStringsAreReadWithTheirEscapes() {
        Tokens strings = Tokens.of("'it\\'s' \"a \\\"b\\\"\"", INVENTED);

        assertThat(strings.stringValue(0)).isEqualTo("it's");
        assertThat(strings.stringValue(1)).isEqualTo("a \"b\"");
    }

    @Test
    void itIsRecognisedByItsMarksThoughItSharesOne() {
        DialectDetector detector = new DialectDetector(List.of(PostgresSyntax.DIALECT, INVENTED));

        assertThat(detector.detect(TextWindow.of("create table t (a serial, b int zerofill)", 1)))
                .isSameAs(INVENTED);
        assertThat(detector.detect(TextWindow.of("create table t (a serial, b citext)", 1)))
                .isSameAs(PostgresSyntax.DIALECT);
        assertThat(detector.detect(TextWindow.of("create table t (a int)", 1))).isSameAs(SqlDialect.GENERIC);
    }

    @Test
    void aRelativeWinsByItsOwnMarksAndNeverWithoutThem() {
        SqlDialect relative = new SqlDialect(
                "relative",
                Set.of(),
                List.of(DialectMark.surePhrases("spread by ("), DialectMark.borrowedFrom(PostgresSyntax.DIALECT)),
                Map.of());
        DialectDetector detector = new DialectDetector(List.of(relative, PostgresSyntax.DIALECT));
        String start =
                "set search_path = a; set client_encoding = 'x'; create table t (a jsonb, b bytea default ''::bytea, spread int)";

        assertThat(detector.detect(TextWindow.of(start, 1))).isSameAs(PostgresSyntax.DIALECT);
        assertThat(detector.detect(TextWindow.of(start + " SPREAD BY(a)", 1))).isSameAs(relative);
    }

    @Test
    void aColumnThatIsNamedLikeAMarkGathersNoVotes() {
        DialectDetector detector = new DialectDetector(List.of(PostgresSyntax.DIALECT, INVENTED));
        String view = "create view v as select " + "zerofill, ".repeat(50) + "a::jsonb from t";

        assertThat(detector.detect(TextWindow.of(view, 1))).isSameAs(PostgresSyntax.DIALECT);
    }
}
