package io.waveplan.database.bigquery;

import io.waveplan.database.ColumnType;
import io.waveplan.database.ColumnType.TypeFamily;
import io.waveplan.database.DatabaseConnection;
import io.waveplan.database.IncompatibilityException;
import io.waveplan.database.SourceDialect;
import io.waveplan.database.source.ResultColumn;
import io.waveplan.database.source.RowValues;
import io.waveplan.database.source.SourceTable;
import io.waveplan.database.target.ColumnReport;
import io.waveplan.database.target.InsertValue;
import io.waveplan.database.target.LossKind;
import io.waveplan.database.target.TargetDialect;
import io.waveplan.database.target.TargetFeature;
import io.waveplan.database.target.TargetName;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Base64;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** BigQuery, where a database is a project and a schema is a dataset. Names keep their case, and only columns ignore it. */
final class BigQueryTargetDialect extends TargetDialect {
    private static final int MAX_KEY_COLUMNS = 16;
    private static final Set<TypeFamily> NOT_IN_KEYS =
            Set.of(TypeFamily.REAL, TypeFamily.DOUBLE, TypeFamily.BINARY, TypeFamily.TIME);

    BigQueryTargetDialect(SourceDialect source) {
        super(
                source,
                "BigQuery",
                BigQuerySyntax.DIALECT,
                EnumSet.of(TargetFeature.FOREIGN_KEYS, TargetFeature.COLUMN_RULES));
    }

    @Override
    protected String locationQuery() {
        return "select cast(null as string), coalesce(@@dataset_project_id, @@project_id), @@dataset_id";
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

    /** The server's own text of a time is exact, and passes through no zone of the driver's. */
    @Override
    protected String readBack(String name, ResultColumn column) {
        return column.typeWord().matches("DATE|TIME|DATETIME|TIMESTAMP") ? "CAST(" + name + " AS STRING)" : name;
    }

    /** A dataset's own views fail if it is missing, and the project's list of datasets covers only one region. */
    @Override
    protected boolean hasObject(DatabaseConnection target, String category, TargetName name) throws SQLException {
        if (category.equals("SCHEMA")) {
            return hasDataset(target, name.database(), name.simple());
        }
        String tables = "TABLES where table_name = ? and table_type ";
        String routines = "ROUTINES where routine_name = ? and routine_type ";
        String query = switch (category) {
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
                && target.hasRows(
                        "select 1 from `%s`.%s.INFORMATION_SCHEMA.%s"
                                .formatted(escaped(name.database()), quote(name.schema()), query),
                        name.simple());
    }

    @Override
    protected @Nullable String typeFor(ColumnType type, ColumnReport report) {
        return switch (type.family()) {
            case BOOLEAN -> "BOOL";
            case SMALLINT, INTEGER, BIGINT -> "INT64";
            case DECIMAL -> decimal(type, report);
            case REAL, DOUBLE -> "FLOAT64";
            case CHAR, TEXT, AS_TEXT, UUID -> type.size() == 0 ? "STRING" : "STRING(" + type.size() + ")";
            case BINARY -> type.size() == 0 ? "BYTES" : "BYTES(" + type.size() + ")";
            case DATE -> "DATE";
            case TIME, TIMESTAMP -> {
                microsecondPrecision(type, report);
                yield type.family() == TypeFamily.TIME ? "TIME" : "DATETIME";
            }
            case TIMESTAMP_WITH_ZONE -> {
                instantPrecision(type, report);
                yield "TIMESTAMP";
            }
            case UNKNOWN -> null;
        };
    }

    @Override
    protected String fold(String word) {
        return word;
    }

    @Override
    protected boolean isPlain(String word) {
        return word.matches("[A-Za-z_]\\w*");
    }

    @Override
    protected String quote(String stored) {
        return "`" + escaped(requireNoDot(stored)) + "`";
    }

    @Override
    protected String columnKey(String name) {
        return super.columnKey(name).toLowerCase(Locale.ROOT);
    }

    @Override
    protected boolean allowsKey(SourceTable table, List<String> columns) {
        return columns.size() <= MAX_KEY_COLUMNS
                && table.columns().stream()
                        .noneMatch(column -> columns.contains(column.name())
                                && NOT_IN_KEYS.contains(column.type().family()));
    }

    /** The parent has to be in the same dataset. */
    @Override
    protected boolean allowsReference(TargetName table, TargetName parent) {
        return super.allowsReference(table, parent) && table.schema().equals(parent.schema());
    }

    @Override
    protected String keySuffix() {
        return " NOT ENFORCED";
    }

    private static @Nullable String decimal(ColumnType type, ColumnReport report) {
        int whole = type.size() - type.scale();
        if (type.size() == 0) {
            report.lose(
                    LossKind.DECIMAL_PLACES,
                    "BIGNUMERIC keeps 38 decimal places, and a value over 38 whole digits may fail the copy");
            return "BIGNUMERIC";
        }
        String name = whole <= 29 && type.scale() <= 9 ? "NUMERIC" : "BIGNUMERIC";
        return whole <= 38 && type.scale() <= 38 ? "%s(%s, %s)".formatted(name, type.size(), type.scale()) : null;
    }

    private static boolean hasDataset(DatabaseConnection target, String project, String dataset) throws SQLException {
        try (ResultSet datasets = target.jdbc().getMetaData().getSchemas(project, "%")) {
            while (datasets.next()) {
                if (dataset.equals(datasets.getString(1))) {
                    return true;
                }
            }
            return false;
        }
    }

    private static String escaped(String name) {
        return name.replace("\\", "\\\\").replace("`", "\\`");
    }
}
