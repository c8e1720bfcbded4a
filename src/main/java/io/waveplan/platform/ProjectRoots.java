package io.waveplan.platform;

import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** The part of the server's disk that a request may name: under a project root, and outside the data folder. */
@Component
public final class ProjectRoots {
    private static final String FIELD = "projectPath";

    private final List<Path> roots = new ArrayList<>();
    private final DataFolder dataFolder;

    ProjectRoots(Settings settings, DataFolder dataFolder) {
        this.dataFolder = dataFolder;
        for (String root : settings.projectRoots()) {
            try {
                roots.add(Path.of(root).toRealPath());
            } catch (IOException e) {
                throw new IllegalArgumentException("waveplan.project-roots names " + root + ", which doesn't exist", e);
            }
        }
    }

    /** Whether a path that has no links in it may be read. */
    public boolean allows(Path real) {
        return roots.stream().anyMatch(real::startsWith) && !dataFolder.contains(real);
    }

    /**
     * The real path of a project. A relative path is looked for under each root in turn. A path outside the roots gets
     * the same answer whether or not it exists.
     */
    public Path resolve(String projectPath) {
        boolean absentInsideRoots = false;
        for (Path root : roots) {
            Path wanted = parse(root, projectPath);
            for (Path existing = wanted; existing != null; existing = existing.getParent()) {
                Optional<Path> real = realPath(existing);
                if (real.isPresent()) {
                    if (allows(real.get()) && existing.equals(wanted)) {
                        return real.get();
                    }
                    absentInsideRoots |= allows(real.get());
                    break;
                }
            }
        }
        throw absentInsideRoots
                ? ApiException.badField(
                        "path-not-found",
                        FIELD,
                        "projectPath '%s' doesn't exist on the server. Check it, or upload the files."
                                .formatted(projectPath))
                : ApiException.badField(
                        "path-outside-roots",
                        FIELD,
                        "projectPath '%s' is outside the project roots. Upload the files, or ask the operator to add the folder to waveplan.project-roots."
                                .formatted(projectPath));
    }

    private static Path parse(Path root, String projectPath) {
        try {
            return root.resolve(projectPath).normalize();
        } catch (InvalidPathException e) {
            throw ApiException.badField("invalid-option", FIELD, "projectPath is no path: " + e.getReason() + ".");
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
