package io.waveplan.database;

import io.waveplan.database.ColumnType.TypeFamily;
import io.waveplan.sql.names.Identifiers;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** How to read one vendor's tables: its identifiers, its column types, and the session that a copy needs. */
public abstract class SourceDialect {
    /** Drivers give a text without a limit the size of their largest, which is at least this. */
    private static final int UNLIMITED = 1_000_000_000;

    private static final int UNSIGNED_BIGINT_DIGITS = 20;

    /** A name in the standard's quotes. */
    public static String doubleQuoted(String stored) {
        return '"' + stored.replace("\"", "\"\"") + '"';
    }

    /** A part of a name as the catalog holds it. */
    public final String stored(String part) {
        String bare = Identifiers.unquote(part);
        return bare.equals(part) ? fold(part) : bare;
    }

    /** A stored part as a statement would write it. */
    public final String spelled(String stored) {
        return stored.matches("[A-Za-z_]\\w*") && fold(stored).equals(stored) ? stored : doubleQuoted(stored);
    }

    /** A stored part in the quotes that the vendor's own scripts use. */
    public String quote(String stored) {
        return doubleQuoted(stored);
    }

    /** Where code finds a name that isn't in its own schema; empty if there is no such place. */
    public String defaultSchema() {
        return "";
    }

    /** Whether the quotes around a part make it another name than it would be without them. */
    public boolean dependsOnCase(String part) {
        String bare = Identifiers.unquote(part);
        return part.startsWith("\"") && !fold(bare).equals(bare);
    }

    /** Whether one connection reaches several databases, so that a full name begins with one. */
    public boolean namesDatabases() {
        return false;
    }

    /** False where the driver calls a catalog what is a schema elsewhere. */
    public boolean hasSchemas(DatabaseMetaData metadata) throws SQLException {
        return true;
    }

    /** Whether a table may have columns that {@code SELECT *} leaves out. */
    public boolean hasHiddenColumns() {
        return true;
    }

    /** Whether a timestamp with a zone keeps the offset that it was given in, and not only the instant. */
    public boolean storesOffsets() {
        return true;
    }

    public String countFunction() {
        return "COUNT";
    }

    /** Readies a connection for reading all of a table's rows. */
    public void prepareForCopy(DatabaseConnection source) throws SQLException {}

    /** A table's checks, where the vendor's catalog doesn't show them. The table is named as a statement has it. */
    public List<String> unlistedChecks(DatabaseConnection source, String table) throws SQLException {
        return List.of();
    }

    /** The names of a table's foreign keys that the driver lists, but that are only the server's parts of another key. */
    public Set<String> derivedForeignKeys(Connection connection, String schema, String table) throws SQLException {
        return Set.of();
    }

    /** A column's name as it is stored, from the one in a result's metadata. */
    public String columnName(String reported) {
        return reported;
    }

    /** From a result's metadata. */
    public final ColumnType columnType(int jdbcType, String typeName, int size, int scale) {
        String name = typeName.toLowerCase(Locale.ROOT).replaceAll("\\(\\d+\\)", "");
        return typeByName(name, jdbcType, size, scale);
    }

    /**
     * The name comes first, as drivers give some types the JDBC type of a narrower one. The names here mean the same
     * to every vendor that has them, so they serve for unknown ones too.
     */
    protected ColumnType typeByName(String name, int jdbcType, int size, int scale) {
        if (name.startsWith("interval")) {
            return ColumnType.of(TypeFamily.AS_TEXT);
        }
        return switch (name) {
            case "timestamptz", "datetimeoffset", "timestamp with time zone", "timestamp with local time zone" ->
                new ColumnType(TypeFamily.TIMESTAMP_WITH_ZONE, 0, scale);
            case "date" -> ColumnType.of(TypeFamily.DATE);
            case "uuid", "uniqueidentifier" -> ColumnType.of(TypeFamily.UUID);
            case "decfloat" -> ColumnType.of(TypeFamily.DECIMAL);
            case "binary_float" -> ColumnType.of(TypeFamily.REAL);
            case "binary_double" -> ColumnType.of(TypeFamily.DOUBLE);
            case "bit" -> ColumnType.of(size > 1 ? TypeFamily.BINARY : TypeFamily.BOOLEAN);
            case "year" ->
                jdbcType == Types.DATE ? ColumnType.of(TypeFamily.SMALLINT) : typeByCode(jdbcType, size, scale);
            case "smallint unsigned" -> ColumnType.of(TypeFamily.INTEGER);
            case "int unsigned", "integer unsigned" -> ColumnType.of(TypeFamily.BIGINT);
            case "bigint unsigned" -> new ColumnType(TypeFamily.DECIMAL, UNSIGNED_BIGINT_DIGITS, 0);
            case "timetz", "time with time zone", "json", "jsonb", "xml", "xmltype", "sys.xmltype" ->
                ColumnType.of(TypeFamily.AS_TEXT);
            case "inet", "cidr", "macaddr", "macaddr8", "varbit", "citext", "rowid", "urowid" ->
                ColumnType.of(TypeFamily.AS_TEXT);
            case "money" -> decimal(size, scale);
            case "geometry", "geography", "hierarchyid", "sql_variant", "bfile" -> ColumnType.of(TypeFamily.UNKNOWN);
            default -> typeByCode(jdbcType, size, scale);
        };
    }

