package io.waveplan.intake.scripts;

import static io.waveplan.intake.scripts.Scripts.read;
import static io.waveplan.intake.scripts.Scripts.readAll;
import static io.waveplan.testing.Inputs.files;
import static io.waveplan.testing.Inputs.found;
import static org.assertj.core.api.Assertions.assertThat;

import io.waveplan.intake.format.ReadResult;
import io.waveplan.planning.options.GivenOptions;
import io.waveplan.planning.options.PlanOptions;
import io.waveplan.testing.Plans;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class CreateCountsTest {
    @Test
    void everyCreateIsAnObjectOrHasAReason() {
        ReadResult reading = readAll("V1__a.sql", """
                -- create table old (id int);
                create table t (id int); create temp table scratch (id int);
                create role r;
                grant create on schema s to r;
                create view v as select 1;
                create or replace view v as select 2;
                create table gone (id int);
                create function f() returns int language plpgsql as $$ begin
                create temp table work (id int); end $$;
                do $$ begin create index i on t (id); end $$;
                create table 42 (id int);
                drop table gone;
                -- migrate:down
                create table back (id int);
                """, "U1__a.sql", "create table back (id int);");

        assertThat(reasons(reading))
                .containsExactlyInAnyOrder(
                        "1 inComment at 1",
                        "1 temporary at 2",
                        "1 unplannedKind at 3",
                        "1 noStatement at 4",
                        "1 redefined at 5",
                        "1 dropped at 7",
                        "1 inRoutine at 9",
                        "1 unreadable at 11",
                        "2 undo at 1");
        assertThat(reading.rows().read()).isEqualTo(14);
        assertThat(reading.rows().used()).isEqualTo(4);
    }

    @Test
    void theSamplesHideNone() {
        for (String sample : Samples.ALL) {
            assertThat(read(sample).rows().warnings()).isEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            oracle    | inQuotes      | insert into a values ('King\\'s');¶create table b (id int);¶insert into a values ('Queen\\'s');
            oracle    | inQuotes      | create view v as select 'x from a;¶create table b (id int);¶select 'y;
            sqlserver | notUnderstood | create function f() returns int begin return 1; end;¶create table b (id int);
            oracle    | notUnderstood | ¶/*!50001 CREATE VIEW b AS select 1 */;
            oracle    | notUnderstood | create table cut (id int,¶create table b (id int);
            oracle    | unreadable    | select 'open;¶create table b (id int);
            """)
    void aStrayQuoteOrAWrongDialectHidesNoneInSilence(String dialect, String reason, String sql) {
        JsonNode metadata = Plans.of(
                        found(files("a.sql", "create table a (id int);\n" + sql.replace('¶', '\n'))),
                        GivenOptions.NONE.with("dialect", dialect).over(PlanOptions.DEFAULT))
                .get("metadata");

        assertThat(metadata.at("/input/reportedRows"))
                .isEqualTo(Plans.json("[{'reason': '%s', 'count': 1, 'firstFile': 'in.zip/a.sql', 'firstLine': 3}]"
                        .formatted(reason)));
        assertThat(Plans.strings(metadata.get("warnings"))).anyMatch(warning -> warning.contains("a.sql, line"));
    }

    @ParameterizedTest
    @CsvSource({
        "002_drill_down.sql, 001_base.sql, false",
        "002_drill_down.sql, 002_sales.sql, false",
        "drill_down.sql, drill.sql, false",
        "rollback.sql, sales.sql, false",
        "U2__a.sql, V20__a.sql, false",
        "2_a.down.sql, 1_a.up.sql, false",
        "b/down.sql, a/up.sql, false",
        "undo/U2_1__b.sql, V2.1__a.sql, true",
        "2_a.down.sql, 2_a.up.sql, true",
        "2_drop.down.sql, 2_add.up.sql, true",
        "back/2_a_rollback.sql, 2_a.sql, true",
        "002_rollback.sql, 002_a.sql, true",
        "001.undo.sql, 001.do.sql, true",
        "a/down.sql, a/up.sql, true"
    })
    void aFileIsAnUndoScriptOnlyBesideItsMigration(String file, String other, boolean undoes) {
        assertThat(UndoScripts.among(List.of(file, other)))
                .containsExactlyElementsOf(undoes ? List.of(file) : List.of());
    }

    private static List<String> reasons(ReadResult reading) {
        return reading.rows().reported().stream()
                .map(rows -> rows.count() + " " + rows.reason().word() + " at " + rows.line())
                .toList();
    }
}
