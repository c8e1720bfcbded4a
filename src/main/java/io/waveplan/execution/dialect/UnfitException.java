package io.waveplan.execution.dialect;

/** Something that the target can't take as it is. The message names it and the next step, and holds no secret. */
public final class UnfitException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public UnfitException(String message) {
        super(message);
    }
}
