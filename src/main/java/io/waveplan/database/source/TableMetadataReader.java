package io.waveplan.database.source;

import io.waveplan.database.DatabaseTypes;
import io.waveplan.database.IncompatibilityException;
import io.waveplan.database.SourceDialect;
import io.waveplan.database.source.SourceTable.ForeignKey;
import io.waveplan.database.source.SourceTable.SourceColumn;
import io.waveplan.estate.Name;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Asks a driver about one table. Rows are read from left to right, as Oracle streams a column's default. */
final class TableMetadataReader {
    private final Connection connection;
    private final DatabaseMetaData metadata;
    private final SourceDialect source;
    private final Name name;
    private final @Nullable String catalog;
    private final String schema;
    private final String table;
    private final boolean hasSchemas;

    private record DeclaredColumn(
            String name, boolean nullable, @Nullable String defaultSql, boolean identity, boolean computed) {}

    private record ImportedKey(String name, Name parent, List<String> actions) {}

    TableMetadataReader(Connection connection, Name name) throws SQLException {
        this.connection = connection;
        this.metadata = connection.getMetaData();
        this.source = DatabaseTypes.forServer(connection).source();
        this.name = name;
        this.table = source.stored(name.simple());
        this.hasSchemas = source.hasSchemas(metadata);
        if (hasSchemas) {
            this.catalog =
                    source.namesDatabases() && !name.database().isEmpty() ? source.stored(name.database()) : null;
            this.schema = name.schema().isEmpty()
                    ? Objects.toString(connection.getSchema(), "")
                    : source.stored(name.schema());
        } else {
            this.catalog = name.schema().isEmpty() ? connection.getCatalog() : source.stored(name.schema());
            this.schema = "";
        }
    }

    String sqlName() throws SQLException {
        return quoted(
                Stream.of(catalog, schema, table)
                        .filter(StringUtils::isNotEmpty)
                        .toList(),
                ".");
    }

    /** Where the driver calls a catalog what is a schema elsewhere, that is the schema. */
    Name storedName() {
        String outer = Objects.toString(catalog, "");
        return hasSchemas ? Name.of(outer, schema, table) : Name.of("", outer, table);
    }

    List<String> columnNames() throws SQLException {
        return declaredColumns().stream().map(DeclaredColumn::name).toList();
    }

    List<List<String>> keys() throws SQLException {
        return Stream.concat(Stream.of(primaryKey()), uniqueIndexes().stream())
                .filter(key -> !key.isEmpty())
                .map(key -> key.stream().map(source::stored).toList())
                .toList();
    }

    SourceTable read() throws SQLException {
        List<SourceColumn> columns = columns();
        List<String> primaryKey = primaryKey();
        List<String> names = columns.stream().map(SourceColumn::name).toList();
        List<List<String>> uniqueKeys = uniqueIndexes().stream()
                .filter(key -> names.containsAll(key) && !Set.copyOf(key).equals(Set.copyOf(primaryKey)))
                .distinct()
                .toList();
        return new SourceTable(name, columns, primaryKey, uniqueKeys, foreignKeys());
    }

    private List<SourceColumn> columns() throws SQLException {
        List<DeclaredColumn> declared = declaredColumns();
        if (declared.isEmpty()) {
            throw new IncompatibilityException(
                    "The source shows no table %s with columns. Check that the login may read it, or load the catalog again."
                            .formatted(sqlName()));
        }
        List<ResultColumn> typed =
                resultColumns(declared.stream().map(DeclaredColumn::name).toList());
        List<SourceColumn> columns = new ArrayList<>();
        for (DeclaredColumn column : declared) {
            ResultColumn result = typed.get(columns.size());
            columns.add(new SourceColumn(
                    source.spelled(column.name()),
                    result.typeName(),
                    result.type(),
                    column.nullable(),
                    column.defaultSql(),
                    column.identity(),
                    column.computed()));
        }
        return columns;
    }

