package io.waveplan.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.waveplan.estate.InvalidInputException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Properties;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.commons.lang3.function.Failable;
import org.apache.commons.lang3.function.FailableBiFunction;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What each vendor's driver is given, and what is made of its habits. The driver here opens no socket. */
class VendorDriversTest {
    private static final String URL = "jdbc:scripted:";
    private static final String TOO_MANY_UPDATES =
            "Exceeded rate limits: too many table update operations for this table.";

    private final List<Properties> logins = new CopyOnWriteArrayList<>();
    private final List<String> statements = new CopyOnWriteArrayList<>();
    private final Queue<Throwable> failures = new ArrayDeque<>();
    private volatile boolean closed;
    private String database = "HOME";

    private final Driver driver = standIn(Driver.class, (method, arguments) -> switch (method) {
        case "acceptsURL" -> arguments[0].toString().startsWith(URL);
        case "connect" -> arguments[0].toString().startsWith(URL) ? connect((Properties) arguments[1]) : null;
        default -> null;
    });

    @BeforeEach
    void register() throws SQLException {
        DriverManager.registerDriver(driver);
    }

    @AfterEach
    void deregister() throws SQLException {
        DriverManager.deregisterDriver(driver);
    }

    @Test
    void teradatasCatalogIsReadAsUtf8AndItsConnectionIsClosedThoughAbortDoesNothing() {
        Duration atOnce = Duration.ofMillis(1);
        ConnectionSettings settings =
                new ConnectionSettings("one", "teradata", URL, "", "", Duration.ofMinutes(1), atOnce);

        try (DatabaseConnection connection = DatabaseConnection.openForCatalog(settings)) {
            await().until(() -> closed);
            assertThatThrownBy(() -> connection.execute("select 1")).hasMessageContaining("its timeout");
        }
        assertThat(logins.get(0)).containsEntry("CHARSET", "UTF8");
    }

    @Test
    void snowflakesDriverProbesNoCloudUnlessTheUrlAsksForIt() {
        DatabaseConnection.open(settings("snowflake", "")).close();
        DatabaseConnection.open(settings("snowflake", "?DISABLEPLATFORMDETECTION=false"))
                .close();

        assertThat(logins)
                .map(login -> login.getProperty("disablePlatformDetection"))
                .containsExactly("true", null);
    }

    @Test
    void aSessionThatHasOnlyChangedItsDatabaseIsBroughtBackAndKept() {
        try (ConnectionPool pool = new ConnectionPool()) {
            for (String sql :
                    List.of("USE DATABASE OTHER", "USE DATABASE OTHER", "USE ROLE OTHER", "USE DATABASE OTHER")) {
                String before = pool.use(
                        "one",
                        () -> DatabaseConnection.open(settings("snowflake", "")),
                        connection -> Failable.call(() -> {
                            String found = connection.jdbc().getCatalog();
                            connection.execute(sql);
                            return found;
                        }));
                assertThat(before).isEqualTo("HOME");
            }
        }
        assertThat(logins).hasSize(2);
    }

    @Test
    void aDriverThatLacksAClassSaysWhich() {
        failures.add(new NoClassDefFoundError("org/apache/thrift/TException"));

        assertThatThrownBy(() -> DatabaseConnection.open(settings("hive2", "")))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("the class org.apache.thrift.TException is missing");
    }

    @Test
    void bigQuerysLimitOnUpdatesIsWaitedOutAndNoOtherFailureIsRepeated() throws SQLException {
        try (DatabaseConnection connection = DatabaseConnection.open(settings("bigquery", ""))) {
            failures.add(new SQLException("The job failed", new IllegalStateException(TOO_MANY_UPDATES)));
            connection.execute("alter");

            failures.add(new SQLException("Exceeded rate limits: too many api requests per user per method"));
            assertThatThrownBy(() -> connection.execute("insert")).isInstanceOf(SQLException.class);
            assertThat(statements).containsExactly("alter", "alter", "insert");

            failures.add(new SQLException(TOO_MANY_UPDATES));
            Thread.currentThread().interrupt();
            assertThatThrownBy(() -> connection.execute("alter")).isInstanceOf(CancellationException.class);
        } finally {
            Thread.interrupted();
        }
    }

    private Connection connect(Properties login) throws Throwable {
        failIfQueued();
        logins.add(login);
        database = "HOME";
        Statement statement = standIn(Statement.class, (method, arguments) -> {
            if (method.equals("execute")) {
                statements.add(arguments[0].toString());
                failIfQueued();
                database = arguments[0].toString().startsWith("USE DATABASE") ? "OTHER" : database;
            }
            return false;
        });
        return standIn(Connection.class, (method, arguments) -> switch (method) {
            case "createStatement" -> statement;
            case "getAutoCommit", "isValid" -> true;
            case "getTransactionIsolation" -> Connection.TRANSACTION_READ_COMMITTED;
            case "getCatalog" -> database;
            case "setCatalog" -> {
                database = arguments[0].toString();
                yield null;
            }
            case "getSchema" -> "PUBLIC";
            case "close" -> {
                closed = true;
                yield null;
            }
            default -> null;
        });
    }

    private void failIfQueued() throws Throwable {
        if (!failures.isEmpty()) {
            throw failures.remove();
        }
    }

    private static ConnectionSettings settings(String dialect, String query) {
        Duration timeout = Duration.ofMinutes(1);
        return new ConnectionSettings("one", dialect, URL + query, "", "", timeout, timeout);
    }

    private static <T> T standIn(Class<T> type, FailableBiFunction<String, Object[], Object, Throwable> answers) {
        return type.cast(Proxy.newProxyInstance(
                VendorDriversTest.class.getClassLoader(),
                new Class<?>[] {type},
                (proxy, method, arguments) -> answers.apply(method.getName(), arguments)));
    }
}
