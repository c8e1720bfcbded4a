package io.waveplan.estate;

import static java.util.Objects.requireNonNull;

/** An option that can't be used. The message names the option, its value and the next step. */
public final class InvalidOptionException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final String field;

    public InvalidOptionException(String field, String message) {
        super(message);
        this.field = field;
    }

    public String field() {
        return field;
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }
}
