package io.waveplan.platform.access;

import io.waveplan.platform.ServiceSettings;
import io.waveplan.platform.http.ApiException;
import io.waveplan.platform.storage.DataFolder;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.springframework.stereotype.Component;

/**
 * The part of the server's disk that a request may name: under a project root that its scope may use, and outside the
 * service's own files. Where one root lies in another, the inner one decides.
 */
@Component
public final class ProjectRoots {
    private static final String FIELD = "projectPath";

    /** Where Spring looks for settings, which may hold keys and passwords. An input's errors quote its lines. */
    private static final Pattern SETTINGS = Pattern.compile("(config/([^/]+/)?)?application[^/]*\\.(properties|ya?ml)");

    private final Map<Path, Set<String>> workspacesByRoot = new LinkedHashMap<>();
    private final Path workingFolder = realRoot(".");
    private final DataFolder dataFolder;

    ProjectRoots(ServiceSettings settings, DataFolder dataFolder) {
        this.dataFolder = dataFolder;
        settings.workspaces()
                .forEach((name, workspace) -> workspace
                        .projectRoots()
                        .forEach(root -> workspacesByRoot
                                .computeIfAbsent(realRoot(root), first -> new HashSet<>())
                                .add(name)));
        settings.projectRoots().forEach(root -> workspacesByRoot.putIfAbsent(realRoot(root), Set.of()));
    }

    /** Whether a path that has no links in it may be read. */
    public boolean allows(Path real, WorkspaceScope scope) {
        for (Path outer = real; outer != null; outer = outer.getParent()) {
            Set<String> boundTo = workspacesByRoot.get(outer);
            if (boundTo != null) {
                return scope.mayUse(boundTo) && !dataFolder.contains(real) && !isSettingsFile(real);
            }
        }
        return false;
    }

    /**
     * The real path of a project. A relative path is looked for under each root in turn. A path outside the roots gets
     * the same answer whether or not it exists.
     */
    public Path resolve(String projectPath, WorkspaceScope scope) {
        boolean absentInsideRoots = false;
        for (Path root : usableRoots(scope)) {
            Path wanted = parse(root, projectPath);
            for (Path existing = wanted; existing != null; existing = existing.getParent()) {
                Optional<Path> real = realPath(existing);
                if (real.isPresent()) {
                    if (allows(real.get(), scope) && existing.equals(wanted)) {
                        return real.get();
                    }
                    absentInsideRoots |= allows(real.get(), scope);
                    break;
                }
            }
        }
        throw absentInsideRoots
                ? ApiException.ofField(
                        AccessProblem.PATH_NOT_FOUND,
                        FIELD,
                        "projectPath '%s' doesn't exist on the server. Check it, or upload the files.",
                        projectPath)
                : ApiException.ofField(
                        AccessProblem.PATH_OUTSIDE_ROOTS,
                        FIELD,
                        "projectPath '%s' is outside the project roots of the workspace '%s'. Upload the files, or ask the operator to add the folder to waveplan.project-roots or to the workspace's own.",
                        projectPath,
                        scope.workspace());
    }

    private List<Path> usableRoots(WorkspaceScope scope) {
        return workspacesByRoot.entrySet().stream()
                .filter(root -> scope.mayUse(root.getValue()))
                .map(Map.Entry::getKey)
                .toList();
    }

    private boolean isSettingsFile(Path real) {
        return real.startsWith(workingFolder)
                && SETTINGS.matcher(workingFolder.relativize(real).toString().replace('\\', '/'))
                        .matches();
    }

    private static Path realRoot(String root) {
        return realPath(Path.of(root))
                .orElseThrow(() -> new IllegalArgumentException("The project root " + root + " doesn't exist"));
    }

    private static Path parse(Path root, String projectPath) {
        try {
            return root.resolve(projectPath).normalize();
        } catch (InvalidPathException e) {
            throw ApiException.invalidOption(FIELD, "projectPath is no path: " + e.getReason() + ".");
        }
    }

    private static Optional<Path> realPath(Path path) {
        try {
            return Optional.of(path.toRealPath());
        } catch (IOException e) {
            return Optional.empty();
        }
    }
}
