package io.waveplan.intake.registry;

import io.waveplan.intake.InputFile;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;

/** Tells registry entries from other files, where their place doesn't. */
final class EntrySniffer {
    private static final List<String> EXTENSIONS = List.of(".json", ".jsonl", ".ndjson");
    private static final Pattern JSON_START = Pattern.compile("\\s*+(\\[\\s*+)?\\{\\s*+\"");
    private static final Set<String> FIELDS_OF_NO_OTHER_FILE = Set.of("inScope", "isMissing", "codeStatus");
    private static final Set<String> ENTRY_FIELDS =
            Set.of("kind", "source", "target", "dependencies", "parts", "files");

    private EntrySniffer() {}

    /** Whether the first object in a file looks like an entry. Broken JSON does, so that its fault gets reported. */
    static boolean holdsEntries(InputFile file) throws IOException {
        if (EXTENSIONS.stream().noneMatch(file::hasExtension) && !(file.isGiven() && startsLikeJson(file.head()))) {
            return false;
        }
        Set<String> fields = new HashSet<>();
        try (JsonParser parser = EntryFiles.JSON.createParser(ObjectReadContext.empty(), file.head())) {
            JsonToken first = parser.nextToken();
            if ((first == JsonToken.START_ARRAY ? parser.nextToken() : first) != JsonToken.START_OBJECT) {
                return first == null;
            }
            for (String field = parser.nextName(); field != null; field = parser.nextName()) {
                if (FIELDS_OF_NO_OTHER_FILE.contains(field)) {
                    return true;
                }
                fields.add(field);
                parser.nextToken();
                parser.skipChildren();
            }
        } catch (JacksonException e) {
            // The head of a large file ends anywhere, so there the fields so far have to decide.
            return file.isSmall() || fields.isEmpty() || !Collections.disjoint(fields, ENTRY_FIELDS);
        }
        return fields.contains("id")
                ? fields.size() == 1 || !Collections.disjoint(fields, ENTRY_FIELDS)
                : fields.contains("source") || fields.contains("target");
    }

    private static boolean startsLikeJson(byte[] head) {
        // Without what isn't printable ASCII, the start reads the same in every Unicode encoding.
        String start = new String(head, 0, Math.min(head.length, 1024), StandardCharsets.ISO_8859_1);
        return JSON_START.matcher(start.replaceAll("[^ -~]", "")).lookingAt();
    }
}
