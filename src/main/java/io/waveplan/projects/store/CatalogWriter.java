package io.waveplan.projects.store;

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
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A catalog while it is loaded. Its texts go to the database as they come; no project has it until a change says so. */
public final class CatalogWriter implements RegistryDocuments.DocumentHandler {
    private final String id;
    private final Estate estate;
    private final BlobStore blobs;
    private final CatalogTexts.BlobCreator target;
    private final CatalogTexts texts;
    private final CatalogTexts.TextPageWriter pages;
    private final Object2IntOpenHashMap<String> unitOfId = new Object2IntOpenHashMap<>();
    private final @Nullable TaskProgress[] recorded;
    private final Map<TaskProgress, TaskProgress> interned = new HashMap<>();
    private final Map<String, Integer> platforms = new TreeMap<>();

    CatalogWriter(String id, Estate estate, BlobStore blobs, CatalogTexts.BlobCreator target) {
        this.id = id;
        this.estate = estate;
        this.blobs = blobs;
        this.target = target;
        this.texts = new CatalogTexts(estate);
        this.pages = texts.new TextPageWriter(target);
        this.recorded = new TaskProgress[estate.units().size()];
        unitOfId.defaultReturnValue(-1);
        for (int unit = 0; unit < recorded.length; unit++) {
            unitOfId.put(estate.unit(unit).id(), unit);
        }
    }

    @Override
    public void document(String unitId, byte[] json, DocumentSummary summary) {
        unitsOf(List.of(unitId)).forEach(unit -> {
            pages.addDocument(unit, json);
            recordSummary(unit, summary);
        });
    }

    /** The units of one file share its length. */
    @Override
    public void sourceSql(List<String> ids, String sql) {
        pages.addSourceSql(unitsOf(ids), sql, sql.length() / Math.max(1, ids.size()));
    }

    @Override
    public void convertedSql(List<String> ids, String sql) {
        pages.addConvertedSql(unitsOf(ids), sql, sql.length() / Math.max(1, ids.size()));
    }

    public StoredCatalog finish(CatalogOrigin origin) throws IOException {
        pages.flush();
        for (int unit = 0; unit < recorded.length; unit++) {
            if (recorded[unit] == null) {
                recordSummary(unit, DocumentSummary.of(RegistryDocuments.of(estate.unit(unit))));
            }
        }
        StoredCatalog catalog = new StoredCatalog(id, origin, estate, texts, blobs);
        catalog.write(target);
        return catalog;
    }

    /** The progress that the input records for a unit, once it is finished. */
    public TaskProgress recordedFor(int unit) {
        return requireNonNull(recorded[unit]);
    }

    /** The {@code source.platform} that most of the documents have, ETL aside. */
    public Optional<String> platform() {
        return platforms.entrySet().stream().max(Map.Entry.comparingByValue()).map(Map.Entry::getKey);
    }

    String id() {
        return id;
    }

    private void recordSummary(int unit, DocumentSummary summary) {
        TaskProgress tasks = RegistryStateMapper.recordedIn(summary.statuses(), TaskRoute.of(estate.unit(unit)));
        recorded[unit] = interned.computeIfAbsent(tasks, Function.identity());
        if (summary.etl() != null) {
            pages.addPackage(unit, summary.etl());
        } else if (!summary.platform().isBlank()) {
            platforms.merge(summary.platform(), 1, Integer::sum);
        }
    }

    /** A folder may gain a file between the passes over it. */
    private IntStream unitsOf(List<String> ids) {
        return ids.stream().mapToInt(unitOfId::getInt).filter(unit -> unit >= 0);
    }
}
