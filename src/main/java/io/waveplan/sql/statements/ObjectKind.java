package io.waveplan.sql.statements;

import io.waveplan.estate.ObjectType;

/** The kinds of object that a script creates. */
public enum ObjectKind {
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

    public ObjectType type() {
        return ObjectType.of(name());
    }

    public boolean isRoutine() {
        return this == FUNCTION || this == PROCEDURE || this == MACRO;
    }

    public boolean isTable() {
        return this == TABLE || this == EXTERNAL_TABLE || this == TABLE_TYPE;
    }
}
