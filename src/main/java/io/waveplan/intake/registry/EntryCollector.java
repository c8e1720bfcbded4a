package io.waveplan.intake.registry;

import static java.util.Objects.requireNonNull;

import io.waveplan.estate.EstateBuilder;
import io.waveplan.intake.InputFile;
import io.waveplan.intake.ReadContext;
import io.waveplan.intake.Reading;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import org.apache.commons.lang3.exception.ExceptionUtils;

/**
 * Reads registry entries. Worker threads parse batches of small files and pieces of large ones, and the calling thread
 * adds their entries in input order, so only a few batches are in memory at a time.
 */
final class EntryCollector {
    private static final int FILES_PER_BATCH = 64;
    private static final int BATCHES_IN_FLIGHT = 8;
    private static final int UNITS_PER_PROGRESS_REPORT = 1024;

    private final ReadContext context;
    private final EntryFiles<Entry> parser;
    private final EstateBuilder estate = new EstateBuilder();
    private final Queue<CompletableFuture<List<Entry>>> batches = new ArrayDeque<>();
    private final SortedSet<String> locations = new TreeSet<>();
    private final List<InputFile> waiting = new ArrayList<>();
    private int fileCount;

    EntryCollector(ReadContext context) {
        this.context = context;
        this.parser = EntryFiles.forPlanning(context.limits().entry());
    }

    /** The folders of the files read, or the files themselves where the user chose them. */
    SortedSet<String> locations() {
        return locations;
    }

    void read(InputFile file) throws IOException {
        fileCount++;
        locations.add(EntryFinder.locationOf(file));
        if (!file.isSmall()) {
            readLarge(file);
            return;
        }
        waiting.add(file);
        if (waiting.size() == FILES_PER_BATCH) {
            submitWaiting();
        }
    }

    /** Takes over what another has read. */
    EntryCollector with(EntryCollector other) {
        other.addAllWaiting();
        addAllWaiting();
        estate.addAll(other.estate);
        context.limits().check(estate.unitCount(), estate.edgeCount());
        locations.addAll(other.locations);
        fileCount += other.fileCount;
        return this;
    }

    Optional<Reading> finish(List<String> warnings) {
        addAllWaiting();
        return estate.unitCount() == 0
                ? Optional.empty()
                : Optional.of(new Reading(
                        estate.build(), RegistryReader.FORMAT, List.copyOf(locations), fileCount, warnings));
    }

    private void addAllWaiting() {
        submitWaiting();
        addFinishedBatches(0);
    }

    private void readLarge(InputFile file) throws IOException {
        try (InputStream content = file.open()) {
            EntrySplitter splitter = new EntrySplitter(content);
            for (EntrySplitter.Piece next = splitter.next(); next != null; next = splitter.next()) {
                EntrySplitter.Piece piece = next;
                submit(entries -> parser.parse(piece.bytes(), file.name(), piece.linesBefore(), entries));
            }
            addFinishedBatches(0);
            parser.parse(splitter.rest(), file.name(), splitter.linesBefore(), this::add);
        }
    }

    private void submitWaiting() {
        List<InputFile> files = List.copyOf(waiting);
        waiting.clear();
        submit(entries -> {
            for (InputFile file : files) {
                parser.parse(file.head(), file.name(), 0, entries);
            }
        });
    }

    private void submit(Batch batch) {
        batches.add(CompletableFuture.supplyAsync(batch::entries, context.workers()));
        addFinishedBatches(BATCHES_IN_FLIGHT);
    }

    private void addFinishedBatches(int mayRemain) {
        while (batches.size() > mayRemain) {
            try {
                batches.remove().join().forEach(this::add);
            } catch (CompletionException e) {
                throw ExceptionUtils.asRuntimeException(requireNonNull(e.getCause()));
            }
        }
    }

    private void add(Entry entry) {
        estate.add(entry.unit(), entry.needs(), entry.file());
        context.limits().check(estate.unitCount(), estate.edgeCount());
        if (estate.unitCount() % UNITS_PER_PROGRESS_REPORT == 0) {
            context.progress().accept(estate.unitCount());
        }
    }

    @FunctionalInterface
    private interface Batch {
        void parse(Consumer<Entry> entries) throws IOException;

        default List<Entry> entries() {
            List<Entry> entries = new ArrayList<>();
            try {
                parse(entries::add);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return entries;
        }
    }
}
