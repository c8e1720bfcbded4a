package io.waveplan.execution.engine;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonIgnore;
import io.swagger.v3.oas.annotations.media.Schema;
import io.waveplan.database.DatabaseConnection;
import io.waveplan.database.IncompatibilityException;
import io.waveplan.database.target.TableDdl;
import io.waveplan.execution.runners.CommandRunner;
import io.waveplan.execution.runners.ConversionRunner;
import io.waveplan.execution.runners.NextStep;
import io.waveplan.execution.runners.RunContext;
import io.waveplan.execution.runners.RunnerKind;
import io.waveplan.execution.runners.TaskFailedException;
import io.waveplan.execution.runners.TaskRunners;
import io.waveplan.execution.runners.jdbc.DeploymentScript;
import io.waveplan.execution.store.Translation;
import io.waveplan.execution.store.WaveRun.WaveRunMode;
import io.waveplan.projects.model.ObjectProgress;
import io.waveplan.projects.model.Project;
import io.waveplan.projects.model.catalog.Task;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Lists what a run would do. It reads the source's columns and the target's names, and neither changes anything nor asks the translator. */
public final class WaveDryRun {
    private final RunContext context;
    private final Project project;
    private final @Nullable DatabaseConnection target;
    private final TaskRunners runners;

    /** Its {@code failure} is the note that says why it would fail, if it would. */
    @Schema(name = "PlannedStep", description = "One task that a run would come to.")
    public record PlannedStep(
            @Schema(description = "The object's id.") String id,
            @Schema(description = "Its full name.") String name,

            @Schema(description = "The task that would be done.")
            Task task,

            @Schema(description = "What would do it; null if it waits for a report.", nullable = true) @Nullable
            RunnerKind runner,

            @Schema(description = "The statements, or the command line.")
            List<String> statements,

            @Schema(description = "The statements that would follow once rows are in.")
            List<String> deferred,

            @Schema(description = "What it would wait for, leave out or fail at.")
            List<String> notes,

            @JsonIgnore @Nullable String failure) {}

    private WaveDryRun(RunContext context, Project project, @Nullable DatabaseConnection target) {
        this.context = context;
        this.target = target;
        this.project = project;
        this.runners = new TaskRunners(context);
    }

    /** The open tasks of a wave's objects, in deployment order. */
    public static List<PlannedStep> of(RunContext context, Project project, int wave, WaveRunMode mode) {
        return RunContext.forRequest(() -> !context.hasTarget() || mode == WaveRunMode.TRANSLATE
                ? new WaveDryRun(context, project, null).tasksOfWave(wave, mode)
                : context.onTarget(target -> new WaveDryRun(context, project, target).tasksOfWave(wave, mode)));
    }

    private List<PlannedStep> tasksOfWave(int wave, WaveRunMode mode) {
        return project.status()
                .membersOf(wave)
                .filter(project.status()::isOpen)
                .mapToObj(unit -> tasksOf(unit, mode))
                .flatMap(List::stream)
                .toList();
    }

    private List<PlannedStep> tasksOf(int unit, WaveRunMode mode) {
        Task current = requireNonNull(project.status().taskOf(unit));
        List<Task> route = context.catalog().route(unit).tasks();
        ObjectPreview preview = new ObjectPreview(unit);
        ObjectProgress progress = project.progressOf(unit);
        Optional.ofNullable(progress.claim())
                .ifPresent(claim -> preview.notes.add("It is claimed by " + claim.owner() + "."));
        Optional.ofNullable(progress.tasks().error())
                .ifPresent(error -> preview.notes.add("It has failed, and waits to be retried."));
        return route.subList(route.indexOf(current), route.size()).stream()
                .filter(task -> (mode == WaveRunMode.RUN || task == Task.CONVERT)
                        && !progress.tasks().completed().contains(task))
                .map(preview::plan)
                .toList();
    }

    /** One object's way through its tasks. */
    private final class ObjectPreview {
        final List<String> notes = new ArrayList<>();
        private final List<String> statements = new ArrayList<>();
        private final List<String> deferred = new ArrayList<>();
        private final int unit;
        private Optional<Translation> translation;
        private boolean awaitsTranslation;

        ObjectPreview(int unit) {
            this.unit = unit;
            this.translation = context.translationOf(unit);
        }

        PlannedStep plan(Task task) {
            NextStep next = runners.choose(unit, task);
            Optional.ofNullable(next.waitsFor()).ifPresent(wait -> notes.add(wait.sentence()));
            String failure = null;
            try {
                Optional.ofNullable(next.runner()).ifPresent(runner -> describe(task, runner));
            } catch (TaskFailedException | IncompatibilityException e) {
                failure = "It would fail: " + TaskFailedException.failureOf(e).forAdmins();
                notes.add(failure);
            }
            PlannedStep planned = new PlannedStep(
                    context.catalog().id(unit),
                    context.catalog().name(unit),
                    task,
                    next.runner(),
                    List.copyOf(statements),
                    List.copyOf(deferred),
                    List.copyOf(notes),
                    failure);
            List.of(statements, deferred, notes).forEach(List::clear);
            return planned;
        }

        private void describe(Task task, RunnerKind runner) {
            switch (runner) {
                case NONE -> notes.add(runners.whyNoWork(unit));
                case TYPE_MAPPING -> {
                    ConversionRunner conversion = new ConversionRunner(context);
                    TableDdl ddl = conversion.ddlOf(unit);
                    translation = Optional.of(conversion.asTranslation(unit, ddl));
                    notes.addAll(ddl.limits());
                    runners.noteTranslated(unit);
                }
                case TRANSLATOR -> {
                    awaitsTranslation = true;
                    runners.noteTranslated(unit);
                }
                case JDBC_DEPLOY -> describeDeploy();
                case COMMAND -> {
                    CommandRunner commands = new CommandRunner(context);
                    statements.add(commands.describe(commands.commandFor(unit, task), unit));
                }
                default -> {}
            }
        }

        private void describeDeploy() {
            if (awaitsTranslation) {
                notes.add("Its statement is known once it is translated.");
                return;
            }
            DeploymentScript script = context.scripts().scriptOf(unit, translation.orElse(null), project);
            statements.addAll(script.statements());
            deferred.addAll(script.deferred());
            script.leftOut().forEach(statement -> notes.add("Left out: " + statement));
            if (target != null && context.scripts().conflictsWithTarget(unit, script, target)) {
                throw new TaskFailedException(
                        "The target has an object of that name which Waveplan didn't create. Remove it, or report deploy as completed to keep it.");
            }
        }
    }
}
