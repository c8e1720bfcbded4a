package io.waveplan.cli;

import java.util.Locale;

/** A flag whose value can't be used. */
final class UsageException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    UsageException(String format, Object... values) {
        super(String.format(Locale.ROOT, format, values));
    }
}
