package io.waveplan.report.sections;

import io.swagger.v3.oas.annotations.media.Schema;
import io.waveplan.estate.Unit;
import io.waveplan.graph.DataFlow;
import io.waveplan.planning.plan.Plan;
import io.waveplan.report.analysis.LazyList;
import io.waveplan.report.analysis.PlanMetrics;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntComparator;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

@Schema(
        description =
                "The cost of running two systems: tables that have moved while something that writes them has not.")
public record DualRun(
        @Schema(
                description = "For each wave in turn, how many such tables there are once it is done.",
                example = "[12, 30, 7, 0]")
        List<Integer> tablesAfterWave,

        @Schema(
                description =
                        "The tables, in deployment order. Each is one from its `wave` until its `untilWave` is done.")
        List<SplitTable> tables) {

    @Schema(description = "A table that is written in the old system after it has moved, and has to be kept in step.")
    public record SplitTable(
            @Schema(description = "Its id.", example = OpenApiExamples.UNIT_ID)
            String id,

            @Schema(description = "Its name.", example = OpenApiExamples.NAME)
            String name,

            @Schema(description = "The wave in which it moves.", example = "1")
            int wave,

            @Schema(
                    description = "The wave of its last writer; null if a writer is out of scope, and never moves.",
                    example = "4",
                    nullable = true)
            @Nullable
            Integer untilWave,

            @Schema(
                    description = "The ids of its writers in later waves, in deployment order.",
                    example = "[\"" + OpenApiExamples.OTHER_UNIT_ID + "\"]")
            List<String> writers) {

        /** Whether it is in both systems once the given wave is done. */
        public boolean isSplitAfter(int number) {
            return wave <= number && (untilWave == null || number < untilWave);
        }
    }

    static DualRun of(PlanMetrics metrics) {
        Plan plan = metrics.plan();
        DataFlow flow = new DataFlow(plan.graph());
        int never = plan.waves().size();
        IntUnaryOperator until = table -> flow.isWrittenFromOutside(table)
                ? never
                : flow.writers().targets(table).map(plan::waveOf).max().orElse(0);
        int[] split = Arrays.stream(metrics.order())
                .filter(object -> flow.writers().degree(object) > 0 || flow.isWrittenFromOutside(object))
                .filter(table -> until.applyAsInt(table) > plan.waveOf(table))
                .toArray();
        int[] counts = new int[never + 1];
        for (int table : split) {
            counts[plan.waveOf(table)]++;
            counts[until.applyAsInt(table)]--;
        }
        Arrays.parallelPrefix(counts, Integer::sum);
        return new DualRun(IntArrayList.wrap(counts, never), LazyList.of(split.length, at -> {
            int table = split[at];
            IntArrayList writers = IntArrayList.toList(
                    flow.writers().targets(table).filter(writer -> plan.waveOf(writer) > plan.waveOf(table)));
            writers.unstableSort(IntComparator.comparingInt(plan::position));
            Unit unit = plan.graph().unit(table);
            int last = until.applyAsInt(table);
            return new SplitTable(
                    unit.id(),
                    unit.name().qualified(),
                    plan.waveOf(table) + 1,
                    last == never ? null : last + 1,
                    LazyList.ofIds(plan.graph(), writers));
        }));
    }
}
