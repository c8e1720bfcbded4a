package io.waveplan.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.waveplan.testing.TestDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.FutureTask;
import org.apache.commons.lang3.function.Failable;
import org.apache.commons.lang3.function.FailableConsumer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConnectionPoolTest {
    private static final TestDatabase DATABASE = TestDatabase.create("pooled").run(TestDatabase.GATE);
    private static final String STATE = """
            select name || '=' || setting from pg_settings union all select current_user
            union all select relname::text from pg_class where relname in ('uncommitted', 'scratch')
            union all select 'lock' from pg_locks where locktype = 'advisory' and pid = pg_backend_pid()""";

    @AutoClose
    private final ConnectionPool pool = new ConnectionPool();

    private record Session(String process, List<String> state) {}

    @Test
    void postgresKeepsItsLoginAndNothingElse() {
        Session fresh = use("postgresql", connection -> {});

        use("postgresql", connection -> {
            connection.execute("set search_path = other, public; set check_function_bodies = off");
            connection.execute("create temp table scratch (); select pg_advisory_lock(1); set role pg_monitor");
            connection.jdbc().setTransactionIsolation(Connection.TRANSACTION_SERIALIZABLE);
        });
        use("postgresql", DatabaseConnection::makeReadOnly);
        use("postgresql", connection -> {
            connection.jdbc().setAutoCommit(false);
            connection.execute("create table uncommitted ()");
        });

        assertThat(use("postgresql", connection -> {})).isEqualTo(fresh);
    }

    @ParameterizedTest
    @ValueSource(strings = {"set search_path = other", "create temp table scratch ()"})
    void whereASessionCannotBeResetItIsKeptOnlyUntilAStatementMayHaveChangedIt(String statement) {
        Session fresh = use("snowflake", connection -> connection.execute("create or replace view v as select 1"));

        assertThat(use("snowflake", connection -> connection.execute(statement)).process())
                .isEqualTo(fresh.process());

        Session next = use("snowflake", connection -> {});
        assertThat(next.process()).isNotEqualTo(fresh.process());
        assertThat(next.state()).isEqualTo(fresh.state());
    }

    @Test
    void oneThatTheServerDroppedWhileItWasIdleIsReplaced() {
        String process = use("postgresql", connection -> {}).process();
        DATABASE.run("select pg_sleep(0.5), pg_terminate_backend(%s, 10000)".formatted(process));

        assertThat(use("postgresql", connection -> {}).process()).isNotEqualTo(process);
    }

    @Test
    void itIsAbortedWhenTheThreadThatHasItNowIsInterrupted() throws SQLException {
        String process = use("postgresql", connection -> {}).process();
        FutureTask<Session> work = new FutureTask<>(() -> use("postgresql", connection -> {
            try {
                connection.execute("select gate(1, 1)");
            } finally {
                connection.requireAlive();
            }
        }));
        Thread thread = new Thread(work);

        try (Connection gate = DATABASE.shutGate()) {
            thread.start();
            DATABASE.awaitAtGate(1);
            thread.interrupt();

            assertThatThrownBy(work::get).hasCauseInstanceOf(CancellationException.class);
            await().until(() -> DATABASE.column("select 1 from pg_stat_activity where pid = " + process)
                    .isEmpty());
            assertThat(gate.isClosed()).isFalse();
        }
    }

    /** Gives the session as the work left it. */
    @CanIgnoreReturnValue
    private Session use(String dialect, FailableConsumer<DatabaseConnection, SQLException> work) {
        Duration timeout = Duration.ofMinutes(1);
        ConnectionSettings settings = new ConnectionSettings("one", dialect, DATABASE.url(), "", "", timeout, timeout);
        return pool.use(
                "one",
                () -> DatabaseConnection.open(settings),
                connection -> Failable.call(() -> {
                    work.accept(connection);
                    return new Session(connection.queryValue("select pg_backend_pid()"), connection.queryColumn(STATE));
                }));
    }
}
