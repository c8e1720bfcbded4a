package io.waveplan.database.target;

import io.waveplan.database.DatabaseConnection;
import io.waveplan.database.SourceDialect;
import io.waveplan.database.source.ResultColumn;
import io.waveplan.database.source.SourceTable;
import io.waveplan.estate.Name;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/**
 * Compares a table or view between two vendors, as their drivers describe it. Each method gives what the target lacks,
 * in words. Names are compared without quotes and case. Whether a type holds the values is for the rows to show.
 *
 * @param to with all its parts
 */
public record StructureComparison(
        DatabaseConnection source, Name from, DatabaseConnection target, TargetName to, TargetDialect dialect) {
    /** In a view the order counts too, and so does a column too many. */
    public List<String> missingColumns(boolean ordered) throws SQLException {
        List<String> wanted = columnsOf(source, SourceTable.sqlName(source.jdbc(), from));
        List<String> present = columnsOf(target, dialect.quote(to));
        List<String> missing = wanted.stream()
                .filter(column -> !present.contains(column))
                .map(column -> "the column " + column)
                .toList();
        return missing.isEmpty() && ordered && !present.equals(wanted)
                ? List.of("exactly the columns %s, as it has %s".formatted(wanted, present))
                : missing;
    }

    /**
     * Leaves out what the target can't have. Where keys aren't enforced, drivers list only the primary one reliably.
     *
     * @param complete false while keys other than the primary one may still be added
     */
    public List<String> missingKeys(Set<LossKind> accepted, boolean complete) throws SQLException {
        SourceTable table = SourceTable.read(source.jdbc(), from);
        boolean keys = !accepted.contains(LossKind.KEY);
        Set<String> missing = new TreeSet<>();
        if (keys && !table.primaryKey().isEmpty() && dialect.allowsKey(table, table.primaryKey())) {
            missing.add(key("primary", table.primaryKey()));
            missing.remove(key("primary", primaryKeyOnTarget()));
        }
        if (dialect.has(TargetFeature.ENFORCED_KEYS)) {
            SourceTable made = SourceTable.read(
                    target.jdbc(),
                    Name.of("", SourceDialect.doubleQuoted(to.schema()), SourceDialect.doubleQuoted(to.simple())));
            if (keys && complete) {
                missing.addAll(otherKeys(table));
                otherKeys(made).forEach(missing::remove);
                missing.remove(key("unique", made.primaryKey()));
            }
            if (!accepted.contains(LossKind.NOT_NULL)) {
                missing.addAll(required(table));
                required(made).forEach(missing::remove);
            }
        }
        return List.copyOf(missing);
    }

    private List<String> primaryKeyOnTarget() throws SQLException {
        List<String> columns = new ArrayList<>();
        try (ResultSet rows = target.jdbc()
                .getMetaData()
                .getPrimaryKeys(StringUtils.stripToNull(to.database()), to.schema(), to.simple())) {
            while (rows.next()) {
                columns.add(rows.getString("COLUMN_NAME"));
            }
        }
        return columns;
    }

    private static List<String> otherKeys(SourceTable table) {
        List<String> keys = new ArrayList<>();
        table.uniqueKeys().forEach(columns -> keys.add(key("unique", columns)));
        for (SourceTable.ForeignKey key : table.foreignKeys()) {
            List<String> pairs = IntStream.range(0, key.columns().size())
                    .mapToObj(at -> "%s to %s.%s"
                            .formatted(
                                    Name.fold(key.columns().get(at)),
                                    Name.fold(key.parent().simple()),
                                    Name.fold(key.parentColumns().get(at))))
                    .toList();
            keys.add((key("foreign", pairs) + " " + String.join(" ", key.actions())).strip());
        }
        return keys;
    }

    private static List<String> required(SourceTable table) {
        return table.columns().stream()
                .filter(column -> !column.nullable())
                .map(column -> "NOT NULL on " + Name.fold(column.name()))
                .toList();
    }

    private static String key(String kind, Collection<String> columns) {
        return "the %s key on %s"
                .formatted(kind, columns.stream().map(Name::fold).sorted().toList());
    }

    private static List<String> columnsOf(DatabaseConnection connection, String table) throws SQLException {
        try (Statement query = connection.cancellable(connection.jdbc().createStatement());
                ResultSet none = query.executeQuery("SELECT * FROM %s WHERE 1 = 0".formatted(table))) {
            return ResultColumn.allOf(connection.jdbc(), none.getMetaData()).stream()
                    .map(column -> Name.fold(column.name()))
                    .toList();
        }
    }
}
