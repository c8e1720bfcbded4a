package io.waveplan.database.target;

/** What some targets have and others lack. */
public enum TargetFeature {
    /** A connection reaches only the database that it opens, so no other can be deployed. */
    ONE_DATABASE_PER_CONNECTION,
    TRIGGERS,
    ENFORCED_KEYS,
    UNIQUE_KEYS,
    /** Adding one to a table that exists. */
    FOREIGN_KEYS,
    /** A foreign key from a table to itself. */
    SELF_REFERENCES,
    IDENTITY,
    /** Its sequences and identity columns are set to the state of the source's. */
    SEQUENCE_STATES,
    /** Elsewhere a time ends at the microsecond. */
    NANOSECONDS,
    /** NOT NULL and defaults. */
    COLUMN_RULES
}
