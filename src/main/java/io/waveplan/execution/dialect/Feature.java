package io.waveplan.execution.dialect;

/** What some targets have and others lack. */
enum Feature {
    TRANSACTIONAL_DDL,
    ENFORCED_KEYS,
    UNIQUE_KEYS,
    /** Adding one to a table that exists. */
    FOREIGN_KEYS,
    IDENTITY,
    /** NOT NULL and defaults. */
    COLUMN_RULES
}
