package io.waveplan.database.snowflake;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.waveplan.database.ColumnType;
import io.waveplan.database.DatabaseConnection;
import io.waveplan.database.IncompatibilityException;
import io.waveplan.database.SourceDialect;
import io.waveplan.database.source.ResultColumn;
import io.waveplan.database.target.ColumnReport;
import io.waveplan.database.target.LossKind;
import io.waveplan.database.target.TargetDialect;
import io.waveplan.database.target.TargetFeature;
import io.waveplan.database.target.TargetName;
import io.waveplan.sql.statements.RoutineParameters;
import io.waveplan.sql.statements.RoutineSignature;
import java.net.URLEncoder;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Snowflake. */
final class SnowflakeTargetDialect extends TargetDialect {
    private static final int MAX_TEXT_LENGTH = 134_217_728;
    private static final int MAX_BINARY_LENGTH = 67_108_864;

    SnowflakeTargetDialect(SourceDialect source) {
        super(
                source,
                "Snowflake",
                SnowflakeSyntax.DIALECT,
                EnumSet.of(
                        TargetFeature.UNIQUE_KEYS,
                        TargetFeature.FOREIGN_KEYS,
                        TargetFeature.SELF_REFERENCES,
                        TargetFeature.COLUMN_RULES,
                        TargetFeature.NANOSECONDS));
    }

    @Override
    public String signatureOf(RoutineParameters parameters) {
        return signatureOf(parameters.list());
    }

    @Override
    public List<String> signatures(DatabaseConnection target, String category, TargetName name) throws SQLException {
        String query =
                "select argument_signature from %s.information_schema.%2$ss where %2$s_schema = ? and %2$s_name = ?"
                        .formatted(quote(name.database()), category.toLowerCase(Locale.ROOT));
        return target.queryColumn(query, name.schema(), name.simple()).stream()
                .map(this::signatureOf)
                .toList();
    }

    /** By default, a table takes the keys that refer to it with it. */
    @Override
    public String dropStatement(String category, TargetName name) {
        return super.dropStatement(category, name)
                + switch (category) {
                    case "TABLE" -> " RESTRICT";
                    case "FUNCTION", "PROCEDURE" -> "(" + Objects.toString(name.variant(), "") + ")";
                    default -> "";
                };
    }

    /** Overloads differ by the types that these names stand for, whatever their sizes. An OUT parameter counts too. */
    private String signatureOf(String parameters) {
        return Arrays.stream(RoutineSignature.of(tokens(parameters.replaceAll("(?i)\\s(OUT|OUTPUT|INPUT)\\s", " ")), 0)
                        .split(", ", -1))
                .map(type -> switch (type) {
                    case "numeric", "dec", "integer", "bigint", "smallint", "tinyint", "byteint" -> "NUMBER";
                    case "double", "double precision", "real" -> "FLOAT";
                    case "character",
                            "character varying",
                            "char varying",
                            "nchar",
                            "nchar varying",
                            "nvarchar",
                            "nvarchar2",
                            "varchar2",
                            "string",
                            "text" -> "VARCHAR";
                    case "varbinary" -> "BINARY";
                    case "time without time zone" -> "TIME";
                    case "datetime", "timestampntz", "timestamp without time zone" -> "TIMESTAMP_NTZ";
                    case "timestampltz", "timestamp with local time zone" -> "TIMESTAMP_LTZ";
                    case "timestamp with time zone" -> "TIMESTAMP_TZ";
                    default -> fold(type);
                })
                .collect(Collectors.joining(", "));
    }

    @Override
    protected String locationQuery() {
        return "select current_organization_name() || '-' || current_account_name(), current_database(), current_schema()";
    }

