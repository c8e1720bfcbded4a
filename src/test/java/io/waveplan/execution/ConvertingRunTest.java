package io.waveplan.execution;

import static io.waveplan.testing.TestEstate.estate;
import static io.waveplan.testing.TestProject.ok;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.waveplan.database.target.LossKind;
import io.waveplan.intake.registry.documents.DatabaseBindings;
import io.waveplan.testing.Api;
import io.waveplan.testing.ChatEndpoint;
import io.waveplan.testing.ChatEndpoint.Answer;
import io.waveplan.testing.Packed;
import io.waveplan.testing.Postgres;
import io.waveplan.testing.TestDatabase;
import io.waveplan.testing.TestProject;
import io.waveplan.testing.TestRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import tools.jackson.databind.JsonNode;

/** Runs that translate, map types and hand off, on a service that has keys and keeps its own state in PostgreSQL. */
class ConvertingRunTest {
    private static final String ADMIN = "an-admins-key-0123456789abcdefghijkl";
    private static final String PLANNER = "a-planners-key-0123456789abcdefghijk";

    private static final ChatEndpoint ENDPOINT = new ChatEndpoint();
    private static ServiceWithDatabases databases;
    private static Api api;
    private static Path folder;

    @BeforeAll
    static void start(@TempDir Path temporary) throws IOException {
        folder = temporary;
        List<String> settings = new ArrayList<>(ENDPOINT.settings());
        settings.addAll(List.of(
                "spring.datasource.url=" + Postgres.newDatabase(),
                "waveplan.project-roots=" + Files.createDirectories(folder.resolve("scai")),
                "waveplan.large-table-rows=5000",
                "waveplan.access.keys.boss.key=" + ADMIN,
                "waveplan.access.keys.boss.role=admin",
                "waveplan.access.keys.ann.key=" + PLANNER,
                "waveplan.access.keys.ann.role=planner",
                "waveplan.commands.etl-stabilization.arguments=echo,stabilized,{id}",
                "waveplan.commands.etl-deploy.arguments=touch,deployed",
                "waveplan.commands.etl-validate.arguments=test,-e,valid",
                "waveplan.commands.etl-activate.arguments=touch,active",
                "waveplan.commands.pipeline-copy.arguments=env",
                "waveplan.commands.pipeline-copy.environment.INTO={targetTable}",
                "waveplan.commands.pipeline-copy.environment.URL={targetUrl}"));
        databases = new ServiceWithDatabases(folder, settings.toArray(String[]::new));
        api = databases.service().api().with(ADMIN);
    }

    @AfterAll
    static void stop() {
        databases.close();
        ENDPOINT.close();
    }

    @Test
    void aTranslationIsHealedThreeTimesAtMostWhileTheRestOfItsWaveFinishes() {
        TestRun migration = converting("""
                create table t (id int primary key); insert into t values (1);
                create view slow as select id from t; create view hopeless as select id from t;
                create view above as select id from hopeless""");
        Iterator<String> tries = List.of(
                        "create view public.slow as select nope from t",
                        "drop table t",
                        "create view public.slow as select id from t")
                .iterator();
        ENDPOINT.usually(request -> Answer.sql(
                asks(request, "slow")
                        ? tries.next()
                        : "create view public.%s as select wrong from t"
                                .formatted(asks(request, "above") ? "above" : "hopeless")));

        assertThat(migration.run(1).get("state").asString()).isEqualTo("failed");

        assertThat(migration.target().value("select id from slow")).isEqualTo("1");
        assertThat(requestsFor("slow"))
                .hasSize(3)
                .element(1)
                .matches(request -> request.mentions("column \"nope\" does not exist"));
        assertThat(requestsFor("hopeless")).hasSize(4);
        assertThat(migration.unfinished(1))
                .satisfiesExactly(
                        line -> assertThat(line)
                                .startsWith("public.hopeless deploy:")
                                .contains("\"wrong\" does not exist", "again 3 times"),
                        line -> assertThat(line).startsWith("public.above deploy: public.above needs public.hopeless"));

        ok(migration.project().post("/waves/1/retry", "{'ids': ['public.hopeless']}"));
        migration.settled(1);
        assertThat(requestsFor("hopeless")).hasSize(7);
        ok(migration.project().transition("skip", "public.hopeless"));
        migration.awaitRun(1, "done"::equals);
    }

