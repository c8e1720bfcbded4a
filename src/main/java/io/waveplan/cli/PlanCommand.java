package io.waveplan.cli;

import io.waveplan.intake.WaveTable;
import io.waveplan.intake.input.DiskInput;
import io.waveplan.intake.input.InputLimits;
import io.waveplan.intake.registry.documents.UnitState;
import io.waveplan.intake.registry.writeback.RegistryFolder;
import io.waveplan.intake.registry.writeback.WriteBackException;
import io.waveplan.planning.options.PlanOptions;
import io.waveplan.report.PlanPipeline;
import io.waveplan.report.StartingPoint;
import io.waveplan.report.compare.EarlierPlan;
import io.waveplan.report.sections.PlanReport;
import io.waveplan.report.sections.PlannedObject;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "plan", description = "Plans an estate, writes the plan to a file and prints its waves.")
final class PlanCommand extends EstateCommand {
    /** The plan that was checked breaks a rule. Its repair is written all the same. */
    private static final int RULES_BROKEN = 3;

    @Parameters(paramLabel = "PATH", description = PATHS)
    private List<Path> paths = new ArrayList<>();

    @Mixin
    private OptionFlags flags = new OptionFlags();

    @Option(
            names = "--based-on",
            paramLabel = "PLAN",
            description = "Repair this plan's JSON instead of starting again. Its options hold unless given.")
    private @Nullable Path basedOn;

    @Option(
            names = "--check",
            paramLabel = "TABLE",
            description = "List the rules that this table of objects and waves breaks, and write its repair.")
    private @Nullable Path checked;

    @Option(
            names = "--output",
            paramLabel = "FILE",
            description = "A name that ends in .csv, .xlsx or .html gives that format, and others JSON."
                    + " Default: assessment/waves_analysis_<UTC time>.json in the project.")
    private @Nullable Path outputFile;

    @Option(names = "--update-registry", description = "Also write each object's wave into the SCAI registry.")
    private boolean updateRegistry;

    @Override
    int run(CommandOutput output) throws IOException {
        List<Path> inputs = inputsOf(paths);
        // The table may hold the only copy of somebody's edits.
        List<Path> neverOverwritten =
                Stream.concat(inputs.stream(), Stream.ofNullable(checked)).toList();
        PlanFile file =
                outputFile == null ? PlanFile.inProject(inputs.get(0)) : PlanFile.at(outputFile, neverOverwritten);
        RegistryFolder registry = updateRegistry ? RegistryFolder.find(inputs, path -> true) : null;
        EarlierPlan earlier = basedOn == null ? null : SavedPlan.outline("--based-on", basedOn);
        PlanOptions options = flags.given()
                .over(StartingPoint.defaultOptions(earlier == null ? null : earlier.options(), checked != null));
        WaveTable table = checked == null
                ? null
                : WaveTable.read(
                        options.reading().decoding(new DiskInput(List.of(checked), path -> true)), InputLimits.DEFAULT);
        PlanPipeline.PlanAndReport result = new PlanPipeline(
                        UUID.randomUUID().toString(),
                        loaderOf(inputs),
                        options,
                        InputLimits.DEFAULT,
                        new StartingPoint(earlier, table),
                        Clock.systemUTC())
                .run(output::showProgress);
        PlanReport report = result.report();
        Path written = file.write(result);
        output.showPlan(report, written, registry == null ? null : updateRegistry(registry, report, written));
        return report.check() == null || report.check().valid() ? ExitCode.OK : RULES_BROKEN;
    }

    /** Gives each planned object its wave, and its place in it. */
    private static RegistryFolder.WriteBackResult updateRegistry(
            RegistryFolder registry, PlanReport report, Path planFile) throws IOException {
        Map<String, UnitState> states = new HashMap<>();
        int[] placed = new int[report.statistics().waves() + 1];
        for (PlannedObject object : report.objects()) {
            int wave = object.partitionNumber();
            states.put(object.id(), UnitState.placed(wave, ++placed[wave]));
        }
        try {
            return registry.update(() -> states, RegistryFolder.LOCK_TIMEOUT);
        } catch (WriteBackException e) {
            throw new IOException(e.getMessage() + " The plan is in " + planFile + ".", e);
        }
    }
}
