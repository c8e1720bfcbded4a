package io.waveplan.database;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What has been changed in a session since its login, so that it can be undone before other work gets the session. */
final class SessionState {
    /** The statements that are known to leave a session as it was. That of a temporary object isn't among them. */
    private static final Pattern CHANGES_NOTHING = Pattern.compile(
            "(?i)\\s*(?:INSERT|TRUNCATE|COMMENT|GRANT|ALTER\\s+TABLE|CREATE(?:\\s+(?:OR|REPLACE|SECURE|TRANSIENT|EXTERNAL"
                    + "|MATERIALIZED|DYNAMIC|UNIQUE))*\\s+(?:TABLE|VIEW|FUNCTION|PROCEDURE|SEQUENCE|INDEX))\\b");

    /** Those that change only the current database or schema. On Snowflake, a new one becomes the current one. */
    private static final Pattern MOVES =
            Pattern.compile("(?i)\\s*(?:(?:USE|CREATE)\\s+(?:DATABASE|SCHEMA)\\b|USE\\s+[\\w$.]+\\s*\\z)");

    private final Connection jdbc;
    private final boolean autoCommit;
    private final int isolation;
    private boolean readOnly;
    private boolean changedOtherwise;
    private @Nullable SessionPlace movedFrom;

    private record SessionPlace(
            @Nullable String database, @Nullable String schema) {}

    SessionState(Connection jdbc) throws SQLException {
        this.jdbc = jdbc;
        this.autoCommit = jdbc.getAutoCommit();
        this.isolation = jdbc.getTransactionIsolation();
    }

    void noteReadOnly() {
        readOnly = true;
    }

    /** Takes a statement before it runs. */
    void note(String sql) {
        if (!MOVES.matcher(sql).lookingAt()) {
            changedOtherwise |= !CHANGES_NOTHING.matcher(sql).lookingAt();
        } else if (movedFrom == null) {
            try {
                movedFrom = place();
            } catch (SQLException | RuntimeException e) {
                changedOtherwise = true;
            }
        }
    }

    /** Ends any transaction, and returns whether the session is then as it was at its login. */
    boolean restore(DatabaseConnection connection) throws SQLException {
        if (!jdbc.getAutoCommit()) {
            jdbc.rollback();
        }
        if (jdbc.getAutoCommit() != autoCommit) {
            jdbc.setAutoCommit(autoCommit);
        }
        if (readOnly) {
            jdbc.setReadOnly(false);
        }
        boolean restored = connection.type().resetSession(connection)
                || (!changedOtherwise && jdbc.getTransactionIsolation() == isolation && moveBack());
        readOnly = false;
        changedOtherwise = false;
        movedFrom = null;
        return restored;
    }

    /** A driver may ignore either call, and none can leave a session without a database, so it is asked again. */
    private boolean moveBack() throws SQLException {
        SessionPlace home = movedFrom;
        if (home == null) {
            return true;
        }
        if (home.database() != null && !home.database().equals(jdbc.getCatalog())) {
            jdbc.setCatalog(home.database());
        }
        if (home.schema() != null && !Objects.equals(home.schema(), jdbc.getSchema())) {
            jdbc.setSchema(home.schema());
        }
        return home.schema() != null && home.equals(place());
    }

    private SessionPlace place() throws SQLException {
        return new SessionPlace(jdbc.getCatalog(), jdbc.getSchema());
    }
}
