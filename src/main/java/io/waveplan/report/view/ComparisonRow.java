package io.waveplan.report.view;

import io.waveplan.planning.options.PlanOptions;
import io.waveplan.report.json.PlanSections;
import io.waveplan.report.sections.PlanStatistics;
import io.waveplan.report.sections.WaveConcurrency;
import io.waveplan.report.text.DisplayFormat;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;

/** One line of a table that sets two plans side by side. */
public record ComparisonRow(String name, String before, String after) {
    private static final DisplayFormat FORMATS = new DisplayFormat();

    private record ComparedPlan(PlanOptions options, PlanStatistics figures, WaveConcurrency time) {}

    public static List<ComparisonRow> of(PlanSections earlier, PlanView plan) {
        ComparedPlan before = new ComparedPlan(
                earlier.metadata().parameters().options(), earlier.statistics(), earlier.get(WaveConcurrency.class));
        ComparedPlan after = new ComparedPlan(plan.options(), plan.statistics(), plan.concurrency());
        BiFunction<String, Function<ComparedPlan, String>, ComparisonRow> line =
                (name, value) -> new ComparisonRow(name, value.apply(before), value.apply(after));
        return List.of(
                line.apply("Wave size", side -> side.options.minSize() + " to " + side.options.maxSize()),
                line.apply(
                        "Goes first",
                        side -> StringUtils.defaultIfEmpty(
                                String.join("  ", side.options.prioritize()), "Nothing in particular")),
                line.apply("Ordering", side -> FORMATS.ordering(side.options.ordering())),
                line.apply("Steering", side -> StringUtils.defaultIfEmpty(FORMATS.steering(side.options), "None")),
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
