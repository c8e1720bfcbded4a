package io.waveplan.benchmark;

import io.waveplan.estate.Estate;
import io.waveplan.planning.PartitionStep;
import io.waveplan.planning.Planner;
import io.waveplan.planning.options.Ordering;
import io.waveplan.planning.options.PlanOptions;
import io.waveplan.planning.plan.Plan;
import io.waveplan.report.analysis.WaveDependencies;
import io.waveplan.testing.Plans;
import io.waveplan.testing.Shape;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * How good the plans are at 40 to 80 objects a wave, and how long partitioning takes.
 *
 * @param dagP null if it isn't at hand
 */
record Quality(DagP dagP) {
    private static final PlanOptions MIXED = Plans.options(40, 80, List.of(), Ordering.DEPENDENCY);

    void run(List<Path> graphs, Estates estates) throws IOException {
        Map<String, Estate> named = new LinkedHashMap<>();
        for (Path graph : graphs) {
            named.put(graph.getFileName().toString(), Estates.read(graph));
        }
        named.put("generated marts", Shape.MARTS.estate(5_000, 2));
        named.put("generated warehouse", Estates.read(estates.project(Shape.WAREHOUSE, 35_000)));

        Table table = new Table(
                "Quality",
                "Estate",
                "Objects",
                "`category`",
                "`dependency`",
                "dagP's best",
                "Inside, over dagP's",
                "Partitioning",
                "dagP",
                "Time, over dagP's");
        for (Map.Entry<String, Estate> entry : named.entrySet()) {
            Plan plan = Planner.plan(entry.getValue(), MIXED);
            WaveDependencies mixed = WaveDependencies.of(plan);
            WaveDependencies category = WaveDependencies.of(Planner.plan(entry.getValue(), PlanOptions.DEFAULT));
            double millis = Timing.medians(PartitionStep.of(plan.graph(), MIXED)::run)[0];
            DagP.Result peer =
                    dagP == null ? new DagP.Result(Double.NaN, Double.NaN, Double.NaN) : dagP.best(plan.graph());
            table.row(
                    entry.getKey(),
                    plan.graph().size(),
                    figures(category.insideShare(), category.waitsFor()),
                    figures(mixed.insideShare(), mixed.waitsFor()),
                    figures(peer.insideShare(), peer.waitsFor()),
                    Table.times(mixed.insideShare() / peer.insideShare()),
                    Table.millis(millis),
                    Table.millis(peer.millis()),
                    Table.times(millis / peer.millis()));
        }
    }

    private static String figures(double insideShare, double waitsFor) {
        return String.format(Locale.ROOT, "%.3f / %.1f", insideShare, waitsFor);
    }
}
