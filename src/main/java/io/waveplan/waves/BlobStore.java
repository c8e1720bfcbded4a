package io.waveplan.waves;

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
import org.springframework.stereotype.Repository;

/**
 * A run's large values, as streams. A blob is a version byte and a Zstandard frame, cut into rows of a megabyte. Each
 * row is its own transaction, so that neither memory nor SQLite's one write lock is held for long.
 */
@Repository
class BlobStore {
    private static final int VERSION = 1;
    private static final int CHUNK_BYTES = 1 << 20;
    private static final int BUFFER_BYTES = 64 * 1024;
    private static final int FASTEST_LEVEL = 1;

    private final JdbcClient jdbc;

    BlobStore(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** Starts a blob, which is whole once the stream is closed. */
    OutputStream create(String runId, String name) throws IOException {
        OutputStream chunks = new ChunkWriter(runId, name);
        chunks.write(VERSION);
        return new BufferedOutputStream(
                new ZstdOutputStreamNoFinalizer(chunks, RecyclingBufferPool.INSTANCE, FASTEST_LEVEL).setChecksum(true),
                BUFFER_BYTES);
    }

    InputStream open(String runId, String name) throws IOException {
        InputStream chunks = new ChunkReader(runId, name);
        int version = chunks.read();
        if (version != VERSION) {
            throw new IOException(version < 0 ? "The blob is gone" : "The blob has the unknown version " + version);
        }
        return new BufferedInputStream(
                new ZstdInputStreamNoFinalizer(chunks, RecyclingBufferPool.INSTANCE), BUFFER_BYTES);
    }

    void delete(String runId, String name) {
        jdbc.sql("delete from run_chunks where run_id = ? and name = ?")
                .params(runId, name)
                .update();
    }

    void deleteAllBut(String runId, String kept) {
        jdbc.sql("delete from run_chunks where run_id = ? and name <> ?")
                .params(runId, kept)
                .update();
    }

    private final class ChunkWriter extends OutputStream {
        private final String runId;
        private final String name;
        private final ByteArrayOutputStream chunk = new ByteArrayOutputStream();
        private int number;

        ChunkWriter(String runId, String name) {
            this.runId = runId;
            this.name = name;
        }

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
            jdbc.sql("insert into run_chunks (run_id, name, number, content) values (?, ?, ?, ?)")
                    .params(runId, name, number++, content)
                    .update();
        }
    }

    private final class ChunkReader extends InputStream {
        private final String runId;
        private final String name;
        private ByteArrayInputStream chunk = new ByteArrayInputStream(new byte[0]);
        private int number;

        ChunkReader(String runId, String name) {
            this.runId = runId;
            this.name = name;
        }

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
                jdbc.sql("select content from run_chunks where run_id = ? and name = ? and number = ?")
                        .params(runId, name, number++)
                        .query((row, rowNumber) -> new ByteArrayInputStream(row.getBytes(1)))
                        .optional()
                        .ifPresent(next -> chunk = next);
            }
            return chunk;
        }
    }
}
