package io.waveplan.projects.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The statements, such as foreign keys, that a run held back when it deployed an object, and that haven't been run.
 * They are apart from its tasks, so reporting a task doesn't settle them.
 *
 * @param error why they failed; null unless they have, and haven't been retried
 * @param failedIn the wave whose run met that error
 * @param skipped why the object does without them, if it does
 */
public record DeferredStatements(
        List<String> statements,
        @Nullable String error,
        int failedIn,
        @Nullable String skipped) {
    public static DeferredStatements of(List<String> statements) {
        return new DeferredStatements(List.copyOf(statements), null, Wave.NONE, null);
    }

    public DeferredStatements failed(String cause, int wave) {
        return new DeferredStatements(statements, cause, wave, null);
    }

    public DeferredStatements skippedFor(@Nullable String reason) {
        return new DeferredStatements(statements, null, Wave.NONE, reason);
    }

    public DeferredStatements retried() {
        return of(statements);
    }
}
