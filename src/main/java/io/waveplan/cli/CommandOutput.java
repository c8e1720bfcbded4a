package io.waveplan.cli;

import io.waveplan.intake.format.ShortList;
import io.waveplan.intake.registry.writeback.RegistryFolder;
import io.waveplan.report.PlanningProgress;
import io.waveplan.report.explain.Explanation;
import io.waveplan.report.sections.PlanChanges;
import io.waveplan.report.sections.PlanReport;
import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What a command prints: text for people or, with {@code --json}, one line for programs. */
sealed interface CommandOutput permits TextOutput, JsonOutput {
    void showProgress(PlanningProgress progress);

    void showPlan(PlanReport report, Path file, RegistryFolder.@Nullable WriteBackResult update);

    void showExplanation(Explanation explanation);

    void showChanges(PlanChanges changes);

    void showError(String message);

    static String describeUpdate(RegistryFolder.WriteBackResult result) {
        String counts = String.format(Locale.ROOT, "%,d updated, %,d unchanged", result.changed(), result.unchanged());
        return result.unknownIds().isEmpty() ? counts : counts + "; it lacks " + ShortList.of(result.unknownIds(), 5);
    }
}
