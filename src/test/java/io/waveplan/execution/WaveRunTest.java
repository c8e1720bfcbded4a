package io.waveplan.execution;

import static io.waveplan.testing.TestProject.ok;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.waveplan.execution.store.WaveRun;
import io.waveplan.platform.jobs.JobQueue;
import io.waveplan.testing.Api;
import io.waveplan.testing.TestDatabase;
import io.waveplan.testing.TestProject;
import io.waveplan.testing.TestRun;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntSupplier;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.databind.JsonNode;

/** Runs between real PostgreSQL databases. */
class WaveRunTest {
    private static final String SHOP = """
            create table parent (id int primary key); insert into parent values (1), (2);
            create table child (id int references parent); insert into child values (1);
            create table other (id int); insert into other values (3);
            create view seen as select * from parent""";

    private static final String GATED = TestDatabase.GATE + """
            ; create table a (id bigint check (gate(id, 500))); insert into a select generate_series(1, 1000);
            create table b (id bigint check (gate(id, 500))); insert into b select generate_series(1, 1000)""";

    private static ServiceWithDatabases databases;
    private static TestDatabase harbour;

    @BeforeAll
    static void start(@TempDir Path folder) {
        databases = new ServiceWithDatabases(folder);
        harbour = databases.database(TestDatabase.script("harbour"));
    }

