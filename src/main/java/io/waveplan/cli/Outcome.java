package io.waveplan.cli;

import io.waveplan.analysis.Changes;
import io.waveplan.analysis.PlanReport;
import io.waveplan.analysis.Progress;
import io.waveplan.analysis.explain.Explanation;
import io.waveplan.scai.RegistryFolder;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Tells the caller of a command how it goes. */
sealed interface Outcome permits TextOutcome, JsonOutcome {
    void progressed(Progress progress);

    void succeeded(PlanReport report, Path file, RegistryFolder.@Nullable Result update);

    void explained(Explanation explanation);

    void compared(Changes changes);

    void failed(String message);
}
