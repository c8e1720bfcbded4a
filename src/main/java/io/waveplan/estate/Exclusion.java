package io.waveplan.estate;

import com.fasterxml.jackson.annotation.JsonValue;

/** Why a unit, or an edge, takes no part in the plan. */
public enum Exclusion {
    /** An object that names itself. Only edges have this reason. */
    SELF_REFERENCE("selfReference"),
    TEMP_TABLE("tempTable"),
    MISSING("missing"),
    OUT_OF_SCOPE("outOfScope"),
    /** No CREATE stands behind it. */
    NOT_DEPLOYABLE("notDeployable"),
    /** A system object of the source database. */
    BUILT_IN("builtIn"),
    /** A pattern of the option {@code exclude} matches it. */
    EXCLUDED("excluded"),
    /** The option {@code ignoreEdges} names it. Only edges have this reason. */
    IGNORED("ignored"),
    /** An optional need, such as one from dynamic SQL, that would close a cycle. Only edges have this reason. */
    CLOSES_CYCLE("closesCycle");

    private final String word;

    Exclusion(String word) {
        this.word = word;
    }

    /** Whether what needs such a unit can't work until somebody provides it. */
    public boolean blocks() {
        return this == MISSING || this == OUT_OF_SCOPE || this == EXCLUDED;
    }

    @JsonValue
    public String word() {
        return word;
    }
}