    @AfterAll
    static void stop() {
        databases.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"level", "category", "dependency"})
    void everyWaveIntoAnEmptyDatabaseGivesTheSameDefinitionsAndRows(String ordering) {
        TestRun migration = TestRun.of(databases.service().api(), harbour, databases.database());
        migration.project().generate(", 'minSize': 2, 'maxSize': 5, 'ordering': '%s'".formatted(ordering));

        int waves = migration.project().waves().size();
        for (int wave = 1; wave <= waves; wave++) {
            migration.project().approve(wave);
            migration.runToItsEnd(wave);
        }

        assertThat(waves).isGreaterThan(5);
        migration.assertTargetMatchesSource();
        assertThat(migration.project().get("").get("state").asString()).isEqualTo("completed");
    }

    @Test
    void allInOneWaveGivesTheSameAndSaysWhereItDeployed() {
        TestRun migration = TestRun.of(databases.service().api(), harbour, databases.database())
                .inOneWave();

        migration.runToItsEnd(1);

        migration.assertTargetMatchesSource();
        String database = migration.target().value("select current_database()");
        assertThat(migration.settled(1).at("/location/database").asString()).isEqualTo(database);
        assertThat(migration.project().all("/waves/1/run/objects"))
                .map(object -> object.get("deployedAs").asString())
                .contains(database + ".port.ships", database + ".\"Toll House\".\"Dues, \"\"paid\"\"\"");
    }

    @Test
    void whatNeedsAPartitionsRowsIsFinishedByThePartitionsWave() {
        TestRun migration = TestRun.of(databases.service().api(), harbour, databases.database());
        List<String> late = List.of("port.z_calls_2026", "port.z_calls_other");
        migration.inOneWave();
        ok(migration.project().post("/waves/1/withdraw"));
        migration.project().addWave("Partitions");
        late.forEach(id -> ok(migration.project().move(id, 2, false)));
        migration.project().approve(1, 2);

        migration.runToItsEnd(1);
        assertThat(migration.project().all("/waves/1/run/objects").toString())
                .contains("REFRESH MATERIALIZED VIEW", "REFERENCES port.calls");
        migration.runToItsEnd(2);

        migration.assertTargetMatchesSource();
    }

    @Test
    void aDryRunListsTheStatementsAndChangesNothing() {
        TestRun migration = databases.migrationOf(SHOP);
        String etag = migration.project().etag();

        JsonNode steps = ok(migration.post("1/run?dryRun=true")).get("steps");

        assertThat(steps.valueStream().filter(step -> step.get("id").asString().equals("public.child")))
                .map(step -> step.get("runner").asString() + " "
                        + step.get("statements").size() + " "
                        + step.get("deferred").size())
                .containsExactly("jdbcDeploy 1 1", "jdbcCopy 0 0", "jdbcCount 0 0");
        assertThat(steps.toString())
                .contains("CREATE VIEW public.seen", "FOREIGN KEY (id) REFERENCES public.parent(id)");
        assertThat(migration.project().etag()).isEqualTo(etag);
        assertThat(migration.project().send("GET", "/waves/1/run", "").outcome())
                .isEqualTo("404 run-not-found");
        assertThat(migration.target().definitions()).hasSize(1);
    }

    @Test
    void anothersObjectsAndRowsAreLeftAloneAndStopOnlyWhatNeedsThem() {
        TestRun migration = databases.migrationOf(
                SHOP,
                "create function f() returns int return 1; create table kept (id int); insert into kept values (1)");
        migration
                .target()
                .run(
                        "create function f() returns int return 2; create table parent (x int); create table kept (id int); insert into kept values (9)");
        ok(migration.project().complete("deploy", "public.kept"));

        assertThat(ok(migration.post("1/run?dryRun=true")).get("steps"))
                .filteredOn(step -> step.get("notes").toString().contains("It would fail"))
                .map(step -> step.get("id").asString())
                .containsExactlyInAnyOrder("public.f", "public.parent", "public.kept");
        assertThat(migration.run(1).get("state").asString()).isEqualTo("failed");

        assertThat(migration.unfinished(1))
                .satisfiesExactlyInAnyOrder(
                        line -> assertThat(line).startsWith("public.f deploy: The target has an object of that name"),
                        line -> assertThat(line)
                                .startsWith("public.parent deploy: The target has an object of that name"),
                        line -> assertThat(line)
                                .startsWith("public.kept migrateData:")
                                .contains("holds 1 rows"),
                        line -> assertThat(line).startsWith("public.child deploy: public.child needs public.parent"),
                        line -> assertThat(line).startsWith("public.seen deploy: public.seen needs public.parent"));
        assertThat(migration.target().value("select f() || ' ' || id from kept"))
                .isEqualTo("2 9");

        migration.target().run("drop function f; drop table parent; truncate kept");
        ok(migration.project().post("/waves/1/retry"));
        migration.awaitRun(1, "done"::equals);
        migration.assertTargetMatchesSource();
    }

    @Test
    void aClaimIsRespectedAndTheRunGoesOnOnceTheWorkIsReported() {
        TestRun migration = databases.migrationOf(SHOP);
        TestProject ann = migration.project().as("ann");
        ok(ann.transition("begin", "public.parent"));

        assertThat(migration.run(1).get("state").asString()).isEqualTo("waiting");
        assertThat(migration.unfinished(1))
                .hasSize(3)
                .contains("public.parent deploy: It is left to ann (local), who has claimed it.");
        assertThat(migration.project().object("public.child").get("owner").isNull())
                .isTrue();

        migration.target().run("create table parent (id int primary key)");
        ok(ann.complete("deploy", "public.parent"));
        ok(ann.transition("release", "public.parent"));
        migration.awaitRun(1, "done"::equals);
        migration.assertTargetMatchesSource();
    }

    @Test
    void rowsThatDifferOrBreakAKeyFailTheirTable() {
        TestRun migration =
                databases.migrationOf(SHOP, "set session_replication_role = replica; insert into child values (4711)");
        migration.target().run("create table other (id int)");
        ok(migration.project().complete("deploy", "public.other"));
        ok(migration.project().complete("migrateData", "public.other"));

        migration.run(1);

        assertThat(migration.unfinished(1))
                .satisfiesExactlyInAnyOrder(
                        line -> assertThat(line)
                                .startsWith("public.other validateData: The source has 1 rows, and the target 0."),
                        line -> assertThat(line)
                                .startsWith("public.child validateData:")
                                .contains("child_id_fkey", "4711"));
    }

    @Test
    void aRowThatTheTargetRefusesLeavesTheTableEmpty() {
        TestRun migration = databases.migrationOf(
                "create table t (id int, pad text); insert into t select n, repeat('x', 100) from generate_series(1, 50000) n");
        migration.target().run("create table t (id int check (id <> 2000), pad text)");
        ok(migration.project().complete("deploy", "public.t"));

        assertThat(migration.run(1).get("error").isNull()).isTrue();

        assertThat(migration.unfinished(1)).singleElement().asString().contains("t_id_check", "(2000, xxx");
        assertThat(migration.target().value("select count(*) from t")).isEqualTo("0");
    }

    @Test
    void tablesAreCopiedSideBySideAndAStopUndoesThem() throws SQLException {
        TestRun migration = databases.migrationOf(GATED);
        try (Connection gate = migration.target().shutGate()) {
            ok(migration.post("1/run"));
            migration.target().awaitAtGate(2);
            assertThat(migration.post("1/run").text("state")).isEqualTo("running");
            assertThat(migration.post("1/translate").outcome()).isEqualTo("409 run-active");
            assertThat(migration.project().transition("begin", "public.a").outcome())
                    .isEqualTo("409 already-claimed");

            ok(migration.project().post("/waves/1/stop"));
            assertThat(migration.settled(1).get("state").asString()).isEqualTo("stopped");
            assertThat(gate.isClosed()).isFalse();
        }
        assertThat(migration.project().stateOf("public.a")).isEqualTo("ready");
        assertThat(migration.target().value("select count(*) from a")).isEqualTo("0");

        migration.runToItsEnd(1);
        migration.assertTargetMatchesSource();
    }

    @Test
    void aWorkerGivesWayToOneThatHasItsLease() throws SQLException {
        TestRun migration = databases.migrationOf(GATED);
        JdbcClient jdbc = databases.service().jdbc();
        try (Connection gate = migration.target().shutGate()) {
            ok(migration.post("1/run"));
            migration.target().awaitAtGate(2);
            jdbc.sql("update wave_runs set worker = 'rival', leased_until = ? where target = ?")
                    .params(Long.MAX_VALUE, migration.target().name())
                    .update();
            // The first worker has ended once its job is gone, and a second was refused once that is gone too.
            awaitNoJob(migration);
            String run = jdbc.sql("select id from wave_runs where worker = 'rival'")
                    .query(String.class)
                    .single();
            assertThat(databases.service().context().getBean(JobQueue.class).enqueue(WaveRun.JOB, run))
                    .isTrue();
            awaitNoJob(migration);
            assertThat(gate.isClosed()).isFalse();
        }
        await().until(() -> migration
                .target()
                .value(
                        "select count(*) from pg_stat_activity where datname = current_database() and application_name = 'waveplan'")
                .equals("0"));
        assertThat(migration.target().value("select count(*) from a")).isEqualTo("0");
        assertThat(migration.log("public.a")).containsOnlyOnce("Copying its rows.");

        jdbc.sql("update wave_runs set leased_until = 0 where worker = 'rival'").update();
        migration.awaitRun(1, "done"::equals);
        migration.assertTargetMatchesSource();
        assertThat(migration.log("public.a"))
                .containsSequence(
                        "Copying its rows.",
                        "Interrupted, as the service crashed or lost its database. It is taken up again when the run goes on.",
                        "Copying its rows.");
    }

    @Test
    void aWaitingRunHasNoJobAndStillStopsAndGoesOn() {
        TestRun migration = databases.migrationOf("create table t (id int)");
        ok(migration.project().post("/waves/1/start"));
        ok(migration.project().transition("begin", "public.t"));

        assertThat(migration.run(1).get("state").asString()).isEqualTo("waiting");
        awaitNoJob(migration);
        ok(migration.project().post("/waves/1/stop"));
        migration.awaitRun(1, "stopped"::equals);

        assertThat(migration.run(1).get("state").asString()).isEqualTo("waiting");
        awaitNoJob(migration);
        ok(migration.project().transition("release", "public.t"));
        migration.awaitRun(1, "done"::equals);
    }

    @Test
    void aLostTargetEndsTheRunAndFailsNoObject() throws SQLException {
        TestRun migration = databases.migrationOf(GATED);
        try (Connection gate = migration.target().shutGate()) {
            ok(migration.post("1/run"));
            migration.target().awaitAtGate(2);
            gate.createStatement()
                    .execute(
                            "select pg_terminate_backend(pid) from pg_stat_activity where datname = current_database() and application_name = 'waveplan'");
            JsonNode run = migration.settled(1);
            assertThat(run.get("error").asString())
                    .isEqualTo("Lost the connection '%s'. Try again."
                            .formatted(migration.target().name()));
            assertThat(run.at("/progress/failed").asInt()).isZero();
        }
        ok(migration.project().post("/waves/1/retry"));
        migration.awaitRun(1, "done"::equals);
        migration.assertTargetMatchesSource();
    }

    @Test
    void aRequestNamesOnlyConnectionsThatFitAndABadOneFreezesNothing() {
        TestRun migration = databases.migrationOf(SHOP);
        Function<String, Api.Answer> run = body -> migration.project().post("/waves/1/run", body);

        assertThat(run.apply("").outcome()).isEqualTo("400 invalid-option");
        assertThat(run.apply("{'target': 'db1', 'source': 'db1'}").outcome()).isEqualTo("400 invalid-option");
        assertThat(run.apply("{'target': 'cloud'}").outcome()).isEqualTo("400 wrong-target");
        assertThat(List.of(
                        run.apply(
                                "{'target': '%s'}".formatted(migration.target().url())),
                        run.apply("{'target': 'absent'}")))
                .allSatisfy(answer ->
                        assertThat(answer.json().toString()).doesNotContain(ServiceWithDatabases.PASSWORD, "jdbc:"))
                .map(Api.Answer::outcome)
                .containsExactly("400 connection-not-found", "422 connection-failed");
        assertThat(migration.project().stateOf(1)).isEqualTo("approved");
    }

    @Test
    void aRunWithoutASourceWaitsAndAnotherCatalogStopsIt() {
        String script = "create table public.t (id int, note jsonb)";
        TestRun migration = databases.migrationOf(script);
        ok(migration.project().upload("", new Api.Form().file("t.sql", script.getBytes(UTF_8))));

        ok(migration
                .project()
                .post(
                        "/waves/1/run",
                        "{'target': '%s'}".formatted(migration.target().name())));
        assertThat(migration.settled(1).get("active").asBoolean()).isTrue();
        assertThat(migration.unfinished(1))
                .containsExactly("public.t migrateData: It waits for a report, as the run names no source.");

        ok(migration
                .project()
                .send(
                        "PUT",
                        "/catalog",
                        "{'connection': '%s'}".formatted(migration.source().name())));
        assertThat(migration.awaitRun(1, "stopped"::equals).get("error").asString())
                .contains("another catalog");
        migration.runToItsEnd(1);
    }

    @Test
    void aRunIsStillShownOnceItsConnectionIsGone() {
        TestRun migration = databases.migrationOf("create table t (id int)");
        migration.runToItsEnd(1);

        databases
                .service()
                .jdbc()
                .sql("update wave_runs set source = 'retired' where source = ?")
                .param(migration.source().name())
                .update();

        assertThat(migration
                        .project()
                        .get("/waves/1/run/objects")
                        .at("/items/0/deployedAs")
                        .asString())
                .endsWith(".public.t");
    }

    @Test
    void twoNamesForOneDatabaseAreRefused() {
        TestDatabase source = databases.database(SHOP);
        TestRun migration = TestRun.of(databases.service().api(), ServiceWithDatabases.asOtherKind(source), source)
                .inOneWave();

        assertThat(migration.post("1/run").outcome()).isEqualTo("400 same-database");
        assertThat(migration.project().stateOf(1)).isEqualTo("approved");
    }

    @Test
    void nothingCanWriteThroughTheSourcesConnection() {
        TestRun migration = databases.migrationOf("create table t (id int)");
        migration.source().run("""
                drop table t; create table visits (id int);
                create function visit() returns int language sql as 'insert into visits values (1) returning id';
                create view t as select visit() id""");
        // A catalog from the connection would show that the source has changed.
        ok(migration
                .project()
                .upload("", new Api.Form().file("t.sql", "create table public.t (id int)".getBytes(UTF_8))));

        migration.run(1);

        assertThat(migration.unfinished(1)).singleElement().asString().contains("read-only transaction");
        assertThat(migration.source().value("select count(*) from visits")).isEqualTo("0");
    }

    private static void awaitNoJob(TestRun migration) {
        await().atMost(Duration.ofMinutes(1))
                .until(() -> databases
                        .service()
                        .jdbc()
                        .sql("select id from scheduled_tasks join wave_runs on id = task_instance where target = ?")
                        .param(migration.target().name())
                        .query(String.class)
                        .list()
                        .isEmpty());
    }

    @Test
    void aWaveLogsInOnceToCheckEachConnectionAndOnceToWork() {
        TestRun migration = databases.migrationOf(
                "create table t as select 1 id; create index on t (id); create view v as select * from t");
        TestDatabase observer = databases.database();
        String ofBoth = "from pg_stat_database where datname in ('%s', '%s')"
                .formatted(
                        migration.source().value("select current_database()"),
                        migration.target().value("select current_database()"));
        // A session is counted by the time that it has ended.
        IntSupplier logins = () -> {
            await().until(() ->
                    observer.value("select sum(numbackends) " + ofBoth).equals("0"));
            return Integer.parseInt(observer.value("select sum(sessions) " + ofBoth));
        };
        int before = logins.getAsInt();

        ok(migration.post("1/run?dryRun=true"));
        int afterDryRun = logins.getAsInt();
        migration.runToItsEnd(1);

        assertThat(afterDryRun - before).isEqualTo(2);
        // Each of the three objects may need a pair, where their tasks overlap.
        assertThat(logins.getAsInt() - afterDryRun).isBetween(4, 8);
    }
}
