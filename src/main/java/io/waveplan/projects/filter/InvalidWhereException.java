package io.waveplan.projects.filter;

import static java.util.Objects.requireNonNull;

/** A condition that is malformed, too large or not supported. The message names the part, and what to write. */
public final class InvalidWhereException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    InvalidWhereException(String message) {
        super(message);
    }

    static InvalidWhereException unsupported(String what) {
        return new InvalidWhereException("where doesn't support " + what + ". It compares paths and literals with"
                + " =, <>, <, <=, >, >=, IN, LIKE, ILIKE, BETWEEN, IS NULL and IS TRUE, joined by AND, OR and NOT.");
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }
}
