package io.waveplan.database.target;

import io.waveplan.database.ColumnType;
import io.waveplan.database.ColumnType.TypeFamily;
import io.waveplan.database.IncompatibilityException;
import io.waveplan.database.SourceDialect;
import io.waveplan.database.source.ResultColumn;
import io.waveplan.database.source.RowValues;
import io.waveplan.database.source.SourceTable;
import io.waveplan.sql.lexer.TargetSyntax;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Base64;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** BigQuery, where a database is a project and a schema is a dataset. Names keep their case, and only columns ignore it. */
final class BigQueryTargetDialect extends TargetDialect {
    private static final int WIDEST_KEY = 16;
    private static final Set<TypeFamily> NOT_IN_KEYS =
            Set.of(TypeFamily.REAL, TypeFamily.DOUBLE, TypeFamily.BINARY, TypeFamily.TIME);

    BigQueryTargetDialect(SourceDialect source) {
        super(
                source,
                TargetType.BIGQUERY,
                "BigQuery",
                TargetSyntax.BIGQUERY,
                EnumSet.of(TargetFeature.FOREIGN_KEYS, TargetFeature.COLUMN_RULES));
    }

    /** The other dialect, legacy SQL, has no DDL. */
    @Override
    public Map<String, String> driverProperties() {
        return Map.of("QueryDialect", "SQL");
    }

    @Override
    public TargetLocation locate(Connection connection) throws SQLException {
        return new TargetLookup(connection)
                .location("select cast(null as string), coalesce(@@dataset_project_id, @@project_id), @@dataset_id");
    }

    /**
     * Every value is bound as text. Google's driver would bind each decimal as a NUMERIC, which has only 9 places, and
     * some of its versions bind no bytes.
     */
    @Override
    public InsertValue insertValueOf(Object value, ResultColumn column) {
        String type = column.typeWord();
        if (value instanceof byte[] bytes && type.equals("BYTES")) {
            return new InsertValue("FROM_BASE64(?)", Base64.getEncoder().encodeToString(bytes));
        }
        String sql = switch (type) {
            case "STRING" -> "?";
            case "JSON" -> "PARSE_JSON(?)";
            default -> "CAST(? AS " + type + ")";
        };
        return new InsertValue(sql, RowValues.text(value));
    }

    /** A dataset's own views fail if it is missing, and the project's list of datasets covers only one region. */
    @Override
    boolean hasObject(TargetLookup target, String category, TargetName name) throws SQLException {
        if (category.equals("SCHEMA")) {
            return hasDataset(target, name.database(), name.simple());
        }
        String tables = "TABLES where table_name = ? and table_type ";
        String routines = "ROUTINES where routine_name = ? and routine_type ";
        String question = switch (category) {
            case "TABLE", "EXTERNAL_TABLE" -> tables + "not like '%VIEW'";
            case "VIEW" -> tables + "= 'VIEW'";
            case "MATERIALIZED_VIEW" -> tables + "= 'MATERIALIZED VIEW'";
            case "FUNCTION" -> routines + "like '%FUNCTION'";
            case "PROCEDURE" -> routines + "= 'PROCEDURE'";
            default -> throw cannotLookUp(category);
        };
        if (name.schema().isEmpty()) {
            throw new IncompatibilityException(
                    "%s has no schema, and the connection to BigQuery has no dataset. Ask the operator to add DefaultDataset to its URL."
                            .formatted(name.simple()));
        }
        return hasDataset(target, name.database(), name.schema())
                && target.any(
                        "select 1 from `%s`.%s.INFORMATION_SCHEMA.%s"
                                .formatted(escaped(name.database()), quote(name.schema()), question),
                        name.simple());
    }

    @Override
    @Nullable
    String typeFor(ColumnType type, Consumer<String> note) {
        return switch (type.family()) {
            case BOOLEAN -> "BOOL";
            case SMALLINT, INTEGER, BIGINT -> "INT64";
            case DECIMAL -> decimal(type, note);
            case REAL, DOUBLE -> "FLOAT64";
            case CHAR, TEXT, AS_TEXT, UUID -> type.size() == 0 ? "STRING" : "STRING(" + type.size() + ")";
            case BINARY -> type.size() == 0 ? "BYTES" : "BYTES(" + type.size() + ")";
            case DATE -> "DATE";
            case TIME, TIMESTAMP -> {
                microseconds(type, note);
                yield type.family() == TypeFamily.TIME ? "TIME" : "DATETIME";
            }
            case TIMESTAMP_WITH_ZONE -> {
                instant(type, note);
                yield "TIMESTAMP";
            }
            case UNKNOWN -> null;
        };
    }

    @Override
    String fold(String word) {
        return word;
    }

    @Override
    boolean isPlain(String word) {
        return word.matches("[A-Za-z_]\\w*");
    }

    @Override
    String quote(String stored) {
        return "`" + escaped(withoutDot(stored)) + "`";
    }

    @Override
    String columnKey(String name) {
        return super.columnKey(name).toLowerCase(Locale.ROOT);
    }

    @Override
    boolean allowsKey(SourceTable table, List<String> columns) {
        return columns.size() <= WIDEST_KEY
                && table.columns().stream()
                        .noneMatch(column -> columns.contains(column.name())
                                && NOT_IN_KEYS.contains(column.type().family()));
    }

    /** The parent has to be in the same dataset. */
    @Override
    boolean allowsReference(TargetName table, TargetName parent) {
        return super.allowsReference(table, parent) && table.schema().equals(parent.schema());
    }

    @Override
    String keySuffix() {
        return " NOT ENFORCED";
    }

    private static @Nullable String decimal(ColumnType type, Consumer<String> note) {
        int whole = type.size() - type.scale();
        if (type.size() == 0) {
            note.accept("BIGNUMERIC keeps 38 decimal places, and a value over 38 whole digits may fail the copy");
            return "BIGNUMERIC";
        }
        String name = whole <= 29 && type.scale() <= 9 ? "NUMERIC" : "BIGNUMERIC";
        return whole <= 38 && type.scale() <= 38 ? "%s(%s, %s)".formatted(name, type.size(), type.scale()) : null;
    }

    private static boolean hasDataset(TargetLookup target, String project, String dataset) throws SQLException {
        try (ResultSet datasets = target.connection().getMetaData().getSchemas(project, "%")) {
            return TargetLookup.column(datasets, 1).contains(dataset);
        }
    }

    private static String escaped(String name) {
        return name.replace("\\", "\\\\").replace("`", "\\`");
    }
}
