package io.waveplan.execution.dialect;

import io.waveplan.estate.Name;
import io.waveplan.execution.dialect.SourceTable.Column;
import io.waveplan.execution.dialect.SourceTable.ForeignKey;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Asks a driver about one table. Rows are read from left to right, as Oracle streams a column's default. */
final class TableMetadata {
    private final Connection connection;
    private final DatabaseMetaData metadata;
    private final SourceSystem source;
    private final Name name;
    private final @Nullable String catalog;
    private final String schema;
    private final String table;

    private record Declared(
            String name, boolean nullable, @Nullable String defaultSql, boolean identity, boolean computed) {}

    TableMetadata(Connection connection, Name name) throws SQLException {
        this.connection = connection;
        this.metadata = connection.getMetaData();
        this.source = SourceSystem.named(metadata.getDatabaseProductName());
        this.name = name;
        this.catalog =
                source == SourceSystem.SQL_SERVER && !name.database().isEmpty() ? source.stored(name.database()) : null;
        this.schema =
                name.schema().isEmpty() ? Objects.toString(connection.getSchema(), "") : source.stored(name.schema());
        this.table = source.stored(name.simple());
    }

    String sqlName() {
        return Stream.of(catalog, schema, table)
                .filter(StringUtils::isNotEmpty)
                .map(SourceSystem::quoted)
                .collect(Collectors.joining("."));
    }

    SourceTable read() throws SQLException {
        String sql = sqlName();
        List<Column> columns = columns(sql);
        List<String> primaryKey = primaryKey();
        List<String> names = columns.stream().map(Column::name).toList();
        List<List<String>> uniqueKeys = uniqueIndexes().stream()
                .filter(key -> names.containsAll(key) && !Set.copyOf(key).equals(Set.copyOf(primaryKey)))
                .distinct()
                .toList();
        return new SourceTable(name, sql, columns, primaryKey, uniqueKeys, foreignKeys());
    }

    /** Types come from an empty result, where a domain or an alias shows as the type that it rests on. */
    private List<Column> columns(String tableSql) throws SQLException {
        List<Declared> declared = declaredColumns();
        if (declared.isEmpty()) {
            throw new UnfitException(
                    "The source shows no table %s with columns. Check that the login may read it, or load the catalog again."
                            .formatted(tableSql));
        }
        String list =
                declared.stream().map(Declared::name).map(SourceSystem::quoted).collect(Collectors.joining(", "));
        List<Column> columns = new ArrayList<>();
        try (Statement statement = connection.createStatement();
                ResultSet none = statement.executeQuery("SELECT %s FROM %s WHERE 1 = 0".formatted(list, tableSql))) {
            ResultSetMetaData types = none.getMetaData();
            for (Declared column : declared) {
                int at = columns.size() + 1;
                String typeName = types.getColumnTypeName(at);
                columns.add(new Column(
                        source.spelled(column.name()),
                        SourceSystem.quoted(column.name()),
                        typeName,
                        ColumnType.of(
                                source, types.getColumnType(at), typeName, types.getPrecision(at), types.getScale(at)),
                        column.nullable(),
                        column.defaultSql(),
                        column.identity(),
                        column.computed()));
            }
        }
        return columns;
    }

    private List<Declared> declaredColumns() throws SQLException {
        List<Declared> columns = new ArrayList<>();
        try (ResultSet rows =
                metadata.getColumns(catalog, schema.isEmpty() ? null : pattern(schema), pattern(table), "%")) {
            boolean saysComputed = rows.getMetaData().getColumnCount() >= 24;
            while (rows.next()) {
                columns.add(new Declared(
                        rows.getString("COLUMN_NAME"),
                        rows.getInt("NULLABLE") != DatabaseMetaData.columnNoNulls,
                        StringUtils.stripToNull(rows.getString("COLUMN_DEF")),
                        "YES".equals(rows.getString("IS_AUTOINCREMENT")),
                        saysComputed && "YES".equals(rows.getString(24))));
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

    /** Without "approximate", Oracle's driver would analyze the table. */
    private List<List<String>> uniqueIndexes() throws SQLException {
        List<List<String>> indexes = new ArrayList<>();
        try (ResultSet rows = metadata.getIndexInfo(catalog, StringUtils.stripToNull(schema), table, true, true)) {
            while (rows.next()) {
                int position = rows.getInt("ORDINAL_POSITION");
                String column = rows.getString("COLUMN_NAME");
                if (column != null && rows.getString("FILTER_CONDITION") == null) {
                    if (position == 1 || indexes.isEmpty()) {
                        indexes.add(new ArrayList<>());
                    }
                    indexes.get(indexes.size() - 1).add(source.spelled(column));
                }
            }
        }
        return indexes;
    }

    private List<ForeignKey> foreignKeys() throws SQLException {
        Map<List<Object>, ForeignKey> keys = new LinkedHashMap<>();
        try (ResultSet rows = metadata.getImportedKeys(catalog, StringUtils.stripToNull(schema), table)) {
            while (rows.next()) {
                Name parent = Name.of(name.database(), spelled(rows, "PKTABLE_SCHEM"), spelled(rows, "PKTABLE_NAME"));
                String parentColumn = spelled(rows, "PKCOLUMN_NAME");
                String column = spelled(rows, "FKCOLUMN_NAME");
                List<String> actions = new ArrayList<>();
                action(rows, "UPDATE_RULE").ifPresent(action -> actions.add("ON UPDATE " + action));
                action(rows, "DELETE_RULE").ifPresent(action -> actions.add("ON DELETE " + action));
                String keyName = spelled(rows, "FK_NAME");
                ForeignKey key = keys.computeIfAbsent(
                        List.of(parent, keyName),
                        first -> new ForeignKey(keyName, new ArrayList<>(), parent, new ArrayList<>(), false, actions));
                key.columns().add(column);
                key.parentColumns().add(parentColumn);
            }
        }
        List<ForeignKey> complete = new ArrayList<>();
        for (ForeignKey key : keys.values()) {
            List<String> parentKey = new TableMetadata(connection, key.parent()).primaryKey();
            boolean toPrimaryKey = Set.copyOf(parentKey).equals(Set.copyOf(key.parentColumns()));
            complete.add(new ForeignKey(
                    key.name(), key.columns(), key.parent(), key.parentColumns(), toPrimaryKey, key.actions()));
        }
        return complete;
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

    private String pattern(String literal) throws SQLException {
        String escape = metadata.getSearchStringEscape();
        return literal.replace(escape, escape + escape)
                .replace("_", escape + "_")
                .replace("%", escape + "%");
    }
}
