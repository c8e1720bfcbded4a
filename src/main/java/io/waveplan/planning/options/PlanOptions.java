package io.waveplan.planning.options;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonInclude;
import io.swagger.v3.oas.annotations.media.Schema;
import io.waveplan.estate.InvalidOptionException;
import io.waveplan.estate.OptionFault;
import io.waveplan.intake.ReadOptions;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * What a user asks of a plan. An instance is always valid, though its names may fit no estate.
 *
 * <p>This is the only list of the options. To add one, append a component, put its default in {@link #DEFAULT} and its
 * check in the constructor. Requests, forms, flags, the stored forms, the plan's metadata and OpenAPI find it through
 * {@link PlanOption}, and with {@link ShownAs} so do the reports and the console.
 */
public record PlanOptions(
        @Schema(
                description = "As few waves as possible are smaller. By default 40, or half of a maxSize below that.",
                example = "40",
                minimum = "1")
        @Flag(name = "--min-size", label = "N", help = "As few waves as possible are smaller. Default: 40.")
        int minSize,

        @Schema(
                description = "Only a single cycle makes a larger wave. By default 80, or twice a minSize above that.",
                example = "80",
                minimum = "1")
        @Flag(name = "--max-size", label = "N", help = "Only a cycle makes a larger wave. Default: 80.")
        int maxSize,

        @Schema(
                description = "Name patterns, with `*` and `?`. The matches, and all that they need, come first.",
                example = "[]")
        @Flag(name = "--prioritize", label = "GLOB", help = "Deploy the matches first, with all they need.")
        List<String> prioritize,

        @Schema(
                description =
                        "`category`: tables, views, functions, procedures, then ETL. `dependency`: types mixed, then ETL."
                                + " `level`: one dependency level at a time. `none`: needs alone.",
                example = "category")
        @Flag(name = "--ordering", label = "O", help = "category (the default), dependency, level or none.")
        Ordering ordering,

        @Schema(description = "The bytes above which a table is large.", example = "10000000000")
        @Flag(
                name = "--large-table-bytes",
                label = "N",
                help = "A table above this is large. Default: 10^10.",
                commandLineOnly = true)
        long largeTableBytes,

        @Schema(description = "The rows above which a table is large.", example = "10000000")
        @Flag(
                name = "--large-table-rows",
                label = "N",
                help = "A table above this is large. Default: 10^7.",
                commandLineOnly = true)
        long largeTableRows,

        @Schema(description = "Each gets waves of its own, in this order and after any priority.", example = "[]")
        @Flag(
                name = "--use-case",
                label = "NAME=GLOB",
                help = "Give the matches waves of their own. Repeat a name to add patterns.")
        @ShownAs(heading = "Use cases", phrase = "use case")
        List<UseCase> useCases,

        @Schema(
                description = "The most bytes of tables in a wave; 0 for no limit.",
                example = "0",
                minimum = "0",
                nullable = true)
        @Flag(name = "--max-bytes", label = "N", help = "The most bytes in a wave; 0 for no limit.")
        @ShownAs(heading = "Most bytes in a wave", phrase = "at most %s a wave", inBytes = true)
        @Nullable
        Long maxBytes,

        @Schema(
                description = "The most hours of effort in a wave; 0 for no limit.",
                example = "0",
                minimum = "0",
                nullable = true)
        @Flag(name = "--max-effort-hours", label = "N", help = "The most effort in a wave; 0 for no limit.")
        @ShownAs(heading = "Most hours of effort in a wave", phrase = "at most %s hours a wave")
        @Nullable
        Double maxEffortHours,

        @Schema(description = "Objects to hold in given waves.", example = "[]")
        @Flag(name = "--pin", label = "OBJECT=WAVE", help = "Hold an object in a wave.")
        @ShownAs(heading = "Pins", phrase = "pin")
        List<Pin> pins,

        @Schema(description = "Patterns of the objects to leave out.", example = "[]")
        @Flag(name = "--exclude", label = "GLOB", help = "Leave the matches out.")
        @ShownAs(heading = "Patterns of excluded objects", phrase = "excluded pattern")
        List<String> exclude,

        @Schema(description = "Dependencies that don't count. Their ends may be patterns.", example = "[]")
        @Flag(name = "--ignore-edge", label = "FROM TO", help = "FROM doesn't need TO, whatever the input says.")
        @ShownAs(heading = "Ignored dependencies", phrase = "ignored need")
        List<NamedEdge> ignoreEdges,

        @Schema(description = "Dependencies that the input lacks.", example = "[]")
        @Flag(name = "--add-edge", label = "FROM TO", help = "FROM needs TO.")
        @ShownAs(heading = "Added dependencies", phrase = "added need")
        List<NamedEdge> addEdges,

        @Schema(description = "Whether a cycle that is too large for one wave is cut into several.", example = "false")
        @Flag(name = "--split-cycles", help = "Cut a cycle that is too large for one wave.")
        @ShownAs(phrase = "large cycles split")
        boolean splitCycles,

        @Schema(
                description =
                        "The dialect of all SQL scripts, such as `snowflake`. Absent, or `auto`, has it recognised.",
                example = "auto",
                nullable = true)
        @Flag(name = "--dialect", label = "NAME", help = "The scripts' SQL, such as snowflake. Default: auto.")
        @ShownAs(heading = "Dialect", phrase = "read as %s")
        @JsonInclude(JsonInclude.Include.NON_NULL)
        @Nullable
        String dialect,

        @Schema(
                description =
                        "The code page of the files that are no Unicode, such as `windows-1251`. Absent, or `auto`, has it recognised.",
                example = "auto",
                nullable = true)
        @Flag(
                name = "--encoding",
                label = "NAME",
                help = "Of files that are no Unicode, such as windows-1251. Default: auto.")
        @ShownAs(heading = "Encoding", phrase = "encoding %s")
        @JsonInclude(JsonInclude.Include.NON_NULL)
        @Nullable
        String encoding) {

    public static final PlanOptions DEFAULT = new PlanOptions(
            /* minSize= */ 40,
            /* maxSize= */ 80,
            /* prioritize= */ List.of(),
            Ordering.CATEGORY,
            LargeTables.DEFAULT.bytes(),
            LargeTables.DEFAULT.rows(),
            /* useCases= */ List.of(),
            /* maxBytes= */ null,
            /* maxEffortHours= */ null,
            /* pins= */ List.of(),
            /* exclude= */ List.of(),
            /* ignoreEdges= */ List.of(),
            /* addEdges= */ List.of(),
            /* splitCycles= */ false,
            /* dialect= */ null,
            /* encoding= */ null);

    public PlanOptions {
        checkSize("maxSize", maxSize);
        checkSize("minSize", minSize);
        if (minSize > maxSize) {
            throw new InvalidOptionException("minSize", OptionFault.MIN_SIZE_ABOVE_MAX_SIZE, minSize, maxSize);
        }
        prioritize = checkedPatterns("prioritize", prioritize);
        useCases = checkedUseCases(useCases);
        maxBytes = checkedLimit("maxBytes", maxBytes);
        maxEffortHours = checkedLimit("maxEffortHours", maxEffortHours);
        pins = checkedEntries("pins", pins);
        exclude = checkedPatterns("exclude", exclude);
        ignoreEdges = checkedEdges("ignoreEdges", ignoreEdges);
        addEdges = checkedEdges("addEdges", addEdges);
        ReadOptions reading = ReadOptions.parse(dialect, encoding);
        dialect = reading.dialectName();
        encoding = reading.encodingName();
    }

    /** Reads stored options. One that is absent has its default, so JSON that is older than an option still opens. */
    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public static PlanOptions fromJson(JsonNode stored) {
        JsonMapper json = JsonMapper.shared();
        Map<String, @Nullable Object> values = new HashMap<>();
        for (PlanOption option : PlanOption.ALL) {
            if (stored.hasNonNull(option.name())) {
                values.put(
                        option.name(), json.treeToValue(stored.get(option.name()), json.constructType(option.type())));
            }
        }
        return PlanOption.copy(DEFAULT, values);
    }

    public LargeTables largeTables() {
        return new LargeTables(largeTableBytes, largeTableRows);
    }

    public PlanOptions with(LargeTables limits) {
        return PlanOption.copy(this, Map.of("largeTableBytes", limits.bytes(), "largeTableRows", limits.rows()));
    }

    public ReadOptions reading() {
        return ReadOptions.parse(dialect, encoding);
    }

    public PlanOptions with(ReadOptions reading) {
        return PlanOption.copy(
                this,
                Map.of(
                        "dialect",
                        Objects.toString(reading.dialectName(), ""),
                        "encoding",
                        Objects.toString(reading.encodingName(), "")));
    }

    public PlanOptions with(Ordering other) {
        return PlanOption.copy(this, Map.of("ordering", other));
    }

    public PlanOptions withPins(List<Pin> others) {
        return PlanOption.copy(this, Map.of("pins", others));
    }

    public PlanOptions withEdges(List<NamedEdge> ignored, List<NamedEdge> added) {
        return PlanOption.copy(this, Map.of("ignoreEdges", ignored, "addEdges", added));
    }

    /** Whether both ask for the same groups of objects in the same order. */
    public boolean hasSameGroupsAs(PlanOptions other) {
        return ordering == other.ordering && prioritize.equals(other.prioritize) && useCases.equals(other.useCases);
    }

    /**
     * The patterns that are matched against every object, which the service limits. In a pin or an edge, a name without
     * a wildcard costs one look-up and doesn't count.
     */
    public Map<String, List<String>> patternsByOption() {
        Map<String, List<String>> patterns = new LinkedHashMap<>();
        patterns.put("prioritize", prioritize);
        patterns.put(
                "useCases",
                useCases.stream()
                        .flatMap(useCase -> useCase.patterns().stream())
                        .toList());
        patterns.put("exclude", exclude);
        patterns.put("pins", withWildcards(pins.stream().map(Pin::object)));
        patterns.put("ignoreEdges", withWildcards(ignoreEdges.stream().flatMap(e -> Stream.of(e.from(), e.to()))));
        return patterns;
    }

    private static List<String> withWildcards(Stream<String> names) {
        return names.filter(name -> StringUtils.containsAny(name, '*', '?')).toList();
    }

    private static void checkSize(String option, int size) {
        if (size < 1) {
            throw new InvalidOptionException(option, OptionFault.SIZE_BELOW_ONE, size);
        }
    }

    /** Turns 0, with which a request lifts the limit of an earlier plan, into null. */
    private static <T extends Number> @Nullable T checkedLimit(String option, @Nullable T limit) {
        if (limit == null || limit.doubleValue() == 0) {
            return null;
        }
        if (limit.doubleValue() < 0 || !Double.isFinite(limit.doubleValue())) {
            throw new InvalidOptionException(option, OptionFault.LIMIT_NOT_POSITIVE, limit);
        }
        return limit;
    }

    static List<String> checkedPatterns(String option, List<String> patterns) {
        if (patterns.stream().anyMatch(StringUtils::isBlank)) {
            throw new InvalidOptionException(option, OptionFault.EMPTY_PATTERN);
        }
        return List.copyOf(patterns);
    }

    private static List<UseCase> checkedUseCases(List<UseCase> useCases) {
        Set<String> names = new HashSet<>();
        for (UseCase useCase : checkedEntries("useCases", useCases)) {
            if (!names.add(useCase.name())) {
                throw new InvalidOptionException("useCases", OptionFault.DUPLICATE_USE_CASE, useCase.name());
            }
        }
        return List.copyOf(useCases);
    }

    private static List<NamedEdge> checkedEdges(String option, List<NamedEdge> edges) {
        for (NamedEdge edge : checkedEntries(option, edges)) {
            if (StringUtils.isAnyBlank(edge.from(), edge.to())) {
                throw new InvalidOptionException(
                        option,
                        OptionFault.EDGE_WITHOUT_END,
                        StringUtils.isBlank(edge.from()) ? "from" : "to",
                        PlanOption.exampleOf(NamedEdge.class));
            }
        }
        return List.copyOf(edges);
    }

    private static <T> List<T> checkedEntries(String option, List<T> entries) {
        if (entries.stream().anyMatch(Objects::isNull)) {
            throw new InvalidOptionException(option, OptionFault.NULL_ENTRY);
        }
        return List.copyOf(entries);
    }
}
