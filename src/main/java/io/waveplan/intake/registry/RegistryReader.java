package io.waveplan.intake.registry;

import io.waveplan.estate.InvalidInputException;
import io.waveplan.estate.InvalidInputException.Code;
import io.waveplan.intake.Excerpt;
import io.waveplan.intake.FormatReader;
import io.waveplan.intake.InputFile;
import io.waveplan.intake.ReadContext;
import io.waveplan.intake.Reading;
import io.waveplan.intake.UnusedFiles;
import io.waveplan.intake.registry.EntrySniffer.Verdict;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;

/**
 * Decides which files are registry entries, and makes one estate of them all.
 *
 * <ul>
 *   <li>Every JSON file in a folder named {@code registry} has to be entries.
 *   <li>Elsewhere the content decides. Such entries count unless they all lie in other folders of a SCAI project.
 *   <li>A file that is broken, or only might be an entry, is held back so that it can't hide an input of another
 *       format. It counts among entry files like it, if the user chose it, or if the input holds nothing else.
 * </ul>
 */
public final class RegistryReader implements FormatReader {
    private static final String REGISTRY = "registry";

    private final UnusedFiles unused;
    private final EntryCollector inRegistries;
    private final EntryCollector elsewhere;
    private final List<InputFile> doubtful = new ArrayList<>();
    private final Set<Kin> kinsOfEntries = new HashSet<>();
    private @Nullable InvalidInputException failureElsewhere;

    /** The files of one folder that have one extension. */
    private record Kin(String folder, String extension) {
        static Kin of(InputFile file) {
            return new Kin(
                    file.folder(),
                    StringUtils.substringAfterLast(file.fileName(), '.').toLowerCase(Locale.ROOT));
        }
    }

    public RegistryReader(ReadContext context, UnusedFiles unused) {
        this.unused = unused;
        this.inRegistries = new EntryCollector(context);
        this.elsewhere = new EntryCollector(context);
    }

    @Override
    public String lookedFor() {
        return "a SCAI project, with registry/<id>.json or .scai/registry/<id>.json;"
                + " SCAI registry entries as JSON files, a JSON array or JSON Lines";
    }

    @Override
    public boolean accepts(InputFile file) throws IOException {
        if (isInRegistry(file)) {
            return true;
        }
        Verdict verdict = EntrySniffer.judge(file);
        if (verdict == Verdict.FOREIGN || verdict == Verdict.ENTRY) {
            return verdict == Verdict.ENTRY;
        }
        boolean cannotWait = verdict == Verdict.BROKEN || !file.isSmall();
        boolean likely = verdict == Verdict.POSSIBLE || EntrySniffer.isNamedLikeLines(file);
        if ((cannotWait && file.isGiven()) || (likely && !file.isSmall()) || kinsOfEntries.contains(Kin.of(file))) {
            return true;
        }
        if (file.isSmall()) {
            doubtful.add(file);
        } else {
            passOver(file);
        }
        return false;
    }

    @Override
    public void read(InputFile file) throws IOException {
        if (isInRegistry(file)) {
            inRegistries.read(file);
            return;
        }
        kinsOfEntries.add(Kin.of(file));
        if (failureElsewhere == null) {
            try {
                elsewhere.read(file);
            } catch (InvalidInputException e) {
                if (e.code() == Code.LIMIT_EXCEEDED) {
                    throw e;
                }
                failureElsewhere = e;
            }
        }
    }

    @Override
    public Optional<Reading> finish() {
        boolean found = !inRegistries.locations().isEmpty() || !kinsOfEntries.isEmpty();
        return finishWith(file -> (found && file.isGiven()) || kinsOfEntries.contains(Kin.of(file)));
    }

    @Override
    public Optional<Reading> finishAlone() {
        return finishWith(file -> true);
    }

    /** Whether the file that was offered last has been held back. */
    public boolean holds(InputFile file) {
        return !doubtful.isEmpty() && doubtful.get(doubtful.size() - 1).equals(file);
    }

    /** Says which of the files that were held back have not been read. */
    public void reportLeftovers() {
        doubtful.forEach(this::passOver);
    }

    /** Whether a folder lies within a SCAI project, whose other folders a walk on disk doesn't even enter. */
    public boolean isWithinProject(String folder) {
        return inRegistries.locations().stream()
                .map(registry -> Strings.CS.removeEnd(Strings.CS.removeEnd(registry, REGISTRY), ".scai/"))
                .anyMatch(project -> !project.isEmpty() && folder.startsWith(project));
    }

    private Optional<Reading> finishWith(Predicate<InputFile> wanted) {
        List<InputFile> files = doubtful.stream().filter(wanted).toList();
        doubtful.removeIf(wanted);
        files.forEach(file -> Uncheck.accept(this::read, file));
        List<String> registries = List.copyOf(inRegistries.locations());
        if (kinsOfEntries.stream().anyMatch(kin -> !isWithinProject(kin.folder))) {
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
                : List.of("Several registries were planned as one estate: " + Excerpt.of(registries, 5) + ".");
    }

    private static boolean isInRegistry(InputFile file) {
        String folder = file.folder();
        return (folder.endsWith("/" + REGISTRY) || folder.equals(REGISTRY)) && EntrySniffer.isNamedLikeJson(file);
    }

    private void passOver(InputFile file) {
        unused.add(file.name(), "it is JSON that is broken, or of no known format.");
    }
}
