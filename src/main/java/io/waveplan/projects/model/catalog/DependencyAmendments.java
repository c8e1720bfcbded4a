package io.waveplan.projects.model.catalog;

import io.waveplan.estate.Estate;
import io.waveplan.planning.options.NamedEdge;
import io.waveplan.planning.options.PlanOptions;
import io.waveplan.planning.steering.EstateCorrections;
import io.waveplan.planning.steering.UnitFinder;
import java.util.List;

/** The needs that people have added to a project's catalog, or taken from it. They are by name, so they outlive a load. */
public record DependencyAmendments(List<NamedEdge> ignoreEdges, List<NamedEdge> addEdges) {
    public static final DependencyAmendments NONE = new DependencyAmendments(List.of(), List.of());

    /** Applies them. What the earlier ones had too lapses if it no longer fits, and anything else has to fit. */
    public EstateCorrections applyTo(Estate estate, DependencyAmendments earlier) {
        return EstateCorrections.of(estate, new UnitFinder(estate), asOptions(), earlier.asOptions());
    }

    @Override
    public String toString() {
        return "%d ignored and %d added".formatted(ignoreEdges.size(), addEdges.size());
    }

    public PlanOptions asOptions() {
        return PlanOptions.DEFAULT.withEdges(ignoreEdges, addEdges);
    }
}
