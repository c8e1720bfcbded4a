package io.waveplan.intake.registry;

import io.waveplan.estate.EstateBuilder;
import io.waveplan.estate.InvalidInputException;
import io.waveplan.estate.InvalidInputException.InputFault;
import io.waveplan.intake.format.FormatReader;
import io.waveplan.intake.format.ReadContext;
import io.waveplan.intake.format.ReadResult;
import io.waveplan.intake.format.ShortList;
import io.waveplan.intake.format.UnusedFiles;
import io.waveplan.intake.input.InputFile;
import io.waveplan.intake.registry.EntryParser.RegistryEntry;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/**
 * Makes one estate of all registry entries. Those outside a registry folder count unless they all lie in other folders
 * of a SCAI project.
 */
public final class RegistryReader implements FormatReader {
    public static final String FORMAT = "scaiRegistry";

    private final EntryFinder finder;
    private final EntryCollector inRegistries;
    private final EntryCollector elsewhere;
    private @Nullable InvalidInputException failureElsewhere;

    public RegistryReader(ReadContext context, UnusedFiles unused) {
        this.finder =
                new EntryFinder(file -> unused.add(file.name(), "it is JSON that is broken, or of no known format."));
        this.inRegistries = new EntryCollector(context);
        this.elsewhere = new EntryCollector(context);
    }

    @Override
    public String description() {
        return "a SCAI project, with registry/<id>.json or .scai/registry/<id>.json;"
                + " SCAI registry entries as JSON files, a JSON array or JSON Lines";
    }

    @Override
    public boolean accepts(InputFile file) throws IOException {
        return finder.accepts(file);
    }

    @Override
    public void read(InputFile file) throws IOException {
        if (EntryFinder.isInRegistry(file)) {
            inRegistries.read(file);
        } else if (failureElsewhere == null) {
            try {
                elsewhere.read(file);
            } catch (InvalidInputException e) {
                if (e.code() == InputFault.LIMIT_EXCEEDED) {
                    throw e;
                }
                failureElsewhere = e;
            }
        }
    }

    @Override
    public Optional<ReadResult> finish() {
        return finishWith(finder.releaseLikely());
    }

    @Override
    public Optional<ReadResult> finishAsLastResort() {
        return finishWith(finder.releaseAll());
    }

    /** Whether the file that was offered last has been held back. */
    public boolean isUndecided(InputFile file) {
        return finder.isUndecided(file);
    }

    /** Says which of the files that were held back have not been read. */
    public void reportUndecided() {
        finder.reportUndecided();
    }

    /** Whether a folder lies within a SCAI project, whose other folders a walk on disk doesn't even enter. */
    public boolean isWithinProject(String folder) {
        return inRegistries.locations().stream()
                .map(EntryFinder::projectOf)
                .anyMatch(project -> !project.isEmpty() && folder.startsWith(project));
    }

    private Optional<ReadResult> finishWith(List<InputFile> released) {
        released.forEach(file -> Uncheck.accept(this::read, file));
        List<String> registries = List.copyOf(inRegistries.locations());
        if (!finder.otherFolders().allMatch(this::isWithinProject)) {
            if (failureElsewhere != null) {
                throw failureElsewhere;
            }
            return (registries.isEmpty() ? elsewhere : inRegistries.with(elsewhere)).finish(warnings(registries));
        }
        return inRegistries.finish(warnings(registries));
    }

    private static List<String> warnings(List<String> registries) {
        return registries.size() < 2
                ? List.of()
                : List.of("Several registries were planned as one estate: " + ShortList.of(registries, 5) + ".");
    }

    /** Makes an estate of registry entries. */
    private static final class EntryCollector {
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
                    : Optional.of(new ReadResult(estate.build(), FORMAT, List.copyOf(locations), fileCount, warnings));
        }

        private void add(RegistryEntry entry) {
            estate.add(entry.unit(), entry.needs(), entry.file());
            context.limits().check(estate.unitCount(), estate.edgeCount());
            if (estate.unitCount() % UNITS_PER_PROGRESS_REPORT == 0) {
                context.progress().accept(estate.unitCount());
            }
        }
    }
}
