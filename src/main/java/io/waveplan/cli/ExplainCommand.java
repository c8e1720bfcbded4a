package io.waveplan.cli;

import io.waveplan.paging.PageRequest;
import io.waveplan.report.explain.Explainer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "explain",
        description = "Says why an object is in its wave, and what is upstream and downstream of it.")
final class ExplainCommand extends EstateCommand {
    @Parameters(index = "0", paramLabel = "OBJECT", description = "An id, or a name or its end.")
    private String object = "";

    @Parameters(index = "1..*", paramLabel = "PATH", description = PATHS)
    private List<Path> paths = new ArrayList<>();

    @Mixin
    private SavedPlan plan = new SavedPlan();

    @Option(
            names = "--limit",
            paramLabel = "N",
            description = "The most objects upstream, and downstream. Default: 10.")
    private int limit = 10;

    @Override
    int run(CommandOutput output) throws IOException {
        if (limit < 0) {
            throw new UsageException("--limit is %d. Give 0 or more.", limit);
        }
        output.showExplanation(new Explainer(plan.restore(inputsOf(paths), output))
                .explain(object, PageRequest.first(limit), PageRequest.first(limit)));
        return ExitCode.OK;
    }
}
