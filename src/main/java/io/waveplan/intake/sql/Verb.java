package io.waveplan.intake.sql;

/** The ways in which a definition uses a name. */
enum Verb {
    SELECT,
    INSERT,
    UPDATE,
    DELETE,
    MERGE,
    TRUNCATE,
    CALL,
    FOREIGN_KEY,
    TRIGGER,
    INDEX,
    SYNONYM,
    TYPE,
    SEQUENCE,
    DEFAULT,
    CHECK,
    PARTITION,
    INHERITS,
    LIKE,
    ALTER,
    REFRESH,
    REFERENCE;

    final String word = name().replace('_', ' ');
}
