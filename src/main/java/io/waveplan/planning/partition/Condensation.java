package io.waveplan.planning.partition;

import io.waveplan.graph.Digraph;
import io.waveplan.graph.ObjectGraph;
import io.waveplan.graph.StronglyConnectedComponents;
import io.waveplan.planning.cycles.CycleOrder;
import io.waveplan.planning.problem.NodeWeights;
import io.waveplan.planning.problem.PlanningProblem;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntLists;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The graph of a problem with each cycle contracted to one node, which leaves it acyclic. A cycle that is split gives
 * a node for each member instead, without its deferred needs.
 *
 * @param objects from each node to its objects, in deployment order
 */
public record Condensation(WeightedDag dag, Digraph objects, int[] nodeOf, NodeWeights weights) {
    /** For a fresh plan. A schema is a hub, and the order of stages already puts it before what it holds. */
    public static Condensation of(PlanningProblem problem) {
        return of(problem, null);
    }

    /** For a repair, which keeps every need for a container, and a split cycle's earlier order where it can. */
    public static Condensation forRepair(PlanningProblem problem, int[] earlierPositions) {
        return of(problem, earlierPositions);
    }

    private static Condensation of(PlanningProblem problem, int @Nullable [] earlierPositions) {
        ObjectGraph graph = problem.graph();
        StronglyConnectedComponents components = graph.components();

        Digraph byStage =
                Digraph.grouping(problem.stageOfComponent(), problem.stages().size());
        int[] order = new int[graph.size()];
        int[] nodeOf = new int[graph.size()];
        int placed = 0;
        int count = 0;
        for (int at = 0; at < components.count(); at++) {
            int component = byStage.target(at);
            int first = components.firstMember(component);
            if (components.size(component) == 1) {
                order[placed++] = first;
                nodeOf[first] = count++;
                continue;
            }
            boolean split = problem.isInSplitCycle(first);
            for (int member : CycleOrder.of(graph, component, split ? earlierPositions : null)) {
                order[placed++] = member;
                nodeOf[member] = split ? count++ : count;
            }
            count += split ? 0 : 1;
        }
        Digraph.Builder objects = new Digraph.Builder(count);
        Arrays.stream(order).forEach(object -> objects.add(nodeOf[object], object));
        Digraph members = objects.build();
        return new Condensation(
                buildDag(problem, members, nodeOf, earlierPositions != null),
                members,
                nodeOf,
                problem.weights().ofGroups(members));
    }

    public int firstObject(int node) {
        return objects.target(objects.firstEdge(node));
    }

    /** The objects of some nodes, in their order. */
    public IntList expand(IntStream nodes) {
        IntArrayList all = new IntArrayList();
        nodes.forEach(node -> {
            for (int at = objects.firstEdge(node); at < objects.endEdge(node); at++) {
                all.add(objects.target(at));
            }
        });
        return IntLists.unmodifiable(all);
    }

    private static WeightedDag buildDag(PlanningProblem problem, Digraph members, int[] nodeOf, boolean allContainers) {
        ObjectGraph graph = problem.graph();
        Digraph needs = graph.allNeeds();
        WeightedDag.DagBuilder dag = new WeightedDag.DagBuilder(members.nodeCount(), needs.edgeCount());
        for (int node = 0; node < members.nodeCount(); node++) {
            int stage = problem.stageOf(members.target(members.firstEdge(node)));
            for (int at = members.firstEdge(node); at < members.endEdge(node); at++) {
                int object = members.target(at);
                int endOfStated = needs.firstEdge(object) + graph.needs().degree(object);
                for (int edge = needs.firstEdge(object); edge < needs.endEdge(object); edge++) {
                    int needed = needs.target(edge);
                    if (nodeOf[needed] < node
                            && (edge < endOfStated || allContainers || problem.stageOf(needed) == stage)) {
                        dag.addNeed(nodeOf[needed], edge < endOfStated ? 1 : 0);
                    }
                }
            }
            dag.finishNode(members.degree(node), stage);
        }
        return dag.build();
    }
}
