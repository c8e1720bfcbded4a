package io.waveplan.planning.steering;

import java.util.List;

/**
 * An edge or a pin that is carried over from an earlier plan, and no longer fits the estate.
 *
 * @param names the edge's two ends, or the pinned object, as the user gave them
 */
public record ObsoleteSteering(ObsoleteKind kind, List<String> names) {

    public enum ObsoleteKind {
        IGNORED_EDGE,
        ADDED_EDGE,
        PIN
    }

    public ObsoleteSteering(ObsoleteKind kind, String... names) {
        this(kind, List.of(names));
    }
}
