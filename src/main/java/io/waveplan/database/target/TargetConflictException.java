package io.waveplan.database.target;

/** The target holds an object or rows that Waveplan didn't put there. Nothing was changed. */
public final class TargetConflictException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public TargetConflictException(String message) {
        super(message);
    }

    public static TargetConflictException holdsRows(String table) {
        return new TargetConflictException(
                "%s holds rows, so it is left as it is. Empty it first, or alter it on the target.".formatted(table));
    }

    public static TargetConflictException isNeeded(String object, String dependents) {
        return new TargetConflictException(
                "Other objects depend on %s, so it is left as it is: %s. Remove them from the target first, or alter it there."
                        .formatted(object, dependents));
    }
}
