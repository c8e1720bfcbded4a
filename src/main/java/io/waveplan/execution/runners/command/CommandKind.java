package io.waveplan.execution.runners.command;

import io.waveplan.projects.model.catalog.Task;
import java.util.Locale;
import java.util.Optional;

/** What a command can be configured for. */
public enum CommandKind {
    ETL_STABILIZATION,
    ETL_DEPLOY,
    ETL_SEED,
    ETL_VALIDATE,
    /** Resumes a deployed task graph. It is no task of a route, and so never part of a wave's run. */
    ETL_ACTIVATE,
    /** Copies the rows of a table that is too large for JDBC. */
    PIPELINE_COPY;

    /** The command for a task of an ETL unit. */
    public static Optional<CommandKind> forEtl(Task task) {
        return Optional.ofNullable(
                switch (task) {
                    case ETL_STABILIZATION -> ETL_STABILIZATION;
                    case DEPLOY -> ETL_DEPLOY;
                    case ETL_SEED -> ETL_SEED;
                    case ETL_VALIDATE -> ETL_VALIDATE;
                    default -> null;
                });
    }

    /** Its name under {@code waveplan.commands}. */
    public String word() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
