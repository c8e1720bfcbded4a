package io.waveplan.execution.runners;

import static java.util.Objects.requireNonNullElse;

import io.waveplan.database.source.SourceTable;
import io.waveplan.database.target.Journal;
import io.waveplan.database.target.TargetFeature;
import io.waveplan.execution.runners.command.CommandKind;
import io.waveplan.execution.runners.command.CommandResult;
import io.waveplan.execution.runners.command.PlaceholderValues;
import io.waveplan.platform.connections.ConnectionCredentials;
import io.waveplan.projects.model.catalog.TaskRoute;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** Gives an object to one of the operator's commands. */
public record CommandRunner(RunContext site, DeployScripts scripts) {
    public void run(CommandKind kind, int unit, Journal journal) {
        if (kind == CommandKind.PIPELINE_COPY && site.dialect.has(TargetFeature.TRIGGERS)) {
            requireNoTriggers(unit);
        }
        PlaceholderValues values = subjectOf(unit);
        journal.log("Starting the command " + kind.word() + ".");
        CommandResult result = site.services.commands().run(kind, values, Thread.currentThread()::isInterrupted);
        if (result.outcome() == CommandResult.CommandOutcome.CANCELLED) {
            throw new CancellationException();
        }
        if (!result.output().isBlank()) {
            journal.log(result.output());
        }
        if (!result.succeeded()) {
            throw new TaskFailedException(result.summary());
        }
        journal.log(result.summary());
    }

    public String describe(CommandKind kind, int unit) {
        return site.services.commands().describe(kind, subjectOf(unit));
    }

    /** A partition that comes after its parent's trigger has that trigger from the start. */
    private void requireNoTriggers(int unit) {
        String table = site.dialect.quote(scripts.nameOnTarget(unit));
        List<String> triggers = site.onTarget(target -> site.dialect.loader().enabledTriggers(target, table));
        if (!triggers.isEmpty()) {
            throw new TaskFailedException(
                    "The copy would fire the triggers %s. Disable them on %s until its rows are in, and retry."
                            .formatted(String.join(", ", triggers), table));
        }
    }

    private PlaceholderValues subjectOf(int unit) {
        PlaceholderValues values = new PlaceholderValues(site.catalog.id(unit), site.catalog.name(unit));
        Optional.ofNullable(site.stored.origin().path())
                .map(Path::of)
                .map(CommandRunner::projectOf)
                .ifPresent(values::inProject);
        Optional.ofNullable(site.stored.packageOf(unit)).ifPresent(values::etl);
        loginOf(site.connections.source())
                .ifPresent(login -> values.source(login.url(), login.username(), login.password()));
        loginOf(site.connections.target())
                .ifPresent(login -> values.target(login.url(), login.username(), login.password()));
        if (site.catalog.route(unit) != TaskRoute.TABLE) {
            return values;
        }
        String from = site.onSource(source -> SourceTable.sqlName(source.jdbc(), site.nameOnSource(unit)));
        return values.table(from, site.dialect.quote(scripts.nameOnTarget(unit)));
    }

    private Optional<ConnectionCredentials> loginOf(@Nullable String connection) {
        return Optional.ofNullable(connection)
                .map(name -> site.services.connections().login(name, site.connections.access()));
    }

    /** A catalog may have been loaded from the registry's own folder, or from one file. */
    private static Path projectOf(Path loaded) {
        return loaded.endsWith("registry") || Files.isRegularFile(loaded)
                ? requireNonNullElse(loaded.getParent(), loaded)
                : loaded;
    }
}
