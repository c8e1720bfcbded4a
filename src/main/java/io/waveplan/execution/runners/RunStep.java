package io.waveplan.execution.runners;

import io.waveplan.projects.model.catalog.Task;
import org.jspecify.annotations.Nullable;

/**
 * One piece of work on one object.
 *
 * @param task null for the deferred statements of an object that is finished
 * @param tentative whether a failure may only mean that another member of its cycle has to go first
 */
public record RunStep(int unit, @Nullable Task task, RunnerKind runner, boolean tentative) {
    /** What the object's log and receipts call it. */
    public String word() {
        return task == null || runner == RunnerKind.JDBC_DEFERRED ? "deferred" : task.word();
    }
}
