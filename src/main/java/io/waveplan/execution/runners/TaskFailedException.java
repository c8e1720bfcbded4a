package io.waveplan.execution.runners;

import io.waveplan.database.DetailedText;
import io.waveplan.database.IncompatibilityException;
import io.waveplan.database.target.TargetConflictException;

/** A task has failed. The message says why to everyone, and holds no secret and no value of a row. */
public final class TaskFailedException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final DetailedText failure;
    private final boolean deadlock;

    public TaskFailedException(String message) {
        this(DetailedText.of(message));
    }

    public TaskFailedException(DetailedText failure) {
        this(failure, false);
    }

    TaskFailedException(DetailedText failure, boolean deadlock) {
        super(failure.text());
        this.failure = failure;
        this.deadlock = deadlock;
    }

    /** Whether the server undid the work only to let other work go on. */
    static boolean isDeadlock(Throwable e) {
        return e instanceof TaskFailedException failed && failed.deadlock;
    }

    public DetailedText failure() {
        return failure;
    }

    /** The failure that an exception stands for which this class {@link #covers}. */
    public static DetailedText failureOf(Throwable e) {
        return e instanceof TaskFailedException failed
                ? failed.failure
                : DetailedText.of(String.valueOf(e.getMessage()));
    }

    /** Whether an exception is the failure of one task, and not of the whole run. */
    public static boolean covers(Throwable e) {
        return e instanceof TaskFailedException
                || e instanceof IncompatibilityException
                || e instanceof TargetConflictException;
    }
}
