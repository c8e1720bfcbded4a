package io.waveplan.cli;

import static java.util.Objects.requireNonNullElse;

import io.waveplan.estate.InvalidOptionException;
import io.waveplan.planning.options.GivenOptions;
import io.waveplan.planning.options.LargeTables;
import io.waveplan.planning.options.Ordering;
import io.waveplan.planning.options.PlanOptions;
import io.waveplan.planning.options.Steering;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The plan's options as flags. */
final class OptionFlags implements GivenOptions {
    private static final List<String> DROPPABLE =
            List.of("prioritize", "useCases", "pins", "exclude", "ignoreEdges", "addEdges");

    @Option(names = "--min-size", paramLabel = "N", description = "As few waves as possible are smaller. Default: 40.")
    private @Nullable Integer minSize;

    @Option(names = "--max-size", paramLabel = "N", description = "Only a cycle makes a larger wave. Default: 80.")
    private @Nullable Integer maxSize;

    @Option(names = "--prioritize", paramLabel = "GLOB", description = "Deploy the matches first, with all they need.")
    private List<String> prioritize = new ArrayList<>();

    @Option(names = "--no-category-waves", description = "Mix types in a wave: --ordering dependency.")
    private boolean noCategoryWaves;

    @Option(names = "--ordering", paramLabel = "O", description = "category (the default), dependency, level or none.")
    private @Nullable String ordering;

    @Option(
            names = "--use-case",
            paramLabel = "NAME=GLOB",
            description = "Give the matches waves of their own. Repeat a name to add patterns.")
    private List<String> useCases = new ArrayList<>();

    @Option(names = "--max-bytes", paramLabel = "N", description = "The most bytes in a wave; 0 for no limit.")
    private @Nullable Long maxBytes;

    @Option(names = "--max-effort-hours", paramLabel = "N", description = "The most effort in a wave; 0 for no limit.")
    private @Nullable Double maxEffortHours;

    @Option(names = "--pin", paramLabel = "OBJECT=WAVE", description = "Hold an object in a wave.")
    private List<String> pins = new ArrayList<>();

    @Option(names = "--exclude", paramLabel = "GLOB", description = "Leave the matches out.")
    private List<String> exclude = new ArrayList<>();

    @Option(
            names = "--ignore-edge",
            arity = "2",
            paramLabel = "FROM TO",
            hideParamSyntax = true,
            description = "FROM doesn't need TO, whatever the input says.")
    private List<String> ignoreEdges = new ArrayList<>();

    @Option(
            names = "--add-edge",
            arity = "2",
            paramLabel = "FROM TO",
            hideParamSyntax = true,
            description = "FROM needs TO.")
    private List<String> addEdges = new ArrayList<>();

    @Option(names = "--split-cycles", negatable = true, description = "Cut a cycle that is too large for one wave.")
    private @Nullable Boolean splitCycles;

    @Option(
            names = "--drop",
            paramLabel = "LIST",
            description = "Don't carry this list over from --based-on, such as pins or useCases.")
    private List<String> dropped = new ArrayList<>();

    @Option(
            names = "--large-table-bytes",
            paramLabel = "N",
            description = "A table above this is large. Default: 10^10.")
    private @Nullable Long largeTableBytes;

    @Option(names = "--large-table-rows", paramLabel = "N", description = "A table above this is large. Default: 10^7.")
    private @Nullable Long largeTableRows;

    @Override
    public PlanOptions over(PlanOptions base) {
        dropped.stream().filter(name -> !DROPPABLE.contains(name)).findFirst().ifPresent(name -> {
            throw new InvalidOptionException(
                    "drop", "--drop is '%s'. Give one of %s.".formatted(name, String.join(", ", DROPPABLE)));
        });
        LargeTables large = base.largeTables();
        return GivenOptions.super
                .over(base)
                .with(new LargeTables(
                        requireNonNullElse(largeTableBytes, large.bytes()),
                        requireNonNullElse(largeTableRows, large.rows())));
    }

    @Override
    public @Nullable Integer minSize() {
        return minSize;
    }

    @Override
    public @Nullable Integer maxSize() {
        return maxSize;
    }

    @Override
    public @Nullable List<String> prioritize() {
        return given("prioritize", prioritize);
    }

    @Override
    public @Nullable String ordering() {
        if (noCategoryWaves && ordering != null && Ordering.parse(ordering) == Ordering.CATEGORY) {
            throw new InvalidOptionException(
                    "ordering", "--no-category-waves contradicts --ordering category. Leave one out.");
        }
        return ordering == null && noCategoryWaves ? Ordering.DEPENDENCY.word() : ordering;
    }

    @Override
    public @Nullable List<Steering.UseCase> useCases() {
        Map<String, List<String>> patterns = new LinkedHashMap<>();
        for (String useCase : useCases) {
            if (!useCase.contains("=")) {
                throw new InvalidOptionException(
                        "useCases",
                        "--use-case is '%s'. Give a name and a pattern, as in Billing=billing.*".formatted(useCase));
            }
            patterns.computeIfAbsent(StringUtils.substringBefore(useCase, '=').strip(), first -> new ArrayList<>())
                    .add(StringUtils.substringAfter(useCase, '='));
        }
        return given(
                "useCases",
                patterns.entrySet().stream()
                        .map(named -> new Steering.UseCase(named.getKey(), named.getValue()))
                        .toList());
    }

    @Override
    public @Nullable Long maxBytes() {
        return maxBytes;
    }

    @Override
    public @Nullable Double maxEffortHours() {
        return maxEffortHours;
    }

    @Override
    public @Nullable List<Steering.Pin> pins() {
        return given(
                "pins",
                pins.stream()
                        .map(pin -> new Steering.Pin(
                                StringUtils.substringBeforeLast(pin, "="),
                                NumberUtils.toInt(
                                        StringUtils.substringAfterLast(pin, '=').strip())))
                        .toList());
    }

    @Override
    public @Nullable List<String> exclude() {
        return given("exclude", exclude);
    }

    @Override
    public @Nullable List<Steering.NamedEdge> ignoreEdges() {
        return given("ignoreEdges", edges(ignoreEdges));
    }

    @Override
    public @Nullable List<Steering.NamedEdge> addEdges() {
        return given("addEdges", edges(addEdges));
    }

    @Override
    public @Nullable Boolean splitCycles() {
        return splitCycles;
    }

    private <T> @Nullable List<T> given(String name, List<T> values) {
        return values.isEmpty() && !dropped.contains(name) ? null : values;
    }

    private static List<Steering.NamedEdge> edges(List<String> ends) {
        return IntStream.range(0, ends.size() / 2)
                .mapToObj(edge -> new Steering.NamedEdge(ends.get(2 * edge), ends.get(2 * edge + 1)))
                .toList();
    }
}
