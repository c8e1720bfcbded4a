package io.waveplan.database.target;

import java.time.Instant;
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
 * @param inFlight there, the digest of a CREATE that is about to run, and whose object isn't there yet
 * @param countedAt there, when the rows were counted for a copy that is under way; null once it has ended
 */
public record Receipt(
        long transaction,
        long rows,
        long rowsInFlight,
        List<String> done,
        List<String> made,
        String inFlight,
        @Nullable Instant countedAt) {
    public static final Receipt NONE = new Receipt(0, 0, 0, List.of(), List.of(), "", null);

    public static Receipt ofTransaction(long transaction, long rows) {
        return new Receipt(transaction, 0, rows, List.of(), List.of(), "", null);
    }

    static Receipt ofRows(long rows, long rowsInFlight, Instant now) {
        return new Receipt(0, rows, rowsInFlight, List.of(), List.of(), "", now);
    }

    static Receipt ofAllRows(long rows) {
        return new Receipt(0, rows, rows, List.of(), List.of(), "", null);
    }

    /** Whether it is that of a copy which came to its end. */
    boolean hasAllRows() {
        return countedAt == null && rows == rowsInFlight;
    }

    public Receipt withInFlight(String digest) {
        return new Receipt(0, 0, 0, done, made, digest, null);
    }

    public Receipt withDone(String digest, @Nullable String object) {
        return new Receipt(
                0,
                0,
                0,
                Stream.concat(done.stream(), Stream.of(digest)).toList(),
                Stream.concat(made.stream(), Stream.ofNullable(object)).toList(),
                "",
                null);
    }
}
