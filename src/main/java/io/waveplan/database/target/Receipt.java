package io.waveplan.database.target;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What is written down before a target is changed, so that after a crash its own work can be told from another's.
 *
 * @param transaction the server's number of the transaction that is about to commit; 0 for none
 * @param rows how many rows the table is known to hold
 * @param rowsInFlight how many it holds if the statement or commit that follows takes effect
 * @param done where each statement commits by itself, the digests of those that have run
 * @param made there, the objects that they created
 * @param inFlight there, the digest of a CREATE that is about to run, and whose object isn't there yet; with a
 *     transaction, that of the SQL which it deploys
 * @param checksum there, the {@link Checksum#sum} of the rows that the table is known to hold; null if it is unknown
 * @param checksumInFlight the same, if the statement that follows takes effect
 */
public record Receipt(
        long transaction,
        long rows,
        long rowsInFlight,
        List<String> done,
        List<String> made,
        String inFlight,
        @Nullable Long checksum,
        @Nullable Long checksumInFlight) {
    public static final Receipt NONE = new Receipt(0, 0, 0, List.of(), List.of(), "", null, null);

    public static Receipt ofTransaction(long transaction, long rows, String sqlDigest) {
        return new Receipt(transaction, 0, rows, List.of(), List.of(), sqlDigest, null, null);
    }

    static Receipt ofRows(long rows, long checksum, long rowsInFlight, long checksumInFlight) {
        return new Receipt(0, rows, rowsInFlight, List.of(), List.of(), "", checksum, checksumInFlight);
    }

    static Receipt ofAllRows(long rows) {
        return new Receipt(0, rows, rows, List.of(), List.of(), "", null, null);
    }

    /** Whether it is that of a copy which came to its end. */
    boolean hasAllRows() {
        return rows == rowsInFlight;
    }

    /** Whether a table holds just the rows that a copy under way had sent. */
    boolean describes(Checksum table) {
        Long sum = table.sum();
        return (table.rows() == rows && sum.equals(checksum))
                || (table.rows() == rowsInFlight && sum.equals(checksumInFlight));
    }

    public Receipt withInFlight(String digest) {
        return new Receipt(0, 0, 0, done, made, digest, null, null);
    }

    public Receipt withMade(List<String> objects) {
        return new Receipt(0, 0, 0, done, objects, inFlight, null, null);
    }

    public Receipt withDone(String digest, @Nullable String object) {
        return new Receipt(
                0,
                0,
                0,
                Stream.concat(done.stream(), Stream.of(digest)).toList(),
                Stream.concat(made.stream(), Stream.ofNullable(object)).toList(),
                "",
                null,
                null);
    }
}
