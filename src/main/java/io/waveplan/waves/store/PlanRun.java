package io.waveplan.waves.store;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonValue;
import io.waveplan.planning.options.PlanOptions;
import io.waveplan.platform.access.WorkspaceScope;
import io.waveplan.platform.http.Problem;
import io.waveplan.platform.jobs.JobType;
import io.waveplan.report.PlanningProgress;
import io.waveplan.waves.source.EstateSource;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One request for a plan, as it is stored.
 *
 * @param input what the caller sent, for people
 * @param outcome null until the run has ended
 */
public record PlanRun(
        String id,
        WorkspaceScope scope,
        PlanRunStatus status,
        Instant createdAt,
        String input,
        EstateSource source,
        PlanSpecification specification,
        RunAttempts attempts,
        PlanningProgress progress,
        @Nullable RunOutcome outcome) {

    public static final String ID_FORM = "[0-9a-f-]{36}";

    /** The job that plans a run. */
    public static final JobType JOB = new JobType("plan", Duration.ofMillis(500));

    /**
     * The workers' attempts at a run so far.
     *
     * @param started how many have started
     * @param lost how many stopped without putting it back in the queue
     * @param memory the bytes that it is known to need
     */
    public record RunAttempts(int started, int lost, long memory) {}

    /**
     * How to plan.
     *
     * @param basedOn the run whose plan is repaired
     * @param checks whether a plan made elsewhere is stored with the run
     */
    public record PlanSpecification(
            PlanOptions options, @Nullable String basedOn, boolean checks) {}

    /** How a run ended. */
    public sealed interface RunOutcome {}

    public record Planned(int objects, int waves) implements RunOutcome {}

    public record Failed(Problem problem) implements RunOutcome {}

    public static PlanRun queued(
            Instant now, WorkspaceScope scope, String input, EstateSource source, PlanSpecification specification) {
        return new PlanRun(
                timeOrderedId(now),
                scope,
                PlanRunStatus.QUEUED,
                now.truncatedTo(ChronoUnit.MILLIS),
                // A file's name may hold a NUL, which PostgreSQL's text can't.
                input.replace('\0', '?'),
                source,
                specification,
                new RunAttempts(0, 0, 0),
                PlanningProgress.WAITING,
                null);
    }

    /** The size of the plan of a run that has succeeded. */
    public Planned planned() {
        return (Planned) requireNonNull(outcome);
    }

    public PlanOptions options() {
        return specification.options;
    }

    /** The earlier run whose plan it repairs, or else whose estate it plans again. */
    public @Nullable String follows() {
        return specification.basedOn == null && source instanceof EstateSource.EarlierRun stored
                ? stored.runId()
                : specification.basedOn;
    }

    /** Among runs that come newest first, the one that it follows, or else the last before it of an input with the same name. */
    public Optional<PlanRun> predecessorAmong(List<PlanRun> others) {
        return others.stream()
                .filter(other -> other.id.equals(follows()))
                .findFirst()
                .or(() -> others.stream()
                        .filter(other -> other.id.compareTo(id) < 0 && other.input.equals(input))
                        .findFirst());
    }

    /** A version 7 UUID with a fraction of a millisecond (RFC 9562, 6.2), so that ids sort by age. */
    private static String timeOrderedId(Instant now) {
        long fraction = now.get(ChronoField.MICRO_OF_SECOND) % 1000 * 4096L / 1000;
        return new UUID(
                        now.toEpochMilli() << 16 | 0x7000 | fraction,
                        UUID.randomUUID().getLeastSignificantBits())
                .toString();
    }

    /** Where a run stands. */
    public enum PlanRunStatus {
        QUEUED,
        RUNNING,
        SUCCEEDED,
        FAILED;

        public static PlanRunStatus of(String word) {
            return valueOf(word.toUpperCase(Locale.ROOT));
        }

        @JsonValue
        public String word() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
