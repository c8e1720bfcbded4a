package io.waveplan.projects.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.waveplan.estate.Estate;
import io.waveplan.estate.EstateCodec;
import io.waveplan.intake.registry.documents.EtlPackage;
import io.waveplan.intake.registry.documents.RegistryDocuments;
import io.waveplan.platform.memory.MemoryBudget;
import io.waveplan.platform.storage.BlobStore;
import io.waveplan.projects.model.catalog.Catalog;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.function.LongFunction;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** One load of a project's catalog. It never changes; the next load is another. */
public final class StoredCatalog {
    static final String BLOB = "catalog";

    private static final long BYTES_OF_UNIT = 700;
    private static final long BYTES_OF_EDGE = 40;

    private final String id;
    private final CatalogOrigin origin;
    private final Catalog catalog;
    private final TextIndex textIndex;
    private final BlobStore blobs;
    private final long bytes;

    /** An object's texts, as far as its input held them. */
    public record ObjectTexts(
            ObjectNode document,
            @Nullable String sourceSql,
            @Nullable String convertedSql) {}

    StoredCatalog(String id, CatalogOrigin origin, Estate estate, TextIndex textIndex, BlobStore blobs) {
        this.id = id;
        this.origin = origin;
        this.catalog = new Catalog(estate, textIndex.facts());
        this.textIndex = textIndex;
        this.blobs = blobs;
        this.bytes = bytesOf(estate.units().size(), estate.edgeCount())
                + estate.units().stream()
                        .mapToLong(unit -> unit.definition().sql().length())
                        .sum();
    }

    /** Reads a catalog, under a claim for the heap that it takes. */
    @SuppressWarnings("try") // The claim only has to be held.
    static StoredCatalog read(String id, BlobStore blobs, LongFunction<MemoryBudget.MemoryClaim> room)
            throws IOException {
        try (DataInputStream in = new DataInputStream(blobs.open(id, BLOB));
                MemoryBudget.MemoryClaim claim = room.apply(in.readLong())) {
            CatalogOrigin origin = TextIndex.readJson(in, CatalogOrigin.class);
            Estate estate = EstateCodec.read(in);
            return new StoredCatalog(
                    id, origin, estate, TextIndex.read(in, estate.units().size()), blobs);
        }
    }

    void write(TextPages.BlobCreator target) throws IOException {
        try (DataOutputStream out = new DataOutputStream(target.create(BLOB))) {
            out.writeLong(bytes);
            TextIndex.writeJson(out, origin);
            EstateCodec.write(catalog.estate(), out);
            textIndex.write(out);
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
        return textIndex.packages.get(unit);
    }

    public ObjectTexts textsOf(int unit) {
        TextPages.TextPageReader shelf = new TextPages.TextPageReader(blobs, id);
        String defined =
                StringUtils.defaultIfEmpty(catalog.unit(unit).definition().sql(), null);
        return new ObjectTexts(
                (ObjectNode) DocumentProjections.TREES.readTree(documentOf(unit, shelf)),
                textIndex.sourceSql[unit] == TextPages.NOTHING ? defined : text(textIndex.sourceSql[unit], shelf),
                textIndex.convertedSql[unit] == TextPages.NOTHING ? null : text(textIndex.convertedSql[unit], shelf));
    }

    /** Goes through the documents of all units, in the order that reads each page once. */
    void forEachDocument(ObjIntConsumer<byte[]> action) {
        int[] units = IntStream.range(0, catalog.size()).toArray();
        IntArrays.unstableSort(
                units, (left, right) -> Long.compare(textIndex.documents[left], textIndex.documents[right]));
        TextPages.TextPageReader shelf = new TextPages.TextPageReader(blobs, id);
        for (int unit : units) {
            action.accept(documentOf(unit, shelf), unit);
        }
    }

    /** About what it takes of the heap, with a project on it. */
    long bytes() {
        return bytes;
    }

    private static long bytesOf(int units, int edges) {
        return units * BYTES_OF_UNIT + edges * BYTES_OF_EDGE;
    }

    private byte[] documentOf(int unit, TextPages.TextPageReader shelf) {
        return textIndex.documents[unit] == TextPages.NOTHING
                ? DocumentProjections.TREES.writeValueAsBytes(RegistryDocuments.of(catalog.unit(unit)))
                : fetch(textIndex.documents[unit], shelf);
    }

    private static String text(long address, TextPages.TextPageReader shelf) {
        return new String(fetch(address, shelf), UTF_8);
    }

    private static byte[] fetch(long address, TextPages.TextPageReader shelf) {
        try {
            return shelf.get(address);
        } catch (IOException e) {
            throw new StaleProjectException(e);
        }
    }
}
