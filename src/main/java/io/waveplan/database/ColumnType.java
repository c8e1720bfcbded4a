package io.waveplan.database;

import java.sql.Types;
import java.util.Locale;

/**
 * What a source's column can hold, in terms that every target's dialect maps from.
 *
 * @param size digits of a decimal, characters of a text or bytes of a binary; 0 for no limit
 * @param scale digits after the point, of a decimal or of a time's seconds
 */
public record ColumnType(TypeFamily family, int size, int scale) {
    /** Drivers give a text without a limit the size of their largest, which is at least this. */
    private static final int UNLIMITED = 1_000_000_000;

    /** PostgreSQL's driver reads a negative scale as an unsigned number of 11 bits. */
    private static final int POSTGRES_SCALES = 2048;

    private static final int ORACLE_FLOATING_SCALE = -127;
    private static final int TERADATA_FLOATING_PRECISION = 40;
    private static final int MICROSECOND_PLACES = 6;
    private static final int UNSIGNED_BIGINT_DIGITS = 20;

    /** The kinds of value. */
    public enum TypeFamily {
        BOOLEAN,
        SMALLINT,
        INTEGER,
        BIGINT,
        DECIMAL,
        REAL,
        DOUBLE,
        CHAR,
        TEXT,
        BINARY,
        DATE,
        TIME,
        TIMESTAMP,
        TIMESTAMP_WITH_ZONE,
        UUID,
        /** A type that its text stands for in full, such as JSON or an interval. */
        AS_TEXT,
        /** No target has its like. */
        UNKNOWN;

        public boolean isWhole() {
            return this == SMALLINT || this == INTEGER || this == BIGINT;
        }

        public boolean isNumber() {
            return isWhole() || this == DECIMAL || this == REAL || this == DOUBLE;
        }

        public boolean isTemporal() {
            return this == DATE || this == TIME || this == TIMESTAMP || this == TIMESTAMP_WITH_ZONE;
        }
    }

    /** From a result's metadata. The name comes first, as drivers give some types the JDBC type of a narrower one. */
    public static ColumnType of(SourceDialect source, int jdbcType, String typeName, int size, int scale) {
        String name = typeName.toLowerCase(Locale.ROOT).replaceAll("\\(\\d+\\)", "");
        if (name.startsWith("interval")) {
            return plain(TypeFamily.AS_TEXT);
        }
        return switch (name) {
            case "timestamptz", "datetimeoffset", "timestamp with time zone", "timestamp with local time zone" ->
                new ColumnType(TypeFamily.TIMESTAMP_WITH_ZONE, 0, scale);
            case "date" -> plain(source == SourceDialect.ORACLE ? TypeFamily.TIMESTAMP : TypeFamily.DATE);
            case "uuid", "uniqueidentifier" -> plain(TypeFamily.UUID);
            case "decfloat" -> plain(TypeFamily.DECIMAL);
            case "binary_float" -> plain(TypeFamily.REAL);
            case "binary_double" -> plain(TypeFamily.DOUBLE);
            case "bit" ->
                plain(
                        source == SourceDialect.POSTGRESQL
                                ? TypeFamily.AS_TEXT
                                : size > 1 ? TypeFamily.BINARY : TypeFamily.BOOLEAN);
            case "year" ->
                jdbcType == Types.DATE ? plain(TypeFamily.SMALLINT) : ofJdbcType(source, jdbcType, size, scale);
            case "smallint unsigned" -> plain(TypeFamily.INTEGER);
            case "int unsigned", "integer unsigned" -> plain(TypeFamily.BIGINT);
            case "bigint unsigned" -> new ColumnType(TypeFamily.DECIMAL, UNSIGNED_BIGINT_DIGITS, 0);
            case "timetz", "time with time zone", "json", "jsonb", "xml", "xmltype", "sys.xmltype" ->
                plain(TypeFamily.AS_TEXT);
            case "inet", "cidr", "macaddr", "macaddr8", "varbit", "citext", "rowid", "urowid" ->
                plain(TypeFamily.AS_TEXT);
            // PostgreSQL's money is written, and scaled, by the server's locale.
            case "money" ->
                source == SourceDialect.POSTGRESQL ? plain(TypeFamily.UNKNOWN) : decimal(source, size, scale);
            case "geometry", "geography", "hierarchyid", "sql_variant", "bfile" -> plain(TypeFamily.UNKNOWN);
            default -> ofJdbcType(source, jdbcType, size, scale);
        };
    }

