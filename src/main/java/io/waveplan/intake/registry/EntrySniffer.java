package io.waveplan.intake.registry;

import io.waveplan.intake.input.InputFile;
import java.io.IOException;
import java.util.Collections;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/** Tells registry entries from other files, where their place doesn't. */
final class EntrySniffer {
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
    enum Likelihood {
        ENTRY,
        /** Nothing in it speaks against an entry, or for one. */
        POSSIBLE,
        /** It isn't JSON as far as the first telling field. */
        BROKEN,
        FOREIGN
    }

    private EntrySniffer() {}

    static boolean isNamedLikeJson(InputFile file) {
        return file.hasExtension(".json") || isNamedLikeLines(file);
    }

    static boolean isNamedLikeLines(InputFile file) {
        return file.hasExtension(".jsonl") || file.hasExtension(".ndjson");
    }

    static Likelihood sniff(InputFile file) throws IOException {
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
