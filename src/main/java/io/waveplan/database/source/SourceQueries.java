package io.waveplan.database.source;

import io.waveplan.database.DatabaseConnection;
import io.waveplan.database.SqlQueries;
import io.waveplan.database.target.TargetDialect;
import io.waveplan.estate.Name;
import java.sql.SQLException;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import org.postgresql.PGConnection;

/** What a run asks of its source, beside rows. */
public final class SourceQueries {

    private SourceQueries() {}

    /** What to give its driver beside the login. */
    public static Map<String, String> driverProperties(String dialect) {
        return switch (dialect) {
            // Its session is in ASCII otherwise, which loses every other letter.
            case "teradata" -> Map.of("CHARSET", "UTF8");
            // Otherwise a FLOAT comes as a text of six digits, and MySQL's driver holds the whole result.
            case "mariadb" -> Map.of("useServerPrepStmts", "true");
            case "mysql" -> Map.of("useCursorFetch", "true");
            default ->
                TargetDialect.of(dialect, dialect)
                        .map(TargetDialect::driverProperties)
                        .orElse(Map.of());
        };
    }

    /**
     * Makes a new connection read-only, which most drivers take as a hint. PostgreSQL's enforces it within a
     * transaction, and only there does it stream a result.
     */
    public static void protect(DatabaseConnection source) throws SQLException {
        try {
            source.jdbc().setReadOnly(true);
        } catch (SQLException e) {
            // Hive's driver has no such mode. Only queries are sent.
            source.requireAlive();
        }
        if (isServedByPostgres(source)) {
            source.jdbc().setAutoCommit(false);
        }
    }

    /**
     * Whether a protected source is the target's own database, under whatever address. On PostgreSQL, only then do
     * they contend for a lock; a clone would have the same identifiers. Elsewhere a move within one account is common.
     */
    public static boolean isAlso(DatabaseConnection source, DatabaseConnection target) throws SQLException {
        if (!isServedByPostgres(source) || !SqlQueries.isPostgres(target)) {
            return false;
        }
        String lock = "select pg_try_advisory_xact_lock(%d)"
                .formatted(ThreadLocalRandom.current().nextLong(Long.MAX_VALUE));
        try {
            SqlQueries.value(source, lock);
        } catch (SQLException e) {
            // A server that only speaks PostgreSQL's protocol may have no such locks, and so isn't the target.
            source.requireAlive();
            return false;
        }
        return SqlQueries.value(target, lock).equals("f");
    }

    /** Whether it is PostgreSQL, and a materialized view of that name has been filled. */
    public static boolean hasFilled(DatabaseConnection source, Name view) throws SQLException {
        return SqlQueries.isPostgres(source)
                && SqlQueries.value(
                                source,
                                "select relispopulated from pg_catalog.pg_class where oid = to_regclass(?)",
                                SourceTable.sqlName(source.jdbc(), view))
                        .equals("t");
    }

    private static boolean isServedByPostgres(DatabaseConnection link) {
        return SqlQueries.isPostgres(link) || link.jdbc() instanceof PGConnection;
    }
}
