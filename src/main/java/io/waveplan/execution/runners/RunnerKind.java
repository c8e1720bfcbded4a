package io.waveplan.execution.runners;

import io.waveplan.projects.model.messages.CamelCaseEnum;

/** What does a task. */
public enum RunnerKind implements CamelCaseEnum {
    /** The task needs no work, as where the converted SQL is there. */
    NONE,
    TYPE_MAPPING,
    TRANSLATOR,
    JDBC_DEPLOY,
    /** Runs the statements of a deployed object that had to wait for rows. It completes no task. */
    JDBC_DEFERRED,
    JDBC_VERIFY,
    JDBC_COPY,
    /** Compares the contents of a table. Programs know it by this word, from when it only counted. */
    JDBC_COUNT,
    COMMAND;

    /** Such statements lock several tables, so two at once could deadlock. */
    public boolean changesDefinitions() {
        return this == JDBC_DEPLOY || this == JDBC_DEFERRED;
    }
}
