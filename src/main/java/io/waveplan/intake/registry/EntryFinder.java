package io.waveplan.intake.registry;

import io.waveplan.intake.input.InputFile;
import io.waveplan.intake.registry.EntrySniffer.Likelihood;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;

/**
 * Decides which files are registry entries.
 *
 * <ul>
 *   <li>Every JSON file in a folder named {@code registry} has to be entries.
 *   <li>Elsewhere the content decides.
 *   <li>A file that is broken, or only might be an entry, is held back so that it can't hide an input of another
 *       format. It counts among entry files like it, if the user chose it, or if the input holds nothing else.
 * </ul>
 */
final class EntryFinder {
    private static final String REGISTRY = "registry";

    private final Consumer<InputFile> onUnused;
    private final List<InputFile> undecided = new ArrayList<>();
    private final Set<FileGroup> groupsWithEntries = new HashSet<>();
    private boolean foundRegistry;

    /** The files of one folder that have one extension. */
    private record FileGroup(String folder, String extension) {
        static FileGroup of(InputFile file) {
            return new FileGroup(
                    file.folder(),
                    StringUtils.substringAfterLast(file.fileName(), '.').toLowerCase(Locale.ROOT));
        }
    }

    /** Takes what is told of each doubtful file that won't be read. */
    EntryFinder(Consumer<InputFile> passOver) {
        this.onUnused = passOver;
    }

    static boolean isInRegistry(InputFile file) {
        String folder = file.folder();
        return (folder.endsWith("/" + REGISTRY) || folder.equals(REGISTRY)) && EntrySniffer.isNamedLikeJson(file);
    }

    /** The folder of a file, or the file itself where the user chose it. */
    static String locationOf(InputFile file) {
        return file.isGiven() ? file.name() : file.folder();
    }

    /** What the names of a project's files start with, given its registry folder. */
    static String projectOf(String registry) {
        return Strings.CS.removeEnd(Strings.CS.removeEnd(registry, REGISTRY), ".scai/");
    }

    boolean accepts(InputFile file) throws IOException {
        if (isInRegistry(file)) {
            foundRegistry = true;
            return true;
        }
        Likelihood verdict = EntrySniffer.sniff(file);
        if (verdict == Likelihood.FOREIGN) {
            return false;
        }
        if (verdict == Likelihood.ENTRY || countsAtOnce(file, verdict)) {
            groupsWithEntries.add(FileGroup.of(file));
            return true;
        }
        if (file.isSmall()) {
            undecided.add(file);
        } else {
            onUnused.accept(file);
        }
        return false;
    }

    /** Whether the file that was offered last has been held back. */
    boolean isUndecided(InputFile file) {
        return !undecided.isEmpty() && undecided.get(undecided.size() - 1).equals(file);
    }

    /** Accepts the files that were held back and count, now that the whole input is known. */
    List<InputFile> releaseLikely() {
        boolean found = foundRegistry || !groupsWithEntries.isEmpty();
        return release(file -> (found && file.isGiven()) || groupsWithEntries.contains(FileGroup.of(file)));
    }

    List<InputFile> releaseAll() {
        return release(file -> true);
    }

    void reportUndecided() {
        undecided.forEach(onUnused);
    }

    /** The folders that hold entries and are no registry. */
    Stream<String> otherFolders() {
        return groupsWithEntries.stream().map(FileGroup::folder);
    }

    private boolean countsAtOnce(InputFile file, Likelihood verdict) {
        boolean cannotWait = verdict == Likelihood.BROKEN || !file.isSmall();
        boolean likely = verdict == Likelihood.POSSIBLE || EntrySniffer.isNamedLikeLines(file);
        return (cannotWait && file.isGiven())
                || (likely && !file.isSmall())
                || groupsWithEntries.contains(FileGroup.of(file));
    }

    private List<InputFile> release(Predicate<InputFile> wanted) {
        List<InputFile> files = undecided.stream().filter(wanted).toList();
        undecided.removeIf(wanted);
        files.forEach(file -> groupsWithEntries.add(FileGroup.of(file)));
        return files;
    }
}
