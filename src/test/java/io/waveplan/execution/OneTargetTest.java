package io.waveplan.execution;

import static io.waveplan.testing.TestProject.ok;
import static org.assertj.core.api.Assertions.assertThat;

import io.waveplan.testing.Api;
import io.waveplan.testing.TestDatabase;
import io.waveplan.testing.TestProject;
import io.waveplan.testing.TestRun;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** A project is completed only when its one target has everything, deferred statements included. */
class OneTargetTest {
    private static final String FAMILY = """
            create table p (id int primary key); create table c (p int references p);
            insert into p values (1); insert into c values (1)""";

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
    void aTeamRehearsesAndThenGoesLiveWithItsWavesAndEdits() {
        TestRun rehearsal = inTwoWaves();
        TestProject project = rehearsal.project();
        TestRun live = new TestRun(project, rehearsal.source(), databases.database());
        ok(rehearsal.write(
                "public.p", "create table public.p (id integer not null, constraint p_pkey primary key (id))"));
        rehearsal.runToItsEnd(1);

        assertThat(live.post("2/run").outcome()).isEqualTo("409 other-target");
        rehearsal.runToItsEnd(2);
        assertThat(changeTo(live, "", "").outcome()).isEqualTo("409 confirm-required");
        JsonNode preview = ok(changeTo(live, "?dryRun=true", ""));
        assertThat(preview.get("reopened") + " " + preview.get("wavesReset")).isEqualTo("2 [1,2]");
        assertThat(stateOf(project)).isEqualTo("completed");
        assertThat(project.get("/waves/2/run/objects").at("/items/0/deployedAs").isNull())
                .isFalse();

        ok(changeTo(live, "", ", 'confirm': true"));

        assertThat(stateOf(project)).isEqualTo("active");
        assertThat(project.get("/history").at("/items/0/action").asString()).isEqualTo("changeTarget");
        assertThat(project.get("/object/translation?id=public.p").get("origin").asString())
                .isEqualTo("hand");
        assertThat(rehearsal.post("1/run").outcome()).isEqualTo("409 other-target");
        assertThat(live.post("2/run").outcome()).isEqualTo("409 needs-not-done");
        live.runToItsEnd(1);
        live.runToItsEnd(2);
        live.assertTargetMatchesSource();
    }

    @Test
    void aConnectionThatOpensAnotherDatabaseIsRefusedUntilThatIsTakenAndChecked() {
        TestRun migration = inTwoWaves();
        migration.runToItsEnd(1);
        String name = migration.target().value("select current_database()");
        migration.source().run("drop database " + name + " with (force)", "create database " + name);

        assertThat(migration.post("2/run").json().toString()).contains("other-target", "no longer opens");

        ok(changeTo(migration, "", ", 'confirm': true, 'keepProgress': true"));
        assertThat(migration.run(1).get("state").asString()).isEqualTo("failed");
        assertThat(migration.unfinished(1)).singleElement().asString().startsWith("public.p validateData");
    }

    @Test
    void theTargetDoesNotChangeUnderARunThatIsAtWork() throws SQLException {
        TestRun migration = databases.migrationOf(
                TestDatabase.GATE, "create table t (id int check (gate(id, 1))); insert into t values (1)");
        try (Connection gate = migration.target().shutGate()) {
            ok(migration.post("1/run"));
            migration.target().awaitAtGate(1);

            assertThat(gate.isClosed()).isFalse();
            assertThat(changeTo(migration, "", ", 'confirm': true").outcome()).isEqualTo("409 run-active");
        }
        migration.awaitRun(1, "done"::equals);
    }

    @Test
    void aProjectThatAnEarlierVersionRanToTwoTargetsKeepsOnlyWhatTheChosenOneHas() {
        TestRun migration = inTwoWaves();
        TestProject project = migration.project();
        migration.runToItsEnd(1);
        migration.runToItsEnd(2);
        migration.target().run("drop table c");
        String own = "(select id from projects where code = '%s')".formatted(project.code());
        for (String sql : new String[] {
            "update run_deployments set target = 'other' where object_id = 'public.c' and project_id = " + own,
            "update projects set charter = json_remove(charter, '$.databases'), version = version + 1 where id = "
                    + own,
            "insert into projects_to_upgrade values (%s)".formatted(own)
        }) {
            databases.service().jdbc().sql(sql).update();
        }

        databases.service().context().getBean(StoredRunUpgrade.class).afterSingletonsInstantiated();

        assertThat(stateOf(project)).isEqualTo("active");
        assertThat(migration.post("2/run").outcome()).isEqualTo("409 other-target");
        ok(changeTo(migration, "", ", 'confirm': true, 'keepProgress': true"));
        migration.runToItsEnd(1);
        migration.runToItsEnd(2);
        migration.assertTargetMatchesSource();
        assertThat(stateOf(project)).isEqualTo("completed");
    }

