package io.waveplan.platform.access;

import java.util.Set;

/**
 * What a piece of work may use of the operator's project roots, or of anything else that is bound to workspaces. Its
 * result is seen by the whole workspace, so the caller's other workspaces add nothing.
 *
 * @param usesUnbound whether it may also use what is bound to no workspace
 */
public record WorkspaceScope(String workspace, boolean usesUnbound) {

    public boolean mayUse(Set<String> boundTo) {
        return boundTo.isEmpty() ? usesUnbound : boundTo.contains(workspace);
    }
}
