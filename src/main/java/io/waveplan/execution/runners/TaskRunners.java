package io.waveplan.execution.runners;

import static java.util.Objects.requireNonNull;

import io.waveplan.database.target.Journal;
import io.waveplan.database.target.TargetFeature;
import io.waveplan.estate.ObjectType;
import io.waveplan.execution.runners.NextStep.WaitReason;
import io.waveplan.execution.runners.command.CommandKind;
import io.waveplan.execution.runners.translate.TranslationRequest;
import io.waveplan.execution.store.Translation;
import io.waveplan.execution.store.Translation.TranslationOrigin;
import io.waveplan.projects.model.Project;
import io.waveplan.projects.model.catalog.Task;
import io.waveplan.projects.model.catalog.TaskRoute;
import io.waveplan.projects.store.StoredCatalog;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalInt;
import org.apache.commons.lang3.StringUtils;

/** Says which runner does a task, and has it done. */
public final class TaskRunners {
    private static final int MAX_TRIES_AT_DEADLOCK = 5;

    private final RunContext context;
    private final RowDependencies rows;
    private final ConversionRunner conversion;
    private final ConversionLosses losses;
    private final DeployRunner deployRunner;
    private final CopyRunner copyRunner;
    private final CommandRunner commandRunner;
    private final Map<Integer, AvailableSql> availableSql = new HashMap<>();
    private final Map<String, Translation.Basis> translated = new HashMap<>();

    /** Which texts the catalog has of an object. Reading them takes a page from the database. */
    private record AvailableSql(boolean source, boolean converted, String sourceDigest) {}

    public TaskRunners(RunContext context) {
        this.context = context;
        this.rows = new RowDependencies(context.catalog());
        this.conversion = new ConversionRunner(context);
        this.deployRunner = new DeployRunner(context, conversion, rows);
        this.losses = new ConversionLosses(context);
        this.copyRunner = new CopyRunner(context);
        this.commandRunner = new CommandRunner(context);
        reloadTranslations();
    }

    public RowDependencies rows() {
        return rows;
    }

    public ConversionLosses losses() {
        return losses;
    }

    /** Takes in the translations that have been made or removed. */
    public void reloadTranslations() {
        losses.forgetWaiting();
        translated.clear();
        translated.putAll(context.services().translations().basesIn(context.projectId(), context.targetType()));
    }

    public void noteTranslated(int unit) {
        translated.put(
                context.catalog().id(unit),
                new Translation.Basis(
                        TranslationOrigin.TRANSLATOR, availableSqlOf(unit).sourceDigest()));
    }

    /** Whether an object's SQL, such as it has, is all for another vendor or from another source text. */
    public boolean hasOnlyStaleSql(int unit) {
        return context.converts()
                && !hasSql(unit)
                && (context.storedCatalog().textsOf(unit).convertedSql() != null
                        || !context.services()
                                .translations()
                                .findAll(context.projectId(), context.catalog().id(unit))
                                .isEmpty());
    }

    public NextStep choose(int unit, Task task) {
        if (context.catalog().route(unit) == TaskRoute.ETL) {
            return forEtl(unit, task);
        }
        if (context.typeOf(unit).equals(ObjectType.DATABASE)
                && (context.dialect().has(TargetFeature.ONE_DATABASE_PER_CONNECTION) || !hasSql(unit))) {
            return NextStep.of(RunnerKind.NONE);
        }
        if (context.tableHoldingRowsOf(unit).isPresent() && !hasEdit(unit)) {
            return NextStep.of(RunnerKind.NONE);
        }
        if ((task == Task.CONVERT || task == Task.DEPLOY) && hasStaleEdit(unit)) {
            return NextStep.withoutRunner(WaitReason.STALE_EDIT);
        }
        return switch (task) {
            case CONVERT -> forConversion(unit);
            case DEPLOY -> hasSql(unit) ? onTarget(RunnerKind.JDBC_DEPLOY) : NextStep.withoutRunner(WaitReason.NO_SQL);
            case MIGRATE_DATA, VALIDATE_DATA -> forRows(unit, task);
            default ->
                // Verifying a sequence gives it the source's state, without which it would give out used numbers.
                context.hasCategory(unit, "SEQUENCE") && !context.hasSource()
                        ? NextStep.withoutRunner(WaitReason.NO_SOURCE)
                        : onTarget(RunnerKind.JDBC_VERIFY);
        };
    }

    /** Throws an exception of a kind that {@link TaskFailedException#covers}, if only this task has failed. */
    public void run(RunStep step, Project project) {
        Journal journal = context.journal(step.unit(), step.word());
        for (int tries = 1; ; tries++) {
            try {
                runOnce(step, project, journal);
                return;
            } catch (TaskFailedException e) {
                if (!TaskFailedException.isDeadlock(e) || tries == MAX_TRIES_AT_DEADLOCK) {
                    throw e;
                }
                journal.log("The server undid it to end a deadlock with other work, so it is tried again.");
            }
        }
    }

    private void runOnce(RunStep step, Project project, Journal journal) {
        int unit = step.unit();
        if (step.runner() == RunnerKind.JDBC_DEPLOY) {
            conversion.refreshMapping(unit, journal);
        }
        losses.requireAccepted(step, project, journal);
        switch (step.runner()) {
            case NONE -> {
                requireRowsHeld(step, project);
                journal.log(whyNoWork(unit));
            }
            case TYPE_MAPPING -> conversion.mapTypes(unit, journal);
            case TRANSLATOR -> conversion.translate(unit, journal);
            case JDBC_DEPLOY -> deployRunner.deploy(step, project, journal);
            case JDBC_DEFERRED -> deployRunner.runDeferred(step, project, journal);
            case JDBC_VERIFY -> verify(unit, project, journal);
            case JDBC_COPY -> copyRunner.copy(unit, journal);
            case JDBC_COUNT -> {
                copyRunner.validate(unit, project.settings().acceptedLosses(), journal);
                verify(unit, project, journal);
            }
            case COMMAND ->
                commandRunner.run(commandRunner.commandFor(unit, requireNonNull(step.task())), unit, journal);
        }
    }

