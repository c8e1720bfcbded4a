package io.waveplan.execution.store;

import io.waveplan.platform.access.WorkspaceScope;
import org.jspecify.annotations.Nullable;

/**
 * The connections that a run was given, by name.
 *
 * @param access what the admin who named them may use
 */
public record RunConnections(
        @Nullable String source, @Nullable String target, WorkspaceScope access) {
    public static RunConnections none(WorkspaceScope access) {
        return new RunConnections(null, null, access);
    }
}
