package io.waveplan.database;

import io.waveplan.estate.InvalidInputException;
import io.waveplan.estate.InvalidInputException.InputFault;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;
import org.apache.commons.lang3.function.FailableRunnable;
import org.jspecify.annotations.Nullable;

/**
 * An open connection to one of the operator's databases. It is aborted when the thread that uses it is interrupted,
 * or its time is up. A thread that waits on a socket notices neither, and drivers differ in what their own timeouts
 * cover, so another thread watches.
 */
public final class DatabaseConnection implements AutoCloseable {
    private static final Duration WATCH_INTERVAL = Duration.ofMillis(100);
    private static final Duration NO_LIMIT = Duration.ofDays(36_500);
    private static final int MAX_MESSAGE_LENGTH = 1500;
    private static final int VALIDATION_SECONDS = 10;

    /** BigQuery counts a table's updates over ten seconds, and these waits come to a minute. */
    private static final List<Duration> RATE_LIMIT_WAITS =
            IntStream.of(1, 2, 4, 8, 15, 30).mapToObj(Duration::ofSeconds).toList();

    private final ConnectionSettings settings;
    private final Connection jdbc;
    private final long deadline;

    private final CountDownLatch closed = new CountDownLatch(1);
    private volatile @Nullable Statement running;
    private boolean abandoned;

    /** Null while it is idle in a pool. */
    private volatile @Nullable Thread owner = Thread.currentThread();

    private volatile boolean aborted;

    /** Null if it is never to be reused. */
    private @Nullable SessionState session;

    private DatabaseConnection(ConnectionSettings settings, Connection jdbc, Duration timeout) {
        this.settings = settings;
        this.jdbc = jdbc;
        this.deadline = System.nanoTime() + timeout.toNanos();
    }

    /** Opens it for work of any length. Throws an {@link InvalidInputException} that holds no secret if it can't. */
    public static DatabaseConnection open(ConnectionSettings settings) {
        DatabaseConnection connection = open(settings, NO_LIMIT);
        quietly(() -> connection.session = new SessionState(connection.jdbc));
        return connection;
    }

    /** Opens it for one reading of its catalog, which has the settings' timeout. */
    public static DatabaseConnection openForCatalog(ConnectionSettings settings) {
        return open(settings, settings.timeout());
    }

    private static DatabaseConnection open(ConnectionSettings settings, Duration timeout) {
        Properties properties = settings.login();
        settings.type().driverProperties(settings.dialect()).forEach(properties::putIfAbsent);
        settings.type().driverDefaults().forEach((name, value) -> {
            if (!Strings.CI.contains(settings.url(), name + "=")) {
                properties.setProperty(name, value);
            }
        });
        DatabaseConnection connection = new DatabaseConnection(settings, connect(settings, properties), timeout);
        inBackground(connection::watch);
        return connection;
    }

    /** The type that it is configured as. */
    public DatabaseType type() {
        return settings.type();
    }

    public ConnectionSettings settings() {
        return settings;
    }

    public Connection jdbc() {
        return jdbc;
    }

    /** Makes it read-only before its first statement, which most drivers take as a hint. */
    public void makeReadOnly() throws SQLException {
        try {
            jdbc.setReadOnly(true);
            if (session != null) {
                session.noteReadOnly();
            }
        } catch (SQLException e) {
            // Hive's driver has no such mode. Only queries are sent.
            requireAlive();
        }
        type().source().enforceReadOnly(jdbc);
        // A vendor's driver also serves products that are configured under another dialect.
        DatabaseTypes.forServer(jdbc).source().enforceReadOnly(jdbc);
    }

    /** Has the server stop a statement if the connection is aborted while it runs. */
    public <S extends Statement> S cancellable(S statement) {
        running = statement;
        if (aborted) {
            requireNotAborted();
        }
        return statement;
    }

    /** Runs a statement as it is written, and again while the server turns it down for coming too soon. */
    public void execute(String sql) throws SQLException {
        if (session != null) {
            session.note(sql);
        }
        withinRateLimits(() -> {
            try (Statement statement = cancellable(jdbc.createStatement())) {
                statement.setEscapeProcessing(false);
                statement.execute(sql);
            }
        });
    }

