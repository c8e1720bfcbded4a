package io.waveplan.intake.catalog;

import io.waveplan.database.CatalogDialect;
import io.waveplan.estate.Name;
import io.waveplan.estate.ObjectType;
import io.waveplan.intake.names.ObjectTypeParser;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Objects;

/**
 * A row of the query for objects, with its names as the server stores them.
 *
 * @param signature what tells a routine from its overloads; else empty
 * @param table empty unless the name is unique only within a table
 * @param hasBody whether it may have needs that only its text shows
 */
record CatalogEntry(
        String key, String schema, String name, ObjectType type, String signature, String table, boolean hasBody) {
    static CatalogEntry of(ResultSet row, ObjectTypeParser types) throws SQLException {
        return new CatalogEntry(
                row.getString(1),
                row.getString(2),
                row.getString(3),
                Objects.requireNonNullElse(types.parse(row.getString(4).strip()), ObjectType.OTHER),
                CatalogSession.text(row, 5),
                CatalogSession.text(row, 6),
                row.getInt(7) == 1);
    }

    /** What tells it from the others of its name and type. */
    String variant() {
        return signature + table;
    }

    /** The same without the schemas of parameter types, quotes and capitals, as the reader of scripts has it. */
    String shortVariant() {
        String unqualified = CatalogDialect.TYPE_QUALIFIER.matcher(signature).replaceAll("");
        return Name.foldCase(signature.isEmpty() ? table : unqualified.replace("\"", ""));
    }
}
