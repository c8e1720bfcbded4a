package io.waveplan.database.target;

import io.waveplan.database.target.TablePair.ColumnPair;
import java.util.List;
import java.util.Set;

/**
 * How a target's table compares with its source's.
 *
 * @param columns those whose values are known to differ
 * @param losses the kinds of loss that aren't accepted, and that the types of those columns would cause
 * @param key the source's columns by which the examples are named
 * @param examples a few of the rows that differ, in which there are values of rows
 * @param partitions see {@link TableChecksums#partitions}
 */
public record TableComparison(
        boolean equal,
        long sourceRows,
        long targetRows,
        List<ColumnPair> columns,
        Set<LossKind> losses,
        List<String> key,
        List<DifferingRow> examples,
        List<String> partitions) {

    /** The rows of one key, which are several only where it isn't unique. If the counts agree, the values differ. */
    public record DifferingRow(String key, long onSource, long onTarget) {}
}
