package io.waveplan.sql.references;

import static io.waveplan.sql.lexer.SqlDialect.PLSQL;
import static io.waveplan.sql.lexer.SqlDialect.POSTGRESQL;
import static io.waveplan.sql.lexer.SqlDialect.TERADATA;
import static io.waveplan.sql.lexer.SqlDialect.TSQL;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import io.waveplan.sql.lexer.SqlDialect;
import io.waveplan.sql.statements.NameScope;
import java.util.List;
import org.junit.jupiter.api.Test;

/** One definition at a time, as a catalog gives it. A question mark ends a name that needn't be an object. */
class ReferenceScannerTest {
    @Test
    void readsABodyWithOrWithoutItsHeading() {
        String body = "begin insert into log select * from orders; end";
        assertThat(uses(POSTGRESQL, body)).containsExactly("INSERT log", "SELECT orders");
        assertThat(uses(POSTGRESQL, "create procedure p() language plpgsql as $x$" + body + "$x$"))
                .containsExactly("INSERT log", "SELECT orders");
        assertThat(uses(PLSQL, "procedure p is " + body + ";")).containsExactly("INSERT log", "SELECT orders");
    }

    @Test
    void givesShortNamesTheSearchPath() {
        ScanResult scan = ScanResult.of("select * from a, s.b", POSTGRESQL, new NameScope("", List.of("app")));

        assertThat(scan.references())
                .extracting(
                        reference -> requireNonNull(reference.target().usage()).searchPath())
                .containsExactly(List.of("app"), List.of());
    }

    @Test
    void marksWhatMayBeBuiltIn() {
        assertThat(uses(POSTGRESQL, "select lower(x)::mood, y::text from t"))
                .containsExactly("CALL lower?", "TYPE mood?", "SELECT t");
    }

    @Test
    void findsTheSupertypeOfACall() {
        assertThat(uses(PLSQL, "begin return (self as shape).area(); end;")).containsExactly("TYPE shape?");
    }

    @Test
    void doubtsDynamicSqlInEveryDialect() {
        assertDynamic(
                TSQL,
                "exec (@sql)",
                "exec @name",
                "exec sys.sp_executesql @sql",
                "select * from openquery(far, 'select 1')");
        assertDynamic(
                POSTGRESQL,
                "execute format('drop table %I', t)",
                "return query execute q",
                "for r in execute q loop end loop");
        assertDynamic(PLSQL, "execute immediate q;", "open c for q using 1;", "begin dbms_sql.parse(c, q, 1); end;");
        assertDynamic(TERADATA, "call dbc.sysexecsql(:q);", "prepare s from q;", "execute immediate q;");
    }

    @Test
    void doesNotDoubtStaticSql() {
        assertThat(ScanResult.of(
                                "exec @code = dbo.p 1 execute as user = 'u' grant execute on p to u",
                                TSQL,
                                NameScope.DEFAULT)
                        .doubts())
                .isEmpty();
        assertThat(ScanResult.of("open c for select 1 from dual; open d;", PLSQL, NameScope.DEFAULT)
                        .doubts())
                .isEmpty();
    }

    private static void assertDynamic(SqlDialect dialect, String... bodies) {
        for (String body : bodies) {
            assertThat(ScanResult.of(body, dialect, NameScope.DEFAULT).doubts())
                    .as(body)
                    .containsExactly("It runs dynamic SQL.");
        }
    }

    private static List<String> uses(SqlDialect dialect, String sql) {
        return ScanResult.of(sql, dialect, NameScope.DEFAULT).references().stream()
                .map(reference ->
                        reference.verb() + " " + reference.target().name().qualified()
                                + (requireNonNull(reference.target().usage()).certain() ? "" : "?"))
                .toList();
    }
}
