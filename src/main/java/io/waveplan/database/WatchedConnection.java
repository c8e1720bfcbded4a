package io.waveplan.database;

import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Objects;
import java.util.Properties;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.commons.lang3.function.FailableRunnable;
import org.jspecify.annotations.Nullable;

/**
 * An open connection that is cut when its thread is interrupted or its time is up. A thread that waits on a socket
 * notices neither, and drivers differ in what their own timeouts cover, so another thread watches.
 */
public final class WatchedConnection implements AutoCloseable {
    private static final Duration WATCH_INTERVAL = Duration.ofMillis(100);

    private final Connection connection;
    private final ConnectionFailures failures;
    private final Thread user = Thread.currentThread();
    private final long deadline;
    private final CountDownLatch closed = new CountDownLatch(1);
    private volatile @Nullable Statement running;

    private WatchedConnection(Connection connection, Duration timeout, ConnectionFailures failures) {
        this.connection = connection;
        this.failures = failures;
        this.deadline = System.nanoTime() + timeout.toNanos();
    }

    public static WatchedConnection open(ConnectionSettings database, ConnectionFailures failures) {
        return open(database, database.login(), database.timeout(), failures);
    }

    static WatchedConnection open(
            ConnectionSettings database, Properties properties, Duration timeout, ConnectionFailures failures) {
        WatchedConnection line = new WatchedConnection(connect(database, properties, failures), timeout, failures);
        inBackground(line::watch);
        return line;
    }

    public Connection connection() {
        return connection;
    }

    /** Names the statement to cancel, so that the server stops its work too. */
    public void runs(Statement statement) {
        running = statement;
    }

    /** Throws if the line is cut, or about to be. */
    public void check() {
        if (user.isInterrupted()) {
            throw new CancellationException();
        }
        if (isLate()) {
            throw failures.outOfTime();
        }
    }

    @Override
    public void close() {
        quietly(connection::rollback);
        quietly(connection::close);
        closed.countDown();
    }

    private boolean isLate() {
        return System.nanoTime() - deadline >= 0;
    }

    private void watch() {
        try {
            while (!user.isInterrupted() && !isLate()) {
                if (closed.await(WATCH_INTERVAL.toMillis(), TimeUnit.MILLISECONDS)) {
                    return;
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        Statement statement = running;
        if (statement != null) {
            quietly(statement::cancel);
        }
        quietly(() -> connection.abort(Runnable::run));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Closing quietly can't fail.
    private static Connection connect(ConnectionSettings database, Properties properties, ConnectionFailures failures) {
        Driver driver;
        try {
            driver = DriverManager.getDriver(database.url());
        } catch (SQLException | RuntimeException e) {
            throw failures.noDriver();
        }
        CompletableFuture<Connection> opened = new CompletableFuture<>();
        inBackground(() -> {
            try {
                opened.complete(driver.connect(database.url(), properties));
            } catch (SQLException | RuntimeException e) {
                opened.completeExceptionally(e);
            }
        });
        try {
            return opened.get(database.connectTimeout().toMillis(), TimeUnit.MILLISECONDS);
        } catch (ExecutionException e) {
            throw failures.ofConnecting(Objects.requireNonNullElse(e.getCause(), e));
        } catch (TimeoutException e) {
            opened.thenAccept(late -> quietly(late::close));
            throw failures.noAnswer();
        } catch (InterruptedException e) {
            opened.thenAccept(late -> quietly(late::close));
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
    }

    private static void inBackground(Runnable work) {
        Thread thread = new Thread(work, "database-line");
        thread.setDaemon(true);
        thread.start();
    }

    private static void quietly(FailableRunnable<SQLException> ending) {
        try {
            ending.run();
        } catch (SQLException | RuntimeException e) {
            // What is to be kept has been committed, so a connection that ends badly loses nothing. Google's driver
            // for BigQuery answers a rollback without a transaction with an IllegalStateException.
        }
    }
}
