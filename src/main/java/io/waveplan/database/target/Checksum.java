package io.waveplan.database.target;

import java.util.Collections;
import java.util.List;

/**
 * Some rows, reduced to sums of 64-bit hashes that wrap around. A sum depends on no order, and unlike with XOR two equal
 * rows don't cancel.
 *
 * @param sum of a hash of each whole row, which changes when two rows swap a value
 * @param columns the sum of each column's hashes; empty unless the scan is {@link ChecksumScan#detailed}
 * @param key the key of one of the rows, for people; empty unless the scan {@link ChecksumScan#listsKeys}
 */
public record Checksum(long rows, long sum, List<Long> columns, String key) {

    static Checksum ofNoRows(int columns) {
        return new Checksum(0, 0, Collections.nCopies(columns, 0L), "");
    }

    boolean matches(Checksum other) {
        return rows == other.rows && sum == other.sum && columns.equals(other.columns);
    }
}