    @Test
    void translatingDeploysNothingAndAHandEditIsNeverReplaced() {
        TestRun migration = converting("create view mine as select 1 as x; create view raced as select 1 as x");
        ok(migration.write("public.mine", "create view mine as select broken"));
        ENDPOINT.usually(request -> {
            ok(migration.write(
                    "public.raced", "drop view if exists raced; create or replace view raced as select 3 as x"));
            return Answer.sql("create view public.raced as select 2 as x");
        });

        ok(migration.post("1/translate"));
        assertThat(migration.settled(1).get("state").asString()).isEqualTo("done");
        assertThat(migration.project().stateOf(1)).isEqualTo("approved");
        assertThat(migration.target().definitions()).hasSize(1);

        migration.run(1);
        assertThat(requestsFor("mine")).isEmpty();
        assertThat(migration.unfinished(1)).singleElement().asString().startsWith("public.mine deploy:");
        assertThat(migration.target().value("select x from raced")).isEqualTo("3");
        JsonNode translation = migration.project().get("/object/translation?id=public.mine");
        assertThat(translation.get("origin").asString() + " "
                        + translation.get("author").asString())
                .isEqualTo("hand key:boss");
        assertThat(migration.write("public.mine", "delete from t").outcome()).isEqualTo("422 sql-refused");
        ok(migration.project().complete("deploy", "public.mine"));
        assertThat(migration
                        .write("public.mine", "create view mine as select 4")
                        .outcome())
                .isEqualTo("409 already-deployed");
        assertThat(ok(migration.project().send("DELETE", "/object/translation?id=public.raced", ""))
                        .get("sql")
                        .isNull())
                .isTrue();
    }

    @Test
    void theKillSwitchMakesAnObjectWaitUntilItIsLifted() throws IOException {
        TestRun migration = converting("create view quiet as select 1 as x");
        ENDPOINT.usually(request -> Answer.sql("create view public.quiet as select 1 as x"));
        Path off = Files.createFile(folder.resolve("data/translator.off"));
        try {
            migration.run(1);
            assertThat(migration.unfinished(1))
                    .containsExactly("public.quiet convert: It waits for a report, as translation is off.");
            assertThat(requestsFor("quiet")).isEmpty();
        } finally {
            Files.delete(off);
        }
        migration.awaitRun(1, "done"::equals);
    }

    @Test
    void tablesAreMappedWithTheirKeysAndRowsFromAnotherKindOfSource() {
        TestDatabase source = databases.database("""
                create schema "Odd";
                create table "Odd".a (id int generated always as identity primary key, b int, note text, raw bytea, flag boolean,
                    amount numeric(30, 10), ratio float8, day date, at timestamp, instant timestamptz);
                create table b (id int primary key, a int references "Odd".a); alter table "Odd".a add foreign key (b) references b;
                insert into b values (1, null);
                insert into "Odd".a (b, note, raw, flag, amount, ratio, day, at, instant) values
                    (1, E'tab\\t \\\\N\\n', '\\x005c', true, 1e-10, 1e300, '1500-02-28', '2026-03-29 02:30:00.000001', '2026-01-01 00:00+05'),
                    (null, null, null, null, null, null, null, null, null);
                update b set a = 2""");
        TestRun migration = TestRun.of(api, ServiceWithDatabases.asOtherKind(source), databases.database())
                .inOneWave();

        assertThat(ok(migration.post("1/run?dryRun=true")).get("steps").toString())
                .contains("CREATE TABLE", "FOREIGN KEY");
        migration.accepting(LossKind.TIME_ZONE, LossKind.SEQUENCE_STATE).runToItsEnd(1);

        assertThat(migration.target().rows()).containsExactlyElementsOf(source.rows());
        assertThat(migration.log("public.b")).noneMatch(line -> line.contains("loss"));
        assertThat(migration.target().value("select count(*) from pg_constraint where contype = 'f'"))
                .isEqualTo("2");
        assertThat(migration.target().value("insert into \"Odd\".a default values returning id"))
                .isEqualTo("3");
    }

