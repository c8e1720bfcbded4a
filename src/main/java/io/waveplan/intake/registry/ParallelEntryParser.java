package io.waveplan.intake.registry;

import io.waveplan.intake.format.OrderedTasks;
import io.waveplan.intake.input.InputFile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/**
 * Reads the entries of many files. Worker threads parse batches of small files and pieces of large ones, and the calling
 * thread takes their entries in input order, so only a few batches are in memory at a time.
 *
 * @param <E> an entry as it is parsed
 * @param <T> what the worker then makes of it
 */
final class ParallelEntryParser<E, T> {
    /** A small file's size is unknown until a worker reads it, so 64 of them make a batch. */
    private static final int FILE_WEIGHT = OrderedTasks.BATCH_WEIGHT / 64;

    /** Less than a chunk's size, so that eight are parsed at a time. */
    private static final int CHUNK_WEIGHT = 2 * OrderedTasks.BATCH_WEIGHT;

    private final OrderedTasks tasks;
    private final EntryFileParser<E> parser;
    private final BiFunction<E, InputFile, T> mapper;
    private final Consumer<T> consumer;

    ParallelEntryParser(
            Executor workers, EntryFileParser<E> parser, BiFunction<E, InputFile, T> mapper, Consumer<T> consumer) {
        this.tasks = new OrderedTasks(workers);
        this.parser = parser;
        this.mapper = mapper;
        this.consumer = consumer;
    }

    void read(InputFile file) throws IOException {
        if (file.isSmall()) {
            tasks.add(FILE_WEIGHT, () -> parse(file, Uncheck.get(file::head), 0));
            return;
        }
        try (InputStream content = file.open()) {
            EntrySplitter splitter = new EntrySplitter(content);
            for (EntrySplitter.Chunk next = splitter.next(); next != null; next = splitter.next()) {
                EntrySplitter.Chunk chunk = next;
                tasks.add(CHUNK_WEIGHT, () -> parse(file, chunk.bytes(), chunk.linesBefore()));
            }
            drain();
            parser.parse(
                    splitter.rest(),
                    file.name(),
                    splitter.linesBefore(),
                    entry -> consumer.accept(mapper.apply(entry, file)));
        }
    }

    /** Hands over the entries of all files so far. */
    void drain() {
        tasks.finish();
    }

    private Runnable parse(InputFile file, byte[] bytes, long linesBefore) {
        List<T> entries = new ArrayList<>();
        Uncheck.run(
                () -> parser.parse(bytes, file.name(), linesBefore, entry -> entries.add(mapper.apply(entry, file))));
        return () -> entries.forEach(consumer);
    }

    /**
     * Cuts a long row of entries, such as JSON Lines, into pieces that can be parsed side by side.
     *
     * <p>It cuts where a line ends in a closing brace and the next starts with an opening one. In valid JSON that can
     * only be between two top-level values: a string holds no raw line break, and nested values have a comma between them.
     */
    private static final class EntrySplitter {
        private static final int CHUNK_BYTES = 256 * 1024;

        private final InputStream content;
        private byte[] carried = new byte[0];
        private long linesBefore;

        record Chunk(byte[] bytes, long linesBefore) {}

        EntrySplitter(InputStream content) {
            this.content = content;
        }

        /** The next piece; null when no further cut is found, and {@link #rest} has to be parsed as a stream. */
        @Nullable
        Chunk next() throws IOException {
            byte[] window = Arrays.copyOf(carried, carried.length + CHUNK_BYTES);
            int length = carried.length + content.readNBytes(window, carried.length, CHUNK_BYTES);
            int cut = lastCut(window, length);
            carried = Arrays.copyOfRange(window, cut, length);
            if (cut == 0) {
                return null;
            }
            Chunk chunk = new Chunk(Arrays.copyOf(window, cut), linesBefore);
            int lines = 0;
            for (int at = 0; at < cut; at++) {
                lines += window[at] == '\n' ? 1 : 0;
            }
            linesBefore += lines;
            return chunk;
        }

        InputStream rest() {
            return new SequenceInputStream(new ByteArrayInputStream(carried), content);
        }

        long linesBefore() {
            return linesBefore;
        }

        private static int lastCut(byte[] bytes, int length) {
            // The quote after the brace keeps UTF-16 text, whose bytes can look like anything, from being cut.
            for (int at = length - 2; at >= 3; at--) {
                if (bytes[at] == '{' && bytes[at - 1] == '\n' && bytes[at + 1] == '"') {
                    if (bytes[bytes[at - 2] == '\r' ? at - 3 : at - 2] == '}') {
                        return at;
                    }
                }
            }
            return 0;
        }
    }
}
