package io.waveplan.intake.format;

/** Why a row adds nothing to the plan. The words are part of the API. */
public enum SkipReason {
    LAYOUT("layout", ""),
    NOTE("note", "are remarks or totals, not data"),
    UNKNOWN_CALLER(
            "unknownCaller",
            "state the needs of an object that isn't among the objects, and so isn't planned; add it to have it planned"),
    SYSTEM_CALLER("systemCaller", ""),
    PLACEHOLDER("placeholder", ""),
    NO_CREATE("noCreate", ""),
    NO_TARGET("noTarget", "name nothing that is referenced"),
    ETL_COMPONENT("etlComponent", ""),
    NOT_A_RELATION("notARelation", ""),
    SIZE_OF_NOTHING("unmatchedSize", "give the size of a name that no object has"),
    SIZE_OF_SEVERAL("ambiguousSize", "give the size of a name that several objects have; add its schema or database"),

    // From here on, the row is a CREATE in a script.
    IN_ROUTINE("inRoutine", ""),
    IN_COMMENT("inComment", ""),
    /** A privilege, an event, or a word in a text. */
    NO_STATEMENT("noStatement", ""),
    TEMPORARY("temporary", ""),
    REDEFINED("redefined", ""),
    UNDO("undo", ""),
    DBT_TEMPLATE("dbtTemplate", ""),
    // These three have warnings of their own, which name each case.
    DROPPED("dropped", ""),
    UNPLANNED_KIND("unplannedKind", ""),
    UNREADABLE("unreadable", ""),
    IN_QUOTES(
            "inQuotes",
            "stand within quotes, and are not planned; if they are meant to run, look for a stray quote before them, or give the option dialect"),
    NOT_UNDERSTOOD(
            "notUnderstood",
            "were not read as statements, and are not planned; check that the statement before them ends, or give the option dialect");

    private final String word;
    private final String warning;

    /** The warning is empty where every sound input has such rows. */
    SkipReason(String word, String warning) {
        this.word = word;
        this.warning = warning;
    }

    public String word() {
        return word;
    }

    String warning() {
        return warning;
    }

    String noun() {
        return compareTo(IN_ROUTINE) >= 0 ? "CREATE" : "row";
    }
}
