package io.waveplan.execution;

import static java.util.Objects.requireNonNull;

import io.swagger.v3.oas.annotations.media.Schema;
import io.waveplan.database.IncompatibilityException;
import io.waveplan.database.target.TargetType;
import io.waveplan.execution.runners.CommandRunner;
import io.waveplan.execution.runners.CommandRunner.ActivationResult;
import io.waveplan.execution.runners.ExecutionProblem;
import io.waveplan.execution.runners.RunContext;
import io.waveplan.execution.runners.RunnerServices;
import io.waveplan.execution.runners.command.CommandKind;
import io.waveplan.execution.store.ObjectLogRepository.ObjectLogEntry;
import io.waveplan.execution.store.RunConnections;
import io.waveplan.execution.store.Translation;
import io.waveplan.execution.store.TranslationRepository.TranslationKey;
import io.waveplan.execution.store.WaveRunRepository;
import io.waveplan.paging.Page;
import io.waveplan.paging.PageRequest;
import io.waveplan.platform.access.Role;
import io.waveplan.platform.access.WorkspaceScope;
import io.waveplan.platform.access.Workspaces;
import io.waveplan.platform.http.ApiException;
import io.waveplan.projects.ProjectCall;
import io.waveplan.projects.ProjectTransactions;
import io.waveplan.projects.WithETag;
import io.waveplan.projects.model.Change;
import io.waveplan.projects.model.Project;
import io.waveplan.projects.model.catalog.TaskRoute;
import io.waveplan.projects.model.lifecycle.ObjectLifecycle;
import io.waveplan.projects.store.ProjectSnapshot;
import io.waveplan.projects.store.StaleProjectException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** What concerns one object, outside any run: its SQL for the target, its log, and the activation of an ETL unit. */
@Service
public class ObjectExecutionService {
    private final ProjectTransactions projects;
    private final Workspaces workspaces;
    private final WaveRunRepository runs;
    private final RunnerServices services;
    private final RedeploymentService redeployments;

    @Schema(name = "Activation", description = "The activation of an ETL unit's task graph.")
    public record ActivationView(
            @Schema(description = "The unit's id.") String id,

            @Schema(description = "The operator's command that does it.")
            String command) {}

    ObjectExecutionService(
            ProjectTransactions projects,
            Workspaces workspaces,
            WaveRunRepository runs,
            RunnerServices services,
            RedeploymentService redeployments) {
        this.redeployments = redeployments;
        this.projects = projects;
        this.workspaces = workspaces;
        this.runs = runs;
        this.services = services;
    }

    public WithETag<TranslationView> translation(ProjectCall call, String id) {
        return projects.read(
                call,
                snapshot -> TranslationView.of(
                        snapshot,
                        unitOf(snapshot.project(), id),
                        services.translations().findAll(snapshot.header().id(), id)));
    }

    /** Takes the place of any other SQL for the object, and is never replaced but by hand. */
    public WithETag<TranslationView> editTranslation(ProjectCall call, String id, @Nullable String sql) {
        WaveRunAction.requireAdmin(call);
        if (sql == null || sql.isBlank() || sql.indexOf('\0') >= 0) {
            throw ApiException.invalidOption(
                    "sql", "sql is empty, or holds a NUL. Give the statements that create the object.");
        }
        return projects.prepareAndEdit(
                call,
                snapshot -> {
                    int unit = unitOf(snapshot.project(), id);
                    requireRunnable(call, snapshot, unit, sql);
                    String source = requireNonNull(snapshot.storedCatalog())
                            .textsOf(unit)
                            .sourceSql();
                    return redeployments.reopening(call, snapshot, unit, (project, actor) -> {
                        Translation made = Translation.of(
                                sql, Translation.TranslationOrigin.HAND, actor.name(), actor.now(), source, 0);
                        if (!Objects.equals(
                                project.settings().target(),
                                snapshot.header().settings().target())) {
                            throw new StaleProjectException();
                        }
                        return changed(snapshot, project, unit, made);
                    });
                },
                (after, made) -> TranslationView.of(after, unitOf(after.project(), id), made));
    }

    /** Goes back to the SQL that the catalog has, if any. */
    public WithETag<TranslationView> removeTranslation(ProjectCall call, String id) {
        WaveRunAction.requireAdmin(call);
        return projects.prepareAndEdit(
                call,
                snapshot -> redeployments.reopening(
                        call,
                        snapshot,
                        unitOf(snapshot.project(), id),
                        (project, actor) -> changed(snapshot, project, unitOf(project, id), null)),
                (after, left) -> TranslationView.of(after, unitOf(after.project(), id), left));
    }

    /** An object's log, oldest first. */
    public WithETag<Page<ObjectLogEntry>> log(ProjectCall call, String id, PageRequest paging) {
        return projects.read(call, snapshot -> {
            snapshot.project().catalog().require(List.of(id));
            String projectId = snapshot.header().id();
            return paging.page(
                    services.logs()
                            .after(
                                    paging.afterNumber(0),
                                    projectId,
                                    id,
                                    paging.limit() + 1,
                                    call.caller().has(Role.ADMIN)),
                    services.logs().count(projectId, id),
                    ObjectLogEntry::number,
                    Function.identity());
        });
    }

