package io.waveplan.projects.model.catalog;

import io.waveplan.estate.Estate;
import io.waveplan.planning.options.Steering;
import io.waveplan.planning.steering.EstateCorrections;
import io.waveplan.planning.steering.UnitFinder;
import java.util.List;

/** The needs that people have added to a project's catalog, or taken from it. They are by name, so they outlive a load. */
public record DependencyAmendments(List<Steering.NamedEdge> ignoreEdges, List<Steering.NamedEdge> addEdges) {
    public static final DependencyAmendments NONE = new DependencyAmendments(List.of(), List.of());

    /** Applies them. What the earlier ones had too lapses if it no longer fits, and anything else has to fit. */
    public EstateCorrections applyTo(Estate estate, DependencyAmendments earlier) {
        return EstateCorrections.of(estate, new UnitFinder(estate), steering(), earlier.steering());
    }

    @Override
    public String toString() {
        return "%d ignored and %d added".formatted(ignoreEdges.size(), addEdges.size());
    }

    private Steering steering() {
        return Steering.NONE.withEdges(ignoreEdges, addEdges);
    }
}
