package io.waveplan.waves;

import io.waveplan.intake.EstateLoader;
import io.waveplan.intake.ReadOptions;
import io.waveplan.intake.WaveTable;
import io.waveplan.intake.input.InputLimits;
import io.waveplan.planning.options.PlanOptions;
import io.waveplan.platform.access.Caller;
import io.waveplan.platform.access.WorkspaceScope;
import io.waveplan.platform.access.Workspaces;
import io.waveplan.report.PlanPipeline;
import io.waveplan.report.PlanningProgress;
import io.waveplan.report.StartingPoint;
import io.waveplan.report.compare.EarlierPlan;
import io.waveplan.report.sections.PlanStatistics;
import io.waveplan.waves.source.EstateSource;
import io.waveplan.waves.store.IdempotencyKeys.IdempotencyKey;
import io.waveplan.waves.store.PlanRun;
import io.waveplan.waves.store.RunResults;
import io.waveplan.waves.store.StoredUploads;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Service;

/**
 * Turns a request into a stored plan. {@link #submit} stores it as a queued run. A worker, on this replica or another,
 * then calls {@link #plan} and {@link #finish}. {@link PlanRunService} reads what is stored.
 */
@Service
public class WaveService {
    private static final Logger LOG = LoggerFactory.getLogger(WaveService.class);

    private final PlanRunService runs;
    private final Workspaces workspaces;
    private final EstateSources sources;
    private final RunQueue queue;
    private final StoredUploads uploads;
    private final RunResults results;
    private final WaitingRequests waitingRequests;
    private final RunMetrics metrics;
    private final PlanSettings settings;
    private final LimitSettings limits;
    private final Clock clock;

    WaveService(
            PlanRunService runs,
            Workspaces workspaces,
            EstateSources sources,
            RunQueue queue,
            StoredUploads uploads,
            RunResults results,
            WaitingRequests waitingRequests,
            RunMetrics metrics,
            PlanSettings settings,
            LimitSettings limits,
            Clock clock) {
        this.runs = runs;
        this.workspaces = workspaces;
        this.sources = sources;
        this.queue = queue;
        this.uploads = uploads;
        this.results = results;
        this.waitingRequests = waitingRequests;
        this.metrics = metrics;
        this.settings = settings;
        this.limits = limits;
        this.clock = clock;
    }

    /** Checks a request and queues its run, or gives the run that an earlier request with the same key made. */
    public PlanRun submit(Caller caller, @Nullable String idempotencyKey, PlanSubmission submission)
            throws IOException {
        PlanRequest request = submission.request();
        EstateSource source = submission.source();
        boolean checks = !submission.planToCheck().isEmpty();

        // What the request leaves out comes from the earlier runs that it names.
        PlanRun base = request.basedOn() == null ? null : runs.getSucceeded(caller, request.basedOn(), "basedOn");
        PlanRun estateOf = source instanceof EstateSource.EarlierRun named
                ? runs.getSucceeded(caller, named.runId(), "estateOf")
                : null;
        WorkspaceScope scope = workspaces.scopeOf(caller, workspaceOf(request, estateOf == null ? base : estateOf));
        PlanOptions options = request.options()
                .over(StartingPoint.defaultOptions(base == null ? null : runs.optionsOf(base), checks));
        if (estateOf != null) {
            ReadOptions done = estateOf.options().reading();
            request.options().requireReading(done);
            options = options.with(done);
        }
        limits.check(options);

        // A repeat is answered even if the queue is full by now, or its path is gone.
        RunQueue.KeyedRequest keyed = null;
        if (idempotencyKey != null) {
            keyed = RunQueue.KeyedRequest.of(
                    new IdempotencyKey(caller.name(), scope.workspace(), idempotencyKey), request, options);
            Optional<PlanRun> repeated = queue.findRepeated(keyed, submission);
            if (repeated.isPresent()) {
                return repeated.get();
            }
        }

        queue.requireRoom();
        PlanRun run = PlanRun.queued(
                clock.instant(),
                scope,
                estateOf == null ? source.describe() : estateOf.input(),
                sources.resolve(source, caller, scope),
                new PlanRun.PlanSpecification(options.with(settings.largeTables()), request.basedOn(), checks));
        try (var logged = RunLogContext.of(run.id())) {
            PlanRun accepted = queue.add(run, submission, keyed);
            if (accepted.id().equals(run.id())) {
                LOG.info("Accepted from {} for the workspace {}", caller.name(), scope.workspace());
            }
            return accepted;
        }
    }

    /**
     * Reads a run's estate, plans it and writes both, outside any transaction. Nobody sees them until {@link #finish}.
     *
     * @param meter told how much memory the work needs; it may throw to stop the work, and so may {@code progress}
     */
    public PlanRun.Planned plan(PlanRun run, InputLimits.MemoryMeter meter, Consumer<PlanningProgress> progress)
            throws IOException {
        InputLimits metered = limits.inputLimits().meteredBy(meter);
        EstateLoader loader = sources.loaderOf(run.source(), run.scope());
        PlanPipeline.PlanAndReport planned = new PlanPipeline(
                        run.id(), loader, run.options(), metered, startingPointOf(run, metered), clock)
                .run(progress);
        results.write(run, planned.input(), planned.report());
        PlanStatistics statistics = planned.report().statistics();
        return new PlanRun.Planned(statistics.objects(), statistics.waves());
    }

    /** Stores how a run has ended, which publishes its plan, and answers the requests that wait for it. */
    public void finish(PlanRun run, PlanRun.RunOutcome outcome, Instant started) {
        Duration duration = Duration.between(started, clock.instant());
        results.commit(
                run, outcome, () -> metrics.ended(outcome, Duration.between(run.createdAt(), started), duration));
        waitingRequests.release(run.id());
        LOG.info(
                "Ended after {} ms: {}",
                duration.toMillis(),
                outcome instanceof PlanRun.Failed failed ? failed.problem().getCode() : outcome);
    }

    /** Removes a run. A worker that has it loses its lease, and its job ends by itself. */
    public void delete(Caller caller, String id) {
        queue.remove(runs.get(caller, id));
        waitingRequests.release(id);
        LOG.info("Deleted by {}", caller.name());
    }

    private static @Nullable String workspaceOf(PlanRequest request, @Nullable PlanRun earlier) {
        return request.workspace() != null || earlier == null
                ? request.workspace()
                : earlier.scope().workspace();
    }

    private StartingPoint startingPointOf(PlanRun run, InputLimits metered) throws IOException {
        String basedOn = run.specification().basedOn();
        EarlierPlan earlier = null;
        if (basedOn != null) {
            PlanRun base = runs.getSucceeded(basedOn, "basedOn");
            metered.meter().willHold(MemoryCosts.ofEarlierPlan(base.planned().objects()));
            earlier = runs.asEarlierPlan(base);
        }
        return new StartingPoint(
                earlier,
                run.specification().checks()
                        ? WaveTable.read(
                                run.options().reading().decoding(uploads.open(run.id(), StoredUploads.PLAN_TO_CHECK)),
                                metered)
                        : null);
    }
}
