package io.waveplan.views;

import io.waveplan.analysis.Concurrency;
import io.waveplan.analysis.PlanSections;
import io.waveplan.analysis.Statistics;
import io.waveplan.planning.PlanOptions;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;

/** One line of a table that sets two plans side by side. */
public record Comparison(String name, String before, String after) {
    private static final Formats FORMATS = new Formats();

    private record Side(PlanOptions options, Statistics figures, Concurrency time) {}

    public static List<Comparison> of(PlanSections earlier, PlanView plan) {
        Side before = new Side(earlier.metadata().parameters().options(), earlier.statistics(), earlier.concurrency());
        Side after = new Side(plan.options(), plan.statistics(), plan.concurrency());
        BiFunction<String, Function<Side, String>, Comparison> line =
                (name, value) -> new Comparison(name, value.apply(before), value.apply(after));
        return List.of(
                line.apply("Wave size", side -> side.options.minSize() + " to " + side.options.maxSize()),
                line.apply(
                        "Goes first",
                        side -> StringUtils.defaultIfEmpty(
                                String.join("  ", side.options.prioritize()), "Nothing in particular")),
                line.apply("Ordering", side -> FORMATS.ordering(side.options.ordering())),
                line.apply(
                        "Steering",
                        side -> StringUtils.defaultIfEmpty(FORMATS.steering(side.options.steering()), "None")),
                line.apply("Objects", side -> FORMATS.number(side.figures.objects())),
                line.apply("Waves", side -> FORMATS.number(side.figures.waves())),
                line.apply("Steps", side -> FORMATS.number(side.time.steps().size())),
                line.apply("Most time that parallel teams save", side -> FORMATS.saving(side.time)),
                line.apply("Dependencies inside a wave", side -> FORMATS.percent(side.figures.insideShare())),
                line.apply(
                        "Waves that a wave waits for",
                        side -> String.format(Locale.ROOT, "%.1f", side.figures.waitsFor())));
    }
}
