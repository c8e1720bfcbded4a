package io.waveplan.graph;

import io.waveplan.estate.Estate;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.BitSet;
import java.util.stream.IntStream;

/**
 * Chooses among the needs that give way rather than close a cycle. Only one within a cycle of all needs can, and those
 * are admitted in their order by {@link AcyclicSubgraph}, whose searches are bounded here to O(m) steps.
 */
final class OptionalNeeds {
    private static final long STEPS = 2_000_000;
    private static final long STEPS_PER_EDGE = 50;

    private OptionalNeeds() {}

    /** Units that aren't planned count too, so the choice is the same whatever is left out. */
    static Estate resolve(Estate estate) {
        BitSet optional = FlatArrays.where(
                estate.edgeCount(), edge -> estate.relations(edge).isOptional());
        if (optional.isEmpty()) {
            return estate;
        }
        int size = estate.units().size();
        Digraph.Builder firm = new Digraph.Builder(size);
        Digraph.Builder wanted = new Digraph.Builder(size);
        IntList edges = new IntArrayList();
        for (int unit = 0; unit < size; unit++) {
            for (int edge = estate.firstEdge(unit); edge < estate.endEdge(unit); edge++) {
                if (!estate.isIgnored(edge)) {
                    (optional.get(edge) ? wanted : firm).add(unit, estate.target(edge));
                    if (optional.get(edge)) {
                        edges.add(edge);
                    }
                }
            }
        }
        BitSet closing = new BitSet();
        refused(firm.build(), wanted.build()).stream().forEach(edge -> closing.set(edges.getInt(edge)));
        return estate.withEdgesClosingCycles(closing);
    }

    /** The optional edges that would close a cycle, or lie within one of firm edges. */
    static BitSet refused(Digraph firm, Digraph optional) {
        StronglyConnectedComponents nodes = StronglyConnectedComponents.of(firm);
        StronglyConnectedComponents ofAll = StronglyConnectedComponents.of(firm.plus(optional));
        BitSet refused = new BitSet();
        Digraph.Builder within = new Digraph.Builder(nodes.count());
        IntList sources = new IntArrayList();
        // For each edge of that graph as it is added, the optional one that it is; -1 for a firm one.
        IntList origins = new IntArrayList();
        for (Digraph graph : new Digraph[] {firm, optional}) {
            for (int node = 0; node < graph.nodeCount(); node++) {
                for (int edge = graph.firstEdge(node); edge < graph.endEdge(node); edge++) {
                    int target = graph.target(edge);
                    if (nodes.componentOf(node) == nodes.componentOf(target)) {
                        if (graph == optional) {
                            refused.set(edge);
                        }
                    } else if (ofAll.componentOf(node) == ofAll.componentOf(target)) {
                        within.add(nodes.componentOf(node), nodes.componentOf(target));
                        sources.add(nodes.componentOf(node));
                        origins.add(graph == optional ? edge : -1);
                    }
                }
            }
        }
        int[] added = Digraph.grouping(sources.toIntArray(), nodes.count()).targets();
        AcyclicSubgraph kept = new AcyclicSubgraph(
                new BidirectionalGraph(within.build()),
                IntStream.range(0, nodes.count()).toArray());
        for (int edge : FlatArrays.inverse(added)) {
            kept.admitUnlessLoop(edge, STEPS + STEPS_PER_EDGE * added.length);
        }
        kept.refused().forEach(edge -> refused.set(origins.getInt(added[edge])));
        return refused;
    }
}
