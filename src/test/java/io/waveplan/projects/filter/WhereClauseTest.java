package io.waveplan.projects.filter;

import static io.waveplan.testing.Plans.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.waveplan.testing.Plans;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class WhereClauseTest {
    private static final JsonNode UNIT = Plans.JSON.readTree("""
            {"id": "u", "kind": "databaseObject", "inScope": true, "isMissing": false, "nothing": null,
             "source": {"objectType": "view", "database": "DW", "schema": "sales", "package": "p", "name": "O'Neil_50%"},
             "target": {"format": "snowflakeSQL", "name": "\u00c4\ud83d\ude00"}, "files": {"source": {"path": "a\\\\b\\\\"}},
             "planning": {"wave": 2}, "issues": [], "parts": [], "signature": {}, "order": {"by": 1.50},
             "extensions": {"a.b": 1, "select": {"case": {"end": {"from": {"e5": 9007199254740993}}}}}}""");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "source.schema = 'sales' AND source.database = 'DW' and source.package = 'p'",
                "planning.wave between 1 and 2 and planning.wave not in (1, -2) and planning.wave != 3",
                "planning.wave = 2.0 and planning.wave = '2' and planning.wave < 1e3 and planning.wave<>-2",
                "inScope and not isMissing and inScope is true and isMissing is not true and inScope = TRUE",
                "(planning.wave = 2) is true and (absent = 1) is not false",
                "absent is null and nothing is null and source.name.deeper is null and issues is not null",
                "parts is not null and signature is not null and id = 'u' and target.format = 'snowflakeSQL'",
                "Source.schema is null and source.schema <> 'Sales'",
                "source.name = 'O''Neil_50%' and source.name like '%!_50!%' escape '!'",
                "source.name ilike 'o''neil%' and source.name not like 'o%' and target.name ilike '\u00e4_'",
                "files.source.path = 'a\\b\\' and files.source.path like 'a\\%\\' and kind <> 'x'",
                "source.name like '%\\_50\\%' escape '\\' and kind <> 'x'",
                "source.name <> 'a\\'' or ''b' and source.name <> '''' and source.name <> '' and source.name <> '; -- /*'",
                "order.by = 1.5 and extensions.\"a.b\" = 1",
                "extensions.select.case.end.from.e5 > 9007199254740992",
                "kind = 'etl' or planning.wave = 2 and inScope",
                "planning.wave in (2) and kind in ('databaseObject') and not kind in ('etl') and inScope",
                "kind = 'databaseObject'\n\n\n\nand\r\n\tinScope",
            })
    void isTrue(String condition) {
        assertThat(WhereClause.parse(condition).test(UNIT)).isTrue();
        assertThat(WhereClause.parse("not (" + condition + ")").test(UNIT)).isFalse();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "absent = 1",
                "absent like '%'",
                "planning.wave in (1, null)",
                "kind = 1",
                "issues = 'x'",
                "absent",
                "kind = null",
                "planning.wave between 1 and absent",
                "inScope and absent = 1"
            })
    void isUnknown(String condition) {
        assertThat(WhereClause.parse(condition).test(UNIT)).isFalse();
        assertThat(WhereClause.parse("not (" + condition + ")").test(UNIT)).isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            lower(kind) = 'etl'          | lower(kind)
            planning.wave + 1 = 2        | the operator +
            id in (select id from t)     | select
            kind = 'a'; drop table t     | ; (at character 11)
            kind = 'a' -- or true        | --
            kind == 'a'                  | ==
            kind rlike 'a'               | rlike
            kind like id                 | isn't a text
            kind like 'a!' escape '!'    | ends in its ESCAPE
            parts[0].id = 'a'            | [
            kind = 'etl                  | isn't closed
            kind = 'a' and               | where is no SQL condition
            kind = 'a' kind              | from kind (at character 12)
            kind is distinct from 'a'    | distinct
            kind = ?                     | ?
            kind = E'a'                  | 'a'
            kind = id(+)                 | doesn't support
            kind <=> 'a'                 | doesn't support
            kind = 'a' xor inScope       | xor
            'etl'                        | a value as a condition
            ~ ~                          | is empty
            """)
    void namesWhatItRefuses(String condition, String named) {
        assertRefused(condition, named);
    }

    @Test
    void isBounded() {
        assertRefused("a".repeat(WhereParser.MAX_LENGTH + 1), "16,000");
        assertRefused("(".repeat(21) + "a" + ")".repeat(21), "nested");
        assertRefused("not ".repeat(3000) + "a", "nested");
        for (String link :
                new String[] {"a+", "-", "a=", "not a=", "a in ", "a like ", "a between ", "a.", "a is true ", "a xor "
                }) {
            assertRefused("(" + link.replace("-", "- ").repeat(1500) + "a,1) = 1", "where");
        }
        assertRefused("f(".repeat(20) + "a=" + ")".repeat(20), "where");
        assertRefused("(a and ".repeat(20) + "a=" + ")".repeat(20), "where");
        assertThat(WhereClause.parse("a or ".repeat(3000) + "inScope").test(UNIT))
                .isTrue();
        assertThat(WhereClause.parse("(inScope and ".repeat(20) + "inScope" + ")".repeat(20))
                        .test(UNIT))
                .isTrue();
        assertThat(WhereClause.parse("a like '" + "%a".repeat(200) + "b'")
                        .test(json("{'a': '" + "a".repeat(5000) + "'}")))
                .isFalse();
    }

    @Test
    void saysWhatItReadsAndWhyNothingMayMatch() {
        assertThat(WhereClause.parse("source.schema = 'a' or not (inScope and planning.\"wave\" in (1))")
                        .paths())
                .containsExactlyInAnyOrder("source.schema", "inScope", "planning.wave");
        assertThat(WhereClause.parse("source.objectType in ('view', 'etl')")
                        .hintIfEmpty()
                        .orElseThrow())
                .contains("kind = 'etl'");
        assertThat(WhereClause.parse("kind = \"etl\"").hintIfEmpty().orElseThrow())
                .contains("write 'etl'");
        assertThat(WhereClause.parse("kind = 'etl'").hintIfEmpty()).isEmpty();
    }

    @Test
    void agreesWithSqlite() throws SQLException {
        Random random = new Random(8);
        JsonNode document = json("{'n': 2, 's': 'abab', 'yes': true}");
        try (Connection sqlite = DriverManager.getConnection("jdbc:sqlite::memory:");
                Statement statement = sqlite.createStatement()) {
            for (int round = 0; round < 2000; round++) {
                String condition = condition(random, 4);
                try (ResultSet row = statement.executeQuery(
                        "select 1 from (select 2 n, 'abab' s, true yes, null z) where " + condition)) {
                    assertThat(WhereClause.parse(condition).test(document))
                            .as(condition)
                            .isEqualTo(row.next());
                }
            }
        }
    }

    private static String condition(Random random, int depth) {
        String not = pick(random, "", "not ");
        return switch (random.nextInt(depth == 0 ? 6 : 14)) {
            case 0 -> number(random) + pick(random, " = ", " <> ", " < ", " <= ", " > ", " >= ") + number(random);
            case 1 -> "%s %sin (%s, %s)".formatted(number(random), not, number(random), number(random));
            case 2 -> "%s %sbetween %s and %s".formatted(number(random), not, number(random), number(random));
            case 3 ->
                "%s %slike '%s'"
                        .formatted(
                                pick(random, "s", "s", "z"),
                                not,
                                random.ints(random.nextInt(6), 0, 4)
                                        .mapToObj(at -> "ab%_".substring(at, at + 1))
                                        .reduce("", String::concat));
            case 4 -> number(random) + " is " + not + "null";
            case 5 -> pick(random, "yes", "z", "false", "yes is false");
            case 6 -> "not " + condition(random, depth - 1);
            case 7 -> not + "(" + condition(random, depth - 1) + ")";
            case 8 -> "(" + condition(random, depth - 1) + ") is " + not + pick(random, "true", "false");
            default -> condition(random, depth - 1) + pick(random, " and ", " or ") + condition(random, depth - 1);
        };
    }

    private static String number(Random random) {
        return pick(random, "n", "n", "z", "1", "2", "2.5", "-3", "null");
    }

    private static String pick(Random random, String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private static void assertRefused(String condition, String named) {
        assertThatThrownBy(() -> WhereClause.parse(condition), "%.40s", condition)
                .as("%.40s", condition)
                .isInstanceOf(InvalidWhereException.class)
                .hasMessageContaining(named);
    }
}
