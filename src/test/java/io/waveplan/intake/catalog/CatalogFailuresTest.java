package io.waveplan.intake.catalog;

import static io.waveplan.intake.catalog.Catalogs.databaseWith;
import static io.waveplan.intake.catalog.Catalogs.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.waveplan.database.ConnectionSettings;
import io.waveplan.estate.InvalidInputException;
import io.waveplan.estate.InvalidInputException.InputFault;
import io.waveplan.intake.format.ReadResult;
import io.waveplan.intake.input.InputLimits;
import io.waveplan.platform.connections.ConnectionBinder;
import io.waveplan.testing.Api;
import io.waveplan.testing.Api.Answer;
import io.waveplan.testing.OwnService;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.MapConfigurationPropertySource;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.core.env.SystemEnvironmentPropertySource;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

@ExtendWith(OutputCaptureExtension.class)
class CatalogFailuresTest {
    private static final String SECRET = "hush-4711";
    private static final String OTHER_SESSIONS =
            "select count(*) from pg_stat_activity where datname = current_database() and pid <> pg_backend_pid()"
                    + " and backend_type = 'client backend'";

    @Test
    void eachFailureHasItsCodeAndNoneShowsASecret(@TempDir Path folder, CapturedOutput log) throws Exception {
        String url = databaseWith("create table t ()", "revoke select on pg_depend from public");
        run(url, "create role asked login password 'other'", "create role barred login");
        requirePasswordOf("asked", url);
        String server = url.substring(0, url.lastIndexOf('/'));
        try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            Map<String, String> urls = Map.of(
                    "good",
                    url + "&password=" + SECRET,
                    "closed",
                    "jdbc:postgresql://127.0.0.1:%d/db?password=%s".formatted(freePort(), SECRET),
                    "silent",
                    "jdbc:postgresql://127.0.0.1:%d/db?password=%s".formatted(silent.getLocalPort(), SECRET),
                    "absent",
                    server + "/absent?user=postgres&password=" + SECRET,
                    "wrong",
                    url.replace("user=postgres", "user=asked&password=" + SECRET),
                    "barred",
                    url.replace("user=postgres", "user=barred&password=" + SECRET),
                    "slashes",
                    server + "/a/b?password=" + SECRET,
                    "port",
                    "jdbc:postgresql://127.0.0.1:" + SECRET + "/db",
                    "oracle",
                    "jdbc:oracle:thin:scott/%s@127.0.0.1:%d/db".formatted(SECRET, silent.getLocalPort()),
                    "other",
                    "jdbc:sqlite::memory:?password=" + SECRET);
            Stream<String> settings = Stream.concat(
                    Stream.of("waveplan.connections.silent.connect-timeout=300ms"),
                    urls.entrySet().stream()
                            .map(entry ->
                                    "waveplan.connections.%s.url=%s".formatted(entry.getKey(), entry.getValue())));
            try (OwnService service = OwnService.start(folder, settings.toArray(String[]::new))) {
                Api api = service.api();
                Map<String, Answer> answers = new TreeMap<>();
                urls.keySet()
                        .forEach(
                                name -> answers.put(name, api.sendAndWait(api.post("{'connection': '" + name + "'}"))));

                assertThat(answers.entrySet())
                        .map(answer -> answer.getKey() + " " + answer.getValue().outcome())
                        .containsExactly(
                                "absent 422 connection-failed",
                                "barred 422 no-privilege",
                                "closed 422 connection-failed",
                                "good 201",
                                "oracle 422 no-driver",
                                "other 422 unsupported-dialect",
                                "port 422 no-driver",
                                "silent 422 connection-failed",
                                "slashes 422 no-driver",
                                "wrong 422 login-refused");
                assertThat(answers.get("absent").text("detail")).contains("no such database");
                assertThat(answers.get("closed").text("detail")).contains("nothing answers");
                assertThat(answers.get("silent").text("detail")).contains("no answer in 300 ms");

                answers.put("sent", api.send(api.post("{'connection': '" + urls.get("good") + "'}")));
                Stream.of(
                                "/connections",
                                "/waves",
                                "/actuator/env",
                                "/actuator/configprops",
                                "/actuator/health",
                                "/actuator/prometheus")
                        .forEach(path -> answers.put(path, api.get(path)));
                assertThat(answers.values())
                        .allSatisfy(answer ->
                                assertThat(answer.body()).asString().doesNotContain(SECRET, "jdbc:", "127.0.0.1"));
            }
        }
        assertThat(log.getAll()).contains("login-refused").doesNotContain(SECRET);
    }

    @Test
    void aMisplacedSettingStopsTheStartWithoutBeingShown() {
        for (String key : List.of("shop", "shop.pasword", "shop.url", "shop.timeout")) {
            Map<String, String> settings = new HashMap<>(Map.of("waveplan.connections.shop.url", "jdbc:postgresql:db"));
            settings.put("waveplan.connections." + key, SECRET);

            assertThatThrownBy(() -> ConnectionBinder.bindAll(new Binder(new MapConfigurationPropertySource(settings))))
                    .hasMessageStartingWith("waveplan.connections." + key + " ")
                    .hasMessageNotContaining(SECRET)
                    .hasNoCause();
        }
    }

    @Test
    void aConnectionCanComeFromEnvironmentVariables() {
        StandardEnvironment environment = new StandardEnvironment();
        environment
                .getPropertySources()
                .addFirst(new SystemEnvironmentPropertySource(
                        StandardEnvironment.SYSTEM_ENVIRONMENT_PROPERTY_SOURCE_NAME,
                        Map.of(
                                "WAVEPLAN_CONNECTIONS_SHOP_URL", "jdbc:postgresql:db",
                                "WAVEPLAN_CONNECTIONS_SHOP_PASSWORD", SECRET,
                                "WAVEPLAN_CONNECTIONS_SHOP_CONNECTTIMEOUT", "5")));

        ConnectionSettings shop =
                ConnectionBinder.bindAll(Binder.get(environment)).get("shop");

        assertThat(shop.password()).isEqualTo(SECRET);
        assertThat(shop.connectTimeout()).hasSeconds(5);
        assertThat(shop.toString()).doesNotContain(SECRET);
    }

    @Test
    void aReadingThatWaitsForALockEndsAtItsTimeout() throws SQLException {
        String url = databaseWith("create table t ()");
        try (Connection locker = lockTable(url)) {
            assertFails(
                    () -> read(url, Duration.ofSeconds(2), InputLimits.DEFAULT),
                    InputFault.CATALOG_TIMEOUT,
                    "2 seconds");
            awaitSessions(url, "", 1);
        }
    }

    @Test
    void anInterruptStopsTheServersWorkToo() throws SQLException {
        String url = databaseWith("create table t ()");
        try (Connection locker = lockTable(url)) {
            FutureTask<ReadResult> reading =
                    new FutureTask<>(() -> read(url, Duration.ofMinutes(1), InputLimits.DEFAULT));
            Thread reader = new Thread(reading);
            reader.start();
            awaitSessions(url, " and wait_event_type = 'Lock'", 1);

            reader.interrupt();

            assertThatThrownBy(reading::get).hasCauseInstanceOf(CancellationException.class);
            awaitSessions(url, "", 1);
        }
    }

    @Test
    void aConnectionThatIsLostIsNoFaultOfTheServicesOwnDatabase() {
        String url = databaseWith("create table t ()");
        InputLimits cutting = InputLimits.DEFAULT.meteredBy(new InputLimits.MemoryMeter() {
            @Override
            public void counted(int units, int edges) {
                run(url, OTHER_SESSIONS.replace("count(*)", "pg_terminate_backend(pid, 5000)"));
            }
        });

        assertFails(
                () -> read(url, Duration.ofMinutes(1), cutting), InputFault.CONNECTION_FAILED, "Lost the connection");
    }

    @Test
    void theInputLimitsHold() {
        String url = databaseWith(Catalogs.script("library"));
        Duration time = Duration.ofMinutes(1);
        InputLimits shortTexts = new InputLimits(
                1, 1, 100, 100, new InputLimits.EntryLimits(1000, 200, 1), InputLimits.MemoryMeter.NONE);

        assertFails(() -> read(url, time, new InputLimits(1, 1, 10, 100)), InputFault.LIMIT_EXCEEDED, "10 units");
        assertFails(
                () -> read(url, time, new InputLimits(1, 1, 100, 10)), InputFault.LIMIT_EXCEEDED, "10 dependencies");
        assertFails(() -> read(url, time, shortTexts), InputFault.LIMIT_EXCEEDED, "value-length");
        awaitSessions(url, "", 0);
    }

    @Test
    void aScopeThatMatchesNothingSaysWhatThereIs() {
        String url =
                databaseWith("create schema \"Twin\"; create schema \"TWIN\"; create schema hr; create table hr.t ()");

        assertFails(
                () -> Catalogs.read(url, "hr", "x'); drop schema hr; --"),
                InputFault.SCOPE_NOT_FOUND,
                "TWIN, Twin, hr, public");
        assertFails(() -> Catalogs.read(url, "twin"), InputFault.SCOPE_NOT_FOUND, "'twin'");
        assertFails(() -> Catalogs.read(url, "public"), InputFault.NO_OBJECTS, "source (public)");
        assertFails(
                () -> Catalogs.read("postgresql", url, List.of("postgres"), List.of()),
                InputFault.SCOPE_NOT_FOUND,
                "database 'postgres'");
        assertThat(Catalogs.objects(Catalogs.read(url, "HR", "\"Twin\"").estate()))
                .containsExactlyInAnyOrder("\"Twin\" SCHEMA", "hr SCHEMA", "hr.t TABLE");
    }

    @Test
    void aServerOfAnotherKindNamesTheQueryThatFailed() {
        assertFails(
                () -> Catalogs.read("teradata", databaseWith(), List.of(), List.of()),
                InputFault.CATALOG_UNREADABLE,
                "The query 'schemas' failed");
    }

    static void assertFails(ThrowingCallable reading, InputFault code, String words) {
        assertThatThrownBy(reading)
                .hasMessageContaining(words)
                .hasNoCause()
                .isInstanceOfSatisfying(
                        InvalidInputException.class, e -> assertThat(e.code()).isEqualTo(code));
    }

    private static ReadResult read(String url, Duration timeout, InputLimits limits) {
        return new LiveCatalog(Catalogs.connection("postgresql", url, timeout), CatalogScope.DEFAULT)
                .read(limits, count -> {});
    }

    private static Connection lockTable(String url) throws SQLException {
        Connection locker = DriverManager.getConnection(url);
        locker.setAutoCommit(false);
        locker.createStatement().execute("lock table t");
        return locker;
    }

    private static void awaitSessions(String url, String condition, int count) {
        JdbcClient jdbc = JdbcClient.create(new DriverManagerDataSource(url));
        await().atMost(Duration.ofSeconds(20))
                .until(() ->
                        jdbc.sql(OTHER_SESSIONS + condition).query(int.class).single() == count);
    }

    /** The test server trusts everybody, so its rules get a line in front. */
    private static void requirePasswordOf(String role, String url) throws IOException {
        JdbcClient jdbc = JdbcClient.create(new DriverManagerDataSource(url));
        Path rules = Path.of(jdbc.sql("show hba_file").query(String.class).single());
        Files.writeString(rules, "host all " + role + " all scram-sha-256\n" + Files.readString(rules));
        run(url, "select pg_reload_conf()");
    }

    private static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }
}
