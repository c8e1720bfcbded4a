package io.waveplan.projects.model;

/** One step on an object's {@link Route}. */
public enum Task implements Worded {
    CONVERT,
    ETL_STABILIZATION,
    DEPLOY,
    ETL_SEED,
    ETL_VALIDATE,
    MIGRATE_DATA,
    VALIDATE_DATA,
    VERIFY
}
