package io.waveplan.cli;

import static java.util.Objects.requireNonNull;

import io.waveplan.report.compare.PlanDiff;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "diff", description = "Compares a plan with an earlier one, and gives each move's reason.")
final class DiffCommand extends EstateCommand {
    @Option(names = "--against", required = true, paramLabel = "PLAN", description = "The earlier plan's JSON.")
    private @Nullable Path against;

    @Parameters(paramLabel = "PATH", description = PATHS)
    private List<Path> paths = new ArrayList<>();

    @Mixin
    private SavedPlan plan = new SavedPlan();

    @Override
    int run(CommandOutput output) throws IOException {
        output.showChanges(PlanDiff.between(
                SavedPlan.outline("--against", requireNonNull(against)), plan.restore(inputsOf(paths), output)));
        return ExitCode.OK;
    }
}
