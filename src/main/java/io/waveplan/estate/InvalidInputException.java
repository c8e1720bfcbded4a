package io.waveplan.estate;

import static java.util.Objects.requireNonNull;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** An input that no right plan can be made from. The message names the cause and the next step. */
public final class InvalidInputException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** The causes that a program can tell apart. Their words are part of the API. */
    public enum InputFault {
        MALFORMED_FILE,
        BROKEN_ARCHIVE,
        UNREADABLE_PATH,
        UNSUPPORTED_VERSION,
        DUPLICATE_ID,
        NO_OBJECTS,
        CONNECTION_NOT_FOUND,
        NO_DRIVER,
        CONNECTION_FAILED,
        LOGIN_REFUSED,
        NO_PRIVILEGE,
        UNSUPPORTED_DIALECT,
        SCOPE_NOT_FOUND,
        CATALOG_TIMEOUT,
        CATALOG_UNREADABLE,
        LIMIT_EXCEEDED;

        public String word() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    private final InputFault code;
    private final String reason;
    private final @Nullable String file;
    private final @Nullable Long line;

    private InvalidInputException(InputFault code, String reason, @Nullable String file, @Nullable Long line) {
        super(file == null ? reason : file + (line == null ? "" : ", line " + line) + ": " + reason);
        this.code = code;
        this.reason = reason;
        this.file = file;
        this.line = line;
    }

    public static InvalidInputException of(InputFault code, String reason) {
        return new InvalidInputException(code, reason, null, null);
    }

    public static InvalidInputException inFile(InputFault code, String file, String reason) {
        return new InvalidInputException(code, reason, file, null);
    }

    public static InvalidInputException atLine(InputFault code, String file, long line, String reason) {
        return new InvalidInputException(code, reason, file, line);
    }

    public static InvalidInputException duplicateId(String id, String first, String second) {
        String other = first.equals(second) ? "earlier in the same file" : "in " + first;
        return inFile(
                InputFault.DUPLICATE_ID,
                second,
                "the id '%s' already belongs to a different unit %s. Remove the stale one.".formatted(id, other));
    }

    public InputFault code() {
        return code;
    }

    /** The message without the file and line. */
    public String reason() {
        return reason;
    }

    public @Nullable String file() {
        return file;
    }

    public @Nullable Long line() {
        return line;
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }
}
