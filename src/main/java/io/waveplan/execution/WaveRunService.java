package io.waveplan.execution;

import static java.util.Objects.requireNonNull;

import io.waveplan.database.ConnectionPool;
import io.waveplan.database.target.TargetLocation;
import io.waveplan.estate.InvalidOptionException;
import io.waveplan.estate.OptionFault;
import io.waveplan.execution.WaveRunView.WaveRunObjectView;
import io.waveplan.execution.engine.WaveDryRun;
import io.waveplan.execution.engine.WaveReadiness;
import io.waveplan.execution.runners.ExecutionProblem;
import io.waveplan.execution.runners.RunChecks;
import io.waveplan.execution.runners.RunContext;
import io.waveplan.execution.runners.RunnerServices;
import io.waveplan.execution.runners.TaskRunners;
import io.waveplan.execution.store.RunConnections;
import io.waveplan.execution.store.WaveRun;
import io.waveplan.execution.store.WaveRun.WaveRunMode;
import io.waveplan.execution.store.WaveRun.WaveRunState;
import io.waveplan.execution.store.WaveRunRepository;
import io.waveplan.paging.Page;
import io.waveplan.paging.PageRequest;
import io.waveplan.platform.access.Role;
import io.waveplan.platform.access.Workspaces;
import io.waveplan.platform.http.ApiException;
import io.waveplan.platform.jobs.JobQueue;
import io.waveplan.projects.ProjectCall;
import io.waveplan.projects.ProjectTransactions;
import io.waveplan.projects.ProjectTransactions.ProjectCommand;
import io.waveplan.projects.WithETag;
import io.waveplan.projects.model.Actor;
import io.waveplan.projects.model.Change;
import io.waveplan.projects.model.ObjectState;
import io.waveplan.projects.model.Project;
import io.waveplan.projects.model.ProjectDatabases;
import io.waveplan.projects.model.ProjectDatabases.TargetConnection;
import io.waveplan.projects.model.ProjectStatus;
import io.waveplan.projects.model.catalog.Task;
import io.waveplan.projects.model.catalog.TaskRoute;
import io.waveplan.projects.model.lifecycle.DeferredWork;
import io.waveplan.projects.model.lifecycle.ObjectLifecycle;
import io.waveplan.projects.model.lifecycle.Transition;
import io.waveplan.projects.model.setup.ProjectTarget;
import io.waveplan.projects.model.waves.WaveApprovals;
import io.waveplan.projects.store.ProjectSnapshot;
import io.waveplan.projects.store.StaleProjectException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ThreadUtils;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Starts, retries and stops the runs of waves, which only admins may, and shows how far they have come. */
@Service
public class WaveRunService {
    private static final int TRIES_FOR_OUTDATED_RUN = 100;

    private final ProjectTransactions projects;
    private final StoredRunUpgrade upgrade;
    private final Workspaces workspaces;
    private final WaveRunRepository runs;
    private final RunnerServices services;
    private final JobQueue jobs;

    WaveRunService(
            ProjectTransactions projects,
            StoredRunUpgrade upgrade,
            Workspaces workspaces,
            WaveRunRepository runs,
            RunnerServices services,
            JobQueue jobs) {
        this.projects = projects;
        this.upgrade = upgrade;
        this.workspaces = workspaces;
        this.runs = runs;
        this.services = services;
        this.jobs = jobs;
    }

    /**
     * Has a wave's tasks done, and starts it unless it has started. A translation only converts, and takes a wave in any
     * state. Asking again for a run that is in progress changes nothing.
     */
    public WithETag<WaveRunView> submit(ProjectCall call, int wave, WaveRunMode mode, WaveRunRequest request) {
        WaveRunAction.requireAdmin(call);
        return submit(call, wave, mode, request, List.of());
    }

    /** @param retried the ids whose failures are cleared with it; null for all that have failed in the wave */
    private WithETag<WaveRunView> submit(
            ProjectCall call, int wave, WaveRunMode mode, WaveRunRequest request, @Nullable List<String> retried) {
        try (ConnectionPool pool = new ConnectionPool()) {
            WithETag<WaveRunView> answer = projects.prepareAndEdit(
                    call,
                    snapshot -> prepare(call, snapshot, wave, mode, request, retried, pool),
                    (after, run) -> WaveRunView.of(
                            run,
                            after.project(),
                            call.dryRun()
                                    ? WaveDryRun.of(
                                            RunContext.of(services, after, run.connections())
                                                    .reusing(pool),
                                            after.project(),
                                            wave,
                                            mode)
                                    : null));
            jobs.pollNow();
            return answer;
        }
    }

