package io.waveplan.projects.store;

import io.waveplan.platform.memory.BudgetedCache;
import io.waveplan.platform.memory.MemoryBudget;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.core.JsonParser;
import tools.jackson.core.filter.FilteringParserDelegate;
import tools.jackson.core.filter.TokenFilter;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * Each unit's document, projected onto the paths that a filter reads. The first filter on some paths scans all stored
 * documents. The projections are then cached, and equal ones shared, so a filter costs one test for each distinct one.
 */
@Component
public final class DocumentProjections {
    static final JsonMapper TREES = JsonMapper.builder()
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .disable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();

    /** A tree takes several times the heap of its text. */
    private static final int BYTES_OF_CHARACTER = 8;

    private final BudgetedCache<ProjectionKey, ProjectedDocuments> cache;
    private final MemoryBudget memory;

    private record ProjectionKey(String catalogId, Set<String> paths) {}

    private record ProjectedDocuments(List<ObjectNode> ofUnits, long bytes) {}

    DocumentProjections(MemoryBudget memory) {
        this.memory = memory;
        this.cache = memory.cache(ProjectedDocuments::bytes);
    }

    /** For each unit, its document with just the given dotted paths. Units share them, so they must not be changed. */
    public List<ObjectNode> of(StoredCatalog stored, Set<String> paths) {
        return paths.isEmpty()
                ? Collections.nCopies(stored.catalog().size(), TREES.createObjectNode())
                : cache.get(new ProjectionKey(stored.id(), paths), () -> scan(stored, paths)).ofUnits;
    }

    private ProjectedDocuments scan(StoredCatalog stored, Set<String> paths) {
        ObjectNode[] ofUnits = new ObjectNode[stored.catalog().size()];
        Map<ObjectNode, ObjectNode> distinct = new HashMap<>();
        AtomicLong bytes = new AtomicLong((long) Long.BYTES * ofUnits.length);
        PathTokenFilter root = new PathTokenFilter(paths);
        try (MemoryBudget.MemoryClaim claim = memory.claim(bytes.get())) {
            stored.forEachDocument((document, unit) -> {
                ofUnits[unit] = distinct.computeIfAbsent(project(document, root), projection -> {
                    claim.growTo(bytes.addAndGet(
                            (long) BYTES_OF_CHARACTER * projection.toString().length()));
                    return projection;
                });
            });
        }
        return new ProjectedDocuments(Arrays.asList(ofUnits), bytes.get());
    }

    private static ObjectNode project(byte[] document, PathTokenFilter root) {
        try (JsonParser kept = new FilteringParserDelegate(
                TREES.createParser(document), root, TokenFilter.Inclusion.INCLUDE_ALL_AND_PATH, true)) {
            JsonNode projection = TREES.readTree(kept);
            return projection instanceof ObjectNode found ? found : TREES.createObjectNode();
        }
    }

    /** Lets through what lies on some paths. A key may hold dots itself, so it is compared as a prefix. */
    private static final class PathTokenFilter extends TokenFilter {
        private final Collection<String> paths;

        PathTokenFilter(Collection<String> paths) {
            this.paths = paths;
        }

        @Override
        public @Nullable TokenFilter includeProperty(String key) {
            List<String> below = new ArrayList<>(0);
            for (String path : paths) {
                if (path.equals(key)) {
                    return INCLUDE_ALL;
                }
                if (path.startsWith(key) && path.charAt(key.length()) == '.') {
                    below.add(path.substring(key.length() + 1));
                }
            }
            return below.isEmpty() ? null : new PathTokenFilter(below);
        }
    }
}
