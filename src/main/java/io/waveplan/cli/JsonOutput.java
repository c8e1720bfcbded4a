package io.waveplan.cli;

import io.waveplan.intake.registry.writeback.RegistryFolder;
import io.waveplan.report.PlanningProgress;
import io.waveplan.report.explain.Explanation;
import io.waveplan.report.sections.PlanChanges;
import io.waveplan.report.sections.PlanReport;
import io.waveplan.report.sections.PlanStatistics;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.databind.json.JsonMapper;

/** The one line that {@code scai assessment waves --json} prints. It is ASCII, which every terminal passes on. */
record JsonOutput(PrintWriter out) implements CommandOutput {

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
                + (update == null ? "" : "; registry: " + RegistryUpdate.describe(update));
        print("ok", file.toString(), summary, null);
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
        print("error", null, null, message);
    }

    private void print(Record answer) {
        out.println(JsonMapper.builder()
                .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
                .build()
                .writeValueAsString(answer));
        out.flush();
    }

    private void print(String status, @Nullable String file, @Nullable String summary, @Nullable String error) {
        StringWriter line = new StringWriter();
        JsonFactory factory =
                JsonFactory.builder().enable(JsonWriteFeature.ESCAPE_NON_ASCII).build();
        try (JsonGenerator json = factory.createGenerator(ObjectWriteContext.empty(), line)) {
            json.writeStartObject()
                    .writeStringProperty("sub_skill", "waves-generator")
                    .writeStringProperty("status", status)
                    .writeStringProperty("output_json", file)
                    .writeStringProperty("summary", summary)
                    .writeStringProperty("error", error)
                    .writeEndObject();
        }
        out.println(line);
        out.flush();
    }
}
