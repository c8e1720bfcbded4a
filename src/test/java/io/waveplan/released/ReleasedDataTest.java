package io.waveplan.released;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.waveplan.testing.Api;
import io.waveplan.testing.ChatEndpoint;
import io.waveplan.testing.OwnService;
import io.waveplan.testing.Plans;
import io.waveplan.testing.Postgres;
import io.waveplan.testing.TestDatabase;
import io.waveplan.testing.TestProject;
import io.waveplan.testing.TestRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import tools.jackson.databind.JsonNode;

/** What a release stored opens whole, and the work in it goes on. {@link ReleasedDataRecorder} makes the data. */
@ParameterizedClass(name = "{0} on {1}")
@CsvSource({"schema-v6, sqlite", "schema-v6, postgresql"})
class ReleasedDataTest {
    /** In the order of their foreign keys. */
    private static final String TABLES = "select name from sqlite_master where type = 'table' order by rowid";

    /** The paths of the project that one test takes further. */
    private static final Predicate<String> SHOP = path -> path.startsWith("/projects/SHOP");

    @TempDir
    static Path scratch;

    private static ReleasedData released;
    private static ChatEndpoint model;
    private static TestDatabase source;
    private static TestDatabase target;
    private static OwnService service;
    private static Api api;

    @Parameter(0)
    String release;

    @Parameter(1)
    String storage;

    @BeforeParameterizedClassInvocation
    static void open(String release, String storage) throws IOException {
        Path recorded = Path.of("src/test/resources/released", release);
        Path folder = scratch.resolve(release + "-" + storage);
        Path database = Files.createDirectories(folder.resolve("data")).resolve("waveplan.db");
        Files.copy(recorded.resolve("waveplan.db"), database);
        released = Plans.JSON.readValue(recorded.resolve(ReleasedData.FILE), ReleasedData.class);
        model = new ChatEndpoint()
                .usually(request -> ChatEndpoint.Answer.sql(
                        "create view DBO.%s as select 3".formatted(request.mentions("Prices") ? "PRICES" : "RATES")));
        source = TestDatabase.create("old").run(ReleasedData.SHOP_SOURCE);
        target = TestDatabase.create("new").run(ReleasedData.SHOP_TARGET);

        List<String> settings = new ArrayList<>(model.settings());
        settings.addAll(List.of(source.setting(), target.setting(), "waveplan.access.required=true"));
        if (storage.equals("postgresql")) {
            settings.add("spring.datasource.url=" + copyToPostgres(database));
        }
        // Planned dates and sign-ins depend on the day, so the service starts a minute after the release was killed.
        Duration back = Duration.between(Instant.now(), released.recordedAt().plusSeconds(60));
        service = OwnService.start(folder, Clock.offset(Clock.systemUTC(), back), settings.toArray(String[]::new));
        api = service.api().with(Files.readString(recorded.resolve("admin.key")).strip());
    }

    @AfterParameterizedClassInvocation
    static void close() {
        service.close();
        model.close();
    }

    @Test
    void everyAnswerOfTheReleaseIsGivenAgain() {
        assertThat(changedAnswers(SHOP.negate())).isEmpty();
        assertThat(api.get("/waves").json().get("total").asInt()).isEqualTo(9);
        assertThat(api.get("/projects").json().get("items").findValuesAsString("code"))
                .containsExactlyInAnyOrder("RETAIL", "SHOP", "LEDGER", "STALLED");
    }

    @Test
    void plansAreExportedAsTheyWere() {
        assertThat(released.csvExports()).hasSize(5).allSatisfy((run, csv) -> {
            String export = "/waves/" + run + "/export?format=";
            assertThat(new String(api.get(export + "csv").body(), UTF_8)).isEqualTo(csv);
            assertThat(List.of(api.get(export + "xlsx"), api.get(export + "html")))
                    .allMatch(answer -> answer.status() == 200);
        });
    }

    @Test
    void aRepeatedRequestFindsItsRun() {
        assertThat(api.sendAndWait(ReleasedData.steeredRequest(api)).text("id")).isEqualTo(released.steeredRun());
    }

    @Test
    void aBrowserIsStillSignedIn() {
        Api browser = service.api();

        assertThat(browser.send(browser.request("/console/projects").header("Cookie", released.cookie()))
                        .status())
                .isEqualTo(200);
    }

    @Test
    void theHistoryPageNamesTheTasksThatWereReported() {
        assertThat(new String(api.get("/console/projects/RETAIL/history").body(), UTF_8))
                .contains("Deploy completed for")
                .doesNotContain("deploy completed for");
    }

