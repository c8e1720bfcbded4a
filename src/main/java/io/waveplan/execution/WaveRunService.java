package io.waveplan.execution;

import static java.util.Objects.requireNonNull;

import io.waveplan.database.target.TargetLocation;
import io.waveplan.estate.InvalidOptionException;
import io.waveplan.execution.engine.WaveDryRun;
import io.waveplan.execution.runners.RunContext;
import io.waveplan.execution.runners.RunnerServices;
import io.waveplan.execution.store.DeploymentRepository;
import io.waveplan.execution.store.RunConnections;
import io.waveplan.execution.store.WaveRun;
import io.waveplan.execution.store.WaveRun.WaveRunMode;
import io.waveplan.execution.store.WaveRun.WaveRunState;
import io.waveplan.execution.store.WaveRunRepository;
import io.waveplan.platform.access.Workspaces;
import io.waveplan.platform.jobs.JobQueue;
import io.waveplan.projects.ObjectService;
import io.waveplan.projects.ProjectCall;
import io.waveplan.projects.ProjectTransactions;
import io.waveplan.projects.WithETag;
import io.waveplan.projects.model.Actor;
import io.waveplan.projects.model.Change;
import io.waveplan.projects.model.ObjectState;
import io.waveplan.projects.model.Project;
import io.waveplan.projects.model.ProjectStatus;
import io.waveplan.projects.model.catalog.TaskRoute;
import io.waveplan.projects.model.lifecycle.Transition;
import io.waveplan.projects.model.waves.WaveApprovals;
import io.waveplan.projects.store.ProjectSnapshot;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Starts, retries and stops the runs of waves. Each is for admins. */
@Service
public class WaveRunService {
    private final ProjectTransactions gate;
    private final ObjectService objects;
    private final Workspaces workspaces;
    private final WaveRunRepository runs;
    private final RunnerServices tools;
    private final JobQueue jobs;

    WaveRunService(
            ProjectTransactions gate,
            ObjectService objects,
            Workspaces workspaces,
            WaveRunRepository runs,
            RunnerServices tools,
            JobQueue jobs) {
        this.gate = gate;
        this.objects = objects;
        this.workspaces = workspaces;
        this.runs = runs;
        this.tools = tools;
        this.jobs = jobs;
    }

    /** Starts the wave unless it has started, and has its tasks done. Asking again for a run that is at work changes nothing. */
    public WithETag<WaveRunView> run(ProjectCall call, int wave, WaveRunRequest request) {
        return submit(call, wave, WaveRunMode.RUN, request);
    }

    /** Converts the objects of a wave in any state, and deploys nothing. */
    public WithETag<WaveRunView> translate(ProjectCall call, int wave, WaveRunRequest request) {
        return submit(call, wave, WaveRunMode.TRANSLATE, request);
    }

    /** Clears the failures of some objects, or of all in the wave if {@code ids} is null, and lets its last run go on. */
    public WithETag<WaveRunView> retry(ProjectCall call, int wave, @Nullable List<String> ids) {
        WaveRunAction.requireAdmin(call);
        WaveRunMode mode = gate.read(call, seen -> WaveRunProgressService.runOf(runs, seen, wave))
                .body()
                .mode();
        List<String> failed = ids != null
                ? ids
                : gate.read(call, seen -> failedIn(seen.project(), wave)).body();
        if (!failed.isEmpty()) {
            objects.transition(call, Transition.of(Transition.TransitionType.RETRY, null), failed);
        }
        return submit(
                new ProjectCall(call.caller(), call.user(), call.code(), null, call.dryRun()),
                wave,
                mode,
                WaveRunRequest.SAME_CONNECTIONS);
    }

    /** Cuts the tasks that are under way. They are done again when the wave is next run. */
    public WithETag<WaveRunView> stop(ProjectCall call, int wave) {
        WaveRunAction.requireAdmin(call);
        return gate.prepareAndEdit(
                call,
                seen -> (project, actor) -> {
                    boolean stopped = runs.requestStop(
                            WaveRunProgressService.runOf(runs, seen, wave).id());
                    WaveRun run = WaveRunProgressService.runOf(runs, seen, wave);
                    return stopped
                            ? WaveRunAction.STOP.recorded(
                                    project, "Stopped the run of wave %d.".formatted(wave), wave, List.of(), run)
                            : new Change<>(project, null, run);
                },
                (after, run) -> WaveRunView.of(run, after.project(), null));
    }

