package io.waveplan.execution;

import static io.waveplan.testing.TestProject.ok;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.waveplan.testing.Api;
import io.waveplan.testing.TestDatabase;
import io.waveplan.testing.TestRun;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs of projects whose catalog was read from SQL scripts, not from the source itself. */
class ScriptCatalogRunTest {
    private static ServiceWithDatabases databases;

    @BeforeAll
    static void start(@TempDir Path folder) {
        databases = new ServiceWithDatabases(folder);
    }

    @AfterAll
    static void stop() {
        databases.close();
    }

    @Test
    void aDumpGivesValidIndexesOnPartitionsAndFilledViews() {
        String dump = TestDatabase.script("dumped");
        TestDatabase source = databases.database(
                dump,
                "insert into ev select n, n from generate_series(1, 20) n; refresh materialized view seen; refresh materialized view again");
        TestRun migration = fromScript(dump, source);

        migration.runToItsEnd(1);

        migration.assertTargetMatchesSource();
    }

    @Test
    void aSchemaThatNoScriptCreatesIsMadeForItsObjects() {
        String script = "create view one.v as select 1 as x; set search_path = two; create table t (id int);";
        TestRun migration = fromScript(script, databases.database("create schema one; create schema two", script));

        migration.runToItsEnd(1);

        migration.assertTargetMatchesSource();
    }

    @Test
    void aTableThatItsScriptRenamesIsReadAndFilledUnderTheNewName() {
        String script = """
                create table p (id int primary key);
                create table old (id int primary key, p int references p);
                alter table old rename to t;
                alter table t add column up int references t;
                alter table t add constraint k check (id > 0) not valid;
                alter table t validate constraint k;""";
        TestRun migration = fromScript(
                script, databases.database(script, "insert into p values (1); insert into t values (1, 1, 1)"));

        migration.runToItsEnd(1);

        migration.assertTargetMatchesSource();
    }

    @Test
    void overloadsWhoseTypesDifferOnlyBySchemaAllArrive() {
        String script = """
                create schema a; create schema "B"; create table one (id int);
                create type t as enum ('x'); create type a.t as enum ('x'); create type "B".t as enum ('x');
                create function f(t) returns int language sql as 'select 1';
                create function f(a.t) returns int language sql as 'select 2';
                create function f("B".t) returns int language sql as 'select 3';
                comment on function f(public.t) is 'the first';""";
        TestRun migration = fromScript(script, databases.database(script));

        migration.runToItsEnd(1);

        migration.assertTargetMatchesSource();
    }

    @Test
    void anUnvalidatedCheckWaitsForTheRowsThoughOtherColumnsAreDroppedOrRenamed() {
        String table = "create table t (id int, a int, b int);";
        String changes =
                "alter table t add constraint k check (id > 1) not valid; alter table t drop a; alter table t rename column b to c;";
        TestRun migration = fromScript(table + changes, databases.database(table, "insert into t values (1)", changes));

        migration.runToItsEnd(1);

        migration.assertTargetMatchesSource();
    }

    @Test
    void indexesWithoutNamesGetThoseThatTheSourceChose() {
        String script = """
                create table "T" (id int, a text);
                create index on "T" (id); create index on "T" using hash (id); create index on "T" (id desc);
                create index on "T" ((id + 1), lower(a), (lower(a)) desc) include (id);
                comment on index "T_expr_lower_lower1_id_idx" is 'found'; alter table "T" cluster on "T_id_idx";
                create table größe_that_is_as_long_as_a_name_can_be_or_very_nearly_so_long (number serial);
                create index on größe_that_is_as_long_as_a_name_can_be_or_very_nearly_so_long (number);""";
        TestRun migration = fromScript(script, databases.database(script));

        migration.runToItsEnd(1);

        migration.assertTargetMatchesSource();
    }

    @Test
    void aDeploymentThatLosesADeadlockIsTriedAgain() {
        String script = "create table t (id int);";
        TestRun migration = fromScript(script, databases.database(script));
        // A sequence counts on through a rollback.
        migration.target().run("""
                create schema trap; create sequence trap.tries;
                create function trap.spring() returns event_trigger language plpgsql as $$
                begin if nextval('trap.tries') < 3 then raise deadlock_detected; end if; end $$;
                create event trigger trap on ddl_command_end when tag in ('CREATE TABLE') execute function trap.spring()""");

        migration.runToItsEnd(1);

        assertThat(migration.target().value("select last_value from trap.tries"))
                .isEqualTo("3");
    }

    private static TestRun fromScript(String script, TestDatabase source) {
        TestRun migration = TestRun.of(databases.service().api(), source, databases.database());
        ok(migration.project().upload("", new Api.Form().file("schema.sql", script.getBytes(UTF_8))));
        return migration.inOneWave();
    }
}
