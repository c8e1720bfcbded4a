package io.waveplan.execution.runners.translate;

/** No translation came. The message says why and what to do, and holds neither the key nor the endpoint's address. */
public final class TranslationException extends Exception {
    private static final long serialVersionUID = 1;

    private final FailureScope scope;

    /** How far a failure reaches. */
    public enum FailureScope {
        /** No endpoint is configured, or the kill switch is set. The object waits for someone to convert it. */
        OFF,
        /** The caller cancelled, or its thread was interrupted. */
        CANCELLED,
        /** The endpoint turns every request down, for its key, quota or address. Asking for other objects is no use. */
        ENDPOINT,
        /** This request failed, and others may work. */
        OBJECT
    }

    TranslationException(FailureScope scope, String message) {
        super(message);
        this.scope = scope;
    }

    public FailureScope scope() {
        return scope;
    }
}
