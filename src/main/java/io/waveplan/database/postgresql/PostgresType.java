package io.waveplan.database.postgresql;

import io.waveplan.database.CatalogDialect;
import io.waveplan.database.DatabaseConnection;
import io.waveplan.database.ErrorCodes;
import io.waveplan.database.SourceDialect;
import io.waveplan.database.target.TargetDialect;
import io.waveplan.database.target.TargetType;
import io.waveplan.sql.lexer.SqlDialect;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/** PostgreSQL. */
public final class PostgresType extends TargetType {
    static final String DEFAULT_SCHEMA = "public";

    public PostgresType() {
        super("postgresql", "PostgreSQL", "postgres");
    }

    /** Whether a connection is configured as PostgreSQL. */
    static boolean isTypeOf(DatabaseConnection connection) {
        return connection.type() instanceof PostgresType;
    }

    @Override
    public SqlDialect sqlDialect() {
        return PostgresSyntax.DIALECT;
    }

    @Override
    public Optional<CatalogDialect> catalog() {
        // A statement takes 65,535 parameters.
        return Optional.of(new CatalogDialect(
                PostgresType.class,
                Pattern.compile("[\\p{Ll}\\p{Lo}_][\\p{Ll}\\p{Lo}\\d_$]*"),
                "CONNECT on the database",
                30_000));
    }

    @Override
    public SourceDialect source() {
        return new PostgresSourceDialect();
    }

    @Override
    public TargetDialect dialect(String connectionDialect, SourceDialect source) {
        return new PostgresTargetDialect(source);
    }

    /** A database that is dropped and created again gets another number, and so does a new cluster. */
    @Override
    public String identify(DatabaseConnection target) throws SQLException {
        String database =
                target.queryValue("select oid from pg_catalog.pg_database where datname = current_database()");
        String readable = target.queryValue(
                "select coalesce(has_function_privilege(to_regprocedure('pg_catalog.pg_control_system()')::oid, 'execute'), false)");
        return readable.equals("t")
                ? database + " of " + target.queryValue("select system_identifier from pg_catalog.pg_control_system()")
                : database;
    }

    @Override
    public ErrorCodes errorCodes() {
        return new PostgresErrorCodes();
    }

    /** The driver may set the application's name after the login, so that goes too. */
    @Override
    protected boolean resetSession(DatabaseConnection connection) throws SQLException {
        String application = connection.jdbc().getClientInfo("ApplicationName");
        connection.execute("DISCARD ALL");
        connection.jdbc().setClientInfo("ApplicationName", application);
        return true;
    }

    /** With the type unspecified, a string can be bound to a column of any type, as a literal can. */
    @Override
    protected Map<String, String> driverProperties(String connectionDialect) {
        return Map.of("ApplicationName", "waveplan", "reWriteBatchedInserts", "true", "stringtype", "unspecified");
    }

    @Override
    protected List<String> keywords() {
        return List.of("postgres");
    }

    /** PostgreSQL has SQLSTATEs of its own, and no error numbers. */
    private static final class PostgresErrorCodes extends ErrorCodes {
        /** Only the context names the column of a value that COPY can't read. The value comes after it. */
        private static final Pattern COPIED_COLUMN = Pattern.compile("COPY [^,]+, line \\d+, column ([^:]+): ");

        PostgresErrorCodes() {
            super(Set.of(), Set.of());
        }

        /** Where it has no password to give, the driver uses the state that it has for any rejected connection. */
        @Override
        public boolean isRefusedLogin(SQLException e) {
            return super.isRefusedLogin(e)
                    || (stateOf(e).equals("08004")
                            && String.valueOf(e.getMessage()).contains("password"));
        }

        /** Also for a lock that wasn't granted in time. */
        @Override
        public boolean isTimeout(SQLException e) {
            return super.isTimeout(e) || stateOf(e).equals("55P03");
        }

        @Override
        public boolean isDeadlock(SQLException e) {
            return stateOf(e).equals("40P01");
        }

        /** Also for a server that is stopping, or a session that it has ended. */
        @Override
        public boolean isConnectionLoss(SQLException e) {
            return super.isConnectionLoss(e) || stateOf(e).matches("57P0.");
        }

        /** The parser and the analyser give a position in the statement. An error within a routine has a context too. */
        @Override
        public boolean precedesRows(SQLException e) {
            return fieldsOf(e)
                    .filter(fields -> fields.getPosition() > 0 && fields.getWhere() == null)
                    .isPresent();
        }

        @Override
        public List<String> placeOf(SQLException e) {
            // RAISE can put any value into any field.
            ServerErrorMessage fields = fieldsOf(e)
                    .filter(all -> !"exec_stmt_raise".equals(all.getRoutine()))
                    .orElse(null);
            if (fields == null) {
                return List.of();
            }
            Matcher copied = COPIED_COLUMN.matcher(Objects.toString(fields.getWhere(), ""));
            List<String> place = new ArrayList<>();
            Optional.ofNullable(fields.getTable()).ifPresent(name -> place.add("table " + name));
            Optional.ofNullable(copied.lookingAt() ? copied.group(1) : fields.getColumn())
                    .ifPresent(name -> place.add("column " + name));
            Optional.ofNullable(fields.getConstraint()).ifPresent(name -> place.add("constraint " + name));
            return place;
        }

        private static Optional<ServerErrorMessage> fieldsOf(SQLException e) {
            return e instanceof PSQLException own ? Optional.ofNullable(own.getServerErrorMessage()) : Optional.empty();
        }
    }
}
