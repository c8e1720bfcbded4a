package io.waveplan.database.target;

import org.jspecify.annotations.Nullable;

/**
 * One value of an INSERT.
 *
 * @param parameter what is bound to the question mark in {@code sql}; null if there is none
 */
public record InsertValue(String sql, @Nullable Object parameter) {
    /** It needs no type, as a parameter would. */
    public static final InsertValue NULL = literal("NULL");

    public static InsertValue literal(String sql) {
        return new InsertValue(sql, null);
    }

    /** About how many characters it adds to a request. Drivers send bytes as two digits each. */
    public int size() {
        return sql.length()
                + (parameter instanceof byte[] bytes
                        ? 2 * bytes.length
                        : parameter == null ? 0 : parameter.toString().length());
    }
}
