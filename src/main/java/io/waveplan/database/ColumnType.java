package io.waveplan.database;

/**
 * What a source's column can hold, in terms that every target's dialect maps from.
 *
 * @param size digits of a decimal, characters of a text or bytes of a binary; 0 for no limit
 * @param scale digits after the point, of a decimal or of a time's seconds
 */
public record ColumnType(TypeFamily family, int size, int scale) {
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
        /** No target has an equivalent. */
        UNKNOWN;

        public boolean isInteger() {
            return this == SMALLINT || this == INTEGER || this == BIGINT;
        }

        public boolean isNumber() {
            return isInteger() || this == DECIMAL || this == REAL || this == DOUBLE;
        }

        public boolean isTemporal() {
            return this == DATE || this == TIME || this == TIMESTAMP || this == TIMESTAMP_WITH_ZONE;
        }
    }

    /** A type without a size or scale. */
    public static ColumnType of(TypeFamily family) {
        return new ColumnType(family, 0, 0);
    }

    public boolean isSizedUpTo(int largest) {
        return size > 0 && size <= largest;
    }
}