    @Override
    protected boolean hasObject(DatabaseConnection target, String category, TargetName name) throws SQLException {
        if (category.equals("DATABASE")) {
            return target.hasRows("select 1 from information_schema.databases where database_name = ?", name.simple());
        }
        if (name.database().isEmpty()) {
            throw new IncompatibilityException(
                    "The connection to Snowflake opens no database. Ask the operator to add db= to its URL.");
        }
        String from = "select 1 from " + quote(name.database()) + ".information_schema.";
        if (category.equals("SCHEMA")) {
            return target.hasRows(from + "schemata where schema_name = ?", name.simple());
        }
        String tables = "tables where table_schema = ? and table_name = ? and table_type ";
        String query = switch (category) {
            case "TABLE", "EXTERNAL_TABLE" -> tables + "like '%TABLE'";
            case "VIEW" -> tables + "= 'VIEW'";
            // SnowConvert makes a dynamic table of a materialized view.
            case "MATERIALIZED_VIEW", "DYNAMIC_VIEW" -> tables + "<> 'VIEW'";
            case "FUNCTION", "PROCEDURE", "SEQUENCE", "STAGE", "FILE_FORMAT", "PIPE" ->
                "%1$ss where %1$s_schema = ? and %1$s_name = ?".formatted(category.toLowerCase(Locale.ROOT));
            default -> throw cannotLookUp(category);
        };
        return target.hasRows(from + query, name.schema(), name.simple());
    }

    @Override
    protected @Nullable String typeFor(ColumnType type, ColumnReport report) {
        return switch (type.family()) {
            case BOOLEAN, DATE -> type.family().name();
            // The names of whole numbers all stand for this, so a key may join any two.
            case SMALLINT, INTEGER, BIGINT -> "NUMBER(38, 0)";
            case DECIMAL -> decimal(type, report);
            case REAL, DOUBLE -> "FLOAT";
            case CHAR, TEXT, AS_TEXT -> sized("VARCHAR", type, MAX_TEXT_LENGTH, report);
            case BINARY -> sized("BINARY", type, MAX_BINARY_LENGTH, report);
            case TIME -> "TIME(" + type.scale() + ")";
            case TIMESTAMP -> "TIMESTAMP_NTZ(" + type.scale() + ")";
            case TIMESTAMP_WITH_ZONE -> "TIMESTAMP_TZ(" + type.scale() + ")";
            case UUID -> "VARCHAR(36)";
            case UNKNOWN -> null;
        };
    }

    /** The driver gives no {@code java.time} values, and its own texts have the session's format, which ends at milliseconds. */
    @Override
    protected String readBack(String name, ResultColumn column) {
        String format = switch (column.type().family()) {
            // A result in JSON has only about ten of its digits (snowflake-jdbc's issue 898).
            case DOUBLE -> "TME";
            case DATE -> "YYYY-MM-DD";
            case TIME -> "HH24:MI:SS.FF9";
            case TIMESTAMP, TIMESTAMP_WITH_ZONE ->
                "YYYY-MM-DD HH24:MI:SS.FF9" + (column.typeWord().matches("TIMESTAMP_?L?TZ") ? "TZH:TZM" : "");
            default -> "";
        };
        return format.isEmpty() ? name : "TO_VARCHAR(%s, '%s')".formatted(name, format);
    }

    @Override
    protected String fold(String word) {
        return word.toUpperCase(Locale.ROOT);
    }

    /** An organization's name has only letters and digits, so the first hyphen ends it. */
    @Override
    protected @Nullable String link(String account, String database, String schema) {
        if (!account.matches("[A-Za-z0-9]+-[\\w-]+")) {
            return null;
        }
        return "https://app.snowflake.com/%s/#/data/databases/%s/schemas/%s"
                .formatted(account.replaceFirst("-", "/"), percentEncoded(database), percentEncoded(schema));
    }

    /** As RFC 3986 has it, where {@link URLEncoder} follows the rules of forms. */
    private static String percentEncoded(String name) {
        return URLEncoder.encode(name, UTF_8)
                .replace("+", "%20")
                .replace("*", "%2A")
                .replace("%7E", "~");
    }

    /** A bare NUMBER would round every value to a whole one. */
    private static @Nullable String decimal(ColumnType type, ColumnReport report) {
        if (type.isSizedUpTo(38) && type.scale() <= 37) {
            return "NUMBER(%s, %s)".formatted(type.size(), type.scale());
        }
        if (type.size() == 0) {
            report.lose(LossKind.DECIMAL_PLACES, "DECFLOAT keeps 38 significant digits");
        }
        return type.size() <= 38 ? "DECFLOAT" : null;
    }

    /** Without a size, either type would get an eighth of its largest. */
    private static String sized(String name, ColumnType type, int largest, ColumnReport report) {
        if (!type.isSizedUpTo(largest)) {
            report.limit("a value over %d MiB fails the copy".formatted(largest >> 20));
        }
        return name + "(" + (type.isSizedUpTo(largest) ? type.size() : largest) + ")";
    }
}
