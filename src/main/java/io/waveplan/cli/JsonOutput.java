package io.waveplan.cli;

import io.waveplan.intake.registry.writeback.RegistryFolder;
import io.waveplan.report.PlanningProgress;
import io.waveplan.report.explain.Explanation;
import io.waveplan.report.sections.PlanChanges;
import io.waveplan.report.sections.PlanReport;
import io.waveplan.report.sections.PlanStatistics;
import java.io.PrintWriter;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.annotation.JsonNaming;
import tools.jackson.databind.json.JsonMapper;

/** The one line that {@code scai assessment waves --json} prints. It is ASCII, which every terminal passes on. */
record JsonOutput(PrintWriter out) implements CommandOutput {
    private static final String SUB_SKILL = "waves-generator";

    @Override
    public void showProgress(PlanningProgress progress) {}

    @Override
    public void showPlan(PlanReport report, Path file, RegistryFolder.@Nullable WriteBackResult update) {
        PlanStatistics statistics = report.statistics();
        String summary = statistics.waves() + " partitions, " + statistics.cycles() + " sccs, " + statistics.objects()
                + " objects"
                + (report.check() == null
                        ? ""
                        : ", " + report.check().violations().size() + " violations")
                + (report.changes() == null
                        ? ""
                        : ", " + report.changes().summary().moved() + " moved")
                + (update == null ? "" : "; registry: " + CommandOutput.describeUpdate(update));
        print(new StatusLine(SUB_SKILL, "ok", file.toString(), summary, null));
    }

    @Override
    public void showExplanation(Explanation explanation) {
        print(explanation);
    }

    @Override
    public void showChanges(PlanChanges changes) {
        print(changes);
    }

    @Override
    public void showError(String message) {
        print(new StatusLine(SUB_SKILL, "error", null, null, message));
    }

    private void print(Record answer) {
        out.println(JsonMapper.builder()
                .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
                .build()
                .writeValueAsString(answer));
        out.flush();
    }

    @JsonNaming(PropertyNamingStrategies.SnakeCaseStrategy.class)
    private record StatusLine(
            String subSkill,
            String status,
            @Nullable String outputJson,
            @Nullable String summary,
            @Nullable String error) {}
}
