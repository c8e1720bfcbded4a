package io.waveplan.execution;

import static io.waveplan.testing.TestProject.ok;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.waveplan.database.target.LossKind;
import io.waveplan.testing.Api;
import io.waveplan.testing.TestDatabase;
import io.waveplan.testing.TestProject;
import io.waveplan.testing.TestRun;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What decides a project's source. */
class SourceVendorTest {
    private static final String PARTITIONED =
            "create table t (id int) partition by range (id); create table t1 partition of t default; insert into t select generate_series(1, 50)";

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
    void theLabelDecidesNothingAndTheCatalogsConnectionIsTheSource() {
        TestDatabase source = databases.database("""
                create table t (id int check (id > 0), note jsonb default '{}') partition by range (id);
                create table t1 partition of t default; insert into t select generate_series(1, 50);
                create sequence s; select setval('s', 41)""");
        TestRun migration = TestRun.of(
                        databases.service().api(), "PostgreSQL 15", source, "postgresql", databases.database())
                .inOneWave();

        runWithoutNamingASource(migration);
        ok(migration.project().send("PATCH", "", "{'source': 'Oracle'}"));

        migration.assertTargetMatchesSource();
        assertThat(migration.target().value("select nextval('s')")).isEqualTo("42");
        assertThat(migration.project().get("").get("state").asString()).isEqualTo("completed");
    }

    @Test
    void scriptsWithoutAMarkTakeTheVendorOfTheRunsSource() {
        TestRun migration = fromScript("create table t (id int check (id > 0))");
        assertThat(migration.project().object("t").get("task").asString()).isEqualTo("convert");

        migration.runToItsEnd(1);

        migration.assertTargetMatchesSource();
    }

    @Test
    void withoutASourceASequenceWaits() {
        TestRun migration = fromScript("set search_path = public; create sequence s");
        migration.source().run("select setval('s', 41)");

        runWithoutNamingASource(migration);

        assertThat(migration.unfinished(1))
                .containsExactly("public.s verify: It waits for a report, as the run names no source.");
        migration.runToItsEnd(1);
        assertThat(migration.target().value("select nextval('s')")).isEqualTo("42");
    }

    @Test
    void aSourceOfAnotherVendorThanTheCatalogsIsRefused() {
        TestRun migration = databases.migrationOf("create table t (id int)");

        assertThat(new TestRun(
                                migration.project(),
                                ServiceWithDatabases.asOtherKind(migration.source()),
                                migration.target())
                        .post("1/run")
                        .outcome())
                .isEqualTo("400 wrong-source");
        assertThat(migration.project().stateOf(1)).isEqualTo("approved");
    }

    @Test
    void aRequestStatesTheVendorOfFilesThatShowNoneButCannotOverruleAConnection() {
        TestRun migration = fromScript("create view v as select 1 as x");
        TestProject project = migration.project();

        ok(project.upload(
                "?dialect=postgresql", new Api.Form().file("v.sql", "create view v as select 1 as x".getBytes(UTF_8))));
        runWithoutNamingASource(migration);

        assertThat(migration.target().value("select x from v")).isEqualTo("1");
        assertThat(project.send(
                                "PUT",
                                "/catalog?dialect=oracle",
                                "{'connection': '%s'}"
                                        .formatted(migration.source().name()))
                        .outcome())
                .isEqualTo("400 invalid-option");
    }

    @Test
    void aPartitionedTablesRowsArriveOnAConvertingRoute() {
        TestRun migration = databases.conversionOf(PARTITIONED).accepting(LossKind.values());

        migration.runToItsEnd(1);

        assertThat(migration.target().value("select count(*) from t")).isEqualTo("50");
        assertThat(migration.target().value("select to_regclass('t1')")).isNull();
    }

    @Test
    void aPartitionedTableThatBecameAPlainOneIsNotValidatedEmpty() {
        TestRun migration = databases.migrationOf(PARTITIONED);
        ok(migration.write("public.t", "create table t (id int)"));
        ok(migration.write("public.t1", "create table t1 (id int)"));

        migration.run(1);

        assertThat(migration.unfinished(1)).anyMatch(line -> line.startsWith("public.t validateData:"));
    }

    private static void runWithoutNamingASource(TestRun migration) {
        ok(migration
                .project()
                .post(
                        "/waves/1/run",
                        "{'target': '%s'}".formatted(migration.target().name())));
        migration.settled(1);
    }

    private static TestRun fromScript(String script) {
        TestRun migration = TestRun.of(databases.service().api(), databases.database(script), databases.database());
        ok(migration.project().upload("", new Api.Form().file("schema.sql", script.getBytes(UTF_8))));
        return migration.inOneWave();
    }
}
