package io.waveplan.execution.engine;

import io.waveplan.projects.model.catalog.Task;
import org.jspecify.annotations.Nullable;

/**
 * One piece of work on one object.
 *
 * @param task null for the deferred statements of an object that is finished
 * @param mayComeEarly whether a failure may only mean that another member of its cycle has to go first
 */
record Step(int unit, @Nullable Task task, Runner runner, boolean mayComeEarly) {
    /** What the object's log and receipts call it. */
    String word() {
        return task == null || runner == Runner.JDBC_DEFERRED ? "deferred" : task.word();
    }
}
