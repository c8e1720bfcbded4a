package io.waveplan.execution;

import static java.util.Objects.requireNonNull;

import io.swagger.v3.oas.annotations.media.Schema;
import io.waveplan.execution.runners.ExecutionProblem;
import io.waveplan.execution.runners.Redeployment;
import io.waveplan.execution.runners.RunContext;
import io.waveplan.execution.runners.RunnerServices;
import io.waveplan.execution.store.Deployment;
import io.waveplan.execution.store.DeploymentRepository.TargetObjectKey;
import io.waveplan.execution.store.WaveRunRepository;
import io.waveplan.platform.access.Workspaces;
import io.waveplan.platform.http.ApiException;
import io.waveplan.projects.ProjectCall;
import io.waveplan.projects.ProjectTransactions;
import io.waveplan.projects.WithETag;
import io.waveplan.projects.model.Change;
import io.waveplan.projects.model.Project;
import io.waveplan.projects.model.Wave;
import io.waveplan.projects.store.ProjectSnapshot;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.springframework.stereotype.Service;

/** Reopens an object that a run has deployed, so that the next run replaces it. */
@Service
public class RedeploymentService {
    private final ProjectTransactions projects;
    private final Workspaces workspaces;
    private final WaveRunRepository runs;
    private final RunnerServices services;

    @Schema(name = "Redeployment", description = "What has to be done again.")
    public record RedeploymentView(
            @Schema(description = "The ids of the objects whose tasks have reopened, the one that was asked for first.")
            List<String> reopened,

            @Schema(description = "Their waves. Run each again, unless its run is active.")
            List<Integer> waves) {}

    RedeploymentService(
            ProjectTransactions projects, Workspaces workspaces, WaveRunRepository runs, RunnerServices services) {
        this.projects = projects;
        this.workspaces = workspaces;
        this.runs = runs;
        this.services = services;
    }

    /** Whether a run has deployed the object, and could replace it if nothing is in the way. It opens no connection. */
    public boolean isOffered(ProjectCall call, String id) {
        return projects.read(call, snapshot -> {
                    Project project = snapshot.project();
                    String target =
                            Objects.toString(project.settings().databases().targetName(), "");
                    return project.status()
                                    .isDeployed(project.catalog()
                                            .require(List.of(id))
                                            .nextSetBit(0))
                            && services.deployments()
                                    .find(new TargetObjectKey(snapshot.header().id(), target, id))
                                    .filter(Deployment::isReplaceable)
                                    .isPresent();
                })
                .body();
    }

    /** Keeps the object's SQL as it is. */
    public WithETag<RedeploymentView> redeploy(ProjectCall call, String id) {
        WaveRunAction.requireAdmin(call);
        return projects.prepareAndEdit(
                call,
                snapshot -> {
                    int unit = snapshot.project().catalog().require(List.of(id)).nextSetBit(0);
                    String name = snapshot.project().catalog().name(unit);
                    if (!snapshot.project().status().isDeployed(unit)) {
                        throw ApiException.of(ExecutionProblem.NOT_DEPLOYED, "%s isn't deployed. Run its wave.", name);
                    }
                    ProjectTransactions.ProjectCommand<Integer> command = reopening(
                            call,
                            snapshot,
                            unit,
                            (project, actor) -> WaveRunAction.REDEPLOY.asChange(
                                    project, "Reopened %s.".formatted(name), project.waveOf(unit), List.of(id), unit));
                    return (project, actor) -> {
                        Change<Integer> change = command.apply(project, actor);
                        return new Change<>(
                                change.project(),
                                change.event(),
                                requireNonNull(change.event()).objects());
                    };
                },
                (after, ids) -> new RedeploymentView(
                        ids,
                        ids.stream()
                                .map(each -> after.project()
                                        .waveOf(after.project().catalog().find(each)))
                                .filter(wave -> wave != Wave.NONE)
                                .distinct()
                                .sorted()
                                .toList()));
    }

    /**
     * Lets a change that needs an object to be undeployed reopen it first, and adds that to its line of the history. This
     * asks the target, so call it before the project is locked.
     */
    <T> ProjectTransactions.ProjectCommand<T> reopening(
            ProjectCall call, ProjectSnapshot snapshot, int unit, ProjectTransactions.ProjectCommand<T> command) {
        Project seen = snapshot.project();
        if (!seen.status().isDeployed(unit)) {
            return command;
        }
        RunContext context = RunContext.of(
                services,
                snapshot,
                runs.defaultConnections(
                        snapshot,
                        seen.waveOf(unit),
                        workspaces.scopeOf(call.caller(), seen.settings().workspace())));
        Redeployment redeployment = Redeployment.of(context, seen, unit);
        BitSet others = new BitSet();
        redeployment.reopened().keySet().stream().filter(other -> other != unit).forEach(others::set);
        return (project, actor) -> {
            Change<T> change = command.apply(redeployment.apply(project, actor.now()), actor);
            Change.HistoryEvent event = requireNonNull(change.event());
            String summary = event.summary() + " It is to be deployed again."
                    + (others.isEmpty()
                            ? ""
                            : " Tasks of %s reopen with it.".formatted(Change.nameOrCount(project, others)));
            List<String> ids = redeployment.reopened().keySet().stream()
                    .map(project.catalog()::id)
                    .toList();
            return new Change<>(
                    change.project(),
                    new Change.HistoryEvent(event.action(), summary, event.wave(), ids),
                    change.result());
        };
    }
}
