package io.waveplan.database.target;

import java.time.Duration;
import java.util.Locale;

/** Counts the rows of a copy, and logs how far it has come now and then. */
public final class LoadProgress {
    private static final Duration INTERVAL = Duration.ofSeconds(30);

    private final Journal journal;
    private long rows;
    private long logged = System.nanoTime();

    public LoadProgress(Journal journal) {
        this.journal = journal;
    }

    public void add(long more) {
        rows += more;
        if (System.nanoTime() - logged > INTERVAL.toNanos()) {
            logged = System.nanoTime();
            journal.log(String.format(Locale.ROOT, "%,d rows have been sent so far.", rows));
        }
    }

    long rows() {
        return rows;
    }
}
