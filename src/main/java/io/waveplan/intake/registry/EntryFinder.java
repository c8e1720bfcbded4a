package io.waveplan.intake.registry;

import io.waveplan.intake.input.InputFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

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
    private static final JsonFactory JSON = new JsonFactory();
    private static final Pattern JSON_START = Pattern.compile("\\s*+(\\[\\s*+)?\\{\\s*+\"");
    private static final Set<String> FIELDS_OF_NO_OTHER_FILE = Set.of(
            "inScope",
            "isMissing",
            "codeStatus",
            "source.objectType",
            "source.canonicalName",
            "target.objectType",
            "target.canonicalName",
            "dependencies.dependsOn");
    private static final Set<String> KINDS =
            Set.of("databaseObject", "etl", "script", "custom", "parameterizedReference");
    private static final Set<String> ENTRY_FIELDS =
            Set.of("kind", "source", "target", "dependencies", "parts", "files");

    /** What the first object in a file looks like. */
    private enum Likelihood {
        ENTRY,
        /** Nothing in it speaks against an entry, or for one. */
        POSSIBLE,
        /** It isn't JSON as far as the first telling field. */
        BROKEN,
        FOREIGN
    }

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
        return (folder.endsWith("/" + REGISTRY) || folder.equals(REGISTRY)) && isNamedLikeJson(file);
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
        Likelihood verdict = sniff(file);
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
        boolean likely = verdict == Likelihood.POSSIBLE || isNamedLikeLines(file);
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

    private static boolean isNamedLikeJson(InputFile file) {
        return file.hasExtension(".json") || isNamedLikeLines(file);
    }

    private static boolean isNamedLikeLines(InputFile file) {
        return file.hasExtension(".jsonl") || file.hasExtension(".ndjson");
    }

    private static Likelihood sniff(InputFile file) throws IOException {
        if (!isNamedLikeJson(file)
                && !(file.isGiven() && JSON_START.matcher(file.asciiHead(1024)).lookingAt())) {
            return Likelihood.FOREIGN;
        }
        Set<String> fields = new HashSet<>();
        try (JsonParser parser = JSON.createParser(ObjectReadContext.empty(), file.head())) {
            JsonToken first = parser.nextToken();
            if ((first == JsonToken.START_ARRAY ? parser.nextToken() : first) != JsonToken.START_OBJECT) {
                return first == null ? Likelihood.BROKEN : Likelihood.FOREIGN;
            }
            for (String field = parser.nextName(); field != null; field = parser.nextName()) {
                fields.add(field);
                if (isUniqueToEntries(field, parser)) {
                    return Likelihood.ENTRY;
                }
            }
        } catch (JacksonException e) {
            if (fields.contains("metadata") && !fields.contains("id")) {
                return Likelihood.FOREIGN;
            }
            // The head of a large file ends anywhere, so there the fields so far have to decide.
            if (file.isSmall() || fields.isEmpty() || isNamedLikeLines(file)) {
                return Likelihood.BROKEN;
            }
        }
        boolean possible = fields.contains("id")
                ? fields.size() == 1 || !Collections.disjoint(fields, ENTRY_FIELDS)
                : fields.contains("source") || fields.contains("target");
        return possible ? Likelihood.POSSIBLE : Likelihood.FOREIGN;
    }

    /** Reads a field's value, as far as it takes to see whether only an entry would have it. */
    private static boolean isUniqueToEntries(String field, JsonParser parser) {
        if (FIELDS_OF_NO_OTHER_FILE.contains(field)) {
            return true;
        }
        JsonToken value = parser.nextToken();
        if (value != JsonToken.START_OBJECT) {
            parser.skipChildren();
            return field.equals("kind") && value == JsonToken.VALUE_STRING && KINDS.contains(parser.getString());
        }
        for (String inner = parser.nextName(); inner != null; inner = parser.nextName()) {
            if (FIELDS_OF_NO_OTHER_FILE.contains(field + "." + inner)) {
                return true;
            }
            parser.nextToken();
            parser.skipChildren();
        }
        return false;
    }
}
