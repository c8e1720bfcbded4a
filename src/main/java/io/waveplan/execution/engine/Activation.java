package io.waveplan.execution.engine;

import io.waveplan.database.target.Journal;
import io.waveplan.execution.runners.CommandRunner;
import io.waveplan.execution.runners.RowDependencies;
import io.waveplan.execution.runners.RunContext;
import io.waveplan.execution.runners.TaskFailedException;
import io.waveplan.execution.runners.TaskRunners;
import io.waveplan.execution.runners.command.CommandKind;
import java.util.Optional;

/** Resumes a deployed ETL unit's task graph, by the operator's command. No run ever does. */
public final class Activation {
    private final CommandRunner command;
    private final Journal journal;
    private final int unit;

    public Activation(RunContext context, int unit) {
        this.command = new TaskRunners(context, new RowDependencies(context.catalog)).handingOff;
        this.journal = context.journal(unit, "activate");
        this.unit = unit;
    }

    public String commandLine() {
        return command.describe(CommandKind.ETL_ACTIVATE, unit);
    }

    /** Waits for the command, and gives its error if it failed. */
    public Optional<String> run() {
        try {
            command.run(CommandKind.ETL_ACTIVATE, unit, journal);
            return Optional.empty();
        } catch (TaskFailedException e) {
            journal.log("Failed: " + e.getMessage());
            return Optional.of(String.valueOf(e.getMessage()));
        }
    }
}
