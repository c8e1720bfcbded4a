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
    private final Provenance provenance;
    private final Catalog catalog;
    private final Contents contents;
    private final BlobStore blobs;
    private final long bytes;

    /** An object's texts, as far as its input held them. */
    public record Texts(
            ObjectNode document,
            @Nullable String sourceSql,
            @Nullable String convertedSql) {}

    StoredCatalog(String id, Provenance provenance, Estate estate, Contents contents, BlobStore blobs) {
        this.id = id;
        this.provenance = provenance;
        this.catalog = new Catalog(estate, contents.facts());
        this.contents = contents;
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
            Provenance provenance = Contents.readJson(in, Provenance.class);
            Estate estate = EstateCodec.read(in);
            return new StoredCatalog(
                    id, provenance, estate, Contents.read(in, estate.units().size()), blobs);
        }
    }

    void write(Shelf.Target target) throws IOException {
        try (DataOutputStream out = new DataOutputStream(target.create(BLOB))) {
            out.writeLong(bytes);
            Contents.writeJson(out, provenance);
            EstateCodec.write(catalog.estate(), out);
            contents.write(out);
        }
    }

    public String id() {
        return id;
    }

    public Provenance provenance() {
        return provenance;
    }

    public Catalog catalog() {
        return catalog;
    }

    public @Nullable EtlPackage packageOf(int unit) {
        return contents.packages.get(unit);
    }

    public Texts textsOf(int unit) {
        Shelf.Reader shelf = new Shelf.Reader(blobs, id);
        String defined =
                StringUtils.defaultIfEmpty(catalog.unit(unit).definition().sql(), null);
        return new Texts(
                (ObjectNode) DocumentParts.TREES.readTree(documentOf(unit, shelf)),
                contents.sourceSql[unit] == Shelf.NOTHING ? defined : text(contents.sourceSql[unit], shelf),
                contents.convertedSql[unit] == Shelf.NOTHING ? null : text(contents.convertedSql[unit], shelf));
    }

    /** Goes through the documents of all units, in the order that reads each page once. */
    void forEachDocument(ObjIntConsumer<byte[]> action) {
        int[] units = IntStream.range(0, catalog.size()).toArray();
        IntArrays.unstableSort(
                units, (left, right) -> Long.compare(contents.documents[left], contents.documents[right]));
        Shelf.Reader shelf = new Shelf.Reader(blobs, id);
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

    private byte[] documentOf(int unit, Shelf.Reader shelf) {
        return contents.documents[unit] == Shelf.NOTHING
                ? DocumentParts.TREES.writeValueAsBytes(RegistryDocuments.of(catalog.unit(unit)))
                : fetch(contents.documents[unit], shelf);
    }

    private static String text(long address, Shelf.Reader shelf) {
        return new String(fetch(address, shelf), UTF_8);
    }

    private static byte[] fetch(long address, Shelf.Reader shelf) {
        try {
            return shelf.get(address);
        } catch (IOException e) {
            throw new Overtaken(e);
        }
    }
}
