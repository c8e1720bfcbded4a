package io.waveplan.report.view;

import io.waveplan.planning.options.PlanOptions;
import io.waveplan.report.sections.PlanSections;
import io.waveplan.report.sections.PlanStatistics;
import io.waveplan.report.sections.WaveConcurrency;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;

/** One line of a table that sets two plans side by side. */
public record ComparisonRow(String name, String before, String after) {
    private static final DisplayFormat FORMAT = new DisplayFormat();

    private record ComparedPlan(PlanOptions options, PlanStatistics statistics, WaveConcurrency concurrency) {}

    public static List<ComparisonRow> of(PlanSections earlier, PlanView plan) {
        ComparedPlan before = new ComparedPlan(
                earlier.metadata().parameters().options(), earlier.statistics(), earlier.get(WaveConcurrency.class));
        ComparedPlan after = new ComparedPlan(plan.options(), plan.statistics(), plan.concurrency());
        BiFunction<String, Function<ComparedPlan, String>, ComparisonRow> row =
                (name, value) -> new ComparisonRow(name, value.apply(before), value.apply(after));
        return List.of(
                row.apply("Wave size", compared -> compared.options.minSize() + " to " + compared.options.maxSize()),
                row.apply(
                        "Goes first",
                        compared -> StringUtils.defaultIfEmpty(
                                String.join("  ", compared.options.prioritize()), "Nothing in particular")),
                row.apply("Ordering", compared -> FORMAT.ordering(compared.options.ordering())),
                row.apply(
                        "Steering", compared -> StringUtils.defaultIfEmpty(FORMAT.steering(compared.options), "None")),
                row.apply("Objects", compared -> FORMAT.number(compared.statistics.objects())),
                row.apply("Waves", compared -> FORMAT.number(compared.statistics.waves())),
                row.apply(
                        "Steps",
                        compared -> FORMAT.number(compared.concurrency.steps().size())),
                row.apply(
                        "Most time that parallel teams save",
                        compared ->
                                FORMAT.saving(compared.concurrency.criticalWork(), compared.concurrency.totalWork())),
                row.apply("Dependencies inside a wave", compared -> FORMAT.percent(compared.statistics.insideShare())),
                row.apply(
                        "Waves that a wave waits for",
                        compared -> String.format(Locale.ROOT, "%.1f", compared.statistics.waitsFor())));
    }
}
