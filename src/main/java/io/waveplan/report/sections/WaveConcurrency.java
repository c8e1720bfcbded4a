package io.waveplan.report.sections;

import static java.util.Objects.requireNonNullElse;

import io.swagger.v3.oas.annotations.media.Schema;
import io.waveplan.graph.Digraph;
import io.waveplan.planning.plan.Plan;
import io.waveplan.report.analysis.LazyList;
import io.waveplan.report.analysis.WaveVolume;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;

@Schema(description = "Which waves can run side by side, and which decide how long the whole takes.")
public record WaveConcurrency(
        @Schema(
                description = "The waves of one step need only waves of earlier steps, so they can run side by side.",
                example = "[[1], [2, 3], [4]]")
        List<List<Integer>> steps,

        @Schema(
                description = "The chain of waves, each needing the one before, that holds the most work.",
                example = "[1, 3, 4]")
        List<Integer> criticalPath,

        @Schema(
                description = "What work is counted in: `effortHours` if the input gives any, else `objects`.",
                example = "objects")
        String measure,

        @Schema(description = "The work on the critical path. No number of teams takes less.", example = "190")
        double criticalWork,

        @Schema(description = "The work of all waves.", example = "300")
        double totalWork) {

    static WaveConcurrency of(Plan plan, Digraph dependsOn) {
        boolean inHours =
                plan.graph().objects().stream().anyMatch(unit -> unit.volume().effortHours() != null);
        int count = plan.waves().size();
        int[] stepOf = new int[count];
        int[] before = new int[count];
        double[] finish = new double[count];
        // Where many waves have no estimate, the path with the most objects wins among equals.
        long[] objects = new long[count];
        IntBinaryOperator later = (one, other) -> one < 0
                        || finish[other] > finish[one]
                        || (finish[other] == finish[one] && objects[other] > objects[one])
                ? other
                : one;
        double total = 0;
        for (int wave = 0; wave < count; wave++) {
            IntList members = plan.waves().get(wave).objects();
            double work = inHours
                    ? requireNonNullElse(WaveVolume.of(plan.graph(), members).effortHours(), 0d)
                    : members.size();
            stepOf[wave] = dependsOn
                    .targets(wave)
                    .map(earlier -> stepOf[earlier] + 1)
                    .max()
                    .orElse(0);
            before[wave] = dependsOn.targets(wave).sorted().reduce(-1, later);
            finish[wave] = work + (before[wave] < 0 ? 0 : finish[before[wave]]);
            objects[wave] = members.size() + (before[wave] < 0 ? 0 : objects[before[wave]]);
            total += work;
        }
        int last = IntStream.range(0, count).reduce(-1, later);
        Digraph steps = Digraph.grouping(stepOf, Arrays.stream(stepOf).max().orElseThrow() + 1);
        return new WaveConcurrency(
                LazyList.of(
                        steps.nodeCount(),
                        step -> IntArrayList.toList(steps.targets(step).map(wave -> wave + 1))),
                IntArrayList.toList(IntStream.iterate(last, wave -> wave >= 0, wave -> before[wave])
                        .map(wave -> wave + 1)
                        .sorted()),
                inHours ? "effortHours" : "objects",
                WaveVolume.rounded(finish[last]),
                WaveVolume.rounded(total));
    }
}
