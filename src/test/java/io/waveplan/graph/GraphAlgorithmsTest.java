package io.waveplan.graph;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jgrapht.alg.connectivity.ConnectivityInspector;
import org.jgrapht.alg.connectivity.KosarajuStrongConnectivityInspector;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the flat-array algorithms against JGraphT's, and against plain search. */
class GraphAlgorithmsTest {

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 10, 100, 1000, 5000})
    void componentsAreThoseOfJGraphT(int size) {
        Digraph graph = randomGraph(size);

        StronglyConnectedComponents components = StronglyConnectedComponents.of(graph);

        assertThat(IntStream.range(0, components.count())
                        .mapToObj(component ->
                                components.members().targets(component).boxed().collect(Collectors.toSet()))
                        .collect(Collectors.toSet()))
                .isEqualTo(Set.copyOf(
                        new KosarajuStrongConnectivityInspector<>(new JGraphTAdapter(graph)).stronglyConnectedSets()));
        assertThat(StronglyConnectedComponents.countWeaklyConnected(graph))
                .isEqualTo(new ConnectivityInspector<>(new JGraphTAdapter(graph))
                        .connectedSets()
                        .size());
        assertThat(IntStream.range(0, size))
                .allMatch(node -> graph.targets(node)
                        .allMatch(target -> components.componentOf(target) <= components.componentOf(node)));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 63, 511, 512, 513, 9000})
    void reachCountsAreExactAcrossBlocksAndThreads(int size) {
        Digraph graph = randomGraph(size);
        StronglyConnectedComponents components = StronglyConnectedComponents.of(graph);
        int[] order = IntStream.range(0, size).map(components.members()::target).toArray();

        int[] counts = ReachCounts.of(graph.reversed(), components, order);

        assertThat(counts)
                .isEqualTo(IntStream.range(0, size)
                        .map(node -> {
                            BitSet start = new BitSet();
                            start.set(node);
                            return graph.reachableFrom(start).cardinality() - 1;
                        })
                        .toArray());
    }

    private static Digraph randomGraph(int size) {
        Random random = new Random(size);
        Digraph.Builder graph = new Digraph.Builder(size);
        IntStream.range(0, size)
                .forEach(node -> random.ints(random.nextInt(5), node - 30, node + 8)
                        .filter(target -> target >= 0 && target < size && target != node)
                        .distinct()
                        .forEach(target -> graph.add(node, target)));
        return graph.build();
    }
}
