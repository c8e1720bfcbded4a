package io.waveplan.planning;

import io.waveplan.estate.Estate;
import io.waveplan.graph.Components;
import io.waveplan.graph.Digraph;
import io.waveplan.graph.ObjectGraph;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntLists;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;

/**
 * Plans an estate. The same estate and options give the same plan, whatever the order of the input and the number of
 * threads: no search is bounded by time, and every tie is broken by number.
 */
public final class Planner {
    private Planner() {}

    /**
     * Makes and verifies a plan.
     *
     * @throws CancellationException soon after the calling thread is interrupted
     */
    public static Plan plan(Estate estate, PlanOptions options) {
        ObjectGraph graph = new ObjectGraph(estate);
        Priority priority = Priority.of(graph, options.prioritize());
        Phases phases = new Phases(graph);
        Grouping grouping = Grouping.of(graph, options, priority, phases);
        Blocks blocks = Blocks.of(graph, grouping);
        Digraph waves = new Partitioner(grouping.stages(), Cancellation.byCurrentThread()).partition(blocks.dag());
        Plan plan = new Plan(graph, options, priority, phases, expand(waves, blocks, grouping.stages(), graph));
        Verifier.verify(plan);
        return plan;
    }

    private static List<Plan.Wave> expand(Digraph blocksOfWave, Blocks blocks, List<Stage> stages, ObjectGraph graph) {
        Components components = graph.components();
        List<Plan.Wave> waves = new ArrayList<>();
        for (int wave = 0; wave < blocksOfWave.nodeCount(); wave++) {
            IntArrayList objects = new IntArrayList(blocksOfWave.degree(wave));
            for (int at = blocksOfWave.firstEdge(wave); at < blocksOfWave.endEdge(wave); at++) {
                int component = blocks.components()[blocksOfWave.target(at)];
                if (components.size(component) == 1) {
                    objects.add(components.firstMember(component));
                } else {
                    objects.addElements(objects.size(), CycleOrder.of(graph, component));
                }
            }
            int firstBlock = blocksOfWave.target(blocksOfWave.firstEdge(wave));
            waves.add(new Plan.Wave(stages.get(blocks.dag().stage(firstBlock)).kind(), IntLists.unmodifiable(objects)));
        }
        return waves;
    }
}
