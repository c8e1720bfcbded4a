package io.waveplan.execution.engine;

import io.waveplan.execution.dialect.UnfitException;
import io.waveplan.execution.jdbc.InTheWay;

/** A task has failed. The message says why, and holds no secret. */
final class TaskFailure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    TaskFailure(String message) {
        super(message);
    }

    /** Whether an exception is the failure of one task, and not of the whole run. */
    static boolean covers(Throwable e) {
        return e instanceof TaskFailure || e instanceof UnfitException || e instanceof InTheWay;
    }
}
