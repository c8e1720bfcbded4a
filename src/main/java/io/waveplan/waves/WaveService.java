package io.waveplan.waves;

import io.waveplan.paging.Page;
import io.waveplan.planning.options.PlanOptions;
import io.waveplan.platform.access.Caller;
import io.waveplan.platform.http.ApiException;
import io.waveplan.platform.http.Problem;
import io.waveplan.report.compare.EarlierPlan;
import io.waveplan.report.json.PlanSections;
import io.waveplan.waves.api.RunSummary;
import io.waveplan.waves.store.PlanRun;
import io.waveplan.waves.store.RunBlobs;
import io.waveplan.waves.store.RunEndNotifier;
import io.waveplan.waves.store.RunRepository;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Service;

/** Gives a caller the runs of its workspaces. Any other run is answered as if it didn't exist. */
@Service
public class WaveService {
    private static final Logger LOG = LoggerFactory.getLogger(WaveService.class);

    private final RunRepository runs;
    private final RunBlobs blobs;
    private final RunEndNotifier endings;
    private final PlanSettings settings;
    private final Set<Runnable> heldRequests = ConcurrentHashMap.newKeySet();
    private volatile boolean stopping;

    WaveService(RunRepository runs, RunBlobs blobs, RunEndNotifier endings, PlanSettings settings) {
        this.runs = runs;
        this.blobs = blobs;
        this.endings = endings;
        this.settings = settings;
    }

    public PlanRun get(Caller caller, String id) {
        return runs.find(id).filter(run -> caller.sees(run.scope().workspace())).orElseThrow(() -> unknownRun(id));
    }

    /** A run that a request names in the given field, and whose plan it needs. */
    public PlanRun planned(Caller caller, String id, String field) {
        return requirePlan(runs.find(id).filter(run -> caller.sees(run.scope().workspace())), id, field);
    }

    /** The same for a run that an accepted request named. It may have been deleted since. */
    PlanRun planned(String id, String field) {
        return requirePlan(runs.find(id), id, field);
    }

    /** The options that its plan was made with. A pin may have followed its wave since they were asked for. */
    PlanOptions optionsOf(PlanRun run) {
        return PlanSections.stored(() -> openPlan(run)).metadata().parameters().options();
    }

    EarlierPlan outlineOf(PlanRun run) {
        return EarlierPlan.of(run.id(), sectionsOf(run));
    }

    public PlanSections sectionsOf(PlanRun run) {
        return PlanSections.stored(() -> openPlan(run));
    }

    /** The newest runs, or those that are older than the given one. */
    public List<PlanRun> newest(Caller caller, @Nullable String after, int limit) {
        return runs.newest(caller, after, limit);
    }

    /** The run as it stands once it has ended, or when the time is up. */
    public CompletableFuture<PlanRun> await(PlanRun run, Duration wanted) {
        Duration limit = wanted.compareTo(settings.maxWait()) < 0 ? wanted : settings.maxWait();
        CompletableFuture<Void> ending =
                endings.whenEnded(run.id()).completeOnTimeout(null, limit.toMillis(), TimeUnit.MILLISECONDS);
        Runnable release = () -> ending.complete(null);
        heldRequests.add(release);
        CompletableFuture<PlanRun> answer = ending.thenApply(nothing -> {
            heldRequests.remove(release);
            return current(run);
        });
        if (stopping || current(run).outcome() != null) {
            release.run();
        }
        return answer;
    }

    /** A request that still waits at shutdown gets its run's address, where it would else lose its connection. */
    @EventListener(ContextClosedEvent.class)
    void answerHeldRequests() {
        stopping = true;
        heldRequests.forEach(Runnable::run);
    }

    /** The consolidated JSON of a run that has succeeded. */
    public InputStream openPlan(PlanRun run) throws IOException {
        return blobs.open(run.id(), run.planBlob());
    }

    public Page<RunSummary> list(Caller caller, @Nullable String after, int limit) {
        List<PlanRun> found = runs.newest(caller, after, limit + 1);
        String next = found.size() > limit
                ? "/waves?limit=" + limit + "&after=" + found.get(limit - 1).id()
                : null;
        return new Page<>(found.stream().limit(limit).map(RunSummary::of).toList(), runs.count(caller), next);
    }

    /** Removes a run. A worker that has it is told to stop, and its job ends by itself. */
    public void delete(Caller caller, String id) {
        runs.delete(get(caller, id).id());
        endings.announce(id);
        LOG.info("Deleted by {}", caller.name());
    }

    static ApiException unknownRun(String id) {
        return ApiException.notFound(
                "run-not-found", "No run has the id '%s'. GET /waves lists the runs.".formatted(id));
    }

    private static PlanRun requirePlan(Optional<PlanRun> found, String id, String field) {
        PlanRun run = found.orElseThrow(() -> new ApiException(Problem.of(
                HttpStatus.NOT_FOUND,
                "run-not-found",
                "%s is '%s', but no run has that id. GET /waves lists the runs."
                        .formatted(field, StringUtils.abbreviate(id, 80)),
                field)));
        if (!(run.outcome() instanceof PlanRun.Planned)) {
            throw new ApiException(Problem.of(
                    HttpStatus.CONFLICT,
                    "run-has-no-plan",
                    "%s names a run that has no plan, as its status is %s. Name one that has succeeded."
                            .formatted(field, run.status().word()),
                    field));
        }
        return run;
    }

    private PlanRun current(PlanRun run) {
        return runs.find(run.id()).orElseThrow(() -> unknownRun(run.id()));
    }
}
