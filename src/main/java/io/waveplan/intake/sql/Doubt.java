package io.waveplan.intake.sql;

/** Why an object may need more than its text shows. */
enum Doubt {
    DYNAMIC_SQL("It runs dynamic SQL."),
    FOREIGN_BODY("Its body is not SQL, or is wrapped."),
    BUILT("Its definition is put together as the script runs."),
    UNCLOSED("A quote or comment in it is never closed."),
    UNBALANCED("Its parentheses don't match."),
    CUT_OFF("It ends too early."),
    ENCODING("A name in it is not in UTF-8.");

    final String sentence;

    Doubt(String sentence) {
        this.sentence = sentence;
    }
}
