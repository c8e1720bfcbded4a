package io.waveplan.sql.names;

import io.waveplan.estate.ObjectType;
import io.waveplan.estate.Phase;

/** What a name can mean where it stands in SQL text: a table after FROM, but not a function of the same name. */
public enum NameRole {
    RELATION,
    /** A table, and not the view of its name. */
    TABLE,
    /** A function, procedure or macro, a package's member, or a type's constructor. */
    ROUTINE,
    /** A type, a package's member, or a table that stands for the type of its rows. */
    TYPE,
    SEQUENCE,
    /** {@code a.b} in an expression: mostly a column, but it may be a package's member, or a function without arguments. */
    MEMBER,
    /** Each of these five has names of its own: a stage and a task may be called as their table is. */
    STAGE,
    FILE_FORMAT,
    TASK,
    TAG,
    POLICY,
    VOLUME,
    ANY_OBJECT;

    private static final ObjectType SEQUENCE_TYPE = ObjectType.of("sequence");
    private static final ObjectType STREAM = ObjectType.of("stream");
    private static final ObjectType MACRO = ObjectType.of("macro");
    private static final ObjectType PROCEDURE = ObjectType.of("procedure");
    private static final ObjectType USER_TYPE = ObjectType.of("type");
    private static final ObjectType TABLE_TYPE = ObjectType.of("tableType");

    /** Whether the name is first looked for among objects of this type. */
    public boolean prefers(ObjectType type) {
        boolean synonym = type.equals(ObjectType.SYNONYM);
        return switch (this) {
            case RELATION -> synonym || isRelation(type);
            case TABLE -> type.isTable();
            case ROUTINE -> synonym || isRoutine(type);
            case TYPE -> synonym || isType(type);
            case SEQUENCE -> synonym || type.equals(SEQUENCE_TYPE);
            case VOLUME, STAGE, FILE_FORMAT, TASK, TAG -> type.category().equals(name());
            case POLICY -> type.category().endsWith("_POLICY");
            case MEMBER -> type.phase() == Phase.FUNCTION;
            case ANY_OBJECT ->
                isRelation(type)
                        || isRoutine(type)
                        || isType(type)
                        || type.equals(SEQUENCE_TYPE)
                        || type.equals(ObjectType.PACKAGE);
        };
    }

    /** Whether the name may mean an object of this type, if it fits none that is preferred. */
    public boolean allows(ObjectType type) {
        return switch (this) {
            case RELATION -> type.equals(SEQUENCE_TYPE);
            case ROUTINE -> type.equals(USER_TYPE);
            case TYPE -> isRelation(type) || type.equals(ObjectType.PACKAGE);
            case TABLE, SEQUENCE, MEMBER, VOLUME, STAGE, FILE_FORMAT, TASK, TAG, POLICY -> false;
            case ANY_OBJECT -> !type.isContainer() && !type.isBody();
        };
    }

    /** Whether the name may be that of a member, after the name of an object of this type. */
    public boolean mayBeMemberOf(ObjectType type) {
        return this != RELATION
                && this != TABLE
                && this != SEQUENCE
                && (type.equals(ObjectType.PACKAGE)
                        || type.equals(ObjectType.SYNONYM)
                        || (this == ROUTINE && type.equals(USER_TYPE)));
    }

    private static boolean isRelation(ObjectType type) {
        return type.isTable() || type.phase() == Phase.VIEW || type.equals(STREAM);
    }

    private static boolean isRoutine(ObjectType type) {
        return type.phase() == Phase.FUNCTION || type.equals(PROCEDURE) || type.equals(MACRO);
    }

    private static boolean isType(ObjectType type) {
        return type.equals(USER_TYPE) || type.equals(TABLE_TYPE);
    }
}
