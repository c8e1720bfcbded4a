package io.waveplan.database.target;

import io.waveplan.database.DatabaseConnection;
import io.waveplan.estate.Name;
import java.sql.SQLException;
import java.util.List;

/** How one target's tables get their rows. Each table or sequence is named as a statement has it. */
public interface TableLoader {
    /**
     * Copies all rows into an empty table, unless an earlier attempt has, and returns how many there are.
     *
     * @throws TargetConflictException if the table holds other rows
     */
    long load(TablePair table, Journal journal) throws SQLException;

    /** What follows FROM, on either side, to select the rows that a copy from this source counts as the table's own. */
    default String ownRows(DatabaseConnection source, String table) {
        return table;
    }

    /** The stored names of the columns that the target computes, and that a copy leaves out. */
    default List<String> generatedColumns(DatabaseConnection target, String table) throws SQLException {
        return List.of();
    }

    /** The names of the triggers that would fire if another program filled the table. */
    default List<String> enabledTriggers(DatabaseConnection target, String table) throws SQLException {
        return List.of();
    }

    /** Lets the connection see all of a table's rows, in a transaction that is never to be committed. */
    default void revealRows(DatabaseConnection target, String table) throws SQLException {}

    /**
     * Completes a table that has its rows: sets its sequences so that they give no number twice, and brings the large objects that its rows hold.
     *
     * @throws TargetConflictException if the target has such a large object with other contents
     */
    default void advanceSequences(TablePair table, Journal journal) throws SQLException {}

    /** Gives a sequence the state of the source's, where that can be done. */
    default void copySequence(
            DatabaseConnection source, Name from, DatabaseConnection target, String to, Journal journal)
            throws SQLException {}
}
