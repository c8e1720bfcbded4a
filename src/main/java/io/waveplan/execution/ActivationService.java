package io.waveplan.execution;

import io.swagger.v3.oas.annotations.media.Schema;
import io.waveplan.execution.engine.Activation;
import io.waveplan.execution.runners.RunContext;
import io.waveplan.execution.runners.RunnerServices;
import io.waveplan.execution.runners.command.CommandKind;
import io.waveplan.execution.store.RunConnections;
import io.waveplan.execution.store.WaveRun;
import io.waveplan.execution.store.WaveRunRepository;
import io.waveplan.platform.access.Workspaces;
import io.waveplan.platform.http.ApiException;
import io.waveplan.platform.http.Problem;
import io.waveplan.projects.ProjectCall;
import io.waveplan.projects.ProjectTransactions;
import io.waveplan.projects.WithETag;
import io.waveplan.projects.model.Project;
import io.waveplan.projects.model.catalog.TaskRoute;
import io.waveplan.projects.store.ProjectSnapshot;
import java.util.List;
import java.util.Optional;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Service;

/** Activates the task graphs of ETL units, which are deployed suspended. */
@Service
public class ActivationService {
    private final ProjectTransactions gate;
    private final Workspaces workspaces;
    private final WaveRunRepository runs;
    private final RunnerServices tools;

    @Schema(name = "Activation", description = "The activation of an ETL unit's task graph.")
    public record ActivationView(
            @Schema(description = "The unit's id.") String id,

            @Schema(description = "The operator's command that does it.")
            String command) {}

    ActivationService(ProjectTransactions gate, Workspaces workspaces, WaveRunRepository runs, RunnerServices tools) {
        this.gate = gate;
        this.workspaces = workspaces;
        this.runs = runs;
        this.tools = tools;
    }

    /** Waits for the operator's command. Its output is in the unit's log, and either outcome in the history. */
    public WithETag<ActivationView> activate(ProjectCall call, String id) {
        WaveRunAction.requireAdmin(call);
        Activation activation = gate.read(call, seen -> prepare(call, seen, id)).body();
        Optional<String> error = call.dryRun() ? Optional.empty() : activation.run();
        // The command has run, so a change that came meanwhile mustn't keep it out of the history.
        WithETag<ActivationView> answer = gate.edit(
                new ProjectCall(call.caller(), call.user(), call.code(), null, call.dryRun()),
                (project, actor) -> {
                    int unit = TranslationService.unitOf(project, id);
                    String name = project.catalog().name(unit);
                    String summary = error.map(why -> "Failed to activate " + name + ": " + why)
                            .orElse("Activated " + name + ".");
                    return WaveRunAction.ACTIVATE.recorded(project, summary, project.waveOf(unit), List.of(id), id);
                },
                (after, activated) -> new ActivationView(id, activation.commandLine()));
        if (error.isPresent()) {
            throw new ApiException(Problem.of(HttpStatus.UNPROCESSABLE_CONTENT, "command-failed", error.get(), null));
        }
        return answer;
    }

    private Activation prepare(ProjectCall call, ProjectSnapshot seen, String id) {
        Project project = seen.project();
        int unit = TranslationService.unitOf(project, id);
        String name = project.catalog().name(unit);
        if (project.catalog().route(unit) != TaskRoute.ETL) {
            throw ProjectTransactions.conflict("not-etl", name + " is no ETL unit, so it has no task graph.");
        }
        if (!project.status().isDeployed(unit)) {
            throw ProjectTransactions.conflict("not-deployed", name + " isn't deployed. Run its wave first.");
        }
        if (!tools.commands().has(CommandKind.ETL_ACTIVATE)) {
            throw ProjectTransactions.conflict(
                    "no-command", "Activating needs waveplan.commands.etl-activate. Ask the operator to set it.");
        }
        Optional<RunConnections> last =
                runs.findOwnOrLatest(seen.header().id(), project.waveOf(unit)).map(WaveRun::connections);
        RunConnections connections = new RunConnections(
                last.map(RunConnections::source).orElse(null),
                last.map(RunConnections::target).orElse(null),
                workspaces.scopeOf(call.caller(), seen.header().settings().workspace()));
        return new Activation(RunContext.of(tools, seen, connections), unit);
    }
}
