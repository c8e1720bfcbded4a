package io.waveplan.execution.translate;

/** No translation came. The message says why and what to do, and holds neither the key nor the endpoint's address. */
public final class TranslationException extends Exception {
    private static final long serialVersionUID = 1;

    private final Reason reason;

    /** How far a failure reaches. */
    public enum Reason {
        /** No endpoint is configured, or the kill switch is set. The object waits for someone to convert it. */
        OFF,
        /** The caller cancelled, or its thread was interrupted. */
        CANCELLED,
        /** The endpoint turns every request down, for its key, quota or address. Asking for other objects is no use. */
        ENDPOINT,
        /** This request failed, and others may work. */
        OBJECT
    }

    TranslationException(Reason reason, String message) {
        super(message);
        this.reason = reason;
    }

    public Reason reason() {
        return reason;
    }
}
