package io.waveplan.platform.connections;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.tags.Tag;
import io.waveplan.paging.Page;
import io.waveplan.platform.access.Caller;
import io.waveplan.platform.access.WorkspaceScope;
import io.waveplan.platform.access.Workspaces;
import io.waveplan.platform.http.StrictQuery;
import io.waveplan.platform.http.StrictQuery.Expected;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.MediaType;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Connections", description = "The databases that can be planned from.")
class ConnectionController {

    private final Connections connections;
    private final Workspaces workspaces;

    @StrictQuery
    record ConnectionQuery(
            @Parameter(description = "Only those of this workspace. By default, those of all of yours.")
            @Expected("a workspace's name")
            @Nullable
            String workspace) {}

    ConnectionController(Connections connections, Workspaces workspaces) {
        this.connections = connections;
        this.workspaces = workspaces;
    }

    @GetMapping(path = "/connections", produces = MediaType.APPLICATION_JSON_VALUE)
    @Operation(operationId = "listConnections", summary = "List the connections that you may use")
    Page<ConnectionSummary> list(@AuthenticationPrincipal Caller caller, ConnectionQuery query) {
        String workspace = query.workspace();
        List<WorkspaceScope> scopes = workspace == null
                ? workspaces.scopesOf(caller)
                : List.of(workspaces.scopeOf(caller, workspace.strip()));
        List<ConnectionSummary> usable = connections.usableIn(scopes);
        return new Page<>(usable, usable.size(), null);
    }
}
