package io.waveplan.projects.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.waveplan.estate.Estate;
import io.waveplan.intake.registry.documents.DocumentSummary;
import io.waveplan.intake.registry.documents.RegistryDocuments;
import io.waveplan.platform.storage.BlobStore;
import io.waveplan.projects.model.TaskProgress;
import io.waveplan.projects.model.catalog.TaskRoute;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A catalog while it is loaded. Its texts go to the database as they come; no project has it until a change says so. */
public final class CatalogWriter implements RegistryDocuments.DocumentHandler {
    private final String id;
    private final Estate estate;
    private final BlobStore blobs;
    private final TextPages.BlobCreator target;
    private final TextPages.TextPageWriter shelf;
    private final TextIndex textIndex;
    private final Object2IntOpenHashMap<String> unitOfId = new Object2IntOpenHashMap<>();
    private final @Nullable TaskProgress[] recorded;
    private final Map<TaskProgress, TaskProgress> sharedTasks = new HashMap<>();

    CatalogWriter(String id, Estate estate, BlobStore blobs, TextPages.BlobCreator target) {
        this.id = id;
        this.estate = estate;
        this.blobs = blobs;
        this.target = target;
        this.shelf = new TextPages.TextPageWriter(target);
        this.textIndex = new TextIndex(estate.units().size());
        this.recorded = new TaskProgress[estate.units().size()];
        unitOfId.defaultReturnValue(-1);
        for (int unit = 0; unit < recorded.length; unit++) {
            unitOfId.put(estate.unit(unit).id(), unit);
            textIndex.characters[unit] = estate.unit(unit).definition().sql().length();
        }
    }

    @Override
    public void document(String unitId, byte[] json, DocumentSummary digest) {
        unitsOf(List.of(unitId)).forEach(unit -> {
            textIndex.documents[unit] = shelf.add(json);
            note(unit, digest);
        });
    }

    @Override
    public void sourceSql(List<String> ids, String sql) {
        keep(ids, sql, textIndex.sourceSql);
    }

    @Override
    public void convertedSql(List<String> ids, String sql) {
        keep(ids, sql, textIndex.convertedSql);
    }

    public StoredCatalog finish(CatalogOrigin origin) throws IOException {
        shelf.flush();
        for (int unit = 0; unit < recorded.length; unit++) {
            if (recorded[unit] == null) {
                note(unit, DocumentSummary.of(RegistryDocuments.of(estate.unit(unit))));
            }
        }
        StoredCatalog catalog = new StoredCatalog(id, origin, estate, textIndex, blobs);
        catalog.write(target);
        return catalog;
    }

    /** The progress that the input records for a unit, once it is finished. */
    public TaskProgress recordedFor(int unit) {
        return requireNonNull(recorded[unit]);
    }

    String id() {
        return id;
    }

    private void note(int unit, DocumentSummary digest) {
        TaskProgress tasks = RegistryStateMapper.recordedIn(digest.statuses(), TaskRoute.of(estate.unit(unit)));
        recorded[unit] = sharedTasks.computeIfAbsent(tasks, Function.identity());
        if (digest.etl() != null) {
            textIndex.packages.put(unit, digest.etl());
        }
    }

    /** The units of one file share its length. The source's counts, where there is one. */
    private void keep(List<String> ids, String sql, long[] addresses) {
        long address = shelf.add(sql.getBytes(UTF_8));
        unitsOf(ids).forEach(unit -> {
            addresses[unit] = address;
            if (textIndex.characters[unit] == 0 || textIndex.sourceSql[unit] == address) {
                textIndex.characters[unit] = sql.length() / ids.size();
            }
        });
    }

    /** A folder may gain a file between the passes over it. */
    private IntStream unitsOf(List<String> ids) {
        return ids.stream().mapToInt(unitOfId::getInt).filter(unit -> unit >= 0);
    }
}
