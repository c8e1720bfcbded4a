package io.waveplan.execution.engine;

import io.waveplan.execution.command.CommandKind;
import io.waveplan.execution.jdbc.Journal;
import java.util.Optional;

/** Resumes a deployed ETL unit's task graph, by the operator's command. No run ever does. */
public final class Activation {
    private final HandingOff command;
    private final Journal journal;
    private final int unit;

    public Activation(Site site, int unit) {
        this.command = new Runners(site, new RowWaits(site.catalog)).handingOff;
        this.journal = site.journal(unit, "activate");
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
        } catch (TaskFailure e) {
            journal.log("Failed: " + e.getMessage());
            return Optional.of(String.valueOf(e.getMessage()));
        }
    }
}
