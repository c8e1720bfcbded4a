package io.waveplan.cli;

import static java.util.Objects.requireNonNull;

import io.waveplan.analysis.Assessment;
import io.waveplan.analysis.PlanReport;
import io.waveplan.estate.InvalidInputException;
import io.waveplan.intake.DiskInput;
import io.waveplan.intake.EstateSource;
import io.waveplan.intake.Limits;
import io.waveplan.planning.InvalidOptionException;
import io.waveplan.planning.LargeTables;
import io.waveplan.planning.Ordering;
import io.waveplan.planning.PlanOptions;
import io.waveplan.scai.RegistryFolder;
import io.waveplan.scai.WriteBackException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "plan",
        description = "Plans an estate, writes the plan to a file and prints its waves.",
        sortOptions = false,
        mixinStandardHelpOptions = true,
        versionProvider = WaveplanCommand.class)
final class PlanCommand implements Callable<Integer> {
    @Spec
    private @Nullable CommandSpec spec;

    @Parameters(paramLabel = "PATH", description = "A project, archive or file. Default: the working directory.")
    private List<Path> paths = new ArrayList<>();

    @Option(names = "--min-size", paramLabel = "N", description = "As few waves as possible are smaller. Default: 40.")
    private @Nullable Integer minSize;

    @Option(names = "--max-size", paramLabel = "N", description = "Only a cycle makes a larger wave. Default: 80.")
    private @Nullable Integer maxSize;

    @Option(names = "--prioritize", paramLabel = "GLOB", description = "Deploy the matches first, with all they need.")
    private List<String> prioritize = new ArrayList<>();

    @Option(names = "--no-category-waves", description = "Mix types in a wave: --ordering dependency.")
    private boolean noCategoryWaves;

    @Option(names = "--ordering", paramLabel = "O", description = "category (the default), dependency or level.")
    private @Nullable String ordering;

    @Option(
            names = "--large-table-bytes",
            paramLabel = "N",
            description = "A table above this is large. Default: 10^10.")
    private @Nullable Long largeTableBytes;

    @Option(names = "--large-table-rows", paramLabel = "N", description = "A table above this is large. Default: 10^7.")
    private @Nullable Long largeTableRows;

    @Option(
            names = "--output",
            paramLabel = "FILE",
            description = "A name that ends in .csv or .xlsx gives that format, and others JSON."
                    + " Default: assessment/waves_analysis_<UTC time>.json in the project.")
    private @Nullable Path output;

    @Option(names = "--update-registry", description = "Also write each object's wave into the SCAI registry.")
    private boolean updateRegistry;

    @Option(names = "--json", description = "Print only one line of JSON, which says how it went.")
    private boolean json;

    @Override
    public Integer call() {
        CommandLine commandLine = requireNonNull(spec).commandLine();
        Outcome outcome = json
                ? new JsonOutcome(commandLine.getOut())
                : new TextOutcome(commandLine.getOut(), commandLine.getErr());
        List<Path> inputs = paths.isEmpty() ? List.of(Path.of(".")) : paths;
        try {
            PlanFile file = output == null ? PlanFile.inProject(inputs.get(0)) : PlanFile.at(output, inputs);
            RegistryFolder registry = updateRegistry ? RegistryFolder.among(inputs, path -> true) : null;
            PlanReport report = new Assessment(
                            UUID.randomUUID().toString(),
                            EstateSource.of(new DiskInput(inputs, path -> true)),
                            options(),
                            Limits.DEFAULT)
                    .run(outcome::progressed);
            Path written = file.write(report);
            outcome.succeeded(report, written, registry == null ? null : RegistryUpdate.run(registry, report, written));
            return ExitCode.OK;
        } catch (InvalidOptionException e) {
            outcome.failed(e.getMessage());
            return ExitCode.USAGE;
        } catch (WriteBackException e) {
            outcome.failed(e.getMessage());
            return e.reason() == WriteBackException.Reason.NO_REGISTRY ? ExitCode.USAGE : ExitCode.SOFTWARE;
        } catch (InvalidInputException | IOException e) {
            outcome.failed(String.valueOf(e.getMessage()));
        } catch (OutOfMemoryError e) {
            outcome.failed(
                    "There is too little memory for this estate. Give Java more, as in java -Xmx4g -jar waveplan.jar.");
        } catch (RuntimeException e) {
            outcome.failed("Waveplan failed: " + e);
            e.printStackTrace(commandLine.getErr());
        }
        return ExitCode.SOFTWARE;
    }

    private PlanOptions options() {
        Ordering chosen = ordering == null ? null : Ordering.parse(ordering);
        if (noCategoryWaves && chosen == Ordering.CATEGORY) {
            throw new InvalidOptionException(
                    "ordering", "--no-category-waves contradicts --ordering category. Leave one out.");
        }
        return PlanOptions.of(
                        minSize, maxSize, prioritize, chosen == null && noCategoryWaves ? Ordering.DEPENDENCY : chosen)
                .with(LargeTables.of(largeTableBytes, largeTableRows));
    }
}
