package io.waveplan.sql.references;

/** The ways in which a definition uses a name. */
public enum ReferenceVerb {
    SELECT,
    INSERT,
    UPDATE,
    DELETE,
    MERGE,
    TRUNCATE,
    CALL,
    FOREIGN_KEY,
    TRIGGER,
    POLICY,
    RULE,
    INDEX,
    SYNONYM,
    TYPE,
    SEQUENCE,
    DEFAULT,
    CHECK,
    PARTITION,
    INHERITS,
    LIKE,
    CLONE,
    PREBUILT,
    STREAM,
    STAGE,
    FILE_FORMAT,
    AFTER,
    TAG,
    BUILD,
    RENAME,
    ALTER,
    REFRESH,
    REFERENCE;

    public final String word = name().replace('_', ' ');
}
