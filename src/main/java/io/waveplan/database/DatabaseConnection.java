package io.waveplan.database;

import io.waveplan.estate.InvalidInputException;
import io.waveplan.estate.InvalidInputException.InputFault;
import io.waveplan.platform.SecretMasker;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** An open connection to one of the operator's databases. Interrupting the thread that opened it cuts it. */
public final class DatabaseConnection implements AutoCloseable {
    private static final Duration NO_LIMIT = Duration.ofDays(36_500);
    private static final int LONGEST_ANSWER = 1500;
    private static final int PROBE_SECONDS = 10;

    /** PostgreSQL's lines that quote the row at fault. */
    private static final Pattern ROW_VALUES =
            Pattern.compile("(?s)\\n\\s*(?:Detail: (?:Key|Failing row|Partition key)|Where: COPY).*");

    private final ConnectionSettings database;
    private final WatchedConnection line;
    private boolean abandoned;

    public DatabaseConnection(ConnectionSettings database, Map<String, String> driverProperties) {
        Properties properties = database.login();
        driverProperties.forEach(properties::putIfAbsent);
        this.database = database;
        this.line = WatchedConnection.open(
                database,
                properties,
                NO_LIMIT,
                new ConnectionFailures(database, Vendor.find(database).orElse(null)));
    }

    public String dialect() {
        return database.dialect();
    }

    public Connection jdbc() {
        return line.connection();
    }

    /** Has the server stop a statement if the link is cut while it runs. */
    public <S extends Statement> S cancellable(S statement) {
        line.runs(statement);
        return statement;
    }

    /** Runs a statement as it is written. */
    public void execute(String sql) throws SQLException {
        try (Statement statement = cancellable(jdbc().createStatement())) {
            statement.setEscapeProcessing(false);
            statement.execute(sql);
        }
    }

    /** Drops a connection that can't be closed in good order. That doesn't count as its loss. */
    public void abandon() throws SQLException {
        abandoned = !jdbc().isClosed();
        jdbc().abort(Runnable::run);
    }

    /**
     * After a failure, makes sure that it was the server's answer.
     *
     * @throws CancellationException if the link was cut
     * @throws InvalidInputException if the server was lost
     */
    public void requireAlive() {
        line.check();
        try {
            if (abandoned || jdbc().isValid(PROBE_SECONDS)) {
                return;
            }
        } catch (SQLException e) {
            // Some drivers can't be asked.
            return;
        }
        throw InvalidInputException.of(InputFault.CONNECTION_FAILED, "Lost %s. Try again.".formatted(database));
    }

    /** What the server answered, without secrets and without the row that it refused. */
    public String messageOf(SQLException e) {
        String answer = ROW_VALUES.matcher(String.valueOf(e.getMessage())).replaceFirst("");
        return StringUtils.abbreviate(new SecretMasker(database.secrets()).mask(answer.strip()), LONGEST_ANSWER)
                + ConnectionFailures.codesOf(e);
    }

    @Override
    public void close() {
        line.close();
    }
}
