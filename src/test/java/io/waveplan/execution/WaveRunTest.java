package io.waveplan.execution;

import static io.waveplan.testing.TestProject.ok;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.waveplan.testing.Api;
import io.waveplan.testing.TestDatabase;
import io.waveplan.testing.TestProject;
import io.waveplan.testing.TestRun;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Function;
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
        TestRun move = TestRun.of(databases.service().api(), harbour, databases.database());
        move.project().generate(", 'minSize': 2, 'maxSize': 5, 'ordering': '%s'".formatted(ordering));

        int waves = move.project().waves().size();
        for (int wave = 1; wave <= waves; wave++) {
            move.project().approve(wave);
            move.runToItsEnd(wave);
        }

        assertThat(waves).isGreaterThan(5);
        assertMatches(move);
        assertThat(move.project().get("").get("state").asString()).isEqualTo("completed");
    }

    @Test
    void allInOneWaveGivesTheSameAndSaysWhereItDeployed() {
        TestRun move = TestRun.of(databases.service().api(), harbour, databases.database())
                .inOneWave();

        move.runToItsEnd(1);

        assertMatches(move);
        String database = move.target().value("select current_database()");
        assertThat(move.settled(1).at("/location/database").asString()).isEqualTo(database);
        assertThat(move.project().all("/waves/1/run/objects"))
                .map(object -> object.get("deployedAs").asString())
                .contains(database + ".port.ships", database + ".\"Toll House\".\"Dues, \"\"paid\"\"\"");
    }

    @Test
    void whatNeedsAPartitionsRowsIsFinishedByThePartitionsWave() {
        TestRun move = TestRun.of(databases.service().api(), harbour, databases.database());
        List<String> late = List.of("port.z_calls_2026", "port.z_calls_other");
        move.inOneWave();
        ok(move.project().post("/waves/1/withdraw"));
        move.project().addWave("Partitions");
        late.forEach(id -> ok(move.project().move(id, 2, false)));
        move.project().approve(1, 2);

        move.runToItsEnd(1);
        assertThat(move.project().all("/waves/1/run/objects").toString())
                .contains("REFRESH MATERIALIZED VIEW", "REFERENCES port.calls");
        move.runToItsEnd(2);

        assertMatches(move);
    }

    @Test
    void aDryRunListsTheStatementsAndChangesNothing() {
        TestRun move = databases.move(SHOP);
        String etag = move.project().etag();

        JsonNode steps = ok(move.post("1/run?dryRun=true")).get("steps");

        assertThat(steps.valueStream().filter(step -> step.get("id").asString().equals("public.child")))
                .map(step -> step.get("runner").asString() + " "
                        + step.get("statements").size() + " "
                        + step.get("deferred").size())
                .containsExactly("jdbcDeploy 1 1", "jdbcCopy 0 0", "jdbcCount 0 0");
        assertThat(steps.toString())
                .contains("CREATE VIEW public.seen", "FOREIGN KEY (id) REFERENCES public.parent(id)");
        assertThat(move.project().etag()).isEqualTo(etag);
        assertThat(move.project().send("GET", "/waves/1/run", "").outcome()).isEqualTo("404 run-not-found");
        assertThat(move.target().definitions()).hasSize(1);
    }

    @Test
    void anothersObjectsAndRowsAreLeftAloneAndStopOnlyWhatNeedsThem() {
        TestRun move = databases.move(
                SHOP,
                "create function f() returns int return 1; create table kept (id int); insert into kept values (1)");
        move.target()
                .run(
                        "create function f() returns int return 2; create table parent (x int); create table kept (id int); insert into kept values (9)");
        ok(move.project().complete("deploy", "public.kept"));

        assertThat(ok(move.post("1/run?dryRun=true")).get("steps"))
                .filteredOn(step -> step.get("notes").toString().contains("It would fail"))
                .map(step -> step.get("id").asString())
                .containsExactlyInAnyOrder("public.f", "public.parent");
        assertThat(move.run(1).get("state").asString()).isEqualTo("failed");

        assertThat(move.unfinished(1))
                .satisfiesExactlyInAnyOrder(
                        line -> assertThat(line).startsWith("public.f deploy: The target has an object of that name"),
                        line -> assertThat(line)
                                .startsWith("public.parent deploy: The target has an object of that name"),
                        line -> assertThat(line)
                                .startsWith("public.kept migrateData:")
                                .contains("holds 1 rows"),
                        line -> assertThat(line).startsWith("public.child deploy: public.child needs public.parent"),
                        line -> assertThat(line).startsWith("public.seen deploy: public.seen needs public.parent"));
        assertThat(move.target().value("select f() || ' ' || id from kept")).isEqualTo("2 9");

        move.target().run("drop function f; drop table parent; truncate kept");
        ok(move.project().post("/waves/1/retry"));
        move.awaitRun(1, "done"::equals);
        assertMatches(move);
    }

    @Test
    void aClaimIsRespectedAndTheRunGoesOnOnceTheWorkIsReported() {
        TestRun move = databases.move(SHOP);
        TestProject ann = move.project().as("ann");
        ok(ann.transition("begin", "public.parent"));

        assertThat(move.run(1).get("state").asString()).isEqualTo("waiting");
        assertThat(move.unfinished(1))
                .hasSize(3)
                .contains("public.parent deploy: It is left to ann (local), who has claimed it.");
        assertThat(move.project().object("public.child").get("owner").isNull()).isTrue();

        move.target().run("create table parent (id int primary key)");
        ok(ann.complete("deploy", "public.parent"));
        ok(ann.transition("release", "public.parent"));
        move.awaitRun(1, "done"::equals);
        assertMatches(move);
    }

    @Test
    void rowsThatDifferOrBreakAKeyFailTheirTable() {
        TestRun move = databases.move(SHOP, "set session_replication_role = replica; insert into child values (4711)");
        move.target().run("create table other (id int)");
        ok(move.project().complete("deploy", "public.other"));
        ok(move.project().complete("migrateData", "public.other"));

        move.run(1);

        assertThat(move.unfinished(1))
                .satisfiesExactlyInAnyOrder(
                        line -> assertThat(line)
                                .startsWith("public.other validateData: The source has 1 rows, and the target 0."),
                        line -> assertThat(line)
                                .startsWith("public.child validateData:")
                                .contains("child_id_fkey")
                                .doesNotContain("4711"));
    }

    @Test
    void aRowThatTheTargetRefusesLeavesTheTableEmpty() {
        TestRun move = databases.move(
                "create table t (id int, pad text); insert into t select n, repeat('x', 100) from generate_series(1, 50000) n");
        move.target().run("create table t (id int check (id <> 2000), pad text)");
        ok(move.project().complete("deploy", "public.t"));

        assertThat(move.run(1).get("error").isNull()).isTrue();

        assertThat(move.unfinished(1))
                .singleElement()
                .asString()
                .contains("t_id_check")
                .doesNotContain("xxx");
        assertThat(move.target().value("select count(*) from t")).isEqualTo("0");
    }

    @Test
    void tablesAreCopiedSideBySideAndAStopUndoesThem() throws SQLException {
        TestRun move = databases.move(GATED);
        try (Connection gate = move.target().shutGate()) {
            ok(move.post("1/run"));
            move.target().awaitAtGate(2);
            assertThat(move.post("1/run").text("state")).isEqualTo("running");
            assertThat(move.post("1/translate").outcome()).isEqualTo("409 run-active");
            assertThat(move.project().transition("begin", "public.a").outcome()).isEqualTo("409 already-claimed");

            ok(move.project().post("/waves/1/stop"));
            assertThat(move.settled(1).get("state").asString()).isEqualTo("stopped");
            assertThat(gate.isClosed()).isFalse();
        }
        assertThat(move.project().stateOf("public.a")).isEqualTo("ready");
        assertThat(move.target().value("select count(*) from a")).isEqualTo("0");

        move.runToItsEnd(1);
        assertMatches(move);
    }

    @Test
    void aWorkerGivesWayToOneThatHasItsLease() throws SQLException, InterruptedException {
        TestRun move = databases.move(GATED);
        JdbcClient jdbc = databases.service().jdbc();
        try (Connection gate = move.target().shutGate()) {
            ok(move.post("1/run"));
            move.target().awaitAtGate(2);
            jdbc.sql("update wave_runs set worker = 'rival', leased_until = ? where target = ?")
                    .params(Long.MAX_VALUE, move.target().name())
                    .update();
            // The queue offers the job again each second.
            Thread.sleep(2500);
            assertThat(gate.isClosed()).isFalse();
        }
        Thread.sleep(500);
        assertThat(move.target().value("select count(*) from a")).isEqualTo("0");
        assertThat(move.log("public.a")).containsOnlyOnce("Copying its rows.");

        jdbc.sql("update wave_runs set leased_until = 0 where worker = 'rival'").update();
        move.awaitRun(1, "done"::equals);
        assertMatches(move);
    }

    @Test
    void aLostTargetEndsTheRunAndFailsNoObject() throws SQLException {
        TestRun move = databases.move(GATED);
        try (Connection gate = move.target().shutGate()) {
            ok(move.post("1/run"));
            move.target().awaitAtGate(2);
            gate.createStatement()
                    .execute(
                            "select pg_terminate_backend(pid) from pg_stat_activity where datname = current_database() and application_name = 'waveplan'");
            JsonNode run = move.settled(1);
            assertThat(run.get("error").asString())
                    .isEqualTo("Lost the connection '%s'. Try again."
                            .formatted(move.target().name()));
            assertThat(run.at("/progress/failed").asInt()).isZero();
        }
        ok(move.project().post("/waves/1/retry"));
        move.awaitRun(1, "done"::equals);
        assertMatches(move);
    }

    @Test
    void aRequestNamesOnlyConnectionsThatFitAndABadOneFreezesNothing() {
        TestRun move = databases.move(SHOP);
        Function<String, Api.Answer> run = body -> move.project().post("/waves/1/run", body);

        assertThat(run.apply("").outcome()).isEqualTo("400 invalid-option");
        assertThat(run.apply("{'target': 'db1', 'source': 'db1'}").outcome()).isEqualTo("400 invalid-option");
        assertThat(run.apply("{'target': 'cloud'}").outcome()).isEqualTo("400 wrong-target");
        assertThat(List.of(
                        run.apply("{'target': '%s'}".formatted(move.target().url())),
                        run.apply("{'target': 'absent'}")))
                .allSatisfy(answer ->
                        assertThat(answer.json().toString()).doesNotContain(ServiceWithDatabases.PASSWORD, "jdbc:"))
                .map(Api.Answer::outcome)
                .containsExactly("400 connection-not-found", "422 connection-failed");
        assertThat(move.project().stateOf(1)).isEqualTo("approved");
    }

    @Test
    void aRunWithoutASourceWaitsAndAnotherCatalogStopsIt() {
        TestRun move = databases.move("create table t (id int)");

        ok(move.project()
                .post("/waves/1/run", "{'target': '%s'}".formatted(move.target().name())));
        assertThat(move.settled(1).get("active").asBoolean()).isTrue();
        assertThat(move.unfinished(1))
                .containsExactly("public.t migrateData: It waits for a report, as the run names no source.");

        ok(move.project()
                .send(
                        "PUT",
                        "/catalog",
                        "{'connection': '%s'}".formatted(move.source().name())));
        assertThat(move.awaitRun(1, "stopped"::equals).get("error").asString()).contains("another catalog");
        move.runToItsEnd(1);
    }

    @Test
    void aRunIsStillShownOnceItsConnectionIsGone() {
        TestRun move = databases.move("create table t (id int)");
        move.runToItsEnd(1);

        databases
                .service()
                .jdbc()
                .sql("update wave_runs set source = 'retired' where source = ?")
                .param(move.source().name())
                .update();

        assertThat(move.project()
                        .get("/waves/1/run/objects")
                        .at("/items/0/deployedAs")
                        .asString())
                .endsWith(".public.t");
    }

    @Test
    void aDumpGivesValidIndexesOnPartitionsAndFilledViews() {
        String dump = TestDatabase.script("dumped");
        TestDatabase source = databases.database(
                dump,
                "insert into ev select n, n from generate_series(1, 20) n; refresh materialized view seen; refresh materialized view again");
        TestRun move = fromScript(dump, source);

        move.runToItsEnd(1);

        assertMatches(move);
    }

    @Test
    void aSchemaThatNoScriptCreatesIsMadeForItsObjects() {
        String script = "create view one.v as select 1 as x; set search_path = two; create table t (id int);";
        TestRun move = fromScript(script, databases.database("create schema one; create schema two", script));

        move.runToItsEnd(1);

        assertMatches(move);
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
        TestRun move = fromScript(
                script, databases.database(script, "insert into p values (1); insert into t values (1, 1, 1)"));

        move.runToItsEnd(1);

        assertMatches(move);
    }

    @Test
    void twoNamesForOneDatabaseAreRefused() {
        TestDatabase source = databases.database(SHOP);
        TestRun move = TestRun.of(databases.service().api(), source, source).inOneWave();

        assertThat(new TestRun(move.project(), ServiceWithDatabases.asOtherKind(source), source)
                        .post("1/run")
                        .outcome())
                .isEqualTo("400 same-database");
        assertThat(move.project().stateOf(1)).isEqualTo("approved");
    }

    @Test
    void nothingCanWriteThroughTheSourcesConnection() {
        TestRun move = databases.move("create table t (id int)");
        move.source().run("""
                drop table t; create table visits (id int);
                create function visit() returns int language sql as 'insert into visits values (1) returning id';
                create view t as select visit() id""");

        move.run(1);

        assertThat(move.unfinished(1)).singleElement().asString().contains("read-only transaction");
        assertThat(move.source().value("select count(*) from visits")).isEqualTo("0");
    }

    @Test
    void anotherTargetCannotFinishATableWithoutItsKeys() {
        TestRun move = databases.move(SHOP);
        ok(move.project()
                .post("/waves/1/run", "{'target': '%s'}".formatted(move.target().name())));
        move.settled(1);

        assertThat(new TestRun(move.project(), move.source(), databases.database())
                        .post("1/run")
                        .outcome())
                .isEqualTo("409 other-target");
        move.runToItsEnd(1);
        assertMatches(move);
    }

    private static TestRun fromScript(String script, TestDatabase source) {
        TestRun move = TestRun.of(databases.service().api(), source, databases.database());
        ok(move.project().upload("", new Api.Form().file("schema.sql", script.getBytes(UTF_8))));
        return move.inOneWave();
    }

    private static void assertMatches(TestRun move) {
        assertThat(move.target().definitions())
                .containsExactlyElementsOf(move.source().definitions());
        assertThat(move.target().rows()).containsExactlyElementsOf(move.source().rows());
    }
}
