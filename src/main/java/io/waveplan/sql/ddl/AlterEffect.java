package io.waveplan.sql.ddl;

/** What an ALTER does to its table or type, which decides whether it is part of that object's text. */
public enum AlterEffect {
    ADDS,
    ADDS_FOREIGN_KEY,
    /** It only drops or renames, which makes sense only at its place in a sequence. */
    REMOVES,
    DISABLES_CONSTRAINT,
    /** SSMS writes one after each foreign key, where it changes nothing. */
    ENABLES_CONSTRAINT,
    /** Upkeep, ownership, or a setting that names an index or trigger, which is created after its table. */
    INCIDENTAL
}
