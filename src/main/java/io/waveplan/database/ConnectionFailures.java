package io.waveplan.database;

import com.google.errorprone.annotations.FormatMethod;
import io.waveplan.estate.InvalidInputException;
import io.waveplan.estate.InvalidInputException.InputFault;
import java.net.ConnectException;
import java.net.UnknownHostException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import javax.net.ssl.SSLException;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.commons.lang3.time.DurationFormatUtils;

/**
 * Words what goes wrong with a connection. A driver's own text may hold the address, the user or the whole URL, so
 * none is passed on, and no exception is kept as a cause. Only the server's answer to one of the queries is quoted.
 */
public record ConnectionFailures(ConnectionSettings settings) {
    public InvalidInputException unsupportedCatalog() {
        return problem(
                InputFault.UNSUPPORTED_DIALECT,
                "The dialect of %s is %s. Only the catalogs of %s can be read; export this one as CSV instead.",
                settings,
                settings.dialect(),
                DatabaseTypes.withCatalog().stream().map(DatabaseType::id).collect(Collectors.joining(", ")));
    }

    InvalidInputException noDriver() {
        return problem(
                InputFault.NO_DRIVER,
                "No JDBC driver takes the URL of %s. Ask the operator to check its form, or to put the %s driver on the class path.",
                settings,
                settings.dialect());
    }

    InvalidInputException ofConnecting(Throwable failure) {
        Throwable unlinked = ExceptionUtils.throwableOfType(failure, LinkageError.class);
        if (unlinked != null) {
            return problem(
                    InputFault.NO_DRIVER,
                    "The driver of %s can't run: %s. Ask the operator to put the whole %s driver, with the jars that it needs, on the class path.",
                    settings,
                    faultOf(unlinked),
                    settings.dialect());
        }
        if (failure instanceof SQLException e && errorCodes().isRefusedLogin(e)) {
            return problem(
                    InputFault.LOGIN_REFUSED,
                    "The server of %s refused the login%s. Ask the operator to check its username and password.",
                    settings,
                    codesOf(e));
        }
        if (failure instanceof SQLException e
                && settings.type().catalog().isPresent()
                && errorCodes().isMissingPrivilege(e)) {
            return noPrivilege(codesOf(e));
        }
        return problem(
                InputFault.CONNECTION_FAILED,
                "Can't open %s: %s%s. Try again, or ask the operator to check its URL.",
                settings,
                reasonOf(failure),
                failure instanceof SQLException e ? codesOf(e) : "");
    }

    InvalidInputException connectTimeout() {
        return problem(
                InputFault.CONNECTION_FAILED,
                "Can't open %s: the server gave no answer in %s (connect-timeout). Try again, or ask the operator to check its URL.",
                settings,
                inWords(settings.connectTimeout()));
    }

    public InvalidInputException ofReading(CatalogQuery query, SQLException e) {
        if (errorCodes().isConnectionLoss(e)) {
            return problem(
                    InputFault.CONNECTION_FAILED,
                    "Lost %s while reading its catalog%s. Try again.",
                    settings,
                    codesOf(e));
        }
        if (errorCodes().isMissingPrivilege(e)) {
            return noPrivilege(codesOf(e));
        }
        if (errorCodes().isTimeout(e)) {
            return problem(
                    InputFault.CATALOG_TIMEOUT,
                    "The server of %s stopped the query '%s'%s. Another session may hold a lock for DDL; try again later.",
                    settings,
                    query.word(),
                    codesOf(e));
        }
        return problem(
                InputFault.CATALOG_UNREADABLE,
                "The query '%s' failed on %s%s: %s. Try again, or ask the operator to check its dialect and the server's version.",
                query.word(),
                settings,
                codesOf(e),
                StringUtils.abbreviate(
                        String.valueOf(e.getMessage()).lines().findFirst().orElse(""), 300));
    }

    InvalidInputException catalogTimeout() {
        return problem(
                InputFault.CATALOG_TIMEOUT,
                "Reading %s took more than %s, which is its timeout. Narrow the scope, or ask the operator to raise it.",
                settings,
                inWords(settings.timeout()));
    }

    public InvalidInputException noPrivilege(String where) {
        return problem(
                InputFault.NO_PRIVILEGE,
                "The login of %s may not read the catalog%s. Ask the operator to grant it %s.",
                settings,
                where,
                settings.type().catalog().orElseThrow().requiredPrivileges());
    }

    private ErrorCodes errorCodes() {
        return settings.type().errorCodes();
    }

    /** Only a message that is a class's name is sure to hold no secret. */
    private static String faultOf(Throwable unlinked) {
        String message = String.valueOf(unlinked.getMessage());
        if (unlinked instanceof NoClassDefFoundError && message.matches("[\\w$/.]+")) {
            return "the class " + message.replace('/', '.') + " is missing";
        }
        return unlinked instanceof UnsupportedClassVersionError
                ? "it needs a later Java"
                : "its classes don't load (" + unlinked.getClass().getSimpleName() + ")";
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
