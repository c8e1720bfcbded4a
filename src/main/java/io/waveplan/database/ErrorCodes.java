package io.waveplan.database;

import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** What a vendor's exceptions mean: by the SQLSTATEs that vendors share, and by its own error numbers. */
public class ErrorCodes {
    private final Set<Integer> refusedLogin;
    private final Set<Integer> missingPrivilege;

    public ErrorCodes(Set<Integer> refusedLogin, Set<Integer> missingPrivilege) {
        this.refusedLogin = refusedLogin;
        this.missingPrivilege = missingPrivilege;
    }

    public boolean isRefusedLogin(SQLException e) {
        return stateOf(e).startsWith("28") || refusedLogin.contains(e.getErrorCode());
    }

    public boolean isMissingPrivilege(SQLException e) {
        return stateOf(e).equals("42501") || missingPrivilege.contains(e.getErrorCode());
    }

    /** Whether the server stopped a statement that took too long. */
    public boolean isTimeout(SQLException e) {
        return stateOf(e).equals("57014");
    }

    /** Whether the server has done nothing, and will take the same statement after a wait. */
    public boolean isRateLimited(SQLException e) {
        return false;
    }

    /** Whether the server has undone the whole transaction to let another go on, so that it can be run again. */
    public boolean isDeadlock(SQLException e) {
        return false;
    }

    /** Whether the connection is gone, or the driver failed by itself, with no word from the server. */
    public boolean isConnectionLoss(SQLException e) {
        return e.getSQLState() == null
                || stateOf(e).matches("08...")
                || ExceptionUtils.indexOfType(e, IOException.class) >= 0;
    }

    /** Whether the server is known to have refused a statement's text, before it read any row. */
    public boolean precedesRows(SQLException e) {
        return false;
    }

    /** The table, column or constraint that the server blames, such as {@code column total}. Never a value. */
    public List<String> placeOf(SQLException e) {
        return List.of();
    }

    /** The start of a sentence on what went wrong, from the codes alone. */
    final String kindOf(SQLException e) {
        if (isMissingPrivilege(e)) {
            return "The login lacks a privilege";
        }
        return switch (StringUtils.left(stateOf(e), 2)) {
            case "22" -> "A value doesn't fit";
            case "23" -> "A row breaks a constraint";
            default -> "The server refused a statement";
        };
    }

    protected static String stateOf(SQLException e) {
        return Objects.toString(e.getSQLState(), "");
    }
}
