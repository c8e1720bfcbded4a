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
import io.waveplan.execution.runners.RunContext;
import io.waveplan.execution.runners.RunnerServices;
import io.waveplan.execution.runners.TaskRunners;
import io.waveplan.execution.store.DeploymentRepository.UnfinishedDeployment;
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
import io.waveplan.projects.ObjectService;
import io.waveplan.projects.ProjectCall;
import io.waveplan.projects.ProjectTransactions;
import io.waveplan.projects.WithETag;
import io.waveplan.projects.model.Actor;
import io.waveplan.projects.model.Change;
import io.waveplan.projects.model.ObjectState;
import io.waveplan.projects.model.Project;
import io.waveplan.projects.model.ProjectSettings;
import io.waveplan.projects.model.ProjectStatus;
import io.waveplan.projects.model.catalog.TaskRoute;
import io.waveplan.projects.model.lifecycle.Transition;
import io.waveplan.projects.model.waves.WaveApprovals;
import io.waveplan.projects.store.ProjectSnapshot;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.apache.commons.lang3.ObjectUtils;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Starts, retries and stops the runs of waves, which only admins may, and shows how far they have come. */
@Service
public class WaveRunService {
    private final ProjectTransactions projects;
    private final ObjectService objects;
    private final Workspaces workspaces;
    private final WaveRunRepository runs;
    private final RunnerServices services;
    private final JobQueue jobs;

    WaveRunService(
            ProjectTransactions projects,
            ObjectService objects,
            Workspaces workspaces,
            WaveRunRepository runs,
            RunnerServices services,
            JobQueue jobs) {
        this.projects = projects;
        this.objects = objects;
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
        try (ConnectionPool pool = new ConnectionPool()) {
            return submit(call, wave, mode, request, pool);
        }
    }

    private WithETag<WaveRunView> submit(
            ProjectCall call, int wave, WaveRunMode mode, WaveRunRequest request, ConnectionPool pool) {
        WithETag<WaveRunView> answer = projects.prepareAndEdit(
                call,
                snapshot -> {
                    snapshot.project().wave(wave);
                    RunConnections connections = connectionsOf(call, snapshot, wave, mode, request);
                    // A connection that can't be opened mustn't leave the wave frozen.
                    RunContext context =
                            RunContext.of(services, snapshot, connections).reusing(pool);
                    TargetLocation location = context.locate();
                    return (project, actor) -> enqueue(
                            project,
                            context,
                            actor,
                            new WaveRun(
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
                                    actor.now()));
                },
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

    /** Clears the failures of some objects, or of all in the wave if {@code ids} is null, and lets its last run go on. */
    public WithETag<WaveRunView> retry(ProjectCall call, int wave, @Nullable List<String> ids) {
        WaveRunAction.requireAdmin(call);
        WaveRunMode mode = projects.read(call, snapshot -> latestRun(snapshot, wave))
                .body()
                .mode();
        List<String> failed = ids != null
                ? ids
                : projects.read(call, snapshot -> failedIn(snapshot.project(), wave))
                        .body();
        if (!failed.isEmpty()) {
            objects.transition(call, Transition.of(Transition.TransitionType.RETRY, null), failed);
        }
        return submit(call.withoutIfMatch(), wave, mode, WaveRunRequest.SAME_CONNECTIONS);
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
                            error -> call.caller().has(Role.ADMIN)
                                    ? services.logs()
                                            .withDetail(
                                                    context.projectId(),
                                                    context.catalog().id(unit),
                                                    error)
                                    : error));
        });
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
        RunConnections last = runs.lastConnections(
                snapshot.header().id(),
                wave,
                workspaces.scopeOf(call.caller(), snapshot.header().settings().workspace()));
        String source = ObjectUtils.firstNonNull(
                request.source(),
                last.source(),
                snapshot.storedCatalog().origin().connection());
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
        if (target != null && mode == WaveRunMode.RUN) {
            requireNothingLeftElsewhere(snapshot, target);
        }
        return new RunConnections(source, target, last.access());
    }

    /** Deferred statements are kept by connection. Under another, their tables would be finished without their keys. */
    private void requireNothingLeftElsewhere(ProjectSnapshot snapshot, String target) {
        Project project = snapshot.project();
        for (UnfinishedDeployment left :
                services.deployments().unfinished(snapshot.header().id())) {
            int unit = project.catalog().find(left.objectId());
            if (!left.target().equals(target) && unit >= 0 && project.status().isOpen(unit)) {
                throw ApiException.of(
                        ExecutionProblem.OTHER_TARGET,
                        "%s was deployed through '%s', and has statements left to run there. Name that target, or finish or skip the object first.",
                        project.catalog().name(unit),
                        left.target());
            }
        }
    }

    /** The wave's start, the run and its job are committed together, or for a dry run rolled back. */
    private Change<WaveRun> enqueue(Project before, RunContext context, Actor actor, WaveRun run) {
        int wave = run.wave();
        ProjectSettings settings = before.settings();
        Project project = before.edit()
                .settings(settings.with(settings.databases().withSource(context.sourceType())))
                .build();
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
                    before,
                    null,
                    last.filter(other -> isSameRequest(other, run))
                            .orElseThrow(() -> ApiException.of(
                                    ExecutionProblem.RUN_ACTIVE,
                                    "Wave %d has another run that hasn't ended. Stop it, or wait for it.",
                                    wave)));
        }
        services.deployments().retryDeferred(run.projectId(), wave);
        jobs.enqueue(WaveRun.JOB, run.id());
        String source = run.connections().source();
        String target = run.connections().target();
        String summary = "%s wave %d%s%s."
                .formatted(
                        run.mode() == WaveRunMode.TRANSLATE ? "Asked to translate" : starts ? "Started and ran" : "Ran",
                        wave,
                        source == null ? "" : " from '" + source + "'",
                        target == null ? "" : " to '" + target + "'");
        return (run.mode() == WaveRunMode.RUN ? WaveRunAction.RUN : WaveRunAction.TRANSLATE)
                .asChange(after, summary, wave, List.of(), run);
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
