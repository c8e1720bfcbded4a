package io.waveplan.database.target;

import io.waveplan.database.DetailedText;

/** Keeps the {@link Receipt} and the log of one piece of work on one object. What it is given outlives a crash. */
public interface Journal {
    /** Tells this piece of work from all others. */
    String key();

    Receipt read();

    void write(Receipt receipt);

    /** Everyone may read the line, so it holds no value of a row. */
    void log(String line);

    default void log(DetailedText line) {
        log(line.text());
    }
}
