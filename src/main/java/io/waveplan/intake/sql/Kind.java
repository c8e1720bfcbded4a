package io.waveplan.intake.sql;

import io.waveplan.estate.ObjectType;

/** The kinds of object that a script creates. */
enum Kind {
    DATABASE,
    SCHEMA,
    TABLE,
    EXTERNAL_TABLE,
    VIEW,
    MATERIALIZED_VIEW,
    JOIN_INDEX,
    INDEX,
    SEQUENCE,
    SYNONYM,
    DB_LINK,
    TYPE,
    TABLE_TYPE,
    TYPE_BODY,
    FUNCTION,
    PROCEDURE,
    MACRO,
    TRIGGER,
    PACKAGE,
    PACKAGE_BODY;

    ObjectType type() {
        return ObjectType.of(name());
    }

    boolean isRoutine() {
        return this == FUNCTION || this == PROCEDURE || this == MACRO;
    }

    boolean isTable() {
        return this == TABLE || this == EXTERNAL_TABLE || this == TABLE_TYPE;
    }
}