    /** Opens the connections before anything changes, as one that fails mustn't leave the wave frozen. */
    private ProjectCommand<WaveRun> prepare(
            ProjectCall call,
            ProjectSnapshot snapshot,
            int wave,
            WaveRunMode mode,
            WaveRunRequest request,
            @Nullable List<String> retried,
            ConnectionPool pool) {
        if (upgrade.upgradeIfDue(snapshot)) {
            throw new StaleProjectException();
        }
        snapshot.project().wave(wave);
        awaitEndOfOutdatedRun(snapshot, wave);
        RunConnections connections = connectionsOf(call, snapshot, wave, mode, request);
        RunContext context = RunContext.of(services, snapshot, connections).reusing(pool);
        ProjectTarget.requireOwn(snapshot.project(), connections.target(), null);
        TargetLocation location = context.locate();
        String target = mode == WaveRunMode.RUN ? connections.target() : null;
        TargetConnection opened = target == null ? null : new TargetConnection(target, context.targetFingerprint());
        ProjectTarget.requireOwn(snapshot.project(), target, opened == null ? null : opened.fingerprint());
        if (mode == WaveRunMode.RUN && !call.dryRun()) {
            RunChecks.requireRunnable(context, snapshot.project(), wave);
        }
        TaskRunners runners = new TaskRunners(context);
        int[] stale = snapshot.project()
                .status()
                .membersOf(wave)
                .filter(unit ->
                        snapshot.project().status().taskOf(unit) == Task.DEPLOY && runners.hasOnlyStaleSql(unit))
                .toArray();
        return (project, actor) -> {
            if (!context.targetType().equals(project.settings().target())) {
                throw new StaleProjectException();
            }
            WaveRun run = new WaveRun(
                    UUID.randomUUID().toString(),
                    snapshot.header().id(),
                    wave,
                    mode,
                    connections,
                    requireNonNull(snapshot.header().catalogId()),
                    actor.name(),
                    actor.now(),
                    location,
                    WaveRunState.QUEUED,
                    null,
                    "",
                    actor.now());
            BitSet failed = project.catalog().require(retried != null ? retried : failedIn(project, wave));
            Change<BitSet> retry = ObjectLifecycle.apply(
                    withDatabases(project, context, opened),
                    Transition.of(Transition.TransitionType.RETRY, null),
                    failed,
                    actor);
            return enqueue(
                    new Change<>(
                            ObjectLifecycle.reconvert(retry.project(), IntStream.of(stale)),
                            retry.event(),
                            retry.result()),
                    actor,
                    run);
        };
    }

    /** A run on an earlier catalog ends within moments of a load, and shouldn't refuse the request that follows that. */
    private void awaitEndOfOutdatedRun(ProjectSnapshot snapshot, int wave) {
        for (int tries = 0;
                tries < TRIES_FOR_OUTDATED_RUN
                        && runs.find(snapshot.header().id(), wave)
                                .filter(run -> run.state().isInProgress()
                                        && !run.catalogId()
                                                .equals(snapshot.header().catalogId()))
                                .isPresent();
                tries++) {
            ThreadUtils.sleepQuietly(Duration.ofMillis(100));
        }
    }

    /** The first run that deploys fixes the project's target. */
    private static Project withDatabases(Project project, RunContext context, @Nullable TargetConnection opened) {
        ProjectDatabases databases = project.settings().databases().withSource(context.sourceType());
        if (opened != null) {
            ProjectTarget.requireOwn(project, opened.name(), opened.fingerprint());
            databases = databases.withTarget(opened);
        }
        return project.edit().settings(project.settings().with(databases)).build();
    }

    /** Clears the failures of some objects, or of all in the wave if {@code ids} is null, and lets its last run go on. */
    public WithETag<WaveRunView> retry(ProjectCall call, int wave, @Nullable List<String> ids) {
        WaveRunAction.requireAdmin(call);
        WaveRunMode mode = projects.read(call, snapshot -> latestRun(snapshot, wave))
                .body()
                .mode();
        return submit(call, wave, mode, WaveRunRequest.SAME_CONNECTIONS, ids);
    }

    /** Cancels the tasks that are under way. They are done again when the wave is next run. */
    public WithETag<WaveRunView> stop(ProjectCall call, int wave) {
        WaveRunAction.requireAdmin(call);
        return projects.prepareAndEdit(
                call,
                snapshot -> (project, actor) -> {
                    boolean stopped = runs.requestStop(latestRun(snapshot, wave).id());
                    WaveRun run = latestRun(snapshot, wave);
                    return stopped
                            ? WaveRunAction.STOP.asChange(
                                    project, "Stopped the run of wave %d.".formatted(wave), wave, List.of(), run)
                            : new Change<>(project, null, run);
                },
                (after, run) -> WaveRunView.of(run, after.project(), null));
    }

    /** A wave's latest run; a 404 {@code run-not-found} if it has had none. */
    public WithETag<WaveRunView> get(ProjectCall call, int wave) {
        // The run is read first, so that its progress is never older than its state.
        WaveRun run = projects.read(call, snapshot -> latestRun(snapshot, wave)).body();
        return projects.read(call, snapshot -> WaveRunView.of(run, snapshot.project(), null));
    }

    /** Whether a wave has been run or translated. */
    public boolean hasRun(ProjectCall call, int wave) {
        return projects.read(
                        call,
                        snapshot -> runs.find(snapshot.header().id(), wave).isPresent())
                .body();
    }

