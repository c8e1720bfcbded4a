package io.waveplan.projects.store;

import io.waveplan.database.target.TargetType;
import io.waveplan.estate.Estate;
import io.waveplan.estate.EstateCodec;
import io.waveplan.intake.registry.documents.EtlPackage;
import io.waveplan.intake.registry.documents.RegistryDocuments;
import io.waveplan.platform.memory.MemoryBudget;
import io.waveplan.platform.storage.BlobStore;
import io.waveplan.projects.model.catalog.Catalog;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.function.LongFunction;
import java.util.function.ObjIntConsumer;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** One load of a project's catalog. It never changes; the next load is another. */
public final class StoredCatalog {
    private static final String BLOB = "catalog";
    private static final long BYTES_OF_UNIT = 700;
    private static final long BYTES_OF_EDGE = 40;

    private final String id;
    private final CatalogOrigin origin;
    private final Catalog catalog;
    private final CatalogTexts texts;
    private final BlobStore blobs;
    private final long bytes;

    /** An object's texts, as far as its input held them. */
    public record ObjectTexts(
            ObjectNode document,
            @Nullable String sourceSql,
            @Nullable String convertedSql) {
        /** Without the converted SQL, if that is for another vendor. */
        public ObjectTexts forTarget(@Nullable TargetType target) {
            return target == null || target.isTargetOfRegistries() ? this : new ObjectTexts(document, sourceSql, null);
        }
    }

    StoredCatalog(String id, CatalogOrigin origin, Estate estate, CatalogTexts texts, BlobStore blobs) {
        this.id = id;
        this.origin = origin;
        this.catalog = new Catalog(estate, texts.facts());
        this.texts = texts;
        this.blobs = blobs;
        this.bytes = estate.units().size() * BYTES_OF_UNIT
                + estate.edgeCount() * BYTES_OF_EDGE
                + estate.units().stream()
                        .mapToLong(unit -> unit.definition().sql().length())
                        .sum();
    }

    /** Reads a catalog, under a claim for the heap that it takes. */
    @SuppressWarnings("try") // The claim only has to be held.
    static StoredCatalog read(String id, BlobStore blobs, LongFunction<MemoryBudget.MemoryClaim> claimHeap)
            throws IOException {
        try (DataInputStream in = new DataInputStream(blobs.open(id, BLOB));
                MemoryBudget.MemoryClaim claim = claimHeap.apply(in.readLong())) {
            CatalogOrigin origin = StoredJson.read(in, CatalogOrigin.class);
            Estate estate = EstateCodec.read(in);
            return new StoredCatalog(id, origin, estate, CatalogTexts.readIndex(in, estate), blobs);
        }
    }

    void write(CatalogTexts.BlobCreator target) throws IOException {
        try (DataOutputStream out = new DataOutputStream(target.create(BLOB))) {
            out.writeLong(bytes);
            StoredJson.write(out, origin);
            EstateCodec.write(catalog.estate(), out);
            texts.writeIndex(out);
        }
    }

    public String id() {
        return id;
    }

    public CatalogOrigin origin() {
        return origin;
    }

    public Catalog catalog() {
        return catalog;
    }

    public @Nullable EtlPackage packageOf(int unit) {
        return texts.packageOf(unit);
    }

    public ObjectTexts textsOf(int unit) {
        CatalogTexts.TextPageReader pages = texts.new TextPageReader(blobs, id);
        String defined =
                StringUtils.defaultIfEmpty(catalog.unit(unit).definition().sql(), null);
        return new ObjectTexts(
                (ObjectNode) DocumentProjections.TREES.readTree(documentOf(unit, pages)),
                pages.sourceSql(unit).orElse(defined),
                pages.convertedSql(unit).orElse(null));
    }

    /** Goes through the documents of all units, in the order that reads each page once. */
    void forEachDocument(ObjIntConsumer<byte[]> action) {
        CatalogTexts.TextPageReader pages = texts.new TextPageReader(blobs, id);
        for (int unit : texts.unitsByDocumentAddress()) {
            action.accept(documentOf(unit, pages), unit);
        }
    }

    /** About what it takes of the heap, with a project on it. */
    long bytes() {
        return bytes;
    }

    private byte[] documentOf(int unit, CatalogTexts.TextPageReader pages) {
        return pages.document(unit)
                .orElseGet(() -> DocumentProjections.TREES.writeValueAsBytes(RegistryDocuments.of(catalog.unit(unit))));
    }
}
