package io.waveplan.intake.registry;

import static java.util.Objects.requireNonNull;

import io.waveplan.intake.input.InputFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.apache.commons.lang3.exception.ExceptionUtils;

/**
 * Reads the entries of many files. Worker threads parse batches of small files and pieces of large ones, and the calling
 * thread takes their entries in input order, so only a few batches are in memory at a time.
 *
 * @param <E> an entry as it is parsed
 * @param <T> what the worker then makes of it
 */
final class ParallelEntryParser<E, T> {
    private static final int FILES_PER_BATCH = 64;
    private static final int BATCHES_IN_FLIGHT = 8;

    private final Executor workers;
    private final EntryFileParser<E> parser;
    private final BiFunction<E, InputFile, T> mapper;
    private final Consumer<T> consumer;
    private final Queue<CompletableFuture<List<T>>> batches = new ArrayDeque<>();
    private final List<InputFile> waiting = new ArrayList<>();

    ParallelEntryParser(
            Executor workers, EntryFileParser<E> parser, BiFunction<E, InputFile, T> mapper, Consumer<T> consumer) {
        this.workers = workers;
        this.parser = parser;
        this.mapper = mapper;
        this.consumer = consumer;
    }

    void read(InputFile file) throws IOException {
        if (!file.isSmall()) {
            readLarge(file);
            return;
        }
        waiting.add(file);
        if (waiting.size() == FILES_PER_BATCH) {
            submitWaiting();
        }
    }

    /** Hands over the entries of all files so far. */
    void drain() {
        submitWaiting();
        takeFinishedBatches(0);
    }

    private void readLarge(InputFile file) throws IOException {
        try (InputStream content = file.open()) {
            EntrySplitter splitter = new EntrySplitter(content);
            for (EntrySplitter.Chunk next = splitter.next(); next != null; next = splitter.next()) {
                EntrySplitter.Chunk chunk = next;
                submit(entries -> parser.parse(chunk.bytes(), file.name(), chunk.linesBefore(), from(file, entries)));
            }
            takeFinishedBatches(0);
            parser.parse(splitter.rest(), file.name(), splitter.linesBefore(), from(file, consumer));
        }
    }

    private void submitWaiting() {
        List<InputFile> files = List.copyOf(waiting);
        waiting.clear();
        submit(entries -> {
            for (InputFile file : files) {
                parser.parse(file.head(), file.name(), 0, from(file, entries));
            }
        });
    }

    private Consumer<E> from(InputFile file, Consumer<T> entries) {
        return entry -> entries.accept(mapper.apply(entry, file));
    }

    private void submit(EntryBatch<T> batch) {
        batches.add(CompletableFuture.supplyAsync(batch::entries, workers));
        takeFinishedBatches(BATCHES_IN_FLIGHT);
    }

    private void takeFinishedBatches(int mayRemain) {
        while (batches.size() > mayRemain) {
            try {
                batches.remove().join().forEach(consumer);
            } catch (CompletionException e) {
                throw ExceptionUtils.asRuntimeException(requireNonNull(e.getCause()));
            }
        }
    }

    @FunctionalInterface
    private interface EntryBatch<T> {
        void parse(Consumer<T> entries) throws IOException;

        default List<T> entries() {
            List<T> entries = new ArrayList<>();
            try {
                parse(entries::add);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return entries;
        }
    }
}