    /** Types come from an empty result, where a domain or an alias shows as the type that it rests on. */
    private List<ResultColumn> resultColumns(List<String> stored) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet none = statement.executeQuery(
                        "SELECT %s FROM %s WHERE 1 = 0".formatted(quoted(stored, ", "), sqlName()))) {
            return ResultColumn.allOf(connection, none.getMetaData());
        }
    }

    private List<DeclaredColumn> declaredColumns() throws SQLException {
        List<DeclaredColumn> columns = new ArrayList<>();
        try (ResultSet rows =
                metadata.getColumns(catalog, schema.isEmpty() ? null : pattern(schema), pattern(table), "%")) {
            boolean reportsComputed = rows.getMetaData().getColumnCount() >= 24;
            while (rows.next()) {
                columns.add(new DeclaredColumn(
                        rows.getString("COLUMN_NAME"),
                        rows.getInt("NULLABLE") != DatabaseMetaData.columnNoNulls,
                        StringUtils.stripToNull(rows.getString("COLUMN_DEF")),
                        "YES".equals(rows.getString("IS_AUTOINCREMENT")),
                        reportsComputed && "YES".equals(rows.getString(24))));
            }
        }
        return columns;
    }

    private List<String> primaryKey() throws SQLException {
        Map<Integer, String> columns = new TreeMap<>();
        try (ResultSet rows = metadata.getPrimaryKeys(catalog, StringUtils.stripToNull(schema), table)) {
            while (rows.next()) {
                String column = source.spelled(rows.getString("COLUMN_NAME"));
                columns.put(rows.getInt("KEY_SEQ"), column);
            }
        }
        return List.copyOf(columns.values());
    }

    /** Without "approximate", Oracle's driver would analyze the table. SQL Server's adds every columnstore index. */
    private Collection<List<String>> uniqueIndexes() throws SQLException {
        Map<String, List<String>> indexes = new LinkedHashMap<>();
        try (ResultSet rows = metadata.getIndexInfo(catalog, StringUtils.stripToNull(schema), table, true, true)) {
            while (rows.next()) {
                boolean unique = !rows.getBoolean("NON_UNIQUE");
                String index = rows.getString("INDEX_NAME");
                String column = spelled(rows, "COLUMN_NAME");
                if (unique && index != null && rows.getString("FILTER_CONDITION") == null) {
                    indexes.computeIfAbsent(index, first -> new ArrayList<>()).add(column);
                }
            }
        }
        return indexes.values();
    }

    private List<ForeignKey> foreignKeys() throws SQLException {
        Map<ImportedKey, Map<String, String>> columnsByParentColumn = new LinkedHashMap<>();
        Set<String> derived = source.derivedForeignKeys(connection, schema, table);
        try (ResultSet rows = metadata.getImportedKeys(catalog, StringUtils.stripToNull(schema), table)) {
            while (rows.next()) {
                if (!derived.isEmpty() && derived.contains(rows.getString("FK_NAME"))) {
                    continue;
                }
                String parentSchema = spelled(rows, hasSchemas ? "PKTABLE_SCHEM" : "PKTABLE_CAT");
                // A catalog that gives this table no schema gives its neighbours none, and so the target has no such
                // schema.
                boolean bare =
                        name.schema().isEmpty() && source.stored(parentSchema).equals(hasSchemas ? schema : catalog);
                Name parent = Name.of(name.database(), bare ? "" : parentSchema, spelled(rows, "PKTABLE_NAME"));
                String parentColumn = spelled(rows, "PKCOLUMN_NAME");
                String column = spelled(rows, "FKCOLUMN_NAME");
                List<String> actions = new ArrayList<>();
                action(rows, "UPDATE_RULE").ifPresent(action -> actions.add("ON UPDATE " + action));
                action(rows, "DELETE_RULE").ifPresent(action -> actions.add("ON DELETE " + action));
                columnsByParentColumn
                        .computeIfAbsent(
                                new ImportedKey(spelled(rows, "FK_NAME"), parent, actions),
                                first -> new LinkedHashMap<>())
                        .put(parentColumn, column);
            }
        }
        List<ForeignKey> keys = new ArrayList<>();
        for (Map.Entry<ImportedKey, Map<String, String>> key : columnsByParentColumn.entrySet()) {
            keys.add(foreignKey(key.getKey(), key.getValue()));
        }
        return keys;
    }

    /** Snowflake and Hive want the columns in the order of the parent's key. */
    private ForeignKey foreignKey(ImportedKey key, Map<String, String> columnByParentColumn) throws SQLException {
        TableMetadataReader parent = new TableMetadataReader(connection, key.parent());
        List<String> primaryKey = parent.primaryKey();
        boolean toPrimaryKey = Set.copyOf(primaryKey).equals(columnByParentColumn.keySet());
        List<String> parentColumns = toPrimaryKey ? primaryKey : List.copyOf(columnByParentColumn.keySet());
        return new ForeignKey(
                key.name(),
                parentColumns.stream().map(columnByParentColumn::get).toList(),
                key.parent(),
                parentColumns,
                parent.resultColumns(parentColumns.stream().map(source::stored).toList()).stream()
                        .map(ResultColumn::type)
                        .toList(),
                toPrimaryKey,
                key.actions());
    }

    /** Oracle has no rule for updates, and its null would read as the code for CASCADE. */
    private static Optional<String> action(ResultSet row, String rule) throws SQLException {
        int code = row.getInt(rule);
        return switch (row.wasNull() ? DatabaseMetaData.importedKeyNoAction : code) {
            case DatabaseMetaData.importedKeyCascade -> Optional.of("CASCADE");
            case DatabaseMetaData.importedKeySetNull -> Optional.of("SET NULL");
            case DatabaseMetaData.importedKeySetDefault -> Optional.of("SET DEFAULT");
            default -> Optional.empty();
        };
    }

    private String spelled(ResultSet row, String column) throws SQLException {
        String stored = row.getString(column);
        return stored == null || stored.isEmpty() ? "" : source.spelled(stored);
    }

    private String quoted(List<String> stored, String separator) throws SQLException {
        StringJoiner list = new StringJoiner(separator);
        for (String part : stored) {
            list.add(SourceTable.quoted(connection, part));
        }
        return list.toString();
    }

    private String pattern(String literal) throws SQLException {
        String escape = metadata.getSearchStringEscape();
        return literal.replace(escape, escape + escape)
                .replace("_", escape + "_")
                .replace("%", escape + "%");
    }
}
