package io.waveplan.execution.dialect;

import java.sql.Types;
import java.util.Locale;

/**
 * What a source's column can hold, in terms that every target's dialect maps from.
 *
 * @param size digits of a decimal, characters of a text or bytes of a binary; 0 for no limit
 * @param scale digits after the point, of a decimal or of a time's seconds
 */
public record ColumnType(Kind kind, int size, int scale) {
    /** Drivers give a text without a limit the size of their largest, which is at least this. */
    private static final int UNLIMITED = 1_000_000_000;

    /** PostgreSQL's driver reads a negative scale as an unsigned number of 11 bits. */
    private static final int POSTGRES_SCALES = 2048;

    private static final int ORACLE_FLOATING_SCALE = -127;
    private static final int TERADATA_FLOATING_PRECISION = 40;
    private static final int MICROSECOND_PLACES = 6;
    private static final int UNSIGNED_BIGINT_DIGITS = 20;

    /** The kinds of value. */
    public enum Kind {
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

        boolean isWhole() {
            return this == SMALLINT || this == INTEGER || this == BIGINT;
        }

        boolean isNumber() {
            return isWhole() || this == DECIMAL || this == REAL || this == DOUBLE;
        }

        boolean isTemporal() {
            return this == DATE || this == TIME || this == TIMESTAMP || this == TIMESTAMP_WITH_ZONE;
        }
    }

    /** From a result's metadata. The name comes first, as drivers give some types the JDBC type of a narrower one. */
    static ColumnType of(SourceSystem source, int jdbcType, String typeName, int size, int scale) {
        String name = typeName.toLowerCase(Locale.ROOT).replaceAll("\\(\\d+\\)", "");
        if (name.startsWith("interval")) {
            return plain(Kind.AS_TEXT);
        }
        return switch (name) {
            case "timestamptz", "datetimeoffset", "timestamp with time zone", "timestamp with local time zone" ->
                new ColumnType(Kind.TIMESTAMP_WITH_ZONE, 0, scale);
            case "date" -> plain(source == SourceSystem.ORACLE ? Kind.TIMESTAMP : Kind.DATE);
            case "uuid", "uniqueidentifier" -> plain(Kind.UUID);
            case "decfloat" -> plain(Kind.DECIMAL);
            case "binary_float" -> plain(Kind.REAL);
            case "binary_double" -> plain(Kind.DOUBLE);
            case "bit" ->
                plain(source == SourceSystem.POSTGRESQL ? Kind.AS_TEXT : size > 1 ? Kind.BINARY : Kind.BOOLEAN);
            case "year" -> jdbcType == Types.DATE ? plain(Kind.SMALLINT) : ofJdbcType(source, jdbcType, size, scale);
            case "smallint unsigned" -> plain(Kind.INTEGER);
            case "int unsigned", "integer unsigned" -> plain(Kind.BIGINT);
            case "bigint unsigned" -> new ColumnType(Kind.DECIMAL, UNSIGNED_BIGINT_DIGITS, 0);
            case "timetz", "time with time zone", "json", "jsonb", "xml", "xmltype", "sys.xmltype" ->
                plain(Kind.AS_TEXT);
            case "inet", "cidr", "macaddr", "macaddr8", "varbit", "citext", "rowid", "urowid" -> plain(Kind.AS_TEXT);
            // PostgreSQL's money is written, and scaled, by the server's locale.
            case "money" -> source == SourceSystem.POSTGRESQL ? plain(Kind.UNKNOWN) : decimal(source, size, scale);
            case "geometry", "geography", "hierarchyid", "sql_variant", "bfile" -> plain(Kind.UNKNOWN);
            default -> ofJdbcType(source, jdbcType, size, scale);
        };
    }

    private static ColumnType ofJdbcType(SourceSystem source, int jdbcType, int size, int scale) {
        int limit = size < 0 || size >= UNLIMITED ? 0 : size;
        // MySQL's driver says 0 for the seconds of every time.
        int places = source == SourceSystem.OTHER && scale == 0 ? MICROSECOND_PLACES : scale;
        return switch (jdbcType) {
            case Types.BOOLEAN, Types.BIT -> plain(Kind.BOOLEAN);
            // SQL Server's tinyint goes to 255, and Teradata's byteint from -128.
            case Types.TINYINT, Types.SMALLINT -> plain(Kind.SMALLINT);
            case Types.INTEGER -> plain(Kind.INTEGER);
            case Types.BIGINT -> plain(Kind.BIGINT);
            case Types.NUMERIC, Types.DECIMAL -> decimal(source, size, scale);
            case Types.REAL -> plain(Kind.REAL);
            case Types.FLOAT -> plain(source == SourceSystem.ORACLE ? Kind.DECIMAL : Kind.DOUBLE);
            case Types.DOUBLE -> plain(Kind.DOUBLE);
            case Types.CHAR, Types.NCHAR -> new ColumnType(limit == 0 ? Kind.TEXT : Kind.CHAR, limit, 0);
            case Types.VARCHAR, Types.NVARCHAR -> new ColumnType(Kind.TEXT, limit, 0);
            case Types.LONGVARCHAR, Types.LONGNVARCHAR, Types.CLOB, Types.NCLOB -> plain(Kind.TEXT);
            case Types.BINARY, Types.VARBINARY -> new ColumnType(Kind.BINARY, limit, 0);
            case Types.LONGVARBINARY, Types.BLOB -> plain(Kind.BINARY);
            case Types.DATE -> plain(Kind.DATE);
            case Types.TIME -> new ColumnType(Kind.TIME, 0, places);
            case Types.TIMESTAMP -> new ColumnType(Kind.TIMESTAMP, 0, places);
            case Types.TIMESTAMP_WITH_TIMEZONE -> new ColumnType(Kind.TIMESTAMP_WITH_ZONE, 0, places);
            case Types.SQLXML, Types.TIME_WITH_TIMEZONE -> plain(Kind.AS_TEXT);
            default -> plain(Kind.UNKNOWN);
        };
    }

    /** Widens a scale below zero, or above the precision, to one that every target takes. */
    private static ColumnType decimal(SourceSystem source, int precision, int reportedScale) {
        if (precision <= 0
                || (source == SourceSystem.ORACLE && reportedScale == ORACLE_FLOATING_SCALE)
                || (source == SourceSystem.TERADATA && precision == TERADATA_FLOATING_PRECISION)) {
            return plain(Kind.DECIMAL);
        }
        int scale = reportedScale >= POSTGRES_SCALES / 2 ? reportedScale - POSTGRES_SCALES : reportedScale;
        return scale < 0
                ? new ColumnType(Kind.DECIMAL, precision - scale, 0)
                : new ColumnType(Kind.DECIMAL, Math.max(precision, scale), scale);
    }

    private static ColumnType plain(Kind kind) {
        return new ColumnType(kind, 0, 0);
    }

    boolean isSizedUpTo(int largest) {
        return size > 0 && size <= largest;
    }
}
