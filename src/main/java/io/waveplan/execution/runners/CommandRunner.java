package io.waveplan.execution.runners;

import static java.util.Objects.requireNonNullElse;

import io.waveplan.database.DetailedText;
import io.waveplan.database.source.SourceTable;
import io.waveplan.database.target.Journal;
import io.waveplan.database.target.TargetFeature;
import io.waveplan.execution.runners.command.CommandExecutor.CommandResult;
import io.waveplan.execution.runners.command.CommandKind;
import io.waveplan.execution.runners.command.ExclusiveCommands.ExclusiveResult;
import io.waveplan.execution.runners.command.PlaceholderValues;
import io.waveplan.platform.connections.ConnectionCredentials;
import io.waveplan.projects.model.catalog.Task;
import io.waveplan.projects.model.catalog.TaskRoute;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Gives an object to one of the operator's commands. */
public record CommandRunner(RunContext context) {
    /**
     * How an activation ended.
     *
     * @param shared whether another request ran the command, and records it
     */
    public record ActivationResult(@Nullable String error, boolean shared) {}

    void run(CommandKind kind, int unit, Journal journal) {
        if (kind == CommandKind.PIPELINE_COPY && context.dialect().has(TargetFeature.TRIGGERS)) {
            requireNoTriggers(unit);
        }
        requireSuccess(runExclusively(kind, unit, journal).result(), journal);
    }

    public ActivationResult activate(int unit) {
        Journal journal = context.journal(unit, "activate");
        ExclusiveResult run = runExclusively(CommandKind.ETL_ACTIVATE, unit, journal);
        if (run.shared()) {
            return new ActivationResult(
                    run.result().succeeded() ? null : run.result().summary(), true);
        }
        try {
            requireSuccess(run.result(), journal);
            return new ActivationResult(null, false);
        } catch (TaskFailedException e) {
            journal.log(e.failure().withPrefix("Failed: "));
            return new ActivationResult(e.getMessage(), false);
        }
    }

    private ExclusiveResult runExclusively(CommandKind kind, int unit, Journal journal) {
        return context.services()
                .exclusiveCommands()
                .run(context.projectId(), context.catalog().id(unit), kind, placeholdersOf(unit), journal::log);
    }

    private static void requireSuccess(CommandResult result, Journal journal) {
        if (result.outcome() == CommandResult.CommandOutcome.CANCELLED) {
            throw new CancellationException();
        }
        if (!result.output().isBlank()) {
            journal.log(new DetailedText("", result.output()));
        }
        if (!result.succeeded()) {
            String output = result.output().strip();
            String lastLine = StringUtils.abbreviate(output.substring(output.lastIndexOf('\n') + 1), 300);
            throw new TaskFailedException(new DetailedText(result.summary(), lastLine));
        }
        journal.log(result.summary());
    }

    /** The command that does a task: one of an ETL unit's, or else the copy of a large table. */
    public CommandKind commandFor(int unit, Task task) {
        return context.catalog().route(unit) == TaskRoute.ETL
                ? CommandKind.forEtl(task).orElseThrow()
                : CommandKind.PIPELINE_COPY;
    }

    public String describe(CommandKind kind, int unit) {
        return context.services().commands().describe(kind, placeholdersOf(unit));
    }

    /** A partition that comes after its parent's trigger has that trigger from the start. */
    private void requireNoTriggers(int unit) {
        String table = context.dialect().quote(context.scripts().nameOnTarget(unit));
        List<String> triggers =
                context.onTarget(target -> context.dialect().loader().enabledTriggers(target, table));
        if (!triggers.isEmpty()) {
            throw new TaskFailedException(
                    "The copy would fire the triggers %s. Disable them on %s until its rows are in, and retry."
                            .formatted(String.join(", ", triggers), table));
        }
    }

    private PlaceholderValues placeholdersOf(int unit) {
        PlaceholderValues values = new PlaceholderValues(
                context.catalog().id(unit), context.catalog().name(unit));
        Optional.ofNullable(context.storedCatalog().origin().path())
                .map(Path::of)
                .map(CommandRunner::projectFolderOf)
                .ifPresent(values::inProject);
        Optional.ofNullable(context.storedCatalog().packageOf(unit)).ifPresent(values::etl);
        loginOf(context.connections().source())
                .ifPresent(login -> values.source(login.url(), login.username(), login.password()));
        loginOf(context.connections().target())
                .ifPresent(login -> values.target(login.url(), login.username(), login.password()));
        if (context.catalog().route(unit) != TaskRoute.TABLE) {
            return values;
        }
        String from = context.onSource(
                source -> SourceTable.sqlName(source.jdbc(), context.scripts().nameOnSource(unit)));
        return values.table(from, context.dialect().quote(context.scripts().nameOnTarget(unit)));
    }

    private Optional<ConnectionCredentials> loginOf(@Nullable String connection) {
        return Optional.ofNullable(connection)
                .map(name -> context.services()
                        .connections()
                        .login(name, context.connections().access()));
    }

    /** A catalog may have been loaded from the registry's own folder, or from one file. */
    private static Path projectFolderOf(Path loaded) {
        return loaded.endsWith("registry") || Files.isRegularFile(loaded)
                ? requireNonNullElse(loaded.getParent(), loaded)
                : loaded;
    }
}
