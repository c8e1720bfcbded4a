package io.waveplan.database.cloudera;

import io.waveplan.database.ColumnType;
import io.waveplan.database.DatabaseConnection;
import io.waveplan.database.IncompatibilityException;
import io.waveplan.database.SourceDialect;
import io.waveplan.database.source.ResultColumn;
import io.waveplan.database.source.SourceTable;
import io.waveplan.database.target.ColumnReport;
import io.waveplan.database.target.InsertValue;
import io.waveplan.database.target.LossKind;
import io.waveplan.database.target.TargetDialect;
import io.waveplan.database.target.TargetFeature;
import io.waveplan.database.target.TargetName;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Hive and Impala, which share one catalog. Its databases are the schemas, and all names are in small letters. */
final class ClouderaTargetDialect extends TargetDialect {
    private final boolean impala;

    private ClouderaTargetDialect(SourceDialect source, boolean impala, Set<TargetFeature> features) {
        super(source, impala ? "Impala" : "Hive", HiveSyntax.TARGET, features);
        this.impala = impala;
    }

    static ClouderaTargetDialect hive(SourceDialect source) {
        return new ClouderaTargetDialect(source, false, Set.of(TargetFeature.FOREIGN_KEYS, TargetFeature.NANOSECONDS));
    }

    static ClouderaTargetDialect impala(SourceDialect source) {
        return new ClouderaTargetDialect(source, true, Set.of(TargetFeature.NANOSECONDS));
    }

    @Override
    protected String locationQuery() {
        return "select cast(null as string), cast(null as string), current_database()";
    }

    @Override
    public InsertValue insertValueOf(Object value, ResultColumn column) {
        return InsertValue.literal(new HiveLiterals(column, impala).of(value));
    }

    /** Apache's driver gives no {@code java.time} values, and not every version of it gives bytes. */
    @Override
    protected String readBack(String name, ResultColumn column) {
        return switch (column.typeWord()) {
            case "DATE", "TIMESTAMP" -> "CAST(" + name + " AS STRING)";
            case "BINARY" -> impala ? "hex(CAST(" + name + " AS STRING))" : "hex(" + name + ")";
            default -> name;
        };
    }

    @Override
    protected boolean hasObject(DatabaseConnection target, String category, TargetName name) throws SQLException {
        return switch (category) {
            case "DATABASE", "SCHEMA" -> target.queryColumn("show databases").contains(name.simple());
            case "TABLE", "EXTERNAL_TABLE" -> typeOf(target, name).endsWith("TABLE");
            case "VIEW", "MATERIALIZED_VIEW" -> typeOf(target, name).endsWith("VIEW");
            case "FUNCTION" -> hasFunction(target, name);
            default -> throw cannotLookUp(category);
        };
    }

    /** CHAR and VARCHAR would cut a longer text without a word, and a DECIMAL turns a larger number into null. */
    @Override
    protected @Nullable String typeFor(ColumnType type, ColumnReport report) {
        return switch (type.family()) {
            case BOOLEAN, SMALLINT, BIGINT, DOUBLE, BINARY, DATE ->
                type.family().name();
            case INTEGER -> "INT";
            case DECIMAL -> type.isSizedUpTo(38) ? "DECIMAL(%s, %s)".formatted(type.size(), type.scale()) : null;
            case REAL -> "FLOAT";
            case CHAR, TEXT, AS_TEXT, UUID -> "STRING";
            case TIMESTAMP -> {
                if (impala) {
                    report.limit("a time before the year 1400 fails the copy");
                }
                yield "TIMESTAMP";
            }
            case TIME, TIMESTAMP_WITH_ZONE -> {
                report.lose(LossKind.TYPE_AS_TEXT, "kept as text");
                yield "STRING";
            }
            case UNKNOWN -> null;
        };
    }

    @Override
    protected String fold(String word) {
        return word.toLowerCase(Locale.ROOT);
    }

    @Override
    protected boolean isPlain(String word) {
        return word.matches("[A-Za-z]\\w*");
    }

    @Override
    protected String storedIfQuoted(String word) {
        return fold(word);
    }

    @Override
    protected String quote(String stored) {
        if (impala && !stored.matches("\\w+")) {
            throw new IncompatibilityException(
                    "Impala takes only ASCII letters, digits and underscores in a name, and so not %s. Write the DDL by hand."
                            .formatted(stored));
        }
        return "`" + requireNoDot(stored).replace("`", "``") + "`";
    }

    @Override
    protected String keySuffix() {
        return " DISABLE NOVALIDATE";
    }

    /**
     * Both engines write Parquet. In a text file, which is a default, a line break in a value would end its row. Hive
     * creates a Parquet table with a blank or parenthesis in a column's name, but can't fill it.
     */
    @Override
    protected String tableSuffix(SourceTable table) {
        boolean odd = table.columns().stream().anyMatch(column -> column.name().matches("(?s).*[\\s,;{}()=].*"));
        return odd && !impala ? " STORED AS ORC" : " STORED AS PARQUET";
    }

    /** The driver's word for a table or view; empty if there is none. */
    private static String typeOf(DatabaseConnection target, TargetName name) throws SQLException {
        try (ResultSet rows = target.jdbc()
                .getMetaData()
                .getTables(null, likePattern(name.schema()), likePattern(name.simple()), null)) {
            while (rows.next()) {
                if (name.schema().equals(rows.getString("TABLE_SCHEM"))
                        && name.simple().equals(rows.getString("TABLE_NAME"))) {
                    return rows.getString("TABLE_TYPE");
                }
            }
            return "";
        }
    }

    /** Hive lists the functions of all databases, each after its own. Impala lists one's, with their parameters. */
    private boolean hasFunction(DatabaseConnection target, TargetName name) throws SQLException {
        if (!impala) {
            return target.queryColumn("show functions").contains(name.schema() + "." + name.simple());
        }
        if (!target.queryColumn("show databases").contains(name.schema())) {
            return false;
        }
        return target.queryRows("show functions in " + quote(name.schema())).stream()
                .anyMatch(function -> function.get(1).startsWith(name.simple() + "("));
    }

    /** A pattern that finds the name, and perhaps others, whatever the driver takes for an escape. */
    private static String likePattern(String name) {
        return name.replaceAll("\\W", "_");
    }
}