    /** Without parameters nothing is prepared, so that no driver takes a question mark in the text for one. */
    public void execute(String sql, List<Object> parameters) throws SQLException {
        if (parameters.isEmpty()) {
            execute(sql);
            return;
        }
        withinRateLimits(() -> update(sql, parameters));
    }

    private void withinRateLimits(FailableRunnable<SQLException> statement) throws SQLException {
        for (Duration wait : RATE_LIMIT_WAITS) {
            try {
                statement.run();
                return;
            } catch (SQLException e) {
                if (!type().errorCodes().isRateLimited(e)) {
                    throw e;
                }
            }
            try {
                Thread.sleep(wait.toMillis());
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new CancellationException();
            }
        }
        statement.run();
    }

    private void update(String sql, List<Object> parameters) throws SQLException {
        try (PreparedStatement statement = cancellable(jdbc.prepareStatement(sql))) {
            for (int at = 0; at < parameters.size(); at++) {
                if (parameters.get(at) instanceof byte[] bytes) {
                    statement.setBytes(at + 1, bytes);
                } else {
                    statement.setObject(at + 1, parameters.get(at));
                }
            }
            statement.executeUpdate();
        }
    }

    /** Each row's values as text, with an empty one for null. */
    public List<List<String>> queryRows(String sql, String... parameters) throws SQLException {
        try (PreparedStatement query = cancellable(jdbc.prepareStatement(sql))) {
            for (int at = 0; at < parameters.length; at++) {
                query.setString(at + 1, parameters[at]);
            }
            try (ResultSet result = query.executeQuery()) {
                List<List<String>> rows = new ArrayList<>();
                while (result.next()) {
                    List<String> row = new ArrayList<>();
                    for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                        row.add(Objects.toString(result.getString(column), ""));
                    }
                    rows.add(row);
                }
                return rows;
            }
        }
    }

    /** The first value of each row. */
    public List<String> queryColumn(String sql, String... parameters) throws SQLException {
        return queryRows(sql, parameters).stream().map(row -> row.get(0)).toList();
    }

    /** The first value; empty if there is none. */
    public String queryValue(String sql, String... parameters) throws SQLException {
        return queryColumn(sql, parameters).stream().findFirst().orElse("");
    }

    public boolean hasRows(String sql, String... parameters) throws SQLException {
        return !queryRows(sql, parameters).isEmpty();
    }

    /** Takes the table's name as a statement has it. */
    public long countRows(String table) throws SQLException {
        String sql = "SELECT %s(*) FROM %s".formatted(type().source().countFunction(), table);
        try (Statement query = cancellable(jdbc.createStatement());
                ResultSet result = query.executeQuery(sql)) {
            result.next();
            return result.getLong(1);
        }
    }

    /** Drops a connection that can't be closed in good order. That doesn't count as its loss. */
    public void abandon() throws SQLException {
        abandoned = !jdbc.isClosed();
        abort();
    }

    /**
     * Throws if the watching thread has aborted the connection, or is about to.
     *
     * @throws CancellationException if its owner was interrupted
     * @throws InvalidInputException if its time is up
     */
    public void requireNotAborted() {
        // A driver may have swallowed the interrupt.
        if (isOwnerInterrupted() || (aborted && !isPastDeadline())) {
            throw new CancellationException();
        }
        if (isPastDeadline()) {
            throw new ConnectionFailures(settings).catalogTimeout();
        }
    }

    /**
     * After a failure, makes sure that it was the server's answer.
     *
     * @throws CancellationException if the connection was aborted
     * @throws InvalidInputException if the server was lost
     */
    public void requireAlive() {
        requireNotAborted();
        try {
            if (abandoned || jdbc.isValid(VALIDATION_SECONDS)) {
                return;
            }
        } catch (SQLException e) {
            // Some drivers can't be asked.
            return;
        }
        throw InvalidInputException.of(InputFault.CONNECTION_FAILED, "Lost %s. Try again.".formatted(settings));
    }

    /** A failure of a statement that may have read rows. Only admins get the server's own words. */
    public DetailedText describe(SQLException e) {
        // The server needn't be what the connection is configured as, but each vendor knows its own driver's
        // exceptions.
        List<ErrorCodes> vendors =
                DatabaseTypes.all().stream().map(DatabaseType::errorCodes).toList();
        if (vendors.stream().anyMatch(vendor -> vendor.precedesRows(e))) {
            return DetailedText.of(messageOf(e));
        }
        String place =
                vendors.stream().flatMap(vendor -> vendor.placeOf(e).stream()).collect(Collectors.joining(", "));
        return new DetailedText(
                "%s%s%s. An admin can read the server's answer in the object's log."
                        .formatted(
                                type().errorCodes().kindOf(e),
                                place.isEmpty() ? "" : ": " + place,
                                ConnectionFailures.codesOf(e)),
                messageOf(e));
    }

    /** What the server answered, without secrets. It may quote a row, unless the statement can't have read any. */
    public String messageOf(SQLException e) {
        String message = String.valueOf(e.getMessage()).strip();
        return StringUtils.abbreviate(new SecretMasker(settings.secrets()).mask(message), MAX_MESSAGE_LENGTH)
                + ConnectionFailures.codesOf(e);
    }

    @Override
    public void close() {
        quietly(jdbc::rollback);
        quietly(jdbc::close);
        closed.countDown();
    }

    /** Doesn't wait for a server that may have gone away. */
    void closeInBackground() {
        inBackground(this::close);
    }

    /** Undoes what its work has set, and frees it for another thread. Returns false if it has to be closed instead. */
    boolean release() {
        try {
            if (session == null || abandoned || isOwnerInterrupted() || !session.restore(this)) {
                return false;
            }
        } catch (SQLException | RuntimeException e) {
            // Its work is done, and the next gets a new connection.
            return false;
        }

        running = null;
        synchronized (this) {
            owner = null;
            return !aborted;
        }
    }

    /** Makes the calling thread the owner of one that was released. */
    void takeOver() {
        owner = Thread.currentThread();
    }

    boolean isValid() {
        try {
            return jdbc.isValid(VALIDATION_SECONDS);
        } catch (SQLException | RuntimeException e) {
            return false;
        }
    }

    private boolean isOwnerInterrupted() {
        Thread thread = owner;
        return thread != null && thread.isInterrupted();
    }

    /** Under the lock, so that no connection is released once it is to be aborted. */
    private synchronized boolean decideToAbort() {
        aborted = isOwnerInterrupted() || isPastDeadline();
        return aborted;
    }

    /** Teradata's driver takes {@code abort} and does nothing, and Hive's has none. */
    private void abort() {
        quietly(() -> jdbc.abort(Runnable::run));
        quietly(jdbc::close);
    }

    private boolean isPastDeadline() {
        return System.nanoTime() - deadline >= 0;
    }

    private void watch() {
        try {
            while (!decideToAbort()) {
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
        abort();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Closing quietly can't fail.
    private static Connection connect(ConnectionSettings settings, Properties properties) {
        ConnectionFailures failures = new ConnectionFailures(settings);
        Driver driver;
        try {
            driver = DriverManager.getDriver(settings.url());
        } catch (SQLException | RuntimeException e) {
            throw failures.noDriver();
        } catch (LinkageError e) {
            throw failures.ofConnecting(e);
        }
        CompletableFuture<Connection> opened = new CompletableFuture<>();
        inBackground(() -> {
            try {
                opened.complete(driver.connect(settings.url(), properties));
            } catch (SQLException | RuntimeException | Error e) {
                opened.completeExceptionally(e);
            }
        });
        try {
            return opened.get(settings.connectTimeout().toMillis(), TimeUnit.MILLISECONDS);
        } catch (ExecutionException e) {
            throw failures.ofConnecting(Objects.requireNonNullElse(e.getCause(), e));
        } catch (TimeoutException e) {
            opened.thenAccept(late -> quietly(late::close));
            throw failures.connectTimeout();
        } catch (InterruptedException e) {
            opened.thenAccept(late -> quietly(late::close));
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
    }

    private static void inBackground(Runnable work) {
        Thread thread = new Thread(work, "database-connection");
        thread.setDaemon(true);
        thread.start();
    }

    private static void quietly(FailableRunnable<SQLException> action) {
        try {
            action.run();
        } catch (SQLException | RuntimeException e) {
            // What is to be kept has been committed, so a connection that ends badly loses nothing. Google's driver
            // for BigQuery answers a rollback without a transaction with an IllegalStateException.
        }
    }
}
