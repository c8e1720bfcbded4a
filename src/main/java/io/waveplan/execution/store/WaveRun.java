package io.waveplan.execution.store;

import io.swagger.v3.oas.annotations.media.Schema;
import io.waveplan.database.target.TargetLocation;
import io.waveplan.platform.jobs.JobType;
import io.waveplan.projects.model.messages.CamelCaseEnum;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The latest request to run or translate a wave.
 *
 * @param id that of its job
 * @param catalogId the catalog whose SQL the admin asked to run
 * @param error why it has ended early; null if it hasn't
 * @param idleStamp the state of its project and of the translator in which it last found nothing to do
 * @param location null without a target
 */
public record WaveRun(
        String id,
        String projectId,
        int wave,
        WaveRunMode mode,
        RunConnections connections,
        String catalogId,
        String requestedBy,
        Instant requestedAt,
        @Nullable TargetLocation location,
        WaveRunState state,
        @Nullable String error,
        String idleStamp,
        Instant updatedAt) {

    /** The job that works on a run until that has nothing to do. It is queued again when it has. */
    public static final JobType JOB = new JobType("run-wave", Duration.ofSeconds(1));

    @Schema(name = "WaveRunMode")
    public enum WaveRunMode implements CamelCaseEnum {
        RUN,
        TRANSLATE
    }

    @Schema(name = "WaveRunState")
    public enum WaveRunState implements CamelCaseEnum {
        QUEUED,
        RUNNING,
        /** For a report, or for somebody's claim. */
        WAITING,
        /** Without an error, only objects have failed, and it goes on once they are retried or skipped. */
        FAILED,
        STOPPING,
        STOPPED,
        DONE;

        /** Whether a worker has it, or is about to. */
        public boolean isInProgress() {
            return this == QUEUED || this == RUNNING || this == STOPPING;
        }
    }

    /** What claims and the history call it. */
    public String actorName() {
        return "the run of wave " + wave;
    }

    /** Whether it has nothing to do until its project changes. */
    public boolean isIdle() {
        return state == WaveRunState.WAITING || (state == WaveRunState.FAILED && error == null);
    }

    /** All that can give an idle run something to do. */
    public static String idleStampOf(long projectVersion, boolean translatorOn) {
        return projectVersion + (translatorOn ? " translating" : "");
    }

    /** Whether a worker would find anything to do, if only to stop it. */
    public boolean hasWork(long projectVersion, boolean translatorOn) {
        return state.isInProgress() || (isIdle() && !idleStamp.equals(idleStampOf(projectVersion, translatorOn)));
    }

    public boolean hasEnded() {
        return !state.isInProgress() && !isIdle();
    }
}
