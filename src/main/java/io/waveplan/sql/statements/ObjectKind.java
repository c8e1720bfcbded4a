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
    EVENT,
    POLICY,
    RULE,
    STATISTICS,
    PACKAGE,
    PACKAGE_BODY;

    public ObjectType type() {
        return ObjectType.of(name());
    }

    public boolean isRoutine() {
        return this == FUNCTION || this == PROCEDURE || this == MACRO;
    }

    /** Whether it stands ON a table, in that table's schema. */
    public boolean isOnTable() {
        return this == INDEX || this == TRIGGER || this == POLICY || this == RULE;
    }

    public boolean isTable() {
        return this == TABLE || this == EXTERNAL_TABLE || this == TABLE_TYPE;
    }
}
