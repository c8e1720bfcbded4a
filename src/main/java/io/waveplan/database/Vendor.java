package io.waveplan.database;

import io.waveplan.estate.InvalidInputException;
import io.waveplan.estate.InvalidInputException.InputFault;
import io.waveplan.sql.lexer.SqlDialect;
import java.sql.SQLException;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A kind of server whose catalog can be read: all that differs between them, beside their queries. */
public enum Vendor {
    POSTGRESQL("[\\p{Ll}\\p{Lo}_][\\p{Ll}\\p{Lo}\\d_$]*", "CONNECT on the database", Set.of(), Set.of()),
    SQLSERVER(
            "[\\p{L}_][\\p{L}\\d_$@#]*",
            "VIEW DEFINITION and SELECT on sys.sql_expression_dependencies in each database",
            Set.of(18456, 18470, 18486, 18487, 18488),
            Set.of(229, 297, 300, 916, 4060)),
    ORACLE(
            "\\p{Lu}[\\p{Lu}\\d_$#]*",
            "CREATE SESSION and SELECT_CATALOG_ROLE",
            Set.of(1005, 1017, 28000, 28001),
            Set.of(942, 1031, 1045)),
    TERADATA("[\\p{L}_$][\\p{L}\\d_$#]*", "SELECT on the views of DBC", Set.of(8017), Set.of(3523, 3524, 5315));

    private final Pattern plainName;
    private final String privileges;

    @SuppressWarnings("ImmutableEnumChecker") // Set.of
    private final Set<Integer> loginErrors;

    @SuppressWarnings("ImmutableEnumChecker")
    private final Set<Integer> privilegeErrors;

    Vendor(String plainName, String privileges, Set<Integer> loginErrors, Set<Integer> privilegeErrors) {
        this.plainName = Pattern.compile(plainName);
        this.privileges = privileges;
        this.loginErrors = loginErrors;
        this.privilegeErrors = privilegeErrors;
    }

    static Optional<Vendor> find(ConnectionSettings database) {
        return Stream.of(values())
                .filter(vendor -> vendor.word().equals(database.dialect()))
                .findFirst();
    }

    public static Vendor of(ConnectionSettings database) {
        return find(database)
                .orElseThrow(() -> InvalidInputException.of(
                        InputFault.UNSUPPORTED_DIALECT,
                        "The dialect of %s is %s. Only the catalogs of %s can be read; export this one as CSV instead."
                                .formatted(
                                        database,
                                        database.dialect(),
                                        Stream.of(values()).map(Vendor::word).collect(Collectors.joining(", ")))));
    }

    String word() {
        return name().toLowerCase(Locale.ROOT);
    }

    public SqlDialect dialect() {
        return switch (this) {
            case POSTGRESQL -> SqlDialect.POSTGRESQL;
            case SQLSERVER -> SqlDialect.TSQL;
            case ORACLE -> SqlDialect.PLSQL;
            case TERADATA -> SqlDialect.TERADATA;
        };
    }

    public CatalogQueries queries() {
        return new CatalogQueries("catalogs/" + word() + ".sql");
    }

    /** Whether one transaction sees one state of the catalog. Elsewhere a transaction would only keep locks. */
    public boolean hasSnapshots() {
        return this == POSTGRESQL || this == ORACLE;
    }

    /** Whether one connection reaches several databases, so that a full name begins with one. */
    public boolean namesDatabases() {
        return this == SQLSERVER;
    }

    /** A list may stand several times in a statement. PostgreSQL takes 65,535 parameters, and SQL Server 2,100. */
    public int longestList() {
        return this == POSTGRESQL ? 30_000 : 500;
    }

    /** Whether a stored name means the same without quotes, keywords aside. */
    public boolean isPlain(String name) {
        return plainName.matcher(name).matches();
    }

    public String quote(String name) {
        return this == SQLSERVER ? "[" + name.replace("]", "]]") + "]" : '"' + name.replace("\"", "\"\"") + '"';
    }

    /** What a login needs, for people. */
    String privileges() {
        return privileges;
    }

    /** Beside the standard's class 28. PostgreSQL's driver says 08004 where it has no password to give. */
    boolean isRefusedLogin(SQLException e) {
        String state = String.valueOf(e.getSQLState());
        return (this == POSTGRESQL
                        && state.equals("08004")
                        && String.valueOf(e.getMessage()).contains("password"))
                || loginErrors.contains(e.getErrorCode());
    }

    boolean isMissingPrivilege(SQLException e) {
        return "42501".equals(e.getSQLState()) || privilegeErrors.contains(e.getErrorCode());
    }
}
