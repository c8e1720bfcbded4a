package io.waveplan.execution.dialect;

import org.jspecify.annotations.Nullable;

/**
 * One value of an INSERT.
 *
 * @param parameter what is bound to the question mark in {@code sql}; null if there is none
 */
public record Cell(String sql, @Nullable Object parameter) {
    /** It needs no type, as a parameter would. */
    public static final Cell NULL = literal("NULL");

    static Cell literal(String sql) {
        return new Cell(sql, null);
    }

    /** About how many characters it adds to a request. Drivers send bytes as two digits each. */
    public int size() {
        return sql.length()
                + (parameter instanceof byte[] bytes
                        ? 2 * bytes.length
                        : parameter == null ? 0 : parameter.toString().length());
    }
}