    private WithETag<WaveRunView> submit(ProjectCall call, int wave, WaveRunMode mode, WaveRunRequest request) {
        WaveRunAction.requireAdmin(call);
        WithETag<WaveRunView> answer = gate.prepareAndEdit(
                call,
                seen -> {
                    seen.project().wave(wave);
                    RunConnections connections = endsOf(call, seen, wave, mode, request);
                    // A connection that can't be opened mustn't leave the wave frozen.
                    TargetLocation location =
                            RunContext.of(tools, seen, connections).locate();
                    return (project, actor) -> enqueue(
                            project,
                            actor,
                            new WaveRun(
                                    UUID.randomUUID().toString(),
                                    seen.header().id(),
                                    wave,
                                    mode,
                                    connections,
                                    requireNonNull(seen.header().catalogId()),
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
                                        RunContext.of(tools, after, run.connections()), after.project(), wave, mode)
                                : null));
        jobs.pollNow();
        return answer;
    }

    private RunConnections endsOf(
            ProjectCall call, ProjectSnapshot seen, int wave, WaveRunMode mode, WaveRunRequest request) {
        if (seen.storedCatalog() == null) {
            throw ProjectTransactions.conflict("no-catalog", "The project has no catalog. Load one first.");
        }
        Optional<RunConnections> before =
                runs.findOwnOrLatest(seen.header().id(), wave).map(WaveRun::connections);
        String source = request.source() != null
                ? request.source()
                : before.map(RunConnections::source).orElse(null);
        String target = request.target() != null
                ? request.target()
                : before.map(RunConnections::target).orElse(null);
        Project project = seen.project();
        if (target == null
                && mode == WaveRunMode.RUN
                && project.status()
                        .membersOf(wave)
                        .anyMatch(unit -> project.catalog().route(unit) != TaskRoute.ETL)) {
            throw new InvalidOptionException(
                    "target", "target is missing. Give the name of a connection from GET /connections.");
        }
        if (target != null && target.equals(source)) {
            throw new InvalidOptionException("target", "source and target are the same connection. Name two.");
        }
        if (target != null && mode == WaveRunMode.RUN) {
            requireNothingLeftElsewhere(seen, target);
        }
        return new RunConnections(
                source,
                target,
                workspaces.scopeOf(call.caller(), seen.header().settings().workspace()));
    }

    /** Deferred statements are kept by connection. Under another, their tables would be finished without their keys. */
    private void requireNothingLeftElsewhere(ProjectSnapshot seen, String target) {
        Project project = seen.project();
        for (String other : tools.deployments().unfinishedTargets(seen.header().id())) {
            if (other.equals(target)) {
                continue;
            }
            for (DeploymentRepository.UnfinishedDeployment left :
                    tools.deployments().unfinished(seen.header().id(), other)) {
                int unit = project.catalog().find(left.objectId());
                if (unit >= 0 && project.status().isOpen(unit)) {
                    throw ProjectTransactions.conflict(
                            "other-target",
                            "%s was deployed through '%s', and has statements left to run there. Name that target, or finish or skip the object first."
                                    .formatted(project.catalog().name(unit), other));
                }
            }
        }
    }

    /** The wave's start, the run and its job are committed together, or for a dry run rolled back. */
    private Change<WaveRun> enqueue(Project project, Actor actor, WaveRun run) {
        int wave = run.wave();
        boolean starts = run.mode() == WaveRunMode.RUN && !project.wave(wave).isFrozen();
        Project after = starts
                ? WaveApprovals.start(project, wave, actor, ProjectTransactions.today())
                        .project()
                : project;
        Optional<WaveRun> last = runs.find(run.projectId(), wave);
        boolean displaces = run.mode() == WaveRunMode.TRANSLATE
                && last.filter(WaveRun::isIdle).isPresent();
        if (displaces || !runs.replaceUnlessInProgress(run)) {
            return new Change<>(
                    project,
                    null,
                    last.filter(other -> isSame(other, run))
                            .orElseThrow(() -> ProjectTransactions.conflict(
                                    "run-active",
                                    "Wave %d has another run that hasn't ended. Stop it, or wait for it."
                                            .formatted(wave))));
        }
        tools.deployments().retryDeferred(run.projectId(), wave);
        jobs.enqueue(WaveRun.JOB, run.id());
        String summary = "%s wave %d%s%s."
                .formatted(
                        run.mode() == WaveRunMode.TRANSLATE ? "Asked to translate" : starts ? "Started and ran" : "Ran",
                        wave,
                        run.connections().source() == null
                                ? ""
                                : " from '" + run.connections().source() + "'",
                        run.connections().target() == null
                                ? ""
                                : " to '" + run.connections().target() + "'");
        return (run.mode() == WaveRunMode.RUN ? WaveRunAction.RUN : WaveRunAction.TRANSLATE)
                .recorded(after, summary, wave, List.of(), run);
    }

    private static boolean isSame(WaveRun active, WaveRun asked) {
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
