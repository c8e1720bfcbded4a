package io.waveplan.platform.access;

import io.waveplan.platform.ServiceSettings;
import io.waveplan.platform.http.ApiException;
import io.waveplan.platform.http.CommonProblem;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Decides which workspace a request works in. */
@Component
public final class Workspaces {
    private static final String FIELD = "workspace";
    private static final Pattern NAME = Pattern.compile("[\\w.-]{1,64}");

    private final Set<String> known;

    Workspaces(ServiceSettings settings, Authenticator authenticator) {
        this.known = Stream.concat(settings.workspaces().keySet().stream(), authenticator.knownWorkspaces())
                .collect(Collectors.toUnmodifiableSet());
    }

    /** The scopes of all the workspaces that a caller can work in. */
    public List<WorkspaceScope> scopesOf(Caller caller) {
        Stream<String> names = caller.seesAll()
                ? Stream.concat(known.stream(), Stream.of(Caller.DEFAULT_WORKSPACE))
                : caller.workspaces().stream();
        return names.map(workspace -> scopeOf(caller, workspace)).toList();
    }

    /** Their names, for a form to offer. */
    public List<String> namesOf(Caller caller) {
        return scopesOf(caller).stream()
                .map(WorkspaceScope::workspace)
                .distinct()
                .sorted()
                .toList();
    }

    /** The scope of the workspace that was asked for; by default the caller's only one, or else the default one. */
    public WorkspaceScope scopeOf(Caller caller, @Nullable String wanted) {
        Set<String> own = caller.workspaces();
        String workspace =
                wanted != null ? wanted : own.size() == 1 ? own.iterator().next() : Caller.DEFAULT_WORKSPACE;
        if (!caller.sees(workspace)) {
            throw ApiException.ofField(
                    wanted == null ? CommonProblem.INVALID_OPTION : AccessProblem.WORKSPACE_NOT_FOUND,
                    FIELD,
                    "You have no workspace '%s'. Give one of %s as workspace.",
                    StringUtils.abbreviate(workspace, 80),
                    String.join(", ", new TreeSet<>(own)));
        }
        if (caller.seesAll()
                && !known.contains(workspace)
                && !NAME.matcher(workspace).matches()) {
            throw ApiException.invalidOption(
                    FIELD,
                    "workspace can't be '%s'. Use 1 to 64 letters, digits, dots, hyphens or underscores.",
                    StringUtils.abbreviate(workspace, 80));
        }
        boolean onlyWorkspace = Stream.concat(known.stream(), own.stream()).allMatch(workspace::equals);
        return new WorkspaceScope(workspace, caller.role() == Role.ADMIN || onlyWorkspace);
    }
}
