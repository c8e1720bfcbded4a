package io.waveplan.projects.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.waveplan.intake.registry.documents.EtlPackage;
import io.waveplan.projects.model.catalog.Catalog;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/** What is kept in memory of each unit's texts: where they are on the {@link TextPages}, and what lists show of them. */
final class TextIndex {
    private static final int VERSION = 1;

    final long[] documents;
    final long[] sourceSql;
    final long[] convertedSql;
    final int[] characters;
    final Map<Integer, EtlPackage> packages = new HashMap<>();

    TextIndex(int units) {
        this.documents = new long[units];
        Arrays.fill(documents, TextPages.NOTHING);
        this.sourceSql = documents.clone();
        this.convertedSql = documents.clone();
        this.characters = new int[units];
    }

    static TextIndex read(DataInput in, int units) throws IOException {
        int version = in.readByte();
        if (version != VERSION) {
            throw new IOException("The stored catalog has the unknown version " + version);
        }
        TextIndex textIndex = new TextIndex(units);
        for (int unit = 0; unit < units; unit++) {
            textIndex.documents[unit] = in.readLong();
            textIndex.sourceSql[unit] = in.readLong();
            textIndex.convertedSql[unit] = in.readLong();
            textIndex.characters[unit] = in.readInt();
            if (in.readBoolean()) {
                textIndex.packages.put(unit, readJson(in, EtlPackage.class));
            }
        }
        return textIndex;
    }

    void write(DataOutput out) throws IOException {
        out.writeByte(VERSION);
        for (int unit = 0; unit < documents.length; unit++) {
            EtlPackage etl = packages.get(unit);
            out.writeLong(documents[unit]);
            out.writeLong(sourceSql[unit]);
            out.writeLong(convertedSql[unit]);
            out.writeInt(characters[unit]);
            out.writeBoolean(etl != null);
            if (etl != null) {
                writeJson(out, etl);
            }
        }
    }

    /** Only a registry tells of package folders, so no other input's ETL is known to be unconverted. */
    Catalog.FileFacts facts() {
        BitSet unconverted = new BitSet();
        packages.forEach((unit, etl) ->
                unconverted.set(unit, etl.packageFolder() == null && documents[unit] != TextPages.NOTHING));
        return new Catalog.FileFacts(characters, unconverted);
    }

    static void writeJson(DataOutput out, Object value) throws IOException {
        byte[] json = StoredJson.write(value).getBytes(UTF_8);
        out.writeInt(json.length);
        out.write(json);
    }

    static <T> T readJson(DataInput in, Class<T> type) throws IOException {
        byte[] json = new byte[in.readInt()];
        in.readFully(json);
        return StoredJson.read(new String(json, UTF_8), type);
    }
}
