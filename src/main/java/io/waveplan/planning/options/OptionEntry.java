package io.waveplan.planning.options;

/** An entry of an option that is a list of records. */
public interface OptionEntry {
    /** The entry in a few words, for people. */
    String summary();
}