    @Test
    void aFailedKeyOutlivesItsTasksReportUntilItIsAdded() {
        TestRun migration = withAFailedKey();
        TestProject project = migration.project();

        ok(project.complete("validateData", "public.c"));

        assertThat(project.stateOf("public.c") + " " + project.stateOf(1) + " " + stateOf(project))
                .isEqualTo("failed failed active");
        assertThat(project.object("public.c").at("/deferred/statements/0").asString())
                .contains("FOREIGN KEY");
        migration.target().run("delete from c where p = 2");
        ok(project.post("/waves/1/retry"));
        migration.awaitRun(1, "done"::equals);
        assertThat(migration.target().definitions())
                .isEqualTo(migration.source().definitions());
        assertThat(stateOf(project)).isEqualTo("completed");
    }

    @Test
    void aKeyIsSkippedOnlyWithAReasonWhichCanBeTakenBack() {
        TestRun migration = withAFailedKey();
        TestProject project = migration.project();
        String skip = "{'status': 'skipDeferred', 'ids': ['public.c']%s}";

        assertThat(project.post("/transitions", skip.formatted("")).outcome()).isEqualTo("400 invalid-option");
        ok(project.post("/transitions", skip.formatted(", 'reason': 'The orphans stay'")));

        migration.awaitRun(1, "done"::equals);
        assertThat(stateOf(project)).isEqualTo("completed");
        assertThat(project.object("public.c").at("/deferred/skipped").asString())
                .isEqualTo("The orphans stay");
        ok(project.transition("retry", "public.c"));
        assertThat(project.stateOf("public.c") + " " + stateOf(project)).isEqualTo("deferred active");
        assertThat(ok(migration.post("1/run?dryRun=true"))
                        .at("/steps/0/deferred/0")
                        .asString())
                .contains("FOREIGN KEY");
    }

    @Test
    void aRefusedRetryChangesNothing() {
        TestRun migration = withAFailedKey();
        TestProject project = migration.project();
        migration
                .source()
                .run("alter database %s allow_connections false"
                        .formatted(migration.target().value("select current_database()")));
        JsonNode before = project.get("");

        assertThat(project.post("/waves/1/retry").status()).isEqualTo(422);

        assertThat(project.get("")).isEqualTo(before);
        assertThat(project.stateOf("public.c")).isEqualTo("failed");
    }

    @Test
    void aRunThatGoesOnAfterWaitingDeploysNothingToAnotherDatabase() {
        TestRun migration = databases.migrationOf(FAMILY);
        TestProject ann = migration.project().as("ann");
        ok(ann.transition("begin", "public.c"));
        assertThat(migration.run(1).get("state").asString()).isEqualTo("waiting");
        String name = migration.target().value("select current_database()");
        migration.source().run("drop database " + name + " with (force)", "create database " + name);

        ok(ann.transition("release", "public.c"));

        assertThat(migration
                        .awaitRun(1, state -> state.matches("done|failed"))
                        .get("error")
                        .asString())
                .contains("no longer opens");
        assertThat(migration.target().value("select count(*) from pg_tables where schemaname = 'public'"))
                .isEqualTo("0");
    }

    @Test
    void progressIsKeptForACopyOfTheTargetUnderAnotherName() {
        TestRun migration = databases.migrationOf(FAMILY, "create sequence s");
        migration.runToItsEnd(1);
        TestRun moved =
                new TestRun(migration.project(), migration.source(), databases.database(FAMILY, "create sequence s"));
        // What failed on a wrongly chosen target says nothing about the next.
        TestRun empty = new TestRun(migration.project(), migration.source(), databases.database());
        ok(changeTo(empty, "", ", 'confirm': true, 'keepProgress': true"));
        assertThat(empty.run(1).get("state").asString()).isEqualTo("failed");

        ok(changeTo(moved, "", ", 'confirm': true, 'keepProgress': true"));

        moved.runToItsEnd(1);
        assertThat(moved.project()
                        .get("/waves/1/run/objects")
                        .at("/items/0/deployedAs")
                        .asString())
                .startsWith(moved.target().value("select current_database()"));
    }

    private static TestRun withAFailedKey() {
        TestRun migration =
                databases.migrationOf(FAMILY, "set session_replication_role = replica; insert into c values (2)");
        assertThat(migration.run(1).get("state").asString()).isEqualTo("failed");
        return migration;
    }

    private static TestRun inTwoWaves() {
        TestRun migration = TestRun.of(databases.service().api(), databases.database(FAMILY), databases.database());
        migration.project().addWave("Parent", "public.p");
        migration.project().addWave("Child", "public.c");
        migration.project().approve(1, 2);
        return migration;
    }

    private static Api.Answer changeTo(TestRun migration, String query, String more) {
        return migration
                .project()
                .post(
                        "/target" + query,
                        "{'connection': '%s'%s}".formatted(migration.target().name(), more));
    }

    private static String stateOf(TestProject project) {
        return project.get("").get("state").asString();
    }
}
