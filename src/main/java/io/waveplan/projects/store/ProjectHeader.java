package io.waveplan.projects.store;

import io.waveplan.projects.model.ProjectSettings;
import io.waveplan.projects.model.ProjectTotals;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A project's own row.
 *
 * @param id stays the same when the code changes, and differs from that of a deleted project with the same code
 * @param version counts the changes
 */
public record ProjectHeader(
        String id,
        long version,
        ProjectSettings settings,
        ProjectTotals totals,
        @Nullable String catalogId,
        Instant createdAt,
        Instant updatedAt) {

    /** A project whose objects lie in several databases has finished none of them. */
    public boolean isCompleted() {
        return totals.isCompleted() && settings.databases().splitOver().isEmpty();
    }
}
