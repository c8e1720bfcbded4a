package io.waveplan.platform.connections;

import io.waveplan.database.ConnectionSettings;
import io.waveplan.database.DatabaseConnection;
import io.waveplan.database.SecretMasker;
import io.waveplan.estate.InvalidInputException;
import io.waveplan.estate.InvalidInputException.InputFault;
import io.waveplan.intake.EstateLoader;
import io.waveplan.intake.catalog.CatalogScope;
import io.waveplan.intake.catalog.LiveCatalog;
import io.waveplan.platform.ServiceSettings;
import io.waveplan.platform.access.WorkspaceScope;
import io.waveplan.platform.http.ApiException;
import io.waveplan.platform.http.ProblemCode;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.core.env.Environment;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Service;

/** The operator's databases. A request names one, and gets it if it is bound to the request's workspace. */
@Service
public final class Connections {
    private static final ProblemCode NOT_FOUND = ProblemCode.of(HttpStatus.BAD_REQUEST, "connection-not-found");

    private final Map<String, ConnectionSettings> databases;
    private final SecretMasker secrets;
    private final Map<String, Set<String>> workspacesByName = new HashMap<>();

    Connections(Environment environment, ServiceSettings settings) {
        this.databases = ConnectionBinder.bindAll(Binder.get(environment));
        this.secrets = new SecretMasker(databases.values().stream()
                .flatMap(database -> database.secrets().stream())
                .toList());
        settings.workspaces().forEach((workspace, bound) -> bound.connections().forEach(name -> bind(name, workspace)));
    }

    /**
     * Checks the right to a connection. Another workspace's gets the same answer as one that doesn't exist.
     *
     * @param field the request's field that names it
     * @throws ApiException 400 {@code connection-not-found}
     */
    public ConnectionSummary require(String name, WorkspaceScope access, String field) {
        return ConnectionSummary.of(
                find(name, access).orElseThrow(() -> ApiException.ofField(NOT_FOUND, field, notFound(name, access))));
    }

    /**
     * The live catalog of a connection. Nothing is opened until it is read, and the right is checked again then. Every
     * failure of the reading is an {@link InvalidInputException} that holds no secret.
     */
    public EstateLoader catalog(String name, CatalogScope scope, WorkspaceScope access) {
        return (limits, progress) -> new LiveCatalog(usable(name, access), scope).read(limits, progress);
    }

    /**
     * Opens a connection for work of any length, on the calling thread.
     *
     * @throws InvalidInputException that holds no secret, if it can't be opened or the workspace has no right to it
     */
    public DatabaseConnection open(String name, WorkspaceScope access) {
        return DatabaseConnection.open(usable(name, access));
    }

    /** A connection's login. Throws {@link InvalidInputException} if the workspace has no right to it. */
    public ConnectionCredentials login(String name, WorkspaceScope access) {
        ConnectionSettings database = usable(name, access);
        return new ConnectionCredentials(database.url(), database.username(), database.password());
    }

    /** A text without the addresses and passwords of any connection. */
    public String withoutSecrets(String text) {
        return secrets.mask(text);
    }

    /** Those that at least one of the scopes may use, by name. */
    public List<ConnectionSummary> usableIn(List<WorkspaceScope> scopes) {
        return databases.values().stream()
                .filter(database -> scopes.stream().anyMatch(access -> mayUse(database, access)))
                .map(ConnectionSummary::of)
                .toList();
    }

    private ConnectionSettings usable(String name, WorkspaceScope access) {
        return find(name, access)
                .orElseThrow(() -> InvalidInputException.of(InputFault.CONNECTION_NOT_FOUND, notFound(name, access)));
    }

    private Optional<ConnectionSettings> find(String name, WorkspaceScope access) {
        return Optional.ofNullable(databases.get(name)).filter(database -> mayUse(database, access));
    }

    private boolean mayUse(ConnectionSettings database, WorkspaceScope access) {
        return access.mayUse(workspacesByName.getOrDefault(database.name(), Set.of()));
    }

    private void bind(String name, String workspace) {
        if (!databases.containsKey(name)) {
            // The value isn't quoted, as it may be a URL that was put in the wrong place.
            throw new IllegalArgumentException(
                    "waveplan.workspaces.%s.connections may hold only names from waveplan.connections: %s."
                            .formatted(workspace, databases.keySet()));
        }
        workspacesByName.computeIfAbsent(name, first -> new HashSet<>()).add(workspace);
    }

    /** The name isn't repeated, as a caller may have sent a URL with its password. */
    private String notFound(String name, WorkspaceScope access) {
        String quoted = name.matches("[\\w-]{1,64}") ? "'" + name + "'" : "of that name";
        return "The workspace '%s' has no connection %s. Give a name from GET /connections, or ask the operator to add one."
                .formatted(access.workspace(), quoted);
    }
}
