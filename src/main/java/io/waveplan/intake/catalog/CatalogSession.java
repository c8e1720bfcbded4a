package io.waveplan.intake.catalog;

import io.waveplan.database.CatalogDialect;
import io.waveplan.database.CatalogQuery;
import io.waveplan.database.ConnectionFailures;
import io.waveplan.database.ConnectionSettings;
import io.waveplan.database.DatabaseConnection;
import io.waveplan.database.DatabaseType;
import io.waveplan.estate.InvalidInputException;
import io.waveplan.estate.ObjectType;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.function.FailableRunnable;

/** Runs a vendor's queries on one connection, read-only, and hands their rows over as they arrive. */
final class CatalogSession implements AutoCloseable {
    /** Few enough that their locks fit into PostgreSQL's lock table. */
    private static final int KEYS_PER_STATEMENT = 500;

    private static final int FETCH_SIZE = 1000;
    private static final String SCHEMAS = ":schemas";
    private static final String KEYS = ":keys";

    private final DatabaseConnection connection;
    private final DatabaseType type;
    private final CatalogDialect dialect;
    private final Map<CatalogQuery, List<String>> queries;
    private final ConnectionFailures failures;
    private final Set<String> keywords = new HashSet<>();

    @FunctionalInterface
    interface RowHandler {
        void handle(ResultSet row) throws SQLException;
    }

    private CatalogSession(ConnectionSettings settings, Supplier<DatabaseConnection> connect) {
        this.failures = new ConnectionFailures(settings);
        this.type = settings.type();
        this.dialect = type.catalog().orElseThrow(failures::unsupportedCatalog);
        this.queries = dialect.loadQueries();
        this.connection = connect.get();
    }

    static CatalogSession open(ConnectionSettings settings) {
        CatalogSession session = new CatalogSession(settings, () -> DatabaseConnection.openForCatalog(settings));
        try {
            session.begin();
            return session;
        } catch (RuntimeException e) {
            session.close();
            throw e;
        }
    }

    /** On a connection that has no transaction yet, and that its owner closes. */
    static CatalogSession on(DatabaseConnection connection) {
        CatalogSession session = new CatalogSession(connection.settings(), () -> connection);
        session.begin();
        return session;
    }

    DatabaseType type() {
        return type;
    }

    boolean has(CatalogQuery query) {
        return queries.containsKey(query);
    }

    /** A stored name as a script would write it: in quotes only where it needs them. */
    String spell(String name) {
        if (name.isEmpty()) {
            return "";
        }
        return dialect.plainName().matcher(name).matches() && !keywords.contains(name)
                ? name
                : type.source().quote(name);
    }

    /** Makes a database the current one, and returns whether the login sees all of it. */
    boolean useDatabase(String database) {
        Connection jdbc = connection.jdbc();
        guarded(CatalogQuery.DATABASES, () -> {
            // Azure SQL Database refuses any change of database.
            if (type.source().namesDatabases() && !database.equals(jdbc.getCatalog())) {
                jdbc.setCatalog(database);
            }
        });
        return column(CatalogQuery.PERMITTED).stream().allMatch("1"::equals);
    }

    InvalidInputException noPrivilege(String database) {
        return failures.noPrivilege(" of the database '" + database + "'");
    }

    List<String> column(CatalogQuery query) {
        List<String> values = new ArrayList<>();
        read(query, row -> values.add(row.getString(1)));
        return values;
    }

    void read(CatalogQuery query, RowHandler handler) {
        read(query, List.of(), List.of(), handler);
    }

    /** Runs each statement of a query: once, or for each batch of the list that it names. */
    void read(CatalogQuery query, List<String> schemas, List<String> keys, RowHandler handler) {
        for (String sql : queries.getOrDefault(query, List.of())) {
            if (sql.contains(KEYS)) {
                for (List<String> batch : batches(keys, KEYS_PER_STATEMENT)) {
                    guarded(query, () -> run(sql, KEYS, batch, handler));
                    read(CatalogQuery.RELEASE, row -> {});
                }
            } else {
                for (List<String> batch : sql.contains(SCHEMAS)
                        ? batches(schemas, dialect.schemasPerStatement())
                        : List.of(List.<String>of())) {
                    guarded(query, () -> run(sql, SCHEMAS, batch, handler));
                }
            }
        }
    }

    /** Asks for the text of one object. If the server won't show it, there are no rows. */
    void readText(CatalogQuery query, ObjectType kind, String schema, String name, RowHandler handler) {
        for (String sql : queries.getOrDefault(query, List.of())) {
            String qualifier = kind.isContainer() ? "" : type.source().quote(schema) + ".";
            String statement = sql.replace(":type", kind.category().replace('_', ' '))
                    .replace(":name", qualifier + type.source().quote(name));
            guarded(query, () -> {
                try {
                    run(statement, List.of(), handler);
                } catch (SQLException e) {
                    if (type.errorCodes().isConnectionLoss(e)) {
                        throw e;
                    }
                }
            });
        }
    }

    @Override
    public void close() {
        connection.close();
    }

    private void begin() {
        guarded(CatalogQuery.BEGIN, () -> {
            connection.jdbc().setReadOnly(true);
            // A transaction that gives no snapshot would only keep locks.
            connection.jdbc().setAutoCommit(has(CatalogQuery.STATE));
        });
        read(CatalogQuery.BEGIN, row -> {});
        keywords.addAll(column(CatalogQuery.KEYWORDS));
    }

    private void run(String sql, String list, List<String> values, RowHandler handler) throws SQLException {
        List<String> parameters = Collections.nCopies(StringUtils.countMatches(sql, list), values).stream()
                .flatMap(List::stream)
                .toList();
        run(sql.replace(list, StringUtils.repeat("?", ", ", values.size())), parameters, handler);
    }

    private void run(String sql, List<String> parameters, RowHandler handler) throws SQLException {
        try (PreparedStatement statement =
                connection.cancellable(connection.jdbc().prepareStatement(sql))) {
            statement.setFetchSize(FETCH_SIZE);
            for (int at = 0; at < parameters.size(); at++) {
                statement.setString(at + 1, parameters.get(at));
            }
            if (statement.execute()) {
                try (ResultSet row = statement.getResultSet()) {
                    while (row.next()) {
                        handler.handle(row);
                    }
                }
            }
        }
    }

    /** Turns a driver's exception into one that names the query and holds no secret. */
    private void guarded(CatalogQuery query, FailableRunnable<SQLException> work) {
        connection.requireNotAborted();
        try {
            work.run();
        } catch (SQLException e) {
            connection.requireNotAborted();
            throw failures.ofReading(query, e);
        }
    }

    private static List<List<String>> batches(List<String> values, int size) {
        return IntStream.iterate(0, start -> start < values.size(), start -> start + size)
                .mapToObj(start -> values.subList(start, Math.min(values.size(), start + size)))
                .toList();
    }
}
