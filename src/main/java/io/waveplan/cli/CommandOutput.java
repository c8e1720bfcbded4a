package io.waveplan.cli;

import io.waveplan.intake.registry.writeback.RegistryFolder;
import io.waveplan.report.PlanningProgress;
import io.waveplan.report.explain.Explanation;
import io.waveplan.report.sections.PlanChanges;
import io.waveplan.report.sections.PlanReport;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Tells the caller of a command how it goes. */
sealed interface CommandOutput permits TextOutput, JsonOutput {
    void progressed(PlanningProgress progress);

    void succeeded(PlanReport report, Path file, RegistryFolder.@Nullable WriteBackResult update);

    void explained(Explanation explanation);

    void compared(PlanChanges changes);

    void failed(String message);
}
