package io.waveplan.execution.engine;

import static java.util.Objects.requireNonNull;

import io.swagger.v3.oas.annotations.media.Schema;
import io.waveplan.database.IncompatibilityException;
import io.waveplan.database.target.Loss;
import io.waveplan.database.target.LossKind;
import io.waveplan.database.target.TableDdl;
import io.waveplan.database.target.UnplannedObject;
import io.waveplan.execution.engine.DryRunReport.FindingGroup;
import io.waveplan.execution.engine.DryRunReport.LossGroup;
import io.waveplan.execution.runners.CommandRunner;
import io.waveplan.execution.runners.ConversionLosses;
import io.waveplan.execution.runners.ConversionRunner;
import io.waveplan.execution.runners.NextStep;
import io.waveplan.execution.runners.RunChecks;
import io.waveplan.execution.runners.RunContext;
import io.waveplan.execution.runners.RunFinding;
import io.waveplan.execution.runners.RunFinding.FindingKind;
import io.waveplan.execution.runners.RunFinding.Remark;
import io.waveplan.execution.runners.RunnerKind;
import io.waveplan.execution.runners.SourceChanges;
import io.waveplan.execution.runners.TaskFailedException;
import io.waveplan.execution.runners.TaskRunners;
import io.waveplan.execution.runners.jdbc.DeploymentScript;
import io.waveplan.execution.store.Deployment;
import io.waveplan.execution.store.Translation;
import io.waveplan.execution.store.WaveRun.WaveRunMode;
import io.waveplan.projects.model.ObjectProgress;
import io.waveplan.projects.model.Project;
import io.waveplan.projects.model.catalog.Task;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Lists what a run would do. It asks both servers, and neither changes anything nor asks the translator. */
public final class WaveDryRun {
    private final RunContext context;
    private final Project project;

