package io.waveplan.cli;

import io.waveplan.intake.format.ReadResult;
import io.waveplan.intake.input.InputLimits;
import io.waveplan.planning.options.GivenOptions;
import io.waveplan.planning.options.PlanOptions;
import io.waveplan.planning.plan.Plan;
import io.waveplan.report.PlanningProgress;
import io.waveplan.report.StartingPoint;
import io.waveplan.report.compare.EarlierPlan;
import io.waveplan.report.sections.PlanSections;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import tools.jackson.core.JacksonException;

/** A plan that an earlier command wrote, and that this one asks about. */
final class SavedPlan {
    @Option(
            names = "--plan",
            paramLabel = "PLAN",
            description = "A plan's JSON. Default: the newest in the project's assessment folder.")
    private @Nullable Path file;

    @Option(names = "--dialect", paramLabel = "NAME", description = "The scripts' SQL. Default: as for the plan.")
    private @Nullable String dialect;

    @Option(
            names = "--encoding",
            paramLabel = "NAME",
            description = "Of files that are no Unicode. Default: as for the plan.")
    private @Nullable String encoding;

    /** The plan, over the estate that the command reads. */
    Plan restore(List<Path> inputs, CommandOutput output) throws IOException {
        Path chosen = file != null ? file : PlanFile.inProject(inputs.get(0)).newest();
        EarlierPlan outline = outline("--plan", chosen);
        PlanOptions options = GivenOptions.NONE
                .with("dialect", dialect)
                .with("encoding", encoding)
                .over(StartingPoint.defaultOptions(outline.options(), false));
        ReadResult reading = EstateCommand.loaderOf(inputs)
                .with(options.reading())
                .read(
                        InputLimits.DEFAULT,
                        count -> output.showProgress(
                                new PlanningProgress(PlanningProgress.PlanningStep.READING, count)));
        return outline.restore(reading.estate())
                .orElseThrow(() -> new UsageException(
                        "%s is no right plan of the estate as it is now. Bring it up to date with plan --based-on.",
                        chosen));
    }

    static EarlierPlan outline(String flag, Path file) {
        try {
            return EarlierPlan.of(
                    String.valueOf(file.getFileName()), PlanSections.stored(() -> Files.newInputStream(file)));
        } catch (UncheckedIOException | JacksonException | IllegalStateException e) {
            String fault = Files.isRegularFile(file)
                    ? "which is not the JSON of a plan. For a table of waves, use --check"
                    : "which is no file";
            throw new UsageException("%s is %s, %s.", flag, file, fault);
        }
    }
}
