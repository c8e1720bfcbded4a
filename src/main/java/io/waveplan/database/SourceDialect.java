package io.waveplan.database;

import io.waveplan.database.target.PostgresTargetDialect;
import io.waveplan.sql.names.Identifiers;
import java.util.Locale;

/** What a migration starts from, as far as names and types depend on it. */
public enum SourceDialect {
    POSTGRESQL,
    ORACLE,
    SQL_SERVER,
    TERADATA,
    OTHER;

    /** Reads a project's source, a connection's dialect or a driver's product name. */
    public static SourceDialect named(String name) {
        String word = name.toLowerCase(Locale.ROOT).replaceAll("[^a-z]", "");
        if (word.matches(".*(sqlserver|mssql|tsql|transact).*")) {
            return SQL_SERVER;
        }
        if (word.contains("postgres")) {
            return POSTGRESQL;
        }
        return word.contains("oracle") ? ORACLE : word.contains("teradata") ? TERADATA : OTHER;
    }

    /** A part of a name as this system's catalog holds it. */
    public String stored(String part) {
        String bare = Identifiers.unquote(part);
        return bare.equals(part) ? fold(part) : bare;
    }

    /** A stored part as a statement would write it. */
    public String spelled(String stored) {
        return stored.matches("[A-Za-z_]\\w*") && fold(stored).equals(stored) ? stored : quoted(stored);
    }

    /** Whether the quotes around a part make it another name than it would be without them. */
    public boolean dependsOnCase(String part) {
        String bare = Identifiers.unquote(part);
        return part.startsWith("\"") && (this == OTHER || !fold(bare).equals(bare));
    }

    public static String quoted(String stored) {
        return '"' + stored.replace("\"", "\"\"") + '"';
    }

    private String fold(String word) {
        return switch (this) {
            case POSTGRESQL -> PostgresTargetDialect.lowerAscii(word);
            case ORACLE -> word.toUpperCase(Locale.ROOT);
            default -> word;
        };
    }
}
