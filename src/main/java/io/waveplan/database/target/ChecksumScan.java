package io.waveplan.database.target;

import java.util.List;
import java.util.Set;

/**
 * One pass over a table, which sums up its rows in buckets. A row's bucket is its key's hash, masked.
 *
 * @param key the positions of the key's columns among the compared ones
 * @param filterMask with {@code wanted}, the buckets of the pass before to which this one is limited
 * @param detailed whether each column is summed up too
 */
public record ChecksumScan(List<Integer> key, long filterMask, Set<Long> wanted, long bucketMask, boolean detailed) {

    /** All rows in the bucket 0, which is absent if there are none. */
    static final ChecksumScan WHOLE_TABLE = new ChecksumScan(List.of(), 0, Set.of(0L), 0, true);

    /** How many characters of a key are kept. */
    public static final int KEY_LENGTH = 100;

    /** Whether each key has a bucket of its own. */
    public boolean listsKeys() {
        return bucketMask == -1;
    }
}