    /** A wave's objects, in deployment order. It opens no connection. */
    public WithETag<Page<WaveRunObjectView>> objects(ProjectCall call, int wave, PageRequest paging) {
        return projects.read(call, snapshot -> {
            Project project = snapshot.project();
            WaveRun run = latestRun(snapshot, wave);
            RunContext context = RunContext.forDisplay(services, snapshot, run.connections());
            WaveReadiness readiness = new WaveReadiness(context, new TaskRunners(context), project, run);
            return paging.slice(project.status().membersOf(wave).boxed().toList())
                    .map(unit -> WaveRunObjectView.of(
                            project,
                            unit,
                            readiness.nextStepOf(unit),
                            context.deploymentOf(unit),
                            error -> errorFor(
                                    call, context.projectId(), context.catalog().id(unit), error)));
        });
    }

    /** An object's error as the caller may read it. */
    public String errorFor(ProjectCall call, String id, String error) {
        return projects.read(call, snapshot -> errorFor(call, snapshot.header().id(), id, error))
                .body();
    }

    private String errorFor(ProjectCall call, String projectId, String id, String error) {
        return call.caller().has(Role.ADMIN) ? services.logs().withDetail(projectId, id, error) : error;
    }

    private WaveRun latestRun(ProjectSnapshot snapshot, int wave) {
        return runs.find(snapshot.header().id(), snapshot.project().wave(wave).number())
                .orElseThrow(() -> ApiException.of(
                        ExecutionProblem.RUN_NOT_FOUND, "Wave %d hasn't been run or translated.", wave));
    }

    private RunConnections connectionsOf(
            ProjectCall call, ProjectSnapshot snapshot, int wave, WaveRunMode mode, WaveRunRequest request) {
        if (snapshot.storedCatalog() == null) {
            throw ApiException.of(ExecutionProblem.NO_CATALOG, "The project has no catalog. Load one first.");
        }
        RunConnections last = runs.defaultConnections(
                snapshot,
                wave,
                workspaces.scopeOf(call.caller(), snapshot.header().settings().workspace()));
        String source = request.source() != null ? request.source() : last.source();
        String target = request.target() != null ? request.target() : last.target();
        Project project = snapshot.project();
        if (target == null
                && mode == WaveRunMode.RUN
                && project.status()
                        .membersOf(wave)
                        .anyMatch(unit -> project.catalog().route(unit) != TaskRoute.ETL)) {
            throw new InvalidOptionException("target", OptionFault.MISSING_CONNECTION);
        }
        if (target != null && target.equals(source)) {
            throw ApiException.invalidOption("target", "source and target are the same connection. Name two.");
        }
        return new RunConnections(source, target, last.access());
    }

    /** A retry, the wave's start, the run and its job are committed together, or for a refusal or a dry run rolled back. */
    private Change<WaveRun> enqueue(Change<BitSet> retry, Actor actor, WaveRun run) {
        int wave = run.wave();
        Project project = retry.project();
        boolean starts = run.mode() == WaveRunMode.RUN && !project.wave(wave).isFrozen();
        Project after = starts
                ? WaveApprovals.start(project, wave, actor, LocalDate.ofInstant(actor.now(), ZoneOffset.UTC))
                        .project()
                : project;
        Optional<WaveRun> last = runs.find(run.projectId(), wave);
        boolean wouldReplaceIdleRun = run.mode() == WaveRunMode.TRANSLATE
                && last.filter(WaveRun::isIdle).isPresent();
        if (wouldReplaceIdleRun || !runs.replaceUnlessInProgress(run)) {
            return new Change<>(
                    project,
                    retry.event(),
                    last.filter(other -> isSameRequest(other, run))
                            .orElseThrow(() -> ApiException.of(
                                    ExecutionProblem.RUN_ACTIVE,
                                    "Wave %d has another run that hasn't ended. Stop it, or wait for it.",
                                    wave)));
        }

        jobs.enqueue(WaveRun.JOB, run.id());
        String source = run.connections().source();
        String target = run.connections().target();
        String summary = "%s wave %d%s%s%s."
                .formatted(
                        run.mode() == WaveRunMode.TRANSLATE ? "Asked to translate" : starts ? "Started and ran" : "Ran",
                        wave,
                        source == null ? "" : " from '" + source + "'",
                        target == null ? "" : " to '" + target + "'",
                        retry.result().isEmpty() ? "" : ", retrying " + Change.nameOrCount(project, retry.result()));
        return (run.mode() == WaveRunMode.RUN ? WaveRunAction.RUN : WaveRunAction.TRANSLATE)
                .asChange(
                        run.mode() == WaveRunMode.RUN ? DeferredWork.retriedIn(after, wave) : after,
                        summary,
                        wave,
                        project.catalog().ids(retry.result().stream()),
                        run);
    }

    private static boolean isSameRequest(WaveRun active, WaveRun asked) {
        return active.state() != WaveRunState.STOPPING
                && active.mode() == asked.mode()
                && active.connections().equals(asked.connections())
                && active.catalogId().equals(asked.catalogId());
    }

    private static List<String> failedIn(Project project, int wave) {
        ProjectStatus status = project.status();
        return project.catalog().ids(status.membersOf(wave).filter(unit -> status.stateOf(unit) == ObjectState.FAILED));
    }
}