    @Test
    void queuedRunsArePlannedWithTheirOptions() {
        List<JsonNode> plans = released.queuedRuns().stream()
                .map(run -> TestProject.ok(api.poll("/waves/" + run)))
                .toList();

        assertThat(plans.get(0).at("/metadata/parameters/maxSize").asInt()).isEqualTo(3);
        JsonNode steered = released.answers().get("/waves/" + released.steeredRun());
        assertThat(plans.get(1).at("/metadata/parameters").properties())
                .containsAll(steered.at("/metadata/parameters")
                        .deepCopy()
                        .asObject()
                        .put("basedOn", released.steeredRun())
                        .properties());
        assertThat(plans.get(1).findValues("deploymentOrder")).isEqualTo(steered.findValues("deploymentOrder"));
        assertThat(plans.get(2).at("/statistics/objects").asInt()).isEqualTo(5);
    }

    @Test
    void aTranslationWhoseWorkerWasKilledIsFinished() {
        TestProject project = new TestProject(api, "STALLED", null);

        await().atMost(Duration.ofMinutes(2))
                .until(() -> project.get("/waves/1/run").get("state").asString().equals("done"));

        assertThat(project.get("/object/translation?id=dbo.Rates").get("sql").asString())
                .isEqualTo("create view DBO.RATES as select 3");
    }

    @Test
    void theNextWaveAddsTheKeyThatTheReleaseDeferred() {
        // The release called shop.orders finished while it lacked the key. The upgrade records that, and the target, in
        // two changes.
        assertThat(changedAnswers(SHOP))
                .allMatch(
                        change -> change.matches(
                                "(?s)\\S+ (\\S*/finished was 3, and is 2|\\S*/state was .finished., and is .deferred.|/version was 18, and is 20|/updatedAt .*)|\\S+/history /(items|total) .*"));
        assertThat(api.get("/projects/SHOP/history")
                        .json()
                        .get("items")
                        .valueStream()
                        .skip(2))
                .containsExactlyElementsOf(
                        released.answers().get("/projects/SHOP/history").get("items"));
        assertThat(api.get("/projects/SHOP").text("targetConnection")).isEqualTo("new");

        new TestRun(new TestProject(api, "SHOP", null), source, target).runToItsEnd(2);

        assertThat(target.definitions()).isEqualTo(source.definitions());
        assertThat(target.rows()).isEqualTo(source.rows());
    }

    private static List<String> changedAnswers(Predicate<String> paths) {
        List<String> differences = new ArrayList<>();
        released.answers().keySet().stream()
                .filter(paths)
                .forEach(path -> compare(
                        path + " ", released.answers().get(path), api.get(path).json(), differences));
        return differences;
    }

    /** A later release may add fields to an object, but may lose or change nothing. */
    private static void compare(String at, JsonNode then, JsonNode now, List<String> differences) {
        if (then.isObject() && now.isObject()) {
            then.forEachEntry((name, value) -> compare(at + "/" + name, value, now.path(name), differences));
        } else if (then.isArray() && now.isArray() && then.size() == now.size()) {
            for (int index = 0; index < then.size(); index++) {
                compare(at + "/" + index, then.get(index), now.get(index), differences);
            }
        } else if (!then.equals(now)) {
            differences.add("%s was %s, and is %s".formatted(at, then, now));
        }
    }

    /** Gives an empty PostgreSQL database the release's schema and rows, and returns its URL. */
    private static String copyToPostgres(Path database) {
        JdbcClient from = JdbcClient.create(new DriverManagerDataSource("jdbc:sqlite:" + database));
        String url = Postgres.newDatabase();
        String version = from.sql("select version from flyway_schema_history order by installed_rank desc limit 1")
                .query(String.class)
                .single();
        Flyway.configure().dataSource(url, null, null).target(version).load().migrate();

        // The server casts text to each column's type, as SQLite has no booleans and no timestamps.
        JdbcClient to = JdbcClient.create(new DriverManagerDataSource(url + "&stringtype=unspecified"));
        for (String table : from.sql(TABLES).query(String.class).list()) {
            List<Map<String, Object>> rows = table.startsWith("flyway")
                    ? List.of()
                    : from.sql("select * from " + table).query().listOfRows();
            for (Map<String, Object> row : rows) {
                to.sql("insert into %s (%s) values (%s)"
                                .formatted(
                                        table,
                                        String.join(", ", row.keySet()),
                                        String.join(", ", Collections.nCopies(row.size(), "?"))))
                        .params(row.entrySet().stream()
                                .map(ReleasedDataTest::forPostgres)
                                .toList())
                        .update();
            }
        }
        return url;
    }

    private static Object forPostgres(Map.Entry<String, Object> cell) {
        if (!(cell.getValue() instanceof Number number)) {
            return cell.getValue();
        }
        boolean time = Stream.of("execution_time", "last_").anyMatch(cell.getKey()::startsWith);
        return (time ? Instant.ofEpochMilli(number.longValue()) : number).toString();
    }
}