    /** By a constant of {@link Types}. */
    protected ColumnType typeByCode(int jdbcType, int size, int scale) {
        int limit = size < 0 || size >= UNLIMITED ? 0 : size;
        return switch (jdbcType) {
            case Types.BOOLEAN, Types.BIT -> ColumnType.of(TypeFamily.BOOLEAN);
            // SQL Server's tinyint goes to 255, and Teradata's byteint from -128.
            case Types.TINYINT, Types.SMALLINT -> ColumnType.of(TypeFamily.SMALLINT);
            case Types.INTEGER -> ColumnType.of(TypeFamily.INTEGER);
            case Types.BIGINT -> ColumnType.of(TypeFamily.BIGINT);
            case Types.NUMERIC, Types.DECIMAL -> decimal(size, scale);
            case Types.REAL -> ColumnType.of(TypeFamily.REAL);
            case Types.FLOAT, Types.DOUBLE -> ColumnType.of(TypeFamily.DOUBLE);
            case Types.CHAR, Types.NCHAR -> new ColumnType(limit == 0 ? TypeFamily.TEXT : TypeFamily.CHAR, limit, 0);
            case Types.VARCHAR, Types.NVARCHAR -> new ColumnType(TypeFamily.TEXT, limit, 0);
            case Types.LONGVARCHAR, Types.LONGNVARCHAR, Types.CLOB, Types.NCLOB -> ColumnType.of(TypeFamily.TEXT);
            case Types.BINARY, Types.VARBINARY -> new ColumnType(TypeFamily.BINARY, limit, 0);
            case Types.LONGVARBINARY, Types.BLOB -> ColumnType.of(TypeFamily.BINARY);
            case Types.DATE -> ColumnType.of(TypeFamily.DATE);
            case Types.TIME -> new ColumnType(TypeFamily.TIME, 0, fractionalDigits(scale));
            case Types.TIMESTAMP -> new ColumnType(TypeFamily.TIMESTAMP, 0, fractionalDigits(scale));
            case Types.TIMESTAMP_WITH_TIMEZONE ->
                new ColumnType(TypeFamily.TIMESTAMP_WITH_ZONE, 0, fractionalDigits(scale));
            case Types.SQLXML, Types.TIME_WITH_TIMEZONE -> ColumnType.of(TypeFamily.AS_TEXT);
            default -> ColumnType.of(TypeFamily.UNKNOWN);
        };
    }

    /** Widens a scale below zero, or above the precision, to one that every target takes. */
    protected ColumnType decimal(int precision, int scale) {
        if (precision <= 0) {
            return ColumnType.of(TypeFamily.DECIMAL);
        }
        return scale < 0
                ? new ColumnType(TypeFamily.DECIMAL, precision - scale, 0)
                : new ColumnType(TypeFamily.DECIMAL, Math.max(precision, scale), scale);
    }

    /** The decimal places of a time's seconds. */
    protected int fractionalDigits(int reportedScale) {
        return reportedScale;
    }

    /** The case in which the catalog stores a name that has no quotes. */
    protected String fold(String word) {
        return word;
    }

    /** Does what the driver needs, beside {@link Connection#setReadOnly}, to refuse writes and to stream results. */
    protected void enforceReadOnly(Connection connection) throws SQLException {}
}
