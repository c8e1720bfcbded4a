package io.waveplan.execution.dialect;

import io.waveplan.intake.sql.TargetSyntax;
import io.waveplan.projects.model.Target;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Hive and Impala, which share one catalog. Its databases are the schemas, and all names are in small letters. */
final class ClouderaDialect extends TargetDialect {
    private final boolean impala;

    private ClouderaDialect(SourceSystem source, boolean impala, Set<Feature> features) {
        super(source, Target.CLOUDERA, impala ? "Impala" : "Hive", TargetSyntax.HIVE, features);
        this.impala = impala;
    }

    static ClouderaDialect hive(SourceSystem source) {
        return new ClouderaDialect(source, false, Set.of(Feature.FOREIGN_KEYS, Feature.NANOSECONDS));
    }

    static ClouderaDialect impala(SourceSystem source) {
        return new ClouderaDialect(source, true, Set.of(Feature.NANOSECONDS));
    }

    /** Cloudera's drivers otherwise rewrite each statement. */
    @Override
    public Map<String, String> driverProperties() {
        return Map.of("UseNativeQuery", "1");
    }

    @Override
    public Location locate(Connection connection) throws SQLException {
        return new Lookup(connection).location("select cast(null as string), cast(null as string), current_database()");
    }

    @Override
    public Cell cellOf(Object value, ResultColumn column) {
        return Cell.literal(new HiveLiterals(column, impala).of(value));
    }

    @Override
    boolean holds(Lookup target, String category, TargetName name) throws SQLException {
        return switch (category) {
            case "DATABASE", "SCHEMA" -> target.values("show databases").contains(name.simple());
            case "TABLE", "EXTERNAL_TABLE" -> typeOf(target, name).endsWith("TABLE");
            case "VIEW", "MATERIALIZED_VIEW" -> typeOf(target, name).endsWith("VIEW");
            case "FUNCTION" -> hasFunction(target, name);
            default -> throw cannotAsk(category);
        };
    }

    /** CHAR and VARCHAR would cut a longer text without a word, and a DECIMAL turns a larger number into null. */
    @Override
    @Nullable
    String typeFor(ColumnType type, Consumer<String> note) {
        return switch (type.kind()) {
            case BOOLEAN, SMALLINT, BIGINT, DOUBLE, BINARY, DATE -> type.kind().name();
            case INTEGER -> "INT";
            case DECIMAL -> type.isSizedUpTo(38) ? "DECIMAL(%s, %s)".formatted(type.size(), type.scale()) : null;
            case REAL -> "FLOAT";
            case CHAR, TEXT, AS_TEXT, UUID -> "STRING";
            case TIMESTAMP -> {
                if (impala) {
                    note.accept("a time before the year 1400 fails the copy");
                }
                yield "TIMESTAMP";
            }
            case TIME, TIMESTAMP_WITH_ZONE -> {
                note.accept("kept as text");
                yield "STRING";
            }
            case UNKNOWN -> null;
        };
    }

    @Override
    String fold(String word) {
        return word.toLowerCase(Locale.ROOT);
    }

    @Override
    boolean isPlain(String word) {
        return word.matches("[A-Za-z]\\w*");
    }

    @Override
    String storedIfQuoted(String word) {
        return fold(word);
    }

    @Override
    String quote(String stored) {
        if (impala && !stored.matches("\\w+")) {
            throw new UnfitException(
                    "Impala takes only ASCII letters, digits and underscores in a name, and so not %s. Write the DDL by hand."
                            .formatted(stored));
        }
        return "`" + withoutDot(stored).replace("`", "``") + "`";
    }

    @Override
    String keySuffix() {
        return " DISABLE NOVALIDATE";
    }

    /**
     * Both engines write Parquet. In a text file, which is a default, a line break in a value would end its row. Hive
     * creates a Parquet table with a blank or parenthesis in a column's name, but can't fill it.
     */
    @Override
    String tableSuffix(SourceTable table) {
        boolean odd = table.columns().stream().anyMatch(column -> column.name().matches("(?s).*[\\s,;{}()=].*"));
        return odd && !impala ? " STORED AS ORC" : " STORED AS PARQUET";
    }

    /** The driver's word for a table or view; empty if there is none. */
    private static String typeOf(Lookup target, TargetName name) throws SQLException {
        try (ResultSet rows =
                target.connection().getMetaData().getTables(null, likeOf(name.schema()), likeOf(name.simple()), null)) {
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
    private boolean hasFunction(Lookup target, TargetName name) throws SQLException {
        if (!impala) {
            return target.values("show functions").contains(name.schema() + "." + name.simple());
        }
        if (!target.values("show databases").contains(name.schema())) {
            return false;
        }
        try (var query = target.connection().createStatement();
                ResultSet rows = query.executeQuery("show functions in " + quote(name.schema()))) {
            return Lookup.column(rows, 2).stream().anyMatch(signature -> signature.startsWith(name.simple() + "("));
        }
    }

    /** A pattern that finds the name, and perhaps others, whatever the driver takes for an escape. */
    private static String likeOf(String name) {
        return name.replaceAll("\\W", "_");
    }
}
