package io.waveplan.cli;

import io.waveplan.analysis.PlanReport;
import io.waveplan.analysis.Progress;
import java.nio.file.Path;

/** Tells the caller of a command how it goes. */
sealed interface Outcome permits TextOutcome, JsonOutcome {
    void progressed(Progress progress);

    void succeeded(PlanReport report, Path file);

    void failed(String message);
}
