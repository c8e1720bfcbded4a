package io.waveplan.execution;

import io.swagger.v3.oas.annotations.media.Schema;
import io.waveplan.database.target.Journal;
import io.waveplan.execution.runners.CommandRunner;
import io.waveplan.execution.runners.ExecutionProblem;
import io.waveplan.execution.runners.RunContext;
import io.waveplan.execution.runners.RunnerServices;
import io.waveplan.execution.runners.TaskFailedException;
import io.waveplan.execution.runners.command.CommandKind;
import io.waveplan.execution.store.RunConnections;
import io.waveplan.execution.store.WaveRunRepository;
import io.waveplan.platform.access.Workspaces;
import io.waveplan.platform.http.ApiException;
import io.waveplan.projects.ProjectCall;
import io.waveplan.projects.ProjectTransactions;
import io.waveplan.projects.WithETag;
import io.waveplan.projects.model.Project;
import io.waveplan.projects.model.catalog.TaskRoute;
import io.waveplan.projects.store.ProjectSnapshot;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Service;

/** Activates the task graphs of ETL units, which are deployed suspended. No run ever does. */
@Service
public class ActivationService {
    private final ProjectTransactions projects;
    private final Workspaces workspaces;
    private final WaveRunRepository runs;
    private final RunnerServices services;

    @Schema(name = "Activation", description = "The activation of an ETL unit's task graph.")
    public record ActivationView(
            @Schema(description = "The unit's id.") String id,

            @Schema(description = "The operator's command that does it.")
            String command) {}

    ActivationService(
            ProjectTransactions projects, Workspaces workspaces, WaveRunRepository runs, RunnerServices services) {
        this.projects = projects;
        this.workspaces = workspaces;
        this.runs = runs;
        this.services = services;
    }

    /** Waits for the operator's command. Its output is in the unit's log, and either outcome in the history. */
    public WithETag<ActivationView> activate(ProjectCall call, String id) {
        WaveRunAction.requireAdmin(call);
        RunContext context =
                projects.read(call, snapshot -> prepare(call, snapshot, id)).body();
        int etlUnit = context.catalog().find(id);
        CommandRunner command = new CommandRunner(context);
        Optional<String> error = call.dryRun() ? Optional.empty() : run(command, etlUnit);
        // The command has run, so a change that came meanwhile mustn't keep it out of the history.
        WithETag<ActivationView> answer = projects.edit(
                call.withoutIfMatch(),
                (project, actor) -> {
                    int unit = TranslationService.unitOf(project, id);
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

    /** Gives the command's error, if it failed. */
    private static Optional<String> run(CommandRunner command, int unit) {
        Journal journal = command.context().journal(unit, "activate");
        try {
            command.run(CommandKind.ETL_ACTIVATE, unit, journal);
            return Optional.empty();
        } catch (TaskFailedException e) {
            journal.log("Failed: " + e.getMessage());
            return Optional.of(String.valueOf(e.getMessage()));
        }
    }

    private RunContext prepare(ProjectCall call, ProjectSnapshot snapshot, String id) {
        Project project = snapshot.project();
        int unit = TranslationService.unitOf(project, id);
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
        RunConnections connections = runs.lastConnections(
                snapshot.header().id(),
                project.waveOf(unit),
                workspaces.scopeOf(call.caller(), snapshot.header().settings().workspace()));
        return RunContext.of(services, snapshot, connections);
    }
}
