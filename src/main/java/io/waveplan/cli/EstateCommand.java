package io.waveplan.cli;

import static java.util.Objects.requireNonNull;

import io.waveplan.estate.InvalidInputException;
import io.waveplan.estate.InvalidOptionException;
import io.waveplan.intake.EstateLoader;
import io.waveplan.intake.input.DiskInput;
import io.waveplan.intake.registry.writeback.WriteBackException;
import io.waveplan.planning.steering.SteeringException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** A command that reads an estate. It turns each failure into a message and an exit status. */
@Command(sortOptions = false, mixinStandardHelpOptions = true, versionProvider = WaveplanCommand.class)
abstract class EstateCommand implements Callable<Integer> {
    static final String PATHS = "A project, archive or file. Default: the working directory.";

    @Spec
    private @Nullable CommandSpec spec;

    @Option(names = "--json", order = Integer.MAX_VALUE, description = "Print only JSON.")
    private boolean json;

    /** Does the work, and returns the exit status. */
    abstract int run(CommandOutput output) throws IOException;

    static List<Path> inputsOf(List<Path> paths) {
        return paths.isEmpty() ? List.of(Path.of(".")) : paths;
    }

    static EstateLoader loaderOf(List<Path> inputs) {
        return EstateLoader.of(new DiskInput(inputs, path -> true));
    }

    @Override
    public final Integer call() {
        CommandLine commandLine = requireNonNull(spec).commandLine();
        CommandOutput output = json
                ? new JsonOutput(commandLine.getOut())
                : new TextOutput(commandLine.getOut(), commandLine.getErr());
        try {
            return run(output);
        } catch (UsageException | InvalidOptionException | SteeringException e) {
            output.showError(String.valueOf(e.getMessage()));
            return ExitCode.USAGE;
        } catch (WriteBackException e) {
            output.showError(e.getMessage());
            return e.reason() == WriteBackException.WriteBackFault.NO_REGISTRY ? ExitCode.USAGE : ExitCode.SOFTWARE;
        } catch (InvalidInputException | IOException e) {
            output.showError(String.valueOf(e.getMessage()));
        } catch (OutOfMemoryError e) {
            output.showError(
                    "There is too little memory for this estate. Give Java more, as in java -Xmx4g -jar waveplan.jar.");
        } catch (RuntimeException e) {
            output.showError("Waveplan failed: " + e);
            e.printStackTrace(commandLine.getErr());
        }
        return ExitCode.SOFTWARE;
    }
}
