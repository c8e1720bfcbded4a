package io.waveplan.execution;

import static io.waveplan.testing.TestProject.ok;
import static java.nio.charset.StandardCharsets.UTF_8;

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

    private static TestRun fromScript(String script, TestDatabase source) {
        TestRun migration = TestRun.of(databases.service().api(), source, databases.database());
        ok(migration.project().upload("", new Api.Form().file("schema.sql", script.getBytes(UTF_8))));
        return migration.inOneWave();
    }
}
