package io.waveplan.report.analysis;

import io.waveplan.estate.Estate;
import io.waveplan.estate.Exclusion;
import io.waveplan.graph.Digraph;
import io.waveplan.graph.ObjectGraph;
import io.waveplan.graph.ReachCounts;
import io.waveplan.planning.plan.Plan;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;

/**
 * The counts that several sections draw on.
 *
 * @param order the objects in deployment order
 * @param levels each component's level, from 0
 * @param dependencies for each object, how many others it needs, directly or not
 * @param dependents for each object and then each blocking unit, how many other objects need it, directly or not
 */
public record PlanMetrics(
        Plan plan,
        int[] order,
        int[] levels,
        int[] dependencies,
        int[] dependents,
        BlockingUnits blocking,
        WaveDependencies waveDependencies) {

    public static PlanMetrics of(Plan plan) {
        ObjectGraph graph = plan.graph();
        int[] order = plan.order();
        BlockingUnits blocking = BlockingUnits.of(graph);
        // The counting wants each cycle's members together.
        int[] byCycle =
                plan.problem().splitsAnyCycle() ? graph.components().members().targets() : order;
        return new PlanMetrics(
                plan,
                order,
                graph.levels(),
                ReachCounts.of(graph.dependents(), graph.components(), byCycle),
                ReachCounts.of(
                        graph.needs(), graph.components(), IntArrays.reverse(byCycle.clone()), blocking.neededBy()),
                blocking,
                WaveDependencies.of(plan));
    }

    public ObjectGraph graph() {
        return plan.graph();
    }

    /** The length of the longest chain of needs that starts at the object, counting it. */
    public int rank(int object) {
        return levels[graph().components().componentOf(object)] + 1;
    }

    public static double ratio(long part, long whole, int decimals) {
        double scale = Math.pow(10, decimals);
        return whole == 0 ? 0 : Math.rint(scale * part / whole) / scale;
    }

    /**
     * The units that planned objects need, and that are missing or left behind.
     *
     * @param neededBy from each object to those of them that it needs directly. They are numbered after the objects
     */
    public record BlockingUnits(int[] units, Digraph neededBy) {
        static BlockingUnits of(ObjectGraph graph) {
            Estate estate = graph.estate();
            IntList dependents = new IntArrayList();
            IntList needed = new IntArrayList();
            for (int object = 0; object < graph.size(); object++) {
                int unit = graph.unitOf(object);
                for (int edge = estate.firstEdge(unit); edge < estate.endEdge(unit); edge++) {
                    Exclusion reason = estate.exclusion(unit, edge);
                    if (reason != null && reason.blocks()) {
                        dependents.add(object);
                        needed.add(estate.target(edge));
                    }
                }
            }
            int[] units = needed.intStream().sorted().distinct().toArray();
            Digraph.Builder edges = new Digraph.Builder(graph.size() + units.length);
            for (int at = 0; at < dependents.size(); at++) {
                edges.add(dependents.getInt(at), graph.size() + Arrays.binarySearch(units, needed.getInt(at)));
            }
            return new BlockingUnits(units, edges.build());
        }
    }
}
