package io.waveplan.planning.options;

import io.swagger.v3.oas.annotations.media.Schema;
import io.waveplan.estate.InvalidOptionException;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * How a user bends a plan to the business. An instance is always valid, though its names may fit no estate.
 *
 * @param exclude patterns of the objects to leave out
 */
public record Steering(
        List<UseCase> useCases,
        @Nullable Long maxBytes,
        @Nullable Double maxEffortHours,
        List<Pin> pins,
        List<String> exclude,
        List<NamedEdge> ignoreEdges,
        List<NamedEdge> addEdges,
        boolean splitCycles) {
    public static final Steering NONE =
            new Steering(List.of(), null, null, List.of(), List.of(), List.of(), List.of(), false);

    @Schema(description = "A slice of the business, which gets waves of its own.")
    public record UseCase(
            @Schema(description = "Its name, which its waves carry.", example = "Billing")
            String name,

            @Schema(description = "Patterns, as in `prioritize`.", example = "[\"billing.*\"]")
            List<String> patterns) {
        public static final String SHAPE = "{\"name\": \"Billing\", \"patterns\": [\"billing.*\"]}";

        public UseCase {
            requireText("useCases", name, "a use case has no name", SHAPE);
            if (patterns == null || patterns.isEmpty()) {
                throw new InvalidOptionException(
                        "useCases", "The use case '%s' has no patterns. Give one, such as sales.*.".formatted(name));
            }
            patterns = checkedPatterns("useCases", patterns);
        }
    }

    @Schema(description = "Holds an object in a wave.")
    public record Pin(
            @Schema(description = "An id, a name, or a pattern with `*` or `?`.", example = "crm.Customer")
            String object,

            @Schema(description = "The wave's number, from 1.", example = "2")
            Integer wave) {
        public static final String SHAPE = "{\"object\": \"crm.Customer\", \"wave\": 2}";

        public Pin {
            requireText("pins", object, "a pin has no object", SHAPE);
            if (wave == null || wave < 1) {
                throw new InvalidOptionException(
                        "pins", "The pin of '%s' needs a wave of 1 or more.".formatted(object));
            }
        }
    }

    @Schema(name = "NamedEdge", description = "A dependency: `from` needs `to`.")
    public record NamedEdge(
            @Schema(description = "The id or name of the object that has the need.", example = "sales.Order")
            String from,

            @Schema(description = "The id or name of the object that it needs.", example = "crm.Customer")
            String to) {
        public static final String SHAPE = "{\"from\": \"sales.Order\", \"to\": \"crm.Customer\"}";
    }

    public Steering {
        useCases = entries("useCases", useCases);
        pins = entries("pins", pins);
        exclude = checkedPatterns("exclude", exclude);
        ignoreEdges = checkedEdges("ignoreEdges", ignoreEdges);
        addEdges = checkedEdges("addEdges", addEdges);
        requirePositive("maxBytes", maxBytes);
        requirePositive("maxEffortHours", maxEffortHours);
        Set<String> names = new HashSet<>();
        for (UseCase useCase : useCases) {
            if (!names.add(useCase.name)) {
                throw new InvalidOptionException(
                        "useCases", "Two use cases are named '%s'. Join them, or rename one.".formatted(useCase.name));
            }
        }
    }

    public Steering withPins(List<Pin> others) {
        return new Steering(useCases, maxBytes, maxEffortHours, others, exclude, ignoreEdges, addEdges, splitCycles);
    }

    public Steering withEdges(List<NamedEdge> ignored, List<NamedEdge> added) {
        return new Steering(useCases, maxBytes, maxEffortHours, pins, exclude, ignored, added, splitCycles);
    }

    static List<String> checkedPatterns(String field, List<String> patterns) {
        if (patterns.stream().anyMatch(StringUtils::isBlank)) {
            throw new InvalidOptionException(
                    field, field + " holds an empty pattern. Give a name or a pattern such as sales.*.");
        }
        return List.copyOf(patterns);
    }

    private static List<NamedEdge> checkedEdges(String field, List<NamedEdge> edges) {
        for (NamedEdge edge : entries(field, edges)) {
            requireText(field, edge.from, "an edge has no 'from'", NamedEdge.SHAPE);
            requireText(field, edge.to, "an edge has no 'to'", NamedEdge.SHAPE);
        }
        return List.copyOf(edges);
    }

    private static <T> List<T> entries(String field, List<T> given) {
        if (given.stream().anyMatch(Objects::isNull)) {
            throw new InvalidOptionException(field, field + " holds a null. Remove it.");
        }
        return List.copyOf(given);
    }

    private static void requireText(String field, @Nullable String text, String lack, String shape) {
        if (StringUtils.isBlank(text)) {
            throw new InvalidOptionException(
                    field, "In %s, %s. Give a list of entries such as %s.".formatted(field, lack, shape));
        }
    }

    private static void requirePositive(String field, @Nullable Number limit) {
        if (limit != null && !(limit.doubleValue() > 0 && Double.isFinite(limit.doubleValue()))) {
            throw new InvalidOptionException(
                    field, "%s is %s. Use a number above 0, or 0 for no limit.".formatted(field, limit));
        }
    }
}
