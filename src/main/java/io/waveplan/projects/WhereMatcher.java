package io.waveplan.projects;

import io.waveplan.platform.http.ApiException;
import io.waveplan.projects.filter.InvalidWhereException;
import io.waveplan.projects.filter.WhereClause;
import io.waveplan.projects.model.ObjectProgress;
import io.waveplan.projects.model.Project;
import io.waveplan.projects.model.ProjectStatus;
import io.waveplan.projects.model.Wave;
import io.waveplan.projects.model.catalog.Task;
import io.waveplan.projects.store.DocumentProjections;
import io.waveplan.projects.store.RegistryStateMapper;
import io.waveplan.projects.store.StoredCatalog;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * A {@code where} condition over a catalog. It sees each unit's document with the project's present state laid over
 * it. Only the paths that it names are read, and those that the project alone decides need no document at all.
 */
final class WhereMatcher {
    private static final String PROJECT_ROOT = "project";
    private static final Set<String> PATHS_FROM_PROJECT = Set.of("planning.wave", "planning.waveRank", "inScope");
    private static final Set<String> STATUS_ROOTS = Set.of("codeStatus", "cloudStatus", "parts");

    private final WhereClause where;
    private final List<ObjectNode> parts;
    private final Set<String> roots;

    /** May read the catalog's documents, so it is made before the project is locked. */
    WhereMatcher(WhereClause where, @Nullable StoredCatalog source, DocumentProjections documents) {
        Set<String> stored = where.paths().stream()
                .filter(path ->
                        !PATHS_FROM_PROJECT.contains(path) && !rootOf(path).equals(PROJECT_ROOT))
                .collect(Collectors.toSet());
        this.where = where;
        this.parts = source == null ? List.of() : documents.of(source, stored);
        this.roots = where.paths().stream().map(WhereMatcher::rootOf).collect(Collectors.toSet());
    }

    static WhereClause parse(String text) {
        try {
            return WhereClause.parse(text);
        } catch (InvalidWhereException e) {
            throw ApiException.ofField(ProjectProblem.INVALID_WHERE, "where", e.getMessage());
        }
    }

    IntPredicate over(Project project) {
        boolean statuses = !Collections.disjoint(roots, STATUS_ROOTS);
        if (!statuses && Collections.disjoint(roots, Set.of(PROJECT_ROOT, "planning", "inScope"))) {
            IdentityHashMap<ObjectNode, Boolean> tested = new IdentityHashMap<>();
            return unit -> tested.computeIfAbsent(parts.get(unit), where::test);
        }
        RegistryStateMapper states = new RegistryStateMapper(project);
        return unit -> {
            ObjectNode document = parts.get(unit).deepCopy();
            (statuses ? states.stateOf(unit) : states.placeOf(unit)).putInto(document);
            putProjectFields(project, unit, document, roots.contains(PROJECT_ROOT));
            return where.test(document);
        };
    }

    /** A unit's whole document, as a condition sees it. */
    static ObjectNode withCurrentState(Project project, int unit, ObjectNode document) {
        new RegistryStateMapper(project).stateOf(unit).putInto(document);
        putProjectFields(project, unit, document, true);
        return document;
    }

    private static void putProjectFields(Project project, int unit, ObjectNode document, boolean withProject) {
        ProjectStatus status = project.status();
        document.put("inScope", status.isInScope(unit));
        if (withProject) {
            Task task = status.taskOf(unit);
            ObjectProgress.ObjectClaim claim = project.progressOf(unit).claim();
            int wave = project.waveOf(unit);
            document.putObject(PROJECT_ROOT)
                    .put("state", status.stateOf(unit).word())
                    .put("task", task == null ? null : task.word())
                    .put("owner", claim == null ? null : claim.owner())
                    .put(
                            "waveState",
                            wave == Wave.NONE
                                    ? null
                                    : status.stateOf(project.wave(wave)).word());
        }
    }

    private static String rootOf(String path) {
        return StringUtils.substringBefore(path, '.');
    }
}
