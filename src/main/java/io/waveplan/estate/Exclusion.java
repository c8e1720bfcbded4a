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
    BUILT_IN("builtIn");

    private final String word;

    Exclusion(String word) {
        this.word = word;
    }

    @JsonValue
    public String word() {
        return word;
    }
}
