package io.waveplan.projects.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.waveplan.estate.Estate;
import io.waveplan.intake.registry.documents.EtlPackage;
import io.waveplan.platform.storage.BlobStore;
import io.waveplan.projects.model.catalog.Catalog;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.io.ByteArrayOutputStream;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/**
 * The documents and SQL of a catalog, which are too much to keep in memory. They are packed into pages of a megabyte,
 * each a blob: large enough to compress well and to be scanned quickly, small enough to fetch for one text. Memory
 * holds each text's address, and what lists show of it.
 */
final class CatalogTexts {
    private static final int VERSION = 1;
    private static final int PAGE_BYTES = 1 << 20;
    private static final String PAGE_PREFIX = "page-";

    /** The address of no text. Any other is a page and an offset. */
    private static final long ABSENT = -1;

    private final long[] documents;
    private final long[] sourceSql;
    private final long[] convertedSql;
    private final int[] characters;
    private final Map<Integer, EtlPackage> packages = new HashMap<>();

    /** Where blobs are written. */
    @FunctionalInterface
    interface BlobCreator {
        OutputStream create(String name) throws IOException;
    }

    /** No texts yet, beyond the definitions that the estate itself holds. */
    CatalogTexts(Estate estate) {
        documents = new long[estate.units().size()];
        Arrays.fill(documents, ABSENT);
        sourceSql = documents.clone();
        convertedSql = documents.clone();
        characters = estate.units().stream()
                .mapToInt(unit -> unit.definition().sql().length())
                .toArray();
    }

    static CatalogTexts readIndex(DataInput in, Estate estate) throws IOException {
        int version = in.readByte();
        if (version != VERSION) {
            throw new IOException("The stored catalog has the unknown version " + version);
        }
        CatalogTexts texts = new CatalogTexts(estate);
        for (int unit = 0; unit < texts.documents.length; unit++) {
            texts.documents[unit] = in.readLong();
            texts.sourceSql[unit] = in.readLong();
            texts.convertedSql[unit] = in.readLong();
            texts.characters[unit] = in.readInt();
            if (in.readBoolean()) {
                texts.packages.put(unit, StoredJson.read(in, EtlPackage.class));
            }
        }
        return texts;
    }

    void writeIndex(DataOutput out) throws IOException {
        out.writeByte(VERSION);
        for (int unit = 0; unit < documents.length; unit++) {
            EtlPackage etl = packages.get(unit);
            out.writeLong(documents[unit]);
            out.writeLong(sourceSql[unit]);
            out.writeLong(convertedSql[unit]);
            out.writeInt(characters[unit]);
            out.writeBoolean(etl != null);
            if (etl != null) {
                StoredJson.write(out, etl);
            }
        }
    }

    /** Only a registry tells of package folders, so no other input's ETL is known to be unconverted. */
    Catalog.FileFacts facts() {
        BitSet unconverted = new BitSet();
        packages.forEach(
                (unit, etl) -> unconverted.set(unit, etl.packageFolder() == null && documents[unit] != ABSENT));
        return new Catalog.FileFacts(characters, unconverted);
    }

    @Nullable
    EtlPackage packageOf(int unit) {
        return packages.get(unit);
    }

    /** All units, in the order that reads each page of documents once. */
    int[] unitsByDocumentAddress() {
        int[] units = IntStream.range(0, documents.length).toArray();
        IntArrays.unstableSort(units, (left, right) -> Long.compare(documents[left], documents[right]));
        return units;
    }

    /** Writes each page as soon as it is full. */
    final class TextPageWriter {
        private final BlobCreator blobs;
        private final ByteArrayOutputStream page = new ByteArrayOutputStream();
        private int number;

        TextPageWriter(BlobCreator blobs) {
            this.blobs = blobs;
        }

        void addDocument(int unit, byte[] json) {
            documents[unit] = append(json);
        }

        void addPackage(int unit, EtlPackage etl) {
            packages.put(unit, etl);
        }

        void addSourceSql(IntStream units, String sql, int charactersEach) {
            long address = append(sql.getBytes(UTF_8));
            units.forEach(unit -> {
                sourceSql[unit] = address;
                characters[unit] = charactersEach;
            });
        }

        /** Its length counts only for a unit that has no source. */
        void addConvertedSql(IntStream units, String sql, int charactersEach) {
            long address = append(sql.getBytes(UTF_8));
            units.forEach(unit -> {
                convertedSql[unit] = address;
                characters[unit] = characters[unit] == 0 ? charactersEach : characters[unit];
            });
        }

        void flush() {
            if (page.size() > 0) {
                Uncheck.run(() -> {
                    try (OutputStream out = blobs.create(PAGE_PREFIX + number++)) {
                        page.writeTo(out);
                    }
                });
                page.reset();
            }
        }

        private long append(byte[] text) {
            if (page.size() >= PAGE_BYTES) {
                flush();
            }
            long address = (long) number << Integer.SIZE | page.size();
            page.writeBytes(
                    ByteBuffer.allocate(Integer.BYTES).putInt(text.length).array());
            page.writeBytes(text);
            return address;
        }
    }

    /** Keeps the page that it read last, so texts are best asked for in order of address. */
    final class TextPageReader {
        private final BlobStore blobs;
        private final String catalogId;
        private ByteBuffer page = ByteBuffer.allocate(0);
        private int number = -1;

        TextPageReader(BlobStore blobs, String catalogId) {
            this.blobs = blobs;
            this.catalogId = catalogId;
        }

        Optional<byte[]> document(int unit) {
            return fetch(documents[unit]);
        }

        Optional<String> sourceSql(int unit) {
            return fetch(sourceSql[unit]).map(text -> new String(text, UTF_8));
        }

        Optional<String> convertedSql(int unit) {
            return fetch(convertedSql[unit]).map(text -> new String(text, UTF_8));
        }

        private Optional<byte[]> fetch(long address) {
            if (address == ABSENT) {
                return Optional.empty();
            }
            if (number != (int) (address >> Integer.SIZE)) {
                number = (int) (address >> Integer.SIZE);
                try (InputStream in = blobs.open(catalogId, PAGE_PREFIX + number)) {
                    page = ByteBuffer.wrap(in.readAllBytes());
                } catch (IOException e) {
                    throw new StaleProjectException(e);
                }
            }
            byte[] text = new byte[page.getInt((int) address)];
            page.get((int) address + Integer.BYTES, text);
            return Optional.of(text);
        }
    }
}
