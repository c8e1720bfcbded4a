package io.waveplan.report.analysis;

import io.waveplan.estate.Unit;
import io.waveplan.graph.Digraph;
import io.waveplan.graph.ObjectGraph;
import io.waveplan.planning.plan.Plan;

/**
 * How the waves need each other.
 *
 * @param dependsOn from each wave to the earlier ones that it needs, for their objects, their schemas or the helpers
 * @param statedLinks how many of those links a stated need stands behind
 * @param insideEdges how many stated needs have both ends in one wave
 */
public record WaveDependencies(Digraph dependsOn, int statedLinks, int insideEdges, int edges) {

    public static WaveDependencies of(Plan plan) {
        ObjectGraph graph = plan.graph();
        int waveCount = plan.waves().size();
        Digraph.Builder dependsOn = new Digraph.Builder(waveCount);
        int[] lastDependent = new int[waveCount];
        int[] lastStatedDependent = new int[waveCount];
        Digraph needs = graph.allNeeds();
        int statedLinks = 0;
        int insideEdges = 0;
        for (int object : plan.order()) {
            int wave = plan.waveOf(object);
            int endOfStated = needs.firstEdge(object) + graph.needs().degree(object);
            for (int edge = needs.firstEdge(object); edge < needs.endEdge(object); edge++) {
                int earlier = plan.waveOf(needs.target(edge));
                // Only a deferred need of a split cycle leads to a later wave.
                if (earlier >= wave) {
                    insideEdges += edge < endOfStated && earlier == wave ? 1 : 0;
                    continue;
                }
                if (lastDependent[earlier] != wave) {
                    lastDependent[earlier] = wave;
                    dependsOn.add(wave, earlier);
                }
                if (edge < endOfStated && lastStatedDependent[earlier] != wave) {
                    lastStatedDependent[earlier] = wave;
                    statedLinks++;
                }
            }
        }
        // Converted code calls the helpers without the input saying so.
        int[] ofHelpers = graph.objectsWhere(Unit::helper).stream()
                .map(plan::waveOf)
                .distinct()
                .toArray();
        Digraph stated = dependsOn.build();
        for (int wave = 0; wave < waveCount; wave++) {
            for (int earlier : ofHelpers) {
                if (earlier < wave && stated.targets(wave).noneMatch(other -> other == earlier)) {
                    dependsOn.add(wave, earlier);
                }
            }
        }
        return new WaveDependencies(
                dependsOn.build(), statedLinks, insideEdges, graph.needs().edgeCount());
    }

    public double insideShare() {
        return PlanMetrics.ratio(insideEdges, edges, 4);
    }

    public double waitsFor() {
        return PlanMetrics.ratio(statedLinks, dependsOn.nodeCount(), 2);
    }
}
