package io.waveplan.database.source;

import io.waveplan.database.ColumnType;
import io.waveplan.database.IncompatibilityException;
import io.waveplan.estate.Name;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.function.FailableSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A table as its source's driver describes it. Names are spelled as in a catalog, in quotes where they need them.
 *
 * @param primaryKey empty if it has none
 */
public record SourceTable(
        Name name,
        List<SourceColumn> columns,
        List<String> primaryKey,
        List<List<String>> uniqueKeys,
        List<ForeignKey> foreignKeys) {

    /**
     * One column.
     *
     * @param sourceType the source's word for its type
     * @param defaultSql in the source's dialect
     */
    public record SourceColumn(
            String name,
            String sourceType,
            ColumnType type,
            boolean nullable,
            @Nullable String defaultSql,
            boolean identity,
            boolean computed) {}

    /**
     * One foreign key.
     *
     * @param name empty if the source gives it none
     * @param parentColumns in the order of the primary key, where they are that
     * @param toPrimaryKey false if it rests on another unique key of the parent
     * @param actions such as {@code ON DELETE CASCADE}
     */
    public record ForeignKey(
            String name,
            List<String> columns,
            Name parent,
            List<String> parentColumns,
            List<ColumnType> parentTypes,
            boolean toPrimaryKey,
            List<String> actions) {}

    /**
     * Reads no rows.
     *
     * @throws IncompatibilityException if the source shows no such table
     */
    public static SourceTable read(Connection source, Name name) throws SQLException {
        return new TableMetadataReader(source, name).read();
    }

    /** The name of a catalog's table or sequence, for a query on the source. */
    public static String sqlName(Connection source, Name name) throws SQLException {
        return new TableMetadataReader(source, name).sqlName();
    }

    /** The columns of a catalog's table as the source stores them, with those that {@code SELECT *} doesn't show. */
    public static List<String> columnNames(Connection source, Name name) throws SQLException {
        return new TableMetadataReader(source, name).columnNames();
    }

    /**
     * The primary key and then the unique ones, with their columns as the source stores them. The name is resolved at
     * once, and the keys are read only if they are asked for.
     */
    public static FailableSupplier<List<List<String>>, SQLException> keys(Connection source, Name name)
            throws SQLException {
        return new TableMetadataReader(source, name)::keys;
    }

    /** A part of a name as the source stores it, for a query there. */
    public static String quoted(Connection source, String stored) throws SQLException {
        String quote = StringUtils.defaultIfBlank(source.getMetaData().getIdentifierQuoteString(), "\"");
        return quote + stored.replace(quote, quote + quote) + quote;
    }

    public ColumnType typeOf(String column) {
        return columns.stream()
                .filter(each -> each.name().equals(column))
                .findFirst()
                .orElseThrow()
                .type();
    }
}
