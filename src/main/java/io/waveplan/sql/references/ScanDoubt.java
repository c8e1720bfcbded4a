package io.waveplan.sql.references;

/** Why an object may need more than its text shows. */
public enum ScanDoubt {
    DYNAMIC_SQL("It runs dynamic SQL."),
    UNKNOWN_DYNAMIC_NAME("Its dynamic SQL names an object that the input doesn't hold."),
    NON_SQL_BODY("Its body is not SQL, or is wrapped."),
    DYNAMIC_DEFINITION("Its definition is put together as the script runs."),
    UNCLOSED("A quote or comment in it is never closed."),
    UNBALANCED("Its parentheses don't match."),
    TRUNCATED("It ends too early."),
    ENCODING("A name in it is not in UTF-8.");

    public final String sentence;

    ScanDoubt(String sentence) {
        this.sentence = sentence;
    }
}
