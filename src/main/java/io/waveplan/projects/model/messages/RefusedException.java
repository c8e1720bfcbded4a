package io.waveplan.projects.model.messages;

import java.util.List;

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

    public RefusalCode code() {
        return refusal.reason().code();
    }

    public List<String> objects() {
        return refusal.objects();
    }

    public List<Integer> waves() {
        return refusal.waves();
    }

    @Override
    public String getMessage() {
        return refusal.sentence();
    }
}
