package io.waveplan.projects.store;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.waveplan.platform.memory.BudgetedCache;
import io.waveplan.platform.memory.MemoryBudget;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The projects in use, each at some committed version. Only a comparison with its row tells whether that is the last. */
@Component
final class ProjectCache {
    /** A project's own fields, at their longest. */
    private static final long BYTES_OF_HEADER = 16 << 10;

    private final BudgetedCache<String, ProjectSnapshot> snapshots;

    /** It lives as long as a project holds it. Requests that want it at once wait for one reading. */
    private final Cache<String, StoredCatalog> catalogs =
            Caffeine.newBuilder().weakValues().build();

    private final CatalogBlobs blobs;
    private final MemoryBudget memory;

    ProjectCache(CatalogBlobs blobs, MemoryBudget memory) {
        this.blobs = blobs;
        this.memory = memory;
        this.snapshots = memory.cache(snapshot -> {
            StoredCatalog catalog = snapshot.storedCatalog();
            return BYTES_OF_HEADER + (catalog == null ? 0 : catalog.bytes());
        });
    }

    @Nullable
    ProjectSnapshot find(String id) {
        return snapshots.find(id);
    }

    /** Keeps a snapshot, unless a later one has come first. */
    void offer(ProjectSnapshot snapshot) {
        StoredCatalog catalog = snapshot.storedCatalog();
        if (catalog != null) {
            catalogs.put(catalog.id(), catalog);
        }
        snapshots.merge(
                snapshot.header().id(),
                snapshot,
                (kept, given) -> kept.header().version() > given.header().version() ? kept : given);
    }

    void evict(String id) {
        snapshots.remove(id);
    }

    /** A project's catalog; null if it has none. This may read it, so it isn't called under the project's lock. */
    @Nullable
    StoredCatalog catalogOf(ProjectHeader header) {
        String id = header.catalogId();
        return id == null
                ? null
                : catalogs.get(id, unread -> read(id, header.settings().workspace()));
    }

    private StoredCatalog read(String id, String workspace) {
        try {
            return StoredCatalog.read(id, blobs, bytes -> memory.await(bytes, workspace));
        } catch (IOException e) {
            throw new StaleProjectException(e);
        }
    }
}
