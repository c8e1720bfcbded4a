package io.waveplan.graph;

import it.unimi.dsi.fastutil.ints.IntIntPair;
import it.unimi.dsi.fastutil.ints.IntSets;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jgrapht.GraphType;
import org.jgrapht.graph.AbstractGraph;
import org.jgrapht.graph.DefaultGraphType;
import org.jspecify.annotations.Nullable;

/** Shows a {@link Digraph} to JGraphT without copying it. Vertices and edges come in a fixed order. */
final class JGraphTAdapter extends AbstractGraph<Integer, IntIntPair> {
    private final Digraph out;
    private final Digraph in;

    JGraphTAdapter(Digraph graph) {
        this.out = graph;
        this.in = graph.reversed();
    }

    @Override
    public Set<Integer> vertexSet() {
        return IntSets.fromTo(0, out.nodeCount());
    }

    @Override
    public boolean containsVertex(Integer vertex) {
        return vertex >= 0 && vertex < out.nodeCount();
    }

    @Override
    public Set<IntIntPair> edgeSet() {
        return ordered(vertexSet().stream().flatMap(this::outgoing));
    }

    @Override
    public boolean containsEdge(IntIntPair edge) {
        return out.targets(edge.leftInt()).anyMatch(target -> target == edge.rightInt());
    }

    @Override
    public Set<IntIntPair> getAllEdges(Integer source, Integer target) {
        return ordered(outgoing(source).filter(edge -> edge.rightInt() == target));
    }

    @Override
    public @Nullable IntIntPair getEdge(Integer source, Integer target) {
        return getAllEdges(source, target).stream().findFirst().orElse(null);
    }

    @Override
    public Set<IntIntPair> outgoingEdgesOf(Integer vertex) {
        return ordered(outgoing(vertex));
    }

    @Override
    public Set<IntIntPair> incomingEdgesOf(Integer vertex) {
        return ordered(incoming(vertex));
    }

    @Override
    public Set<IntIntPair> edgesOf(Integer vertex) {
        return ordered(Stream.concat(outgoing(vertex), incoming(vertex)));
    }

    @Override
    public int outDegreeOf(Integer vertex) {
        return out.degree(vertex);
    }

    @Override
    public int inDegreeOf(Integer vertex) {
        return in.degree(vertex);
    }

    @Override
    public int degreeOf(Integer vertex) {
        return outDegreeOf(vertex) + inDegreeOf(vertex);
    }

    @Override
    public Integer getEdgeSource(IntIntPair edge) {
        return edge.leftInt();
    }

    @Override
    public Integer getEdgeTarget(IntIntPair edge) {
        return edge.rightInt();
    }

    @Override
    public double getEdgeWeight(IntIntPair edge) {
        return DEFAULT_EDGE_WEIGHT;
    }

    @Override
    public GraphType getType() {
        return DefaultGraphType.directedSimple().asUnmodifiable();
    }

    @Override
    public @Nullable Supplier<Integer> getVertexSupplier() {
        return null;
    }

    @Override
    public @Nullable Supplier<IntIntPair> getEdgeSupplier() {
        return null;
    }

    @Override
    public IntIntPair addEdge(Integer source, Integer target) {
        throw readOnly();
    }

    @Override
    public boolean addEdge(Integer source, Integer target, IntIntPair edge) {
        throw readOnly();
    }

    @Override
    public Integer addVertex() {
        throw readOnly();
    }

    @Override
    public boolean addVertex(Integer vertex) {
        throw readOnly();
    }

    @Override
    public IntIntPair removeEdge(Integer source, Integer target) {
        throw readOnly();
    }

    @Override
    public boolean removeEdge(IntIntPair edge) {
        throw readOnly();
    }

    @Override
    public boolean removeVertex(Integer vertex) {
        throw readOnly();
    }

    @Override
    public void setEdgeWeight(IntIntPair edge, double weight) {
        throw readOnly();
    }

    private Stream<IntIntPair> outgoing(int vertex) {
        return out.targets(vertex).mapToObj(target -> IntIntPair.of(vertex, target));
    }

    private Stream<IntIntPair> incoming(int vertex) {
        return in.targets(vertex).mapToObj(source -> IntIntPair.of(source, vertex));
    }

    private static Set<IntIntPair> ordered(Stream<IntIntPair> edges) {
        return edges.collect(Collectors.toCollection(LinkedHashSet::new));
    }

    private static UnsupportedOperationException readOnly() {
        return new UnsupportedOperationException("A view of an immutable graph can't be changed");
    }
}
