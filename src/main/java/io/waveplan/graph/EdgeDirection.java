package io.waveplan.graph;

/** The two directions in which edges are followed from a node. */
public enum EdgeDirection {
    /** To what it needs, which is deployed earlier. */
    NEEDS,
    /** To what needs it, which is deployed later. */
    DEPENDENTS;

    public EdgeDirection opposite() {
        return this == NEEDS ? DEPENDENTS : NEEDS;
    }
}