    public String whyNoWork(int unit) {
        if (context.typeOf(unit).equals(ObjectType.DATABASE)) {
            return "The database that the connection opens stands for it.";
        }
        OptionalInt holder = context.tableHoldingRowsOf(unit);
        if (holder.isPresent()
                && VerifyRunner.handSqlOf(context.translationOf(unit).orElse(null)) == null) {
            return "It becomes no table of its own: its rows are copied and compared with those of %s."
                    .formatted(context.catalog().name(holder.getAsInt()));
        }
        return isExternal(unit)
                ? "Its rows lie outside the database, and stay there."
                : "Its SQL for the target is there already.";
    }

    private void requireRowsHeld(RunStep step, Project project) {
        context.tableHoldingRowsOf(step.unit()).ifPresent(holder -> {
            if (step.task() != Task.CONVERT && !project.isInScope(holder)) {
                throw new TaskFailedException(
                        "Its rows would go into %s, which is excluded. Include that, or write this partition's SQL by hand."
                                .formatted(context.catalog().name(holder)));
            }
        });
    }

    private void verify(int unit, Project project, Journal journal) {
        new VerifyRunner(context, project, unit, context.deploymentOf(unit), journal).verify();
    }

    private NextStep forEtl(int unit, Task task) {
        if (context.catalog().facts().unconverted().get(unit)) {
            return NextStep.withoutRunner(WaitReason.NO_PACKAGE_FOLDER);
        }
        return CommandKind.forEtl(task)
                .map(this::command)
                .orElseGet(() -> NextStep.withoutRunner(WaitReason.ETL_CONVERSION));
    }

    private NextStep forConversion(int unit) {
        if (hasSql(unit)) {
            return NextStep.of(RunnerKind.NONE);
        }
        if (context.typeOf(unit).equals(ObjectType.SCHEMA)) {
            return NextStep.of(RunnerKind.TYPE_MAPPING);
        }
        if (context.hasCategory(unit, "TABLE")) {
            return context.hasSource()
                    ? NextStep.of(RunnerKind.TYPE_MAPPING)
                    : NextStep.withoutRunner(WaitReason.NO_SOURCE_FOR_COLUMNS);
        }
        if (!TranslationRequest.covers(context.typeOf(unit))) {
            return NextStep.withoutRunner(WaitReason.NOT_TRANSLATABLE);
        }
        if (!availableSqlOf(unit).source()) {
            return NextStep.withoutRunner(WaitReason.NO_SOURCE_SQL);
        }
        return context.services().translator().isOn()
                ? NextStep.of(RunnerKind.TRANSLATOR)
                : NextStep.withoutRunner(WaitReason.TRANSLATOR_OFF);
    }

    private NextStep forRows(int unit, Task task) {
        if (isExternal(unit)) {
            return task == Task.MIGRATE_DATA ? NextStep.of(RunnerKind.NONE) : onTarget(RunnerKind.JDBC_VERIFY);
        }
        if (!context.hasSource()) {
            return NextStep.withoutRunner(WaitReason.NO_SOURCE);
        }
        if (task == Task.MIGRATE_DATA
                && context.hasTarget()
                && context.services()
                        .settings()
                        .largeTables()
                        .isLarge(context.catalog().unit(unit))) {
            return command(CommandKind.PIPELINE_COPY);
        }
        return onTarget(task == Task.MIGRATE_DATA ? RunnerKind.JDBC_COPY : RunnerKind.JDBC_COUNT);
    }

    private NextStep command(CommandKind kind) {
        return context.services().commands().has(kind)
                ? NextStep.of(RunnerKind.COMMAND)
                : new NextStep(null, WaitReason.NO_COMMAND.about(kind.word()));
    }

    private NextStep onTarget(RunnerKind runner) {
        return context.hasTarget() ? NextStep.of(runner) : NextStep.withoutRunner(WaitReason.NO_TARGET);
    }

    private boolean isExternal(int unit) {
        return context.hasCategory(unit, "EXTERNAL_TABLE");
    }

    /** No other SQL takes its place, as that would undo the edit in silence. */
    private boolean hasStaleEdit(int unit) {
        return hasEdit(unit) && !hasCurrentTranslation(unit);
    }

    private boolean hasEdit(int unit) {
        Translation.Basis basis = translated.get(context.catalog().id(unit));
        return basis != null && basis.origin() == TranslationOrigin.HAND;
    }

    private boolean hasCurrentTranslation(int unit) {
        Translation.Basis basis = translated.get(context.catalog().id(unit));
        return basis != null && basis.isCurrent(availableSqlOf(unit).sourceDigest(), context.converts());
    }

    private boolean hasSql(int unit) {
        return hasCurrentTranslation(unit)
                || availableSqlOf(unit).converted()
                || (!context.converts() && availableSqlOf(unit).source());
    }

    private AvailableSql availableSqlOf(int unit) {
        return availableSql.computeIfAbsent(unit, first -> {
            StoredCatalog.ObjectTexts all = context.textsOf(unit);
            return new AvailableSql(
                    StringUtils.isNotBlank(all.sourceSql()),
                    StringUtils.isNotBlank(all.convertedSql()),
                    Translation.digestOf(all.sourceSql()));
        });
    }
}
