package io.waveplan.intake;

import io.waveplan.intake.registry.EntrySniffer;
import io.waveplan.intake.registry.EntrySniffer.Verdict;
import io.waveplan.intake.registry.RegistryReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Reads registry entries outside a registry folder. A JSON file that isn't surely an entry is held back, so that it
 * can't hide the real input: it counts as one among files of one entry each, or when the input holds nothing else.
 */
final class LooseEntries implements FormatReader {
    private final RegistryReader entries;
    private final UnusedFiles unused;
    private final List<InputFile> doubtful = new ArrayList<>();
    private final Set<String> foldersOfEntries = new HashSet<>();

    LooseEntries(ReadContext context, UnusedFiles unused) {
        this.entries = RegistryReader.ofLooseFiles(context);
        this.unused = unused;
    }

    @Override
    public String lookedFor() {
        return entries.lookedFor();
    }

    /** Takes what is read at once, and keeps the doubtful files without claiming them. */
    @Override
    public boolean accepts(InputFile file) throws IOException {
        Verdict verdict = EntrySniffer.judge(file);
        if (verdict == Verdict.ENTRY
                || (file.isGiven()
                        && (verdict == Verdict.BROKEN || (verdict == Verdict.POSSIBLE && !file.isSmall())))) {
            return true;
        }
        if (verdict != Verdict.FOREIGN && file.isSmall()) {
            doubtful.add(file);
        } else if (verdict != Verdict.FOREIGN) {
            passOver(file);
        }
        return false;
    }

    @Override
    public void read(InputFile file) throws IOException {
        if (file.isSmall()
                && file.hasExtension(".json")
                && JsonStart.of(file, 64).stripLeading().startsWith("{")) {
            foldersOfEntries.add(file.folder());
        }
        entries.read(file);
    }

    @Override
    public Optional<Reading> finish() {
        return finishWith(file -> foldersOfEntries.contains(file.folder()));
    }

    @Override
    public Optional<Reading> finishAlone() {
        return finishWith(file -> true);
    }

    /** Whether the file that was offered last has been held back. */
    boolean holds(InputFile file) {
        return !doubtful.isEmpty() && doubtful.get(doubtful.size() - 1).equals(file);
    }

    /** Says which of the files that were held back have not been read. */
    void reportLeftovers() {
        doubtful.forEach(this::passOver);
    }

    private void passOver(InputFile file) {
        unused.add(file.name(), "it is JSON that is broken, or of no known format.");
    }

    private Optional<Reading> finishWith(Predicate<InputFile> wanted) {
        List<InputFile> files = doubtful.stream().filter(wanted).toList();
        doubtful.removeIf(wanted);
        try {
            for (InputFile file : files) {
                entries.read(file);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return entries.finish();
    }
}
