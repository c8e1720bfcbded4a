package io.waveplan.projects.model.messages;

/** Ends a verb that the project's state doesn't allow. Its message is the API's sentence. */
public final class RefusedException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final transient Refusal refusal;

    public RefusedException(Refusal refusal) {
        this.refusal = refusal;
    }

    public Refusal refusal() {
        return refusal;
    }

    @Override
    public String getMessage() {
        return refusal.sentence();
    }
}
