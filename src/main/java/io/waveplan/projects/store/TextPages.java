package io.waveplan.projects.store;

import io.waveplan.platform.storage.BlobStore;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import org.apache.commons.io.function.Uncheck;

/**
 * The documents and SQL of a catalog, which are too much to keep in memory. They are packed into pages of a megabyte,
 * each a blob: large enough to compress well and to be scanned quickly, small enough to fetch for one text.
 */
final class TextPages {
    /** The address of no text. Any other is a page and an offset. */
    static final long NOTHING = -1;

    private static final int PAGE_BYTES = 1 << 20;

    private TextPages() {}

    private static String nameOf(int page) {
        return "page-" + page;
    }

    /** Where blobs are written. */
    @FunctionalInterface
    interface BlobCreator {
        OutputStream create(String name) throws IOException;
    }

    static final class TextPageWriter {
        private final BlobCreator target;
        private final ByteArrayOutputStream page = new ByteArrayOutputStream();
        private int number;

        TextPageWriter(BlobCreator target) {
            this.target = target;
        }

        long add(byte[] text) {
            if (page.size() >= PAGE_BYTES) {
                flush();
            }
            long address = (long) number << Integer.SIZE | page.size();
            page.writeBytes(
                    ByteBuffer.allocate(Integer.BYTES).putInt(text.length).array());
            page.writeBytes(text);
            return address;
        }

        void flush() {
            if (page.size() > 0) {
                Uncheck.run(() -> {
                    try (OutputStream out = target.create(nameOf(number++))) {
                        page.writeTo(out);
                    }
                });
                page.reset();
            }
        }
    }

    /** Keeps the page that it read last, so texts are best asked for in order of address. */
    static final class TextPageReader {
        private final BlobStore blobs;
        private final String catalogId;
        private ByteBuffer page = ByteBuffer.allocate(0);
        private int number = -1;

        TextPageReader(BlobStore blobs, String catalogId) {
            this.blobs = blobs;
            this.catalogId = catalogId;
        }

        byte[] get(long address) throws IOException {
            if (number != (int) (address >> Integer.SIZE)) {
                number = (int) (address >> Integer.SIZE);
                try (InputStream in = blobs.open(catalogId, nameOf(number))) {
                    page = ByteBuffer.wrap(in.readAllBytes());
                }
            }
            byte[] text = new byte[page.getInt((int) address)];
            page.get((int) address + Integer.BYTES, text);
            return text;
        }
    }
}
