package io.waveplan.database;

/** Something that the target can't take as it is. The message names it and the next step, and holds no secret. */
public final class IncompatibilityException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public IncompatibilityException(String message) {
        super(message);
    }
}
