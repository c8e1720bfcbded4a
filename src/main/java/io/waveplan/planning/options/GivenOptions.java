package io.waveplan.planning.options;

import static java.util.Objects.requireNonNullElse;

import io.swagger.v3.oas.annotations.media.Schema;
import io.waveplan.estate.InvalidOptionException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The options as a request gives them. What it leaves out comes from the defaults, or from an earlier plan. */
public interface GivenOptions {
    @Schema(
            description = "As few waves as possible are smaller. By default 40, or half of a maxSize below that.",
            example = "40",
            minimum = "1")
    @Nullable
    Integer minSize();

    @Schema(
            description = "Only a single cycle makes a larger wave. By default 80, or twice a minSize above that.",
            example = "80",
            minimum = "1")
    @Nullable
    Integer maxSize();

    @Schema(
            description = "Name patterns, with `*` and `?`. The matches, and all that they need, come first.",
            example = "[]")
    @Nullable
    List<String> prioritize();

    @Schema(
            description =
                    "`category`: tables, views, functions, procedures, then ETL. `dependency`: types mixed, then ETL."
                            + " `level`: one dependency level at a time. `none`: needs alone.",
            implementation = Ordering.class,
            example = "category")
    @Nullable
    String ordering();

    @Schema(description = "Each gets waves of its own, in this order and after any priority.", example = "[]")
    @Nullable
    List<Steering.UseCase> useCases();

    @Schema(description = "The most bytes of tables in a wave; 0 for no limit.", example = "0", minimum = "0")
    @Nullable
    Long maxBytes();

    @Schema(description = "The most hours of effort in a wave; 0 for no limit.", example = "0", minimum = "0")
    @Nullable
    Double maxEffortHours();

    @Schema(description = "Objects to hold in given waves.", example = "[]")
    @Nullable
    List<Steering.Pin> pins();

    @Schema(description = "Patterns of the objects to leave out.", example = "[]")
    @Nullable
    List<String> exclude();

    @Schema(description = "Dependencies that don't count. Their ends may be patterns.", example = "[]")
    @Nullable
    List<Steering.NamedEdge> ignoreEdges();

    @Schema(description = "Dependencies that the input lacks.", example = "[]")
    @Nullable
    List<Steering.NamedEdge> addEdges();

    @Schema(description = "Whether a cycle that is too large for one wave is cut into several.", example = "false")
    @Nullable
    Boolean splitCycles();

    /**
     * These options, with the rest from the given ones. A list that is given replaces the other's.
     *
     * @throws InvalidOptionException if one is bad
     */
    default PlanOptions over(PlanOptions base) {
        PlanOptions sized = base.resized(minSize(), maxSize());
        Steering was = base.steering();
        String ordering = ordering();
        return new PlanOptions(
                sized.minSize(),
                sized.maxSize(),
                requireNonNullElse(prioritize(), base.prioritize()),
                ordering == null ? base.ordering() : Ordering.parse(ordering),
                base.largeTables(),
                new Steering(
                        requireNonNullElse(useCases(), was.useCases()),
                        limit(maxBytes(), was.maxBytes()),
                        limit(maxEffortHours(), was.maxEffortHours()),
                        requireNonNullElse(pins(), was.pins()),
                        requireNonNullElse(exclude(), was.exclude()),
                        requireNonNullElse(ignoreEdges(), was.ignoreEdges()),
                        requireNonNullElse(addEdges(), was.addEdges()),
                        requireNonNullElse(splitCycles(), was.splitCycles())));
    }

    private static <T extends Number> @Nullable T limit(@Nullable T given, @Nullable T earlier) {
        return given == null ? earlier : given.doubleValue() == 0 ? null : given;
    }
}