    private static ColumnType ofJdbcType(SourceDialect source, int jdbcType, int size, int scale) {
        int limit = size < 0 || size >= UNLIMITED ? 0 : size;
        // MySQL's driver says 0 for the seconds of every time.
        int places = source == SourceDialect.OTHER && scale == 0 ? MICROSECOND_PLACES : scale;
        return switch (jdbcType) {
            case Types.BOOLEAN, Types.BIT -> plain(TypeFamily.BOOLEAN);
            // SQL Server's tinyint goes to 255, and Teradata's byteint from -128.
            case Types.TINYINT, Types.SMALLINT -> plain(TypeFamily.SMALLINT);
            case Types.INTEGER -> plain(TypeFamily.INTEGER);
            case Types.BIGINT -> plain(TypeFamily.BIGINT);
            case Types.NUMERIC, Types.DECIMAL -> decimal(source, size, scale);
            case Types.REAL -> plain(TypeFamily.REAL);
            case Types.FLOAT -> plain(source == SourceDialect.ORACLE ? TypeFamily.DECIMAL : TypeFamily.DOUBLE);
            case Types.DOUBLE -> plain(TypeFamily.DOUBLE);
            case Types.CHAR, Types.NCHAR -> new ColumnType(limit == 0 ? TypeFamily.TEXT : TypeFamily.CHAR, limit, 0);
            case Types.VARCHAR, Types.NVARCHAR -> new ColumnType(TypeFamily.TEXT, limit, 0);
            case Types.LONGVARCHAR, Types.LONGNVARCHAR, Types.CLOB, Types.NCLOB -> plain(TypeFamily.TEXT);
            case Types.BINARY, Types.VARBINARY -> new ColumnType(TypeFamily.BINARY, limit, 0);
            case Types.LONGVARBINARY, Types.BLOB -> plain(TypeFamily.BINARY);
            case Types.DATE -> plain(TypeFamily.DATE);
            case Types.TIME -> new ColumnType(TypeFamily.TIME, 0, places);
            case Types.TIMESTAMP -> new ColumnType(TypeFamily.TIMESTAMP, 0, places);
            case Types.TIMESTAMP_WITH_TIMEZONE -> new ColumnType(TypeFamily.TIMESTAMP_WITH_ZONE, 0, places);
            case Types.SQLXML, Types.TIME_WITH_TIMEZONE -> plain(TypeFamily.AS_TEXT);
            default -> plain(TypeFamily.UNKNOWN);
        };
    }

    /** Widens a scale below zero, or above the precision, to one that every target takes. */
    private static ColumnType decimal(SourceDialect source, int precision, int reportedScale) {
        if (precision <= 0
                || (source == SourceDialect.ORACLE && reportedScale == ORACLE_FLOATING_SCALE)
                || (source == SourceDialect.TERADATA && precision == TERADATA_FLOATING_PRECISION)) {
            return plain(TypeFamily.DECIMAL);
        }
        int scale = reportedScale >= POSTGRES_SCALES / 2 ? reportedScale - POSTGRES_SCALES : reportedScale;
        return scale < 0
                ? new ColumnType(TypeFamily.DECIMAL, precision - scale, 0)
                : new ColumnType(TypeFamily.DECIMAL, Math.max(precision, scale), scale);
    }

    private static ColumnType plain(TypeFamily kind) {
        return new ColumnType(kind, 0, 0);
    }

    public boolean isSizedUpTo(int largest) {
        return size > 0 && size <= largest;
    }
}
