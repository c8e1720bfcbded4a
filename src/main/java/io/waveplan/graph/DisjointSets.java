package io.waveplan.graph;

import java.util.stream.IntStream;

/** Union-find with path halving (Tarjan and van Leeuwen, 1984): O(log n) amortised a call. */
public final class DisjointSets {
    private final int[] parent;

    public DisjointSets(int count) {
        parent = IntStream.range(0, count).toArray();
    }

    /** The element that stands for this element's set. */
    public int find(int element) {
        int current = element;
        while (parent[current] != current) {
            parent[current] = parent[parent[current]];
            current = parent[current];
        }
        return current;
    }

    /** Joins two sets, each given by the element that stands for it. The second stands for the union. */
    public void link(int absorbed, int kept) {
        parent[absorbed] = kept;
    }
}
