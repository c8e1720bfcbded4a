package io.waveplan.platform.connections;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.enums.ParameterIn;
import io.swagger.v3.oas.annotations.tags.Tag;
import io.waveplan.paging.Page;
import io.waveplan.platform.access.Caller;
import io.waveplan.platform.access.WorkspaceScope;
import io.waveplan.platform.access.Workspaces;
import io.waveplan.platform.http.Query;
import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import java.util.Optional;
import org.springframework.http.MediaType;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Connections", description = "The databases that can be planned from.")
class ConnectionController {
    private static final String WORKSPACE = "workspace";

    private final Connections connections;
    private final Workspaces workspaces;

    ConnectionController(Connections connections, Workspaces workspaces) {
        this.connections = connections;
        this.workspaces = workspaces;
    }

    @GetMapping(path = "/connections", produces = MediaType.APPLICATION_JSON_VALUE)
    @Operation(operationId = "listConnections", summary = "List the connections that you may use")
    @Parameter(
            name = WORKSPACE,
            in = ParameterIn.QUERY,
            description = "Only those of this workspace. By default, those of all of yours.")
    Page<ConnectionSummary> list(@AuthenticationPrincipal Caller caller, HttpServletRequest request) {
        List<WorkspaceScope> scopes = new Query(request, WORKSPACE)
                .single(WORKSPACE, Optional::of, "a workspace's name")
                .map(wanted -> List.of(workspaces.scopeOf(caller, wanted)))
                .orElseGet(() -> workspaces.scopesOf(caller));
        List<ConnectionSummary> usable = connections.usableIn(scopes);
        return new Page<>(usable, usable.size(), null);
    }
}
