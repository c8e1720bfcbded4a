package io.waveplan.projects.model.catalog;

import io.waveplan.projects.model.messages.CamelCaseEnum;

/** One step on an object's {@link TaskRoute}. */
public enum Task implements CamelCaseEnum {
    CONVERT,
    ETL_STABILIZATION,
    DEPLOY,
    ETL_SEED,
    ETL_VALIDATE,
    MIGRATE_DATA,
    VALIDATE_DATA,
    VERIFY
}