    @Test
    void aLargeTableGoesToItsCommandWhoseOutputHoldsNoPassword() {
        TestRun migration = TestRun.of(
                        api,
                        databases.database("create table big as select generate_series(1, 6000) id; analyze"),
                        databases.database())
                .inOneWave();

        migration.run(1);

        assertThat(migration.unfinished(1))
                .singleElement()
                .asString()
                .contains("The source has 6,000 rows, and the target 0");
        assertThat(String.join("\n", migration.log("public.big")))
                .contains("\"public\".\"big\"", "=***")
                .doesNotContain(ServiceWithDatabases.PASSWORD);
    }

    @Test
    void etlGoesToCommandsWaitsWhereThereIsNoneAndIsActivatedOnlyWhenAsked() throws IOException {
        Path scai = folder.resolve("scai");
        Files.writeString(
                Files.createDirectories(scai.resolve("registry")).resolve("job.json"),
                estate().etl("job", "job.dtsx")
                        .with(
                                "{'files': {'converted': {'path': 'out/job/job.sql'}}, 'codeStatus': {'conversion': {'status': 'completed'}}}")
                        .jsonLines());
        TestProject project = TestProject.create(api);
        project.load(scai);
        project.addWave("ETL", "job");
        project.approve(1);
        TestRun migration = new TestRun(project, null, null);
        assertThat(project.post("/object/activate?id=job").outcome()).isEqualTo("409 not-deployed");

        ok(project.post("/waves/1/run"));
        migration.settled(1);
        assertThat(migration.unfinished(1))
                .containsExactly("job etlSeed: It waits for a report, as the command etl-seed isn't configured.");
        assertThat(String.join("\n", migration.log("job"))).contains("stabilized job");
        assertThat(migration.through(api.with(PLANNER)).log("job")).noneMatch(line -> line.contains("stabilized job"));
        assertThat(scai.resolve("deployed")).exists();

        ok(project.complete("etlSeed", "job"));
        migration.awaitRun(1, "failed"::equals);
        Files.createFile(scai.resolve("valid"));
        ok(project.transition("retry", "job"));
        migration.awaitRun(1, "done"::equals);

        assertThat(ok(project.post("/object/activate?id=job&dryRun=true"))
                        .get("command")
                        .asString())
                .isEqualTo("touch active");
        assertThat(scai.resolve("active")).doesNotExist();
        ok(project.post("/object/activate?id=job"));
        assertThat(scai.resolve("active")).exists();
        assertThat(project.get("/history").at("/items/0/action").asString()).isEqualTo("activate");
    }

    @Test
    void convertedSqlIsDeployedOnlyOnceItsTokensAreBound() throws IOException {
        TestDatabase target = databases.cloud();
        Path scai = new Packed()
                .add("registry/t.json", """
                        {"id": "t", "source": {"objectType": "view", "database": "${Shop}", "schema": "public", "name": "t"},
                         "files": {"converted": {"path": "t.sql"}}, "codeStatus": {"conversion": {"status": "completed"}}}""")
                .add("t.sql", "create view \"<%Shop%>\".\"public\".\"t\" as select '${Shop}' as name")
                .writeTo(folder.resolve("scai/tokens"));
        TestProject project = TestProject.create(api);
        project.load(scai);
        project.addWave("Views", "t");
        project.approve(1);
        TestRun migration = new TestRun(project, null, target);
        String request = "{'target': '%s'}".formatted(target.name());

        assertThat(ok(project.post("/waves/1/run?dryRun=true", request)).toString())
                .contains("No database is bound to <%Shop%>");
        ok(project.post("/waves/1/run", request));
        migration.settled(1);
        assertThat(migration.unfinished(1)).singleElement().asString().contains("No database is bound to <%Shop%>");

        String database = target.value("select current_database()");
        new Packed()
                .add(DatabaseBindings.FILE, "snow: {Shop: %s}".formatted(database))
                .writeTo(scai);
        project.load(scai);
        migration.awaitRun(1, "stopped"::equals);
        migration.awaitRun(1, "stopped"::equals);
        ok(project.post("/waves/1/retry"));
        migration.settled(1);
        assertThat(target.value("select name from t")).isEqualTo(database);
    }

