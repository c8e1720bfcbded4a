package io.waveplan.intake.registry;

import io.waveplan.estate.EstateBuilder;
import io.waveplan.intake.format.ReadContext;
import io.waveplan.intake.format.ReadResult;
import io.waveplan.intake.input.InputFile;
import io.waveplan.intake.registry.EntryParser.RegistryEntry;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;

/** Makes an estate of registry entries. */
final class EntryCollector {
    private static final int UNITS_PER_PROGRESS_REPORT = 1024;

    private final ReadContext context;
    private final ParallelEntryParser<RegistryEntry, RegistryEntry> entries;
    private final EstateBuilder estate = new EstateBuilder();
    private final SortedSet<String> locations = new TreeSet<>();
    private int fileCount;

    EntryCollector(ReadContext context) {
        this.context = context;
        this.entries = new ParallelEntryParser<>(
                context.workers(),
                EntryFileParser.forPlanning(context.limits().entry()),
                (entry, file) -> entry,
                this::add);
    }

    /** The folders of the files read, or the files themselves where the user chose them. */
    SortedSet<String> locations() {
        return locations;
    }

    void read(InputFile file) throws IOException {
        fileCount++;
        locations.add(EntryFinder.locationOf(file));
        entries.read(file);
    }

    /** Takes over what another has read. */
    EntryCollector with(EntryCollector other) {
        other.entries.drain();
        entries.drain();
        estate.addAll(other.estate);
        context.limits().check(estate.unitCount(), estate.edgeCount());
        locations.addAll(other.locations);
        fileCount += other.fileCount;
        return this;
    }

    Optional<ReadResult> finish(List<String> warnings) {
        entries.drain();
        return estate.unitCount() == 0
                ? Optional.empty()
                : Optional.of(new ReadResult(
                        estate.build(), RegistryReader.FORMAT, List.copyOf(locations), fileCount, warnings));
    }

    private void add(RegistryEntry entry) {
        estate.add(entry.unit(), entry.needs(), entry.file());
        context.limits().check(estate.unitCount(), estate.edgeCount());
        if (estate.unitCount() % UNITS_PER_PROGRESS_REPORT == 0) {
            context.progress().accept(estate.unitCount());
        }
    }
}
