package io.waveplan.execution.store;

import io.swagger.v3.oas.annotations.media.Schema;
import io.waveplan.execution.dialect.Location;
import io.waveplan.projects.model.messages.CamelCaseEnum;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The latest request to run or translate a wave.
 *
 * @param id that of its job
 * @param catalogId the catalog whose SQL the admin asked to run
 * @param error why it has ended early; null if it hasn't
 * @param seen what it last found nothing to do in
 * @param location null without a target
 */
public record WaveRun(
        String id,
        String projectId,
        int wave,
        Mode mode,
        Ends ends,
        String catalogId,
        String requestedBy,
        Instant requestedAt,
        @Nullable Location location,
        State state,
        @Nullable String error,
        String seen,
        Instant updatedAt) {

    @Schema(name = "WaveRunMode")
    public enum Mode implements CamelCaseEnum {
        RUN,
        TRANSLATE
    }

    @Schema(name = "WaveRunState")
    public enum State implements CamelCaseEnum {
        QUEUED,
        RUNNING,
        /** For a report, or for somebody's claim. */
        WAITING,
        /** Without an error, only objects have failed, and it goes on once they are retried or skipped. */
        FAILED,
        STOPPING,
        STOPPED,
        DONE
    }

    /** Whether it has nothing to do until its project changes. */
    public boolean isResting() {
        return state == State.WAITING || (state == State.FAILED && error == null);
    }

    public boolean isAtWork() {
        return state == State.QUEUED || state == State.RUNNING || state == State.STOPPING;
    }

    public boolean hasEnded() {
        return !isAtWork() && !isResting();
    }
}
