package io.waveplan.graph;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jgrapht.Graph;
import org.jgrapht.GraphPath;
import org.jgrapht.alg.connectivity.ConnectivityInspector;
import org.jgrapht.alg.connectivity.KosarajuStrongConnectivityInspector;
import org.jgrapht.alg.shortestpath.BFSShortestPath;
import org.jgrapht.graph.DefaultEdge;
import org.jgrapht.graph.SimpleDirectedGraph;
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
                        new KosarajuStrongConnectivityInspector<>(toJGraphT(graph)).stronglyConnectedSets()));
        assertThat(StronglyConnectedComponents.countWeaklyConnected(graph))
                .isEqualTo(new ConnectivityInspector<>(toJGraphT(graph))
                        .connectedSets()
                        .size());
        assertThat(IntStream.range(0, size))
                .allMatch(node -> graph.targets(node)
                        .allMatch(target -> components.componentOf(target) <= components.componentOf(node)));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 63, 511, 512, 513, 9000})
    void reachCountsAreExactAcrossBatchesAndThreads(int size) {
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

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 10, 100, 1000})
    void shortestPathsAreThoseOfJGraphT(int size) {
        Digraph graph = randomGraph(size);
        var expected = new BFSShortestPath<>(toJGraphT(graph)).getPaths(size / 2);

        ShortestPaths paths = new ShortestPaths(graph, size / 2);

        for (int node = 0; node < size; node++) {
            GraphPath<Integer, DefaultEdge> path = expected.getPath(node);
            assertThat(IntStream.of(paths.pathTo(node)).boxed().toList())
                    .isEqualTo(path == null ? List.of() : path.getVertexList());
        }
    }

    private static Graph<Integer, DefaultEdge> toJGraphT(Digraph graph) {
        Graph<Integer, DefaultEdge> copy = new SimpleDirectedGraph<>(DefaultEdge.class);
        IntStream.range(0, graph.nodeCount()).forEach(copy::addVertex);
        copy.vertexSet().forEach(node -> graph.targets(node).forEach(target -> copy.addEdge(node, target)));
        return copy;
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
