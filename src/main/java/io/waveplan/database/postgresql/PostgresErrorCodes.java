package io.waveplan.database.postgresql;

import io.waveplan.database.ErrorCodes;
import java.sql.SQLException;
import java.util.Set;
import java.util.regex.Pattern;

/** PostgreSQL has SQLSTATEs of its own, and no error numbers. */
final class PostgresErrorCodes extends ErrorCodes {
    private static final Pattern ROW_VALUES =
            Pattern.compile("(?s)\\n\\s*(?:Detail: (?:Key|Failing row|Partition key)|Where: COPY).*");

    PostgresErrorCodes() {
        super(Set.of(), Set.of());
    }

    /** Where it has no password to give, the driver uses the state that it has for any rejected connection. */
    @Override
    public boolean isRefusedLogin(SQLException e) {
        return super.isRefusedLogin(e)
                || (stateOf(e).equals("08004") && String.valueOf(e.getMessage()).contains("password"));
    }

    /** Also for a lock that wasn't granted in time. */
    @Override
    public boolean isTimeout(SQLException e) {
        return super.isTimeout(e) || stateOf(e).equals("55P03");
    }

    /** Also for a server that is stopping, or a session that it has ended. */
    @Override
    public boolean isConnectionLoss(SQLException e) {
        return super.isConnectionLoss(e) || stateOf(e).matches("57P0.");
    }

    @Override
    public String withoutRowValues(String message) {
        return ROW_VALUES.matcher(message).replaceFirst("");
    }
}
