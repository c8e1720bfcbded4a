package io.waveplan.intake.scripts;

import static io.waveplan.intake.scripts.Scripts.needs;
import static io.waveplan.intake.scripts.Scripts.read;
import static io.waveplan.intake.scripts.Scripts.readAll;
import static io.waveplan.testing.Inputs.files;
import static io.waveplan.testing.Inputs.found;
import static io.waveplan.testing.Inputs.objects;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.waveplan.intake.format.ReadResult;
import io.waveplan.planning.options.GivenOptions;
import io.waveplan.planning.options.PlanOptions;
import io.waveplan.testing.Inputs;
import io.waveplan.testing.Plans;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class InputDialectsTest {
    /** Only T-SQL ends the table at the INSERT. */
    private static final String PLAIN = "create table a (id int) insert into a select 1 from gone\n";

    private static final String TSQL = "set nocount on\nGO\ncreate table [b] (id uniqueidentifier)\nGO\n";
    private static final String ORACLE = "create table c (name varchar2(9));\n";

    @Test
    void aFileWithoutMarksOrWithAStrayOneGoesWithTheRest() {
        ReadResult reading =
                readAll("a.sql", PLAIN, "b.sql", TSQL, "c.sql", TSQL, "d.sql", "create table d (bytea int)");

        assertThat(reading.text().filesByDialect()).isEqualTo(Map.of("sqlserver", 4));
        assertThat(needs(reading)).isEmpty();
    }

    @Test
    void useIsNoProof() {
        assertThat(read("USE shop;\ncreate table t (id int);").sqlDialect().isGeneric())
                .isTrue();
    }

    @Test
    void aFolderOrAFileMayHaveItsOwn() {
        ReadResult reading = readAll(
                "ms/1.sql", Samples.TSQL,
                "ms/2.sql", TSQL,
                "ms/3.sql", TSQL,
                "ms/plain.sql", PLAIN,
                "ms/port.sql", "create function f() returns int language plpgsql as $$ begin end $$;",
                "ora/1.sql", ORACLE,
                "ora/2.sql", ORACLE,
                "ora/views/plain.sql", "create view v as select * from c;");

        assertThat(reading.text().filesByDialect()).isEqualTo(Map.of("sqlserver", 4, "postgresql", 1, "oracle", 3));
    }

    @Test
    void aLargeFileInAStreamIsReadAgainIfLaterFilesDecideOtherwise() {
        String large = PLAIN + "-- nothing\n".repeat(30_000);

        for (ReadResult reading :
                new ReadResult[] {readAll("a.sql", large, "b.sql", TSQL), readAll("b.sql", TSQL, "z.sql", large)}) {
            assertThat(reading.text().filesByDialect()).isEqualTo(Map.of("sqlserver", 2));
            assertThat(objects(reading)).containsExactlyInAnyOrder("a TABLE", "[b] TABLE");
            assertThat(needs(reading)).isEmpty();
        }
    }

    @Test
    void aLargeFileMayShowItsDialectLate() {
        byte[] large = (PLAIN + "-- nothing\n".repeat(30_000) + TSQL).getBytes(UTF_8);

        assertThat(Inputs.read(Plans.upload("a.sql", large)).sqlDialect()).hasToString("T-SQL");
    }

    @Test
    void theOptionOverridesAndThePlanSaysWhatWasTaken() {
        JsonNode recognised = Plans.of(found(files("a.sql", PLAIN, "c.sql", ORACLE)));
        JsonNode given = Plans.of(found(files("a.sql", PLAIN, "c.sql", ORACLE)), withDialect("SQL Server"));

        assertThat(recognised.at("/metadata/input/dialect").asString()).isEqualTo("oracle");
        assertThat(given.at("/metadata/input/dialect").asString()).isEqualTo("sqlserver");
        assertThat(given.at("/metadata/input/filesByDialect")).isEqualTo(Plans.json("{'sqlserver': 2}"));
        assertThat(given.at("/metadata/parameters/dialect").asString()).isEqualTo("sqlserver");
        assertThat(withDialect("auto")).isEqualTo(PlanOptions.DEFAULT);
        assertThatThrownBy(() -> withDialect("sqlite")).hasMessageContainingAll("dialect is 'sqlite'", "oracle");
    }

    @Test
    void builtInNamesAreThoseOfTheDialectWhereItIsKnown() {
        String view = "create view v as select * from dba_users, sysobjects";

        assertThat(needs(read(view))).containsExactly("v SELECT dba_users (builtIn)", "v SELECT sysobjects (builtIn)");
        assertThat(needs(readAll("a.sql", view, "b.sql", TSQL)))
                .containsExactly("v SELECT dba_users (missing)", "v SELECT sysobjects (builtIn)");
    }

    private static PlanOptions withDialect(String dialect) {
        return GivenOptions.NONE.with("dialect", dialect).over(PlanOptions.DEFAULT);
    }
}
