package io.waveplan.intake.registry.writeback;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** Why a registry was not updated. The message names the cause and the next step. */
public final class WriteBackException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public enum WriteBackFault {
        NO_REGISTRY,
        /** Another program holds the lock, so a later try may work. */
        LOCKED,
        NO_FLOCK,
        BROKEN_FILE,
        NOT_WRITABLE
    }

    private final WriteBackFault reason;

    WriteBackException(WriteBackFault reason, String message) {
        this(reason, message, null);
    }

    WriteBackException(WriteBackFault reason, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.reason = reason;
    }

    public WriteBackFault reason() {
        return reason;
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }
}