    @Test
    @ExtendWith(OutputCaptureExtension.class)
    void onlyAnAdminSeesTheValuesOfRows(CapturedOutput serviceLog) {
        TestRun migration = converting("""
   create table people (name text); insert into people values ('Lovelace'); create table unfit (name text); insert into unfit values ('Lovelace');
   create materialized view numbers as select name from people""").accepting(LossKind.values());
        ok(migration.write("public.unfit", "create table unfit (name int)"));
        ENDPOINT.usually(
                request -> Answer.sql("create materialized view public.numbers as select name::int from people"));

        migration.run(1);

        TestRun planner = migration.through(api.with(PLANNER));
        assertThat(migration.unfinished(1)).hasSize(2).allMatch(line -> line.contains("Lovelace"));
        assertThat(migration.log("public.unfit")).last().asString().contains("Lovelace");
        assertThat(planner.unfinished(1))
                .contains(
                        "public.unfit migrateData: A value doesn't fit: column name (SQLSTATE 22P02). An admin can read the server's answer in the object's log.");
        String pages = "/console/projects/" + migration.project().code();
        for (String path : List.of("/waves/1/run", "/object/sql?id=public.unfit")) {
            assertThat(new String(api.get(pages + path).body(), UTF_8)).contains("Lovelace");
            assertThat(new String(api.with(PLANNER).get(pages + path).body(), UTF_8))
                    .contains("22P02")
                    .doesNotContain("Lovelace");
        }
        assertThat(Stream.of(
                        "/objects",
                        "/object?id=public.unfit",
                        "/history",
                        "/waves/1/run",
                        "/waves/1/run/objects",
                        "/object/log?id=public.unfit",
                        "/object/log?id=public.numbers"))
                .noneMatch(path -> planner.project().get(path).toString().contains("Lovelace"));
        assertThat(ENDPOINT.requests())
                .anyMatch(request -> request.mentions("22P02"))
                .noneMatch(request -> request.mentions("Lovelace"));
        assertThat(serviceLog.getAll()).doesNotContain("Lovelace");
    }

    @Test
    void onlyAnAdminRunsAWaveOrChangesWhatItRuns() {
        TestRun migration = converting("create table t (id int)").through(api.with(PLANNER));

        assertThat(Stream.of(
                        migration.post("1/run"),
                        migration.post("1/run?dryRun=true"),
                        migration.post("1/translate"),
                        migration.project().post("/waves/1/retry"),
                        migration.project().post("/waves/1/stop"),
                        migration.project().post("/losses", "{'accept': ['check']}"),
                        migration.project().post("/object/activate?id=public.t"),
                        migration.project().post("/object/redeploy?id=public.t"),
                        migration.write("public.t", "create table t ()"),
                        migration.project().send("DELETE", "/object/translation?id=public.t", "")))
                .map(Api.Answer::outcome)
                .containsOnly("403 forbidden");
        assertThat(migration
                        .project()
                        .get("/object/translation?id=public.t")
                        .get("sourceSql")
                        .asString())
                .contains("CREATE TABLE");
    }

    private static TestRun converting(String script) {
        return TestRun.of(api, ServiceWithDatabases.asOtherKind(databases.database(script)), databases.database())
                .inOneWave();
    }

    private static boolean asks(ChatEndpoint.Request request, String view) {
        return request.mentions("CREATE VIEW public." + view);
    }

    private static List<ChatEndpoint.Request> requestsFor(String view) {
        return ENDPOINT.requests().stream()
                .filter(request -> asks(request, view))
                .toList();
    }
}
