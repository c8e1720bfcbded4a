package io.waveplan.database;

import io.waveplan.sql.lexer.SqlDialect;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.ServiceLoader;
import org.apache.commons.lang3.StringUtils;

/** The registered {@link DatabaseType}s, and every way to find one. */
public final class DatabaseTypes {
    /** The loader is named, as a pool's thread may have another one, which can't see into the Spring Boot jar. */
    private static final List<DatabaseType> ALL =
            ServiceLoader.load(DatabaseType.class, DatabaseType.class.getClassLoader()).stream()
                    .map(ServiceLoader.Provider::get)
                    .toList();

    private DatabaseTypes() {}

    /** In the order of their registration. */
    public static List<DatabaseType> all() {
        return ALL;
    }

    /** Those whose catalog can be read. */
    public static List<DatabaseType> withCatalog() {
        return ALL.stream().filter(type -> type.catalog().isPresent()).toList();
    }

    /** The type that stands for every database that has none of its own. */
    public static DatabaseType generic() {
        return named("generic").orElseThrow();
    }

    /** Finds a type by its id or an alias, without regard to blanks and letter case. */
    public static Optional<DatabaseType> named(String name) {
        String plain = StringUtils.deleteWhitespace(name).toLowerCase(Locale.ROOT);
        return ALL.stream().filter(type -> type.hasName(plain)).findFirst();
    }

    /** The first type whose SQL this is. */
    public static DatabaseType withDialect(SqlDialect dialect) {
        return ALL.stream()
                .filter(type -> !dialect.isGeneric() && type.sqlDialect().equals(dialect))
                .findFirst()
                .orElseGet(DatabaseTypes::generic);
    }

    /** The type that a connection is configured as. */
    public static DatabaseType forDialect(String connectionDialect) {
        return ALL.stream()
                .filter(type -> type.acceptsDialect(connectionDialect))
                .findFirst()
                .orElseGet(DatabaseTypes::generic);
    }

    /** The type that a connection's driver reports, whatever it is configured as. */
    public static DatabaseType forServer(Connection connection) throws SQLException {
        return mentionedIn(connection.getMetaData().getDatabaseProductName());
    }

    /** The type whose keyword is in a text such as {@code Microsoft SQL Server 2019}. */
    public static DatabaseType mentionedIn(String text) {
        String letters = text.toLowerCase(Locale.ROOT).replaceAll("[^a-z]", "");
        return ALL.stream()
                .filter(type -> type.keywords().stream().anyMatch(letters::contains))
                .sorted(Comparator.comparingInt(DatabaseType::keywordPriority).reversed())
                .findFirst()
                .orElseGet(DatabaseTypes::generic);
    }
}
