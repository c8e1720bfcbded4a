package io.waveplan.intake.scripts;

import static io.waveplan.intake.scripts.Scripts.needs;
import static io.waveplan.intake.scripts.Scripts.read;
import static io.waveplan.intake.scripts.Scripts.readAll;
import static io.waveplan.testing.Inputs.objects;
import static io.waveplan.testing.Inputs.unit;
import static org.assertj.core.api.Assertions.assertThat;

import io.waveplan.intake.format.ReadResult;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScriptReplayTest {
    @Test
    void anAlterThatDropsAndAddsIsNoTeardown() {
        String change = "alter table ship drop column place, add column berth int references berth (id);";
        ReadResult reading = readAll(
                "schema.sql",
                "create table berth (id int primary key); create table ship (place text);",
                "changes/berths.sql",
                change);

        assertThat(needs(reading)).containsExactly("ship FOREIGN KEY berth");
        assertThat(unit(reading, "ship").definition().sql()).endsWith(change);
    }

    @ParameterizedTest
    @CsvSource({"2031-02-09_00_start.sql, 2031-11-01_00_tidy.sql", "20310209101500_start.sql, 20311101090000_tidy.sql"})
    void aFileThatIsNamedAfterItsDayIsAMigration(String first, String second) {
        ReadResult reading = readAll(first, """
                create table [dbo].[berth] (id int) create type dbo.berths as table (id int)
                create index by_id on dbo.berth (id) create index kept on dbo.berth (id)
                GO
                create proc dbo.moor @b dbo.berths readonly as select * from berth
                """, second, """
                drop procedure dbo.moor
                drop type dbo.berths
                drop index if exists [dbo].[berth].[by_id]
                """);

        assertThat(objects(reading)).containsExactlyInAnyOrder("[dbo].[berth] TABLE", "dbo.kept INDEX");
    }

    @Test
    void aDumpsTableHasWhatItsAltersAdd() {
        ReadResult reading = read("""
                ALTER TABLE IF EXISTS ONLY public.t DROP CONSTRAINT IF EXISTS up;
                DROP TABLE IF EXISTS public.t;
                CREATE TABLE public.t (id int NOT NULL, up int) PARTITION BY RANGE (id);
                ALTER TABLE public.t OWNER TO app;
                CREATE TABLE public.t1 (id int NOT NULL, up int);
                ALTER TABLE ONLY public.t ATTACH PARTITION public.t1 DEFAULT;
                ALTER TABLE ONLY public.t ADD PRIMARY KEY (id);
                ALTER TABLE public.t DISABLE TRIGGER stamp;
                CREATE INDEX t1_up ON public.t1 (up);
                ALTER TABLE public.t1 CLUSTER ON t1_up;
                ALTER TABLE public.t ADD CONSTRAINT up FOREIGN KEY (up) REFERENCES public.t(id);
                """);

        assertThat(sql(reading, "public.t")).isEqualTo("""
                CREATE TABLE public.t (id int NOT NULL, up int) PARTITION BY RANGE (id);
                ALTER TABLE ONLY public.t ADD PRIMARY KEY (id);
                ALTER TABLE public.t ADD CONSTRAINT up FOREIGN KEY (up) REFERENCES public.t(id);""");
        assertThat(sql(reading, "public.t1"))
                .endsWith(";\nALTER TABLE ONLY public.t ATTACH PARTITION public.t1 DEFAULT;");
        assertThat(sql(reading, "public.t1_up")).endsWith(";\nALTER TABLE public.t1 CLUSTER ON t1_up;");
    }

    @Test
    void aDumpAttachesIndexesAndSequencesAfterwards() {
        ReadResult reading = read("""
                CREATE TABLE s.t (id int) PARTITION BY RANGE (id); CREATE TABLE s.t1 (id int);
                CREATE SEQUENCE s.ids; ALTER SEQUENCE s.ids OWNED BY s.t.id;
                ALTER TABLE ONLY s.t ADD CONSTRAINT t_pkey PRIMARY KEY (id);
                ALTER TABLE ONLY s.t1 ADD CONSTRAINT t1_pkey PRIMARY KEY (id);
                CREATE INDEX ix ON ONLY s.t (id); CREATE INDEX ix1 ON s.t1 (id);
                ALTER INDEX s.t_pkey ATTACH PARTITION s.t1_pkey;
                ALTER INDEX s.ix ATTACH PARTITION s.ix1;
                CREATE TRIGGER g BEFORE UPDATE ON s.t FOR EACH ROW EXECUTE FUNCTION suppress_redundant_updates_trigger();
                """);

        assertThat(sql(reading, "s.t")).contains("OWNED BY s.t.id;");
        assertThat(sql(reading, "s.t1")).endsWith("ATTACH PARTITION s.t1_pkey;");
        assertThat(sql(reading, "s.ix1")).endsWith("ATTACH PARTITION s.ix1;");
        assertThat(needs(reading))
                .contains("s.t DEFAULT s.ids", "s.t1 PARTITION s.t", "s.ix1 PARTITION s.ix")
                .noneMatch(need -> need.contains("missing"));
    }

    @Test
    void statementsWithoutSemicolonsAreEnded() {
        ReadResult reading = read("""
                CREATE TABLE [dbo].[t] (id int) -- no key yet
                GO
                ALTER TABLE t ADD DEFAULT (0) FOR id
                DROP TABLE old
                ALTER TABLE dbo.T WITH CHECK ADD CONSTRAINT fk FOREIGN KEY (id) REFERENCES u
                GO
                ALTER TABLE dbo.T CHECK CONSTRAINT fk
                ALTER TABLE dbo.T NOCHECK CONSTRAINT ALL
                """);

        assertThat(sql(reading, "[dbo].[t]")).isEqualTo("""
                CREATE TABLE [dbo].[t] (id int);
                ALTER TABLE t ADD DEFAULT (0) FOR id;
                ALTER TABLE dbo.T WITH CHECK ADD CONSTRAINT fk FOREIGN KEY (id) REFERENCES u;""");
    }

    @Test
    void filesInNoKnownOrderAddKeysBeforeForeignKeysAndDropNothing() {
        String foreign = "alter table t add foreign key (up) references t;";
        String key = "alter table t add primary key (id);";
        String table = "create table t (id int, up int);";
        String teardown = "alter table t drop constraint t_pkey; drop table t;";

        for (ReadResult reading : List.of(
                readAll(
                        "foreign.sql",
                        foreign,
                        "keys.sql",
                        key,
                        "more.sql",
                        key,
                        "tables.sql",
                        table,
                        "x.sql",
                        teardown),
                readAll(
                        "x.sql",
                        teardown,
                        "tables.sql",
                        table,
                        "more.sql",
                        key,
                        "keys.sql",
                        key,
                        "foreign.sql",
                        foreign))) {
            assertThat(sql(reading, "t")).isEqualTo(String.join("\n", table, key, foreign));
        }
    }

    @Test
    void anAlterBelongsToTheDefinitionThatItFollows() {
        ReadResult reading = readAll(
                "1.sql", "create table t (a int); alter table t add b int references gone;",
                "2.sql", "drop table t; create table if not exists t (c int); alter table t add d int;",
                "3.sql", "create table if not exists t (e int); alter table t rename to u; alter table u drop d;");

        assertThat(sql(reading, "t")).isEqualTo("""
                create table if not exists t (c int);
                alter table t add d int;
                alter table t rename to u;
                alter table u drop d;""");
        assertThat(needs(reading)).isEmpty();
    }

    @Test
    void aMigrationDropsWhatNothingNamesAnyMore() {
        ReadResult reading = readAll(
                "V1__start.sql", """
                        create table a (id int); create index ix on a (id); create table b (id int); create table c (id int);
                        create view v as select * from c;
                        create function f(int) returns int as $$ select 1 $$; create function f(text) returns int as $$ select 1 $$;
                        """,
                "V2__tidy.sql", "drop table if exists a, c; drop function f(integer);");

        assertThat(objects(reading)).containsExactly("b TABLE", "c TABLE", "f FUNCTION", "v VIEW");
        assertThat(sql(reading, "f")).contains("f(text)");
        assertThat(reading.warnings()).singleElement().asString().contains("3 object(s) are dropped", "a, f, ix");
    }

    @Test
    void aTableMayBeRebuiltUnderAnotherName() {
        ReadResult reading = readAll(
                "V1__start.sql", "create table t (a int); alter table t add b int; create view v as select * from t;",
                "V2__swap.sql", "create table fresh (a int); drop table t; alter table fresh rename to t;");

        assertThat(needs(reading)).containsExactly("v SELECT fresh");
        assertThat(objects(reading)).containsExactly("fresh TABLE", "v VIEW");
    }

    @ParameterizedTest
    @CsvSource({
        "01_tables.sql, 99_cleanup.sql, ''",
        "migrations/1_a.up.sql, migrations/2_b.down.sql, ''",
        "migrations/V1__a.sql, migrations/U1__a.sql, ''",
        "migrations/1_a.sql, migrations/2_b.sql, -- +goose Down",
        "migrations/1_a.sql, migrations/2_b.sql, -- migrate:down"
    })
    void cleaningUpAndUndoingDropNothing(String first, String second, String mark) {
        ReadResult reading =
                readAll(first, "create table t (a int);", second, "select 1;\n" + mark + "\ndrop table t;");

        assertThat(objects(reading)).containsExactly("t TABLE");
    }

    @Test
    void aLargeScriptIsPlayedInOrderThoughWorkersScanIt() {
        String script = IntStream.range(0, 40_000)
                .mapToObj(number -> "create or replace view v as select * from t%d;\n".formatted(number))
                .collect(Collectors.joining());

        assertThat(needs(read(script))).containsExactly("v SELECT t39999 (missing)");
    }

    private static String sql(ReadResult reading, String id) {
        return unit(reading, id).definition().sql();
    }
}
