package io.waveplan.execution.runners.command;

import io.waveplan.intake.registry.documents.DatabaseBindings;
import io.waveplan.intake.registry.documents.EtlPackage;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a command's placeholders stand for, for one object. A command may use any of them, or none. */
public final class PlaceholderValues {
    private static final Charset NATIVE = Charset.forName(System.getProperty("native.encoding"));

    private final Map<Placeholder, String> values = new EnumMap<>(Placeholder.class);
    private @Nullable EtlPackage etl;

    /** For an object's id and its name for people. */
    public PlaceholderValues(String id, String name) {
        values.put(Placeholder.ID, id);
        values.put(Placeholder.NAME, name);
    }

    /** The SCAI project's root, where the command then runs. */
    public PlaceholderValues inProject(Path folder) {
        values.put(
                Placeholder.PROJECT_FOLDER, folder.toAbsolutePath().normalize().toString());
        return this;
    }

    public PlaceholderValues etl(EtlPackage unit) {
        etl = unit;
        Optional.ofNullable(unit.platform()).ifPresent(value -> values.put(Placeholder.PLATFORM, value));
        Optional.ofNullable(unit.sourceFile()).ifPresent(value -> values.put(Placeholder.SOURCE_FILE, value));
        Optional.ofNullable(unit.packageFolder()).ifPresent(value -> values.put(Placeholder.PACKAGE_FOLDER, value));
        return this;
    }

    /** A table's two names, each quoted for a statement on its own side. */
    public PlaceholderValues table(String sourceSql, String targetSql) {
        values.put(Placeholder.SOURCE_TABLE, sourceSql);
        values.put(Placeholder.TARGET_TABLE, targetSql);
        return this;
    }

    /** The source's JDBC login. A part that it lacks is empty. */
    public PlaceholderValues source(String url, String username, String password) {
        values.put(Placeholder.SOURCE_URL, url);
        values.put(Placeholder.SOURCE_USERNAME, username);
        values.put(Placeholder.SOURCE_PASSWORD, password);
        return this;
    }

    /** The target's JDBC login. A part that it lacks is empty. */
    public PlaceholderValues target(String url, String username, String password) {
        values.put(Placeholder.TARGET_URL, url);
        values.put(Placeholder.TARGET_USERNAME, username);
        values.put(Placeholder.TARGET_PASSWORD, password);
        return this;
    }

    boolean has(Placeholder placeholder) {
        return values.containsKey(placeholder);
    }

    String valueOf(Placeholder placeholder) throws CommandNotStartedException {
        String value = switch (placeholder) {
            case WHERE -> where(given(Placeholder.ID));
            case SOURCE_FILE, PACKAGE_FOLDER ->
                resolveInProject(given(placeholder)).toString();
            case ACTIVATION -> TaskGraphs.activation(taskGraphFiles(), bindingsFile());
            default -> given(placeholder);
        };
        if (value.indexOf('\0') >= 0) {
            throw new CommandNotStartedException("its %s holds a NUL character".formatted(placeholder.written()));
        }
        if (!NATIVE.newEncoder().canEncode(value)) {
            // Java would pass a question mark for each such letter.
            throw new CommandNotStartedException(
                    "its %s has a letter that the service's locale lacks (set LANG=C.UTF-8)"
                            .formatted(placeholder.written()));
        }
        return value;
    }

    private String given(Placeholder placeholder) throws CommandNotStartedException {
        String value = values.get(placeholder);
        if (value == null) {
            throw new CommandNotStartedException(
                    "it needs %s, which this object doesn't have".formatted(placeholder.written()));
        }
        return value;
    }

    /** SCAI doesn't document whether a backslash escapes a quote. Its own ids have none. */
    private static String where(String id) throws CommandNotStartedException {
        if (id.contains("\\")) {
            throw new CommandNotStartedException(
                    "the id %s holds a backslash, which {where} can't quote".formatted(id));
        }
        return "id = '" + id.replace("'", "''") + "'";
    }

    /** A registry's path is its author's text, and may lead anywhere. */
    private Path resolveInProject(String path) throws CommandNotStartedException {
        Path root = Path.of(given(Placeholder.PROJECT_FOLDER));
        try {
            Path real = root.resolve(path).toRealPath();
            if (real.startsWith(root.toRealPath())) {
                return real;
            }
        } catch (IOException | InvalidPathException e) {
            // One answer for both, which tells nothing of files elsewhere.
        }
        throw new CommandNotStartedException("the project's folder holds no %s".formatted(path));
    }

    private Optional<Path> bindingsFile() {
        try {
            return Optional.of(resolveInProject(DatabaseBindings.FILE));
        } catch (CommandNotStartedException e) {
            return Optional.empty();
        }
    }

    private List<Path> taskGraphFiles() throws CommandNotStartedException {
        List<Path> files = new ArrayList<>();
        for (EtlPackage.DeploymentStep step :
                etl == null ? List.<EtlPackage.DeploymentStep>of() : etl.deploymentSteps()) {
            if (step.action() == EtlPackage.DeploymentAction.TASK_GRAPH) {
                files.add(resolveInProject(step.path()));
            }
        }
        return files;
    }
}
