package io.waveplan.planning.partition;

import io.waveplan.graph.Digraph;
import io.waveplan.graph.ObjectGraph;
import io.waveplan.graph.StronglyConnectedComponents;
import io.waveplan.planning.cycles.CycleOrder;
import io.waveplan.planning.plan.WaveAssignment;
import io.waveplan.planning.problem.NodeWeights;
import io.waveplan.planning.problem.PlanningProblem;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntLists;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Condenses each cycle into one block, which leaves a graph with no loop. A cycle that is split gives a block for each
 * member instead, without its deferred needs.
 *
 * @param objects from each block to its objects, in deployment order
 */
public record Condensation(WeightedDag dag, Digraph objects, int[] blockOf, NodeWeights weights) {
    /** The blocks for a fresh plan. A schema is a hub, and the order of stages already puts it before what it holds. */
    public static Condensation of(PlanningProblem problem) {
        return of(problem, null);
    }

    /** The blocks for a repair, which keeps every need for a container, and a split cycle's order where it can. */
    public static Condensation of(PlanningProblem problem, @Nullable WaveAssignment earlier) {
        ObjectGraph graph = problem.graph();
        StronglyConnectedComponents components = graph.components();
        Digraph byStage = Digraph.grouping(
                problem.staging().stageOfComponent(), problem.staging().stages().size());
        int[] order = new int[graph.size()];
        int[] blockOf = new int[graph.size()];
        int placed = 0;
        int count = 0;
        for (int at = 0; at < components.count(); at++) {
            int component = byStage.target(at);
            int first = components.firstMember(component);
            if (components.size(component) == 1) {
                order[placed++] = first;
                blockOf[first] = count++;
                continue;
            }
            boolean split = problem.isInSplitCycle(first);
            for (int member : CycleOrder.of(graph, component, split ? earlier : null)) {
                order[placed++] = member;
                blockOf[member] = split ? count++ : count;
            }
            count += split ? 0 : 1;
        }
        Digraph.Builder objects = new Digraph.Builder(count);
        Arrays.stream(order).forEach(object -> objects.add(blockOf[object], object));
        Digraph members = objects.build();
        return new Condensation(
                link(problem, members, blockOf, earlier != null),
                members,
                blockOf,
                problem.weights().ofGroups(members));
    }

    public int firstObject(int block) {
        return objects.target(objects.firstEdge(block));
    }

    /** The objects of some blocks, in their order. */
    public IntList expand(IntStream blocks) {
        IntArrayList all = new IntArrayList();
        blocks.forEach(block -> {
            for (int at = objects.firstEdge(block); at < objects.endEdge(block); at++) {
                all.add(objects.target(at));
            }
        });
        return IntLists.unmodifiable(all);
    }

    private static WeightedDag link(PlanningProblem problem, Digraph members, int[] blockOf, boolean allContainers) {
        ObjectGraph graph = problem.graph();
        Digraph needs = graph.allNeeds();
        WeightedDag.DagBuilder dag = new WeightedDag.DagBuilder(members.nodeCount(), needs.edgeCount());
        for (int block = 0; block < members.nodeCount(); block++) {
            int stage = problem.stageOf(members.target(members.firstEdge(block)));
            for (int at = members.firstEdge(block); at < members.endEdge(block); at++) {
                int object = members.target(at);
                int endOfStated = needs.firstEdge(object) + graph.needs().degree(object);
                for (int edge = needs.firstEdge(object); edge < needs.endEdge(object); edge++) {
                    int needed = needs.target(edge);
                    if (blockOf[needed] < block
                            && (edge < endOfStated || allContainers || problem.stageOf(needed) == stage)) {
                        dag.addNeed(blockOf[needed], edge < endOfStated ? 1 : 0);
                    }
                }
            }
            dag.finishNode(members.degree(block), stage);
        }
        return dag.build();
    }
}
