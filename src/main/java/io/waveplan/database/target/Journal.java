package io.waveplan.database.target;

/** Keeps the {@link Receipt} and the log of one piece of work on one object. What it is given outlives a crash. */
public interface Journal {
    /** Tells this piece of work from all others. */
    String key();

    Receipt read();

    void write(Receipt receipt);

    void log(String line);
}