    /** Resumes an ETL unit's task graph, which no run does. The command's output is in the unit's log, and either outcome in the history. */
    public WithETag<ActivationView> activate(ProjectCall call, String id) {
        WaveRunAction.requireAdmin(call);
        RunContext context = projects.read(call, snapshot -> activationContext(call, snapshot, id))
                .body();
        int etlUnit = context.catalog().find(id);
        CommandRunner command = new CommandRunner(context);
        ActivationResult result = call.dryRun() ? new ActivationResult(null, false) : command.activate(etlUnit);
        Optional<String> error = Optional.ofNullable(result.error());
        // The command has run, so a change that came meanwhile mustn't keep it out of the history.
        WithETag<ActivationView> answer = projects.edit(
                call.withoutIfMatch(),
                (project, actor) -> {
                    if (result.shared()) {
                        return new Change<>(project, null, id);
                    }
                    int unit = unitOf(project, id);
                    String name = project.catalog().name(unit);
                    String summary = error.map(why -> "Failed to activate " + name + ": " + why)
                            .orElse("Activated " + name + ".");
                    return WaveRunAction.ACTIVATE.asChange(project, summary, project.waveOf(unit), List.of(id), id);
                },
                (after, activated) -> new ActivationView(id, command.describe(CommandKind.ETL_ACTIVATE, etlUnit)));
        if (error.isPresent()) {
            throw ApiException.of(ExecutionProblem.COMMAND_FAILED, error.get());
        }
        return answer;
    }

    private RunContext activationContext(ProjectCall call, ProjectSnapshot snapshot, String id) {
        Project project = snapshot.project();
        int unit = unitOf(project, id);
        String name = project.catalog().name(unit);
        if (project.catalog().route(unit) != TaskRoute.ETL) {
            throw ApiException.of(ExecutionProblem.NOT_ETL, "%s is no ETL unit, so it has no task graph.", name);
        }
        if (!project.status().isDeployed(unit)) {
            throw ApiException.of(ExecutionProblem.NOT_DEPLOYED, "%s isn't deployed. Run its wave first.", name);
        }
        if (!services.commands().has(CommandKind.ETL_ACTIVATE)) {
            throw ApiException.of(
                    ExecutionProblem.NO_COMMAND,
                    "Activating needs waveplan.commands.etl-activate. Ask the operator to set it.");
        }
        RunConnections connections = runs.defaultConnections(snapshot, project.waveOf(unit), scopeOf(call, snapshot));
        return RunContext.of(services, snapshot, connections);
    }

    private void requireRunnable(ProjectCall call, ProjectSnapshot snapshot, int unit, String sql) {
        if (snapshot.project().catalog().route(unit) == TaskRoute.ETL) {
            throw ApiException.of(
                    ExecutionProblem.NOT_SQL, "An ETL unit is deployed from its package folder. Edit the files there.");
        }
        RunConnections none = RunConnections.none(scopeOf(call, snapshot));
        try {
            RunContext.of(services, snapshot, none).scripts().requireDeployable(unit, sql);
        } catch (IncompatibilityException e) {
            throw ApiException.ofField(ExecutionProblem.SQL_REFUSED, "sql", String.valueOf(e.getMessage()));
        }
    }

    /** Stores an edit, or with null removes the translation, and gives the object's translations for all vendors. */
    private Change<Map<String, Translation>> changed(
            ProjectSnapshot snapshot, Project project, int unit, @Nullable Translation edit) {
        String name = project.catalog().name(unit);
        if (project.status().isDeployed(unit)) {
            throw ApiException.of(
                    ExecutionProblem.ALREADY_DEPLOYED,
                    "%s has been deployed just now. Send the request again to replace it.",
                    name);
        }
        String projectId = snapshot.header().id();
        String id = project.catalog().id(unit);
        TargetType target = project.settings().target();
        boolean reconverts = false;
        if (target != null) {
            TranslationKey key = new TranslationKey(projectId, target, id);
            if (edit != null) {
                services.translations().put(key, edit);
            } else {
                reconverts = services.translations().delete(key);
            }
        }
        return WaveRunAction.EDIT_TRANSLATION.asChange(
                reconverts ? ObjectLifecycle.reconvert(project, IntStream.of(unit)) : project,
                "%s the translation of %s.".formatted(edit == null ? "Removed" : "Edited", name),
                project.waveOf(unit),
                List.of(id),
                services.translations().findAll(projectId, id));
    }

    private WorkspaceScope scopeOf(ProjectCall call, ProjectSnapshot snapshot) {
        return workspaces.scopeOf(call.caller(), snapshot.header().settings().workspace());
    }

    private static int unitOf(Project project, String id) {
        return project.catalog().require(List.of(id)).nextSetBit(0);
    }
}
