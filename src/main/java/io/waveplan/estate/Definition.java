package io.waveplan.estate;

import java.util.List;

/**
 * The SQL that creates a unit, where the input holds it.
 *
 * @param line where it starts in the unit's file, from 1; 0 if it comes from no file
 * @param doubts why the unit may need more than its reader could see, such as dynamic SQL
 */
public record Definition(int line, String sql, List<String> doubts) {
    public static final Definition NONE = new Definition(0, "", List.of());

    public Definition {
        doubts = List.copyOf(doubts);
    }
}
