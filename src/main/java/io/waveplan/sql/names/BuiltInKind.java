package io.waveplan.sql.names;

/** The kinds of name that a database brings along. Such a name is no object of the estate, and isn't missing from it. */
public enum BuiltInKind {
    /** A schema in which all is built in, such as {@code information_schema}. */
    SYSTEM_SCHEMA,
    /** A name in the default schema or in none, such as {@code dual}. It never means an object in another schema. */
    GLOBAL_OBJECT,
    /** The same, but only without a schema: {@code audit.deleted} is somebody's table. */
    UNQUALIFIED_OBJECT,
    /** A function that is called often, so that a namesake in a schema off the search path isn't meant. */
    COMMON_FUNCTION,
    /** A first of three parts, such as {@code msdb}, under which whatever the estate lacks is built in. */
    SUPPLIED_DATABASE,
    /** A package, which stands where a schema would in {@code DBMS_OUTPUT.PUT_LINE}. An estate may have a namesake. */
    SUPPLIED_PACKAGE,
    /** A schema and a name with a dot between, such as {@code ml.predict}, where the estate may use that schema too. */
    QUALIFIED_OBJECT,
    /** A view or routine in the default schema or in none, such as {@code sp_rename}. An estate may have a namesake. */
    SUPPLIED_OBJECT
}
