package io.waveplan.planning;

/** The two directions in which edges are followed from a node. */
enum Side {
    /** To what it needs, which is deployed earlier. */
    NEEDS,
    /** To what needs it, which is deployed later. */
    USERS;

    Side opposite() {
        return this == NEEDS ? USERS : NEEDS;
    }
}
