package io.waveplan.planning;

import io.waveplan.graph.Components;
import io.waveplan.graph.Digraph;
import io.waveplan.graph.ObjectGraph;
import java.util.stream.IntStream;

/**
 * Condenses each cycle into one block, which leaves a graph with no loop.
 *
 * @param components the component that each block stands for
 */
record Blocks(Dag dag, int[] components) {

    static Blocks of(ObjectGraph graph, Grouping grouping) {
        Components components = graph.components();
        int[] stageOfComponent = grouping.stageOfComponent();
        Digraph byStage = Digraph.grouping(stageOfComponent, grouping.stages().size());
        int[] componentOfBlock =
                IntStream.range(0, components.count()).map(byStage::target).toArray();
        int[] blockOfComponent = new int[componentOfBlock.length];
        for (int block = 0; block < componentOfBlock.length; block++) {
            blockOfComponent[componentOfBlock[block]] = block;
        }

        Digraph needs = graph.allNeeds();
        Digraph members = components.members();
        Dag.Builder dag = new Dag.Builder(componentOfBlock.length, needs.edgeCount());
        for (int component : componentOfBlock) {
            for (int at = members.firstEdge(component); at < members.endEdge(component); at++) {
                int object = members.target(at);
                int endOfStated = needs.firstEdge(object) + graph.needs().degree(object);
                for (int edge = needs.firstEdge(object); edge < needs.endEdge(object); edge++) {
                    int needed = components.containing(needs.target(edge));
                    // A schema is a hub, and the order of stages already puts it before nearly all that it holds.
                    if (edge < endOfStated || stageOfComponent[needed] == stageOfComponent[component]) {
                        dag.addNeed(blockOfComponent[needed], edge < endOfStated ? 1 : 0);
                    }
                }
            }
            dag.finishNode(components.size(component), stageOfComponent[component]);
        }
        return new Blocks(dag.build(), componentOfBlock);
    }
}
