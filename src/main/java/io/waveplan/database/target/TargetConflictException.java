package io.waveplan.database.target;

/** The target holds an object or rows that Waveplan didn't put there. Nothing was changed. */
public final class TargetConflictException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public TargetConflictException(String message) {
        super(message);
    }
}
