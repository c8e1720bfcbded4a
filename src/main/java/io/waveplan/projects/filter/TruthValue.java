package io.waveplan.projects.filter;

/** SQL's three truth values. In this order, AND gives the lesser of two and OR the greater. */
enum TruthValue {
    FALSE,
    UNKNOWN,
    TRUE;

    static TruthValue of(boolean value) {
        return value ? TRUE : FALSE;
    }

    TruthValue not() {
        return this == UNKNOWN ? UNKNOWN : of(this == FALSE);
    }
}
