package io.waveplan.sql.statements;

import io.waveplan.estate.ObjectType;
import io.waveplan.sql.names.NameRole;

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
    DYNAMIC_TABLE,
    SEMANTIC_VIEW,
    MODEL,
    STAGE,
    FILE_FORMAT,
    PIPE,
    STREAM,
    TASK,
    ALERT,
    TAG,
    MASKING_POLICY,
    ROW_ACCESS_POLICY,
    AGGREGATION_POLICY,
    PROJECTION_POLICY,
    VOLUME,
    VARIABLE,
    PACKAGE,
    PACKAGE_BODY;

    public ObjectType type() {
        return ObjectType.of(name());
    }

    /** The role in which a name finds an object of this kind. */
    public NameRole role() {
        return switch (this) {
            case STAGE -> NameRole.STAGE;
            case FILE_FORMAT -> NameRole.FILE_FORMAT;
            case TASK -> NameRole.TASK;
            default -> NameRole.ANY_OBJECT;
        };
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
