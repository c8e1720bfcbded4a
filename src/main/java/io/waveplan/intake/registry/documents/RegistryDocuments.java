package io.waveplan.intake.registry.documents;

import io.waveplan.estate.ConversionStatus;
import io.waveplan.estate.Exclusion;
import io.waveplan.estate.Name;
import io.waveplan.estate.Unit;
import io.waveplan.intake.format.ReadResult;
import io.waveplan.intake.input.Input;
import io.waveplan.intake.input.InputLimits;
import io.waveplan.intake.registry.FullEntryReader;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** The registry documents of an estate's units. */
public final class RegistryDocuments {
    private static final Pattern WORD_START = Pattern.compile("_(\\p{L})");

    /** Takes what a registry input holds, on the calling thread: first all documents, then the code. */
    public interface DocumentHandler {
        void document(String id, byte[] json, DocumentSummary summary);

        /** The text of a source file, with all the units that name it. */
        void sourceSql(List<String> ids, String sql);

        /** The text of a converted file, with all the units that name it. */
        void convertedSql(List<String> ids, String sql);
    }

    @SuppressWarnings("ArrayRecordComponent") // It is only passed on.
    private record SerializedEntry(String id, byte[] json, DocumentSummary summary, EntrySqlFiles.SqlPaths files) {
        static SerializedEntry of(FullEntryReader.FullEntry entry) {
            return new SerializedEntry(
                    entry.id(),
                    JsonMapper.shared().writeValueAsBytes(entry.document()),
                    DocumentSummary.of(entry.document()),
                    EntrySqlFiles.SqlPaths.by(entry));
        }
    }

    private RegistryDocuments() {}

    /**
     * Streams the documents of a registry, and the SQL that they name as far as the input holds it. It goes through
     * the input two or three times. For another format it does nothing, and a unit that is only referred to has no document: both
     * get theirs from {@link #of}.
     *
     * @param result what was read from the same input
     * @return warnings about files whose text was not kept
     */
    public static List<String> read(Input input, ReadResult result, InputLimits limits, DocumentHandler sink)
            throws IOException {
        EntrySqlFiles code = new EntrySqlFiles(limits, sink);
        FullEntryReader.read(input, result, limits, SerializedEntry::of, entry -> {
            code.add(entry.id, entry.files);
            sink.document(entry.id, entry.json, entry.summary);
        });
        return code.readFrom(input);
    }

    /** A document of the registry's shape, for a unit that has none. */
    public static ObjectNode of(Unit unit) {
        String type = WORD_START
                .matcher(unit.type().category().toLowerCase(Locale.ROOT))
                .replaceAll(match -> match.group(1).toUpperCase(Locale.ROOT));
        UnitKind kind = UnitKind.ofType(type);
        ObjectNode document = JsonNodeFactory.instance
                .objectNode()
                .put("id", unit.id())
                .put("schemaVersion", 1)
                .put("kind", kind.word())
                .put("inScope", unit.exclusion() != Exclusion.OUT_OF_SCOPE)
                .put("isMissing", unit.exclusion() == Exclusion.MISSING);
        ObjectNode source =
                document.putObject("source").put("objectType", kind == UnitKind.DATABASE_OBJECT ? type : "other");
        Name name = unit.name();
        putPresent(source, "database", name.database());
        putPresent(source, "schema", name.schema());
        putPresent(source, "package", name.packageName());
        putPresent(source, "name", name.simple());
        putPresent(source, "canonicalName", name.canonicalOrQualified());
        if (!unit.fileName().isEmpty()) {
            document.withObject("/files/source").put("path", unit.fileName());
        }
        // SCAI too calls a conversion completed that has left issues.
        StepStatus conversion =
                unit.conversionStatus() == ConversionStatus.PENDING ? StepStatus.PENDING : StepStatus.COMPLETED;
        document.withObject(RegistryStep.CONVERT.field()).put("status", conversion.word());
        return document;
    }

    private static void putPresent(ObjectNode object, String key, String value) {
        if (!value.isEmpty()) {
            object.put(key, value);
        }
    }
}
