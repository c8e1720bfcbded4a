package io.waveplan.platform.storage;

import com.github.luben.zstd.RecyclingBufferPool;
import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import com.github.luben.zstd.ZstdOutputStreamNoFinalizer;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * Large values that belong to a run or another owner, as streams. A blob is a version byte and a Zstandard frame, cut into rows of a megabyte. Each
 * row is its own transaction, so that neither memory nor SQLite's one write lock is held for long.
 */
public abstract class BlobStore {
    private static final int VERSION = 1;
    private static final int CHUNK_BYTES = 1 << 20;
    private static final int BUFFER_BYTES = 64 * 1024;
    private static final int FASTEST_LEVEL = 1;

    private final JdbcClient jdbc;
    private final String insert;
    private final String ofOwner;

    /** Takes a table with the owner's column, and the columns name, number and content. */
    protected BlobStore(JdbcClient jdbc, String table, String ownerColumn) {
        this.jdbc = jdbc;
        this.insert = "insert into " + table + " (" + ownerColumn + ", name, number, content) values (?, ?, ?, ?)";
        this.ofOwner = " from " + table + " where " + ownerColumn + " = ?";
    }

    /** Starts a blob, which is whole once the stream is closed. */
    public OutputStream create(String owner, String name) throws IOException {
        OutputStream chunks = chunkWriter(owner, name);
        chunks.write(VERSION);
        return new BufferedOutputStream(
                new ZstdOutputStreamNoFinalizer(chunks, RecyclingBufferPool.INSTANCE, FASTEST_LEVEL).setChecksum(true),
                BUFFER_BYTES);
    }

    public InputStream open(String owner, String name) throws IOException {
        InputStream chunks = chunkReader(owner, name);
        int version = chunks.read();
        if (version != VERSION) {
            throw new IOException(version < 0 ? "The blob is gone" : "The blob has the unknown version " + version);
        }
        return new BufferedInputStream(
                new ZstdInputStreamNoFinalizer(chunks, RecyclingBufferPool.INSTANCE), BUFFER_BYTES);
    }

    public boolean exists(String owner, String name) {
        return jdbc.sql("select count(*)" + ofOwner + " and name = ? and number = 0")
                        .params(owner, name)
                        .query(Long.class)
                        .single()
                > 0;
    }

    public void delete(String owner, String name) {
        jdbc.sql("delete" + ofOwner + " and name = ?").params(owner, name).update();
    }

    public void deleteAllBut(String owner, String... kept) {
        jdbc.sql("delete" + ofOwner + " and name <> ?".repeat(kept.length))
                .param(owner)
                .params((Object[]) kept)
                .update();
    }

    private OutputStream chunkWriter(String owner, String name) {
        return new OutputStream() {
            private final ByteArrayOutputStream chunk = new ByteArrayOutputStream();
            private int number;

            @Override
            public void write(int value) {
                chunk.write(value);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) {
                chunk.write(bytes, offset, length);
                if (chunk.size() >= CHUNK_BYTES) {
                    store();
                }
            }

            @Override
            public void close() {
                if (chunk.size() > 0) {
                    store();
                }
            }

            private void store() {
                byte[] content = chunk.toByteArray();
                chunk.reset();
                jdbc.sql(insert).params(owner, name, number++, content).update();
            }
        };
    }

    private InputStream chunkReader(String owner, String name) {
        return new InputStream() {
            private ByteArrayInputStream chunk = new ByteArrayInputStream(new byte[0]);
            private int number;

            @Override
            public int read() {
                return current().read();
            }

            @Override
            public int read(byte[] bytes, int offset, int length) {
                return current().read(bytes, offset, length);
            }

            private ByteArrayInputStream current() {
                if (chunk.available() == 0) {
                    jdbc.sql("select content" + ofOwner + " and name = ? and number = ?")
                            .params(owner, name, number++)
                            .query((row, rowNumber) -> new ByteArrayInputStream(row.getBytes(1)))
                            .optional()
                            .ifPresent(next -> chunk = next);
                }
                return chunk;
            }
        };
    }
}
