package io.waveplan.database;

import java.util.Locale;

/**
 * A section of a vendor's {@code catalog.sql}: what its statement is for, and its columns. Each statement follows a line
 * such as {@code -- [objects]}. A section may be absent, or be there several times. {@code :schemas} stands for a list
 * of schemas' names and {@code :keys} for one of objects' keys; a key is any text that tells an object from the others
 * of its database.
 */
public enum CatalogQuery {
    /** Starts the reading. */
    BEGIN,
    /** Follows each batch of keys. */
    RELEASE,
    /** A word that is quoted where it is a name. */
    KEYWORDS,
    /** A name, and 1 for the database that the connection opens. Absent where there is no level above schemas. */
    DATABASES,
    /** 1 if the login sees all of the current database. */
    PERMITTED,
    /** A privilege that the login isn't known to have, and the schema some of whose objects are hidden without it. */
    LACKING_PRIVILEGES,
    /** Two values that change with any DDL. Absent where one transaction sees one state of the catalog. */
    STATE,
    /** The name of a schema that isn't the system's. */
    SCHEMAS,
    /** The schema that the connection opens, if it is to be the only one in a scope that names none. */
    OPENED_SCHEMA,
    /** Key, schema, name, type word, signature, table (if unique only within it), and 1 to scan its text. */
    OBJECTS,
    /** Key, verb, and the needed object's key or else its server, database, schema and name. */
    DEPENDENCIES,
    /** Schema and name of a sequence that is made with a table, and that table's name. */
    IDENTITIES,
    /** A schema in which code looks for a short name first, in order, and as SQL spells it. */
    PATH,
    /** Key, rows, bytes. */
    SIZES,
    /** Key, then pieces of its text, in order over any number of columns and rows. */
    DEFINITIONS,
    /** Key, and a statement that follows its text and isn't scanned, in order. */
    ADDITIONS,
    /** The text of the procedure {@code :name}, in any number of rows. */
    PROCEDURE,
    /** One row on the object {@code :name} of the type {@code :type}. Its text is the first later column that is a CREATE. */
    SHOWN,
    /** Schema and name of something that code may use, but that comes with an extension or with the system. */
    SUPPLIED,
    /** Kind and name of something that has to be migrated, but is no object of a plan. */
    UNPLANNED;

    String word() {
        return name().toLowerCase(Locale.ROOT);
    }
}
