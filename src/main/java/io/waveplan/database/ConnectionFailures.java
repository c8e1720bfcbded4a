package io.waveplan.database;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.FormatMethod;
import io.waveplan.database.CatalogQueries.CatalogQuery;
import io.waveplan.estate.InvalidInputException;
import io.waveplan.estate.InvalidInputException.InputFault;
import java.io.IOException;
import java.net.ConnectException;
import java.net.UnknownHostException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import javax.net.ssl.SSLException;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.commons.lang3.time.DurationFormatUtils;
import org.jspecify.annotations.Nullable;

/**
 * Words what goes wrong with a connection. A driver's own text may hold the address, the user or the whole URL, so
 * none is passed on, and no exception is kept as a cause. Only the server's answer to one of the queries is quoted.
 *
 * @param vendor null for a server whose catalog can't be read
 */
public record ConnectionFailures(
        ConnectionSettings database, @Nullable Vendor vendor) {
    /** PostgreSQL's states for a lock that wasn't granted in time, and for the server's own statement_timeout. */
    private static final Set<String> TIMEOUT_STATES = Set.of("55P03", "57014");

    InvalidInputException noDriver() {
        return problem(
                InputFault.NO_DRIVER,
                "No JDBC driver takes the URL of %s. Ask the operator to check its form, or to put the %s driver on the class path.",
                database,
                database.dialect());
    }

    InvalidInputException ofConnecting(Throwable failure) {
        if (failure instanceof SQLException e && isRefusedLogin(e)) {
            return problem(
                    InputFault.LOGIN_REFUSED,
                    "The server of %s refused the login%s. Ask the operator to check its username and password.",
                    database,
                    codesOf(e));
        }
        if (failure instanceof SQLException e && vendor != null && vendor.isMissingPrivilege(e)) {
            return noPrivilege(codesOf(e));
        }
        return problem(
                InputFault.CONNECTION_FAILED,
                "Can't open %s: %s%s. Try again, or ask the operator to check its URL.",
                database,
                reasonOf(failure),
                failure instanceof SQLException e ? codesOf(e) : "");
    }

    InvalidInputException noAnswer() {
        return problem(
                InputFault.CONNECTION_FAILED,
                "Can't open %s: the server gave no answer in %s (connect-timeout). Try again, or ask the operator to check its URL.",
                database,
                inWords(database.connectTimeout()));
    }

    public InvalidInputException ofReading(CatalogQuery section, SQLException e) {
        if (isLoss(e)) {
            return problem(
                    InputFault.CONNECTION_FAILED,
                    "Lost %s while reading its catalog%s. Try again.",
                    database,
                    codesOf(e));
        }
        if (requireNonNull(vendor).isMissingPrivilege(e)) {
            return noPrivilege(codesOf(e));
        }
        if (TIMEOUT_STATES.contains(String.valueOf(e.getSQLState()))) {
            return problem(
                    InputFault.CATALOG_TIMEOUT,
                    "The server of %s stopped the query '%s'%s. Another session may hold a lock for DDL; try again later.",
                    database,
                    section.word(),
                    codesOf(e));
        }
        return problem(
                InputFault.CATALOG_UNREADABLE,
                "The query '%s' failed on %s%s: %s. Try again, or ask the operator to check its dialect and the server's version.",
                section.word(),
                database,
                codesOf(e),
                StringUtils.abbreviate(
                        String.valueOf(e.getMessage()).lines().findFirst().orElse(""), 300));
    }

    InvalidInputException outOfTime() {
        return problem(
                InputFault.CATALOG_TIMEOUT,
                "Reading %s took more than %s, which is its timeout. Narrow the scope, or ask the operator to raise it.",
                database,
                inWords(database.timeout()));
    }

    public InvalidInputException noPrivilege(String where) {
        return problem(
                InputFault.NO_PRIVILEGE,
                "The login of %s may not read the catalog%s. Ask the operator to grant it %s.",
                database,
                where,
                requireNonNull(vendor).privileges());
    }

    /** Whether the connection is gone, or the driver failed by itself, with no word from the server. */
    public static boolean isLoss(SQLException e) {
        return e.getSQLState() == null
                || e.getSQLState().matches("08...|57P0.")
                || ExceptionUtils.indexOfType(e, IOException.class) >= 0;
    }

    private boolean isRefusedLogin(SQLException e) {
        return String.valueOf(e.getSQLState()).startsWith("28") || (vendor != null && vendor.isRefusedLogin(e));
    }

    private static String reasonOf(Throwable failure) {
        if (ExceptionUtils.indexOfType(failure, UnknownHostException.class) >= 0) {
            return "its host's name is unknown";
        }
        if (ExceptionUtils.indexOfType(failure, ConnectException.class) >= 0) {
            return "nothing answers at its host and port";
        }
        if (ExceptionUtils.indexOfType(failure, SSLException.class) >= 0) {
            return "TLS failed, perhaps over the server's certificate";
        }
        return failure instanceof SQLException e && "3D000".equals(e.getSQLState())
                ? "the server has no such database"
                : "the server can't be reached, or turned it down";
    }

    static String codesOf(SQLException e) {
        List<String> codes = new ArrayList<>();
        if (e.getSQLState() != null) {
            codes.add("SQLSTATE " + e.getSQLState());
        }
        if (e.getErrorCode() != 0) {
            codes.add("error " + e.getErrorCode());
        }
        return codes.isEmpty() ? "" : " (" + String.join(", ", codes) + ")";
    }

    private static String inWords(Duration time) {
        return time.toSeconds() == 0
                ? time.toMillis() + " ms"
                : DurationFormatUtils.formatDurationWords(time.toMillis(), true, true);
    }

    @FormatMethod
    private static InvalidInputException problem(InputFault code, String format, Object... values) {
        return InvalidInputException.of(code, String.format(format, values));
    }
}