    private final TaskRunners runners;
    private final RunChecks checks;
    private final Map<LossKind, List<Remark>> losses = new EnumMap<>(LossKind.class);
    private final Map<FindingKind, List<Remark>> findings = new EnumMap<>(FindingKind.class);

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
            List<String> notes) {}

    private WaveDryRun(RunContext context, Project project) {
        this.context = context;
        this.project = project;
        this.runners = new TaskRunners(context);
        this.checks = new RunChecks(context);
    }

    /** The open tasks of a wave's objects, in deployment order, and what they would lose or fail at. */
    public static DryRunReport of(RunContext context, Project project, int wave, WaveRunMode mode) {
        return RunContext.forRequest(() -> new WaveDryRun(context, project).report(wave, mode));
    }

    private DryRunReport report(int wave, WaveRunMode mode) {
        SourceChanges.find(context, project, wave).forEach(this::add);
        List<PlannedStep> steps = project.status()
                .membersOf(wave)
                .filter(project.status()::isOpen)
                .mapToObj(unit -> tasksOf(unit, mode))
                .flatMap(List::stream)
                .collect(Collectors.toCollection(ArrayList::new));
        if (mode == WaveRunMode.RUN) {
            project.status()
                    .objects()
                    .filter(unit ->
                            project.waveOf(unit) == wave || project.status().taskOf(unit) == null)
                    .forEach(unit -> deferredStepOf(unit).ifPresent(steps::add));
            List<UnplannedObject> unplanned = checks.unplannedObjects();
            unplanned.forEach(object ->
                    add(LossKind.UNPLANNED_OBJECT, new Remark(null, RunChecks.nameOf(object), "The source has it.")));
            checks.findUnmetNeeds(unplanned).forEach(this::add);
        }
        Set<LossKind> accepted = project.settings().acceptedLosses();
        return new DryRunReport(
                losses.entrySet().stream()
                        .map(kind -> LossGroup.of(kind.getKey(), accepted.contains(kind.getKey()), kind.getValue()))
                        .toList(),
                findings.entrySet().stream()
                        .map(kind -> FindingGroup.of(kind.getKey(), kind.getValue()))
                        .toList(),
                steps);
    }

    /** What an earlier run has left for an object. It is listed under the object's last task. */
    private Optional<PlannedStep> deferredStepOf(int unit) {
        List<Task> route = context.catalog().route(unit).tasks();
        return Optional.ofNullable(project.status().outstandingOf(unit))
                .map(left -> new PlannedStep(
                        context.catalog().id(unit),
                        context.catalog().name(unit),
                        route.get(route.size() - 1),
                        RunnerKind.JDBC_DEFERRED,
                        List.of(),
                        left.statements(),
                        left.error() == null
                                ? List.of()
                                : List.of("They have failed, and wait to be retried or skipped.")));
    }

    private void add(RunFinding finding) {
        findings.computeIfAbsent(finding.kind(), first -> new ArrayList<>()).add(finding.remark());
    }

    private void add(LossKind kind, Remark remark) {
        losses.computeIfAbsent(kind, first -> new ArrayList<>()).add(remark);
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
        private boolean mapped;

        private boolean sourceChecked;
        private @Nullable List<Loss> lost;

        ObjectPreview(int unit) {
            this.unit = unit;
            this.translation = context.currentTranslationOf(unit);
        }

        PlannedStep plan(Task task) {
            NextStep next = runners.choose(unit, task);
            Optional.ofNullable(next.waitsFor()).ifPresent(wait -> notes.add(wait.sentence()));
            try {
                Optional.ofNullable(next.runner()).ifPresent(runner -> describe(task, runner));
            } catch (TaskFailedException | IncompatibilityException e) {
                fail(FindingKind.TASK_FAILS, TaskFailedException.failureOf(e).forAdmins());
            }
            PlannedStep planned = new PlannedStep(
                    context.catalog().id(unit),
                    context.catalog().name(unit),
                    task,
                    next.runner(),
                    List.copyOf(statements),
                    List.copyOf(deferred),
                    List.copyOf(notes));
            List.of(statements, deferred, notes).forEach(List::clear);
            return planned;
        }

        private void describe(Task task, RunnerKind runner) {
            switch (runner) {
                case NONE -> notes.add(runners.whyNoWork(unit));
                case TYPE_MAPPING -> {
                    mapTypes();
                    listLosses(Task.DEPLOY);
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
            if (task == Task.MIGRATE_DATA
                    && runner != RunnerKind.NONE
                    && project.status().isDeployed(unit)
                    && checks.hasRowsInTheWay(unit)) {
                fail(FindingKind.ROWS_IN_THE_WAY, "The target's table holds rows that no run has copied.");
            }
            if (task != Task.CONVERT && task != Task.DEPLOY && runner != RunnerKind.NONE) {
                checkSource();
                listLosses(task);
            }
        }

        private void mapTypes() {
            ConversionRunner conversion = new ConversionRunner(context);
            TableDdl ddl = conversion.ddlOf(unit);
            translation = Optional.of(conversion.asTranslation(unit, ddl));
            mapped = true;
            notes.addAll(ddl.limits());
            runners.noteTranslated(unit);
        }

        /** Each loss is listed once, with the first task that knows of it. */
        private void listLosses(Task task) {
            if (lost != null) {
                return;
            }
            lost = runners.losses().of(unit, translation.orElse(null)).stream()
                    .filter(loss -> ConversionLosses.isLostBy(loss.kind(), task))
                    .toList();
            for (Loss loss : lost) {
                add(loss.kind(), Remark.about(context.catalog(), unit, loss.detail()));
                notes.add(loss.detail());
            }
            ConversionLosses.waitOf(lost, project, task).ifPresent(wait -> notes.add(wait.sentence()));
        }

        private void checkSource() {
            if (!sourceChecked
                    && context.hasSource()
                    && (context.hasCategory(unit, "TABLE") || context.hasCategory(unit, "SEQUENCE"))) {
                sourceChecked = true;
                checks.whyUnreadable(unit).ifPresent(reason -> fail(FindingKind.SOURCE_UNREADABLE, reason));
            }
        }

        private void fail(FindingKind kind, String reason) {
            add(kind.about(context.catalog(), unit, reason));
            notes.add("It would fail: " + reason);
        }

        private void describeDeploy() {
            if (awaitsTranslation) {
                checks.noteDeployment(unit, null);
                notes.add("Its statement is known once it is translated.");
                return;
            }
            if (!mapped
                    && translation
                            .filter(stored -> new ConversionRunner(context).isRefreshed(unit, stored))
                            .isPresent()) {
                mapTypes();
            }
            listLosses(Task.DEPLOY);
            DeploymentScript script = context.scripts().scriptOf(unit, translation.orElse(null), project);
            statements.addAll(script.statements());
            deferred.addAll(script.deferred());
            script.leftOut().forEach(statement -> notes.add("Left out: " + statement));
            context.deploymentOf(unit)
                    .filter(Deployment::isReopened)
                    .ifPresent(old -> notes.add(
                            "It takes the place of the %s that was deployed before.".formatted(old.fullName())));
            checks.noteDeployment(unit, script);
            if (checks.isInTheWay(unit, script)) {
                fail(
                        FindingKind.OBJECT_IN_THE_WAY,
                        "The target has an object of that name which Waveplan didn't create.");
            }
        }
    }
}
