package io.waveplan.execution.runners;

import io.waveplan.database.IncompatibilityException;
import io.waveplan.database.target.TargetConflictException;

/** A task has failed. The message says why, and holds no secret. */
public final class TaskFailedException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public TaskFailedException(String message) {
        super(message);
    }

    /** Whether an exception is the failure of one task, and not of the whole run. */
    public static boolean covers(Throwable e) {
        return e instanceof TaskFailedException
                || e instanceof IncompatibilityException
                || e instanceof TargetConflictException;
    }
}
