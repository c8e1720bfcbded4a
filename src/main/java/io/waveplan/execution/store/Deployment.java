package io.waveplan.execution.store;

import io.waveplan.database.target.TargetName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An object that a run has put on a target.
 *
 * @param category the type that it has there
 * @param name with the parts that the connection supplied
 * @param deferred the statements that are still to be run, once rows are in
 */
public record Deployment(
        String category,
        TargetName name,
        String fullName,
        @Nullable String link,
        List<String> deferred) {
    public Deployment finished() {
        return new Deployment(category, name, fullName, link, List.of());
    }
}
