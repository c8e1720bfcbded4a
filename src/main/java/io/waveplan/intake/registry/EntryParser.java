package io.waveplan.intake.registry;

import io.waveplan.estate.ConversionStatus;
import io.waveplan.estate.Definition;
import io.waveplan.estate.Exclusion;
import io.waveplan.estate.InvalidInputException.InputFault;
import io.waveplan.estate.Name;
import io.waveplan.estate.Need;
import io.waveplan.estate.ObjectType;
import io.waveplan.estate.Relations;
import io.waveplan.estate.Unit;
import io.waveplan.estate.Volume;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads one registry entry from tokens. Most of an entry is of no use to a plan, so no tree is built. */
final class EntryParser {
    private static final int SCHEMA_VERSION = 1;
    private static final Set<String> KINDS_NAMED_BY_FILE = Set.of("etl", "script", "custom");

    private final JsonCursor json;
    private final UnaryOperator<String> share;
    private final List<Need> needs = new ArrayList<>();
    private String id = "";
    private String kind = "";
    private EntryName source = EntryName.ABSENT;
    private EntryName target = EntryName.ABSENT;
    private String sourcePath = "";
    private String convertedPath = "";
    private boolean inScope = true;
    private boolean missing;
    private boolean converted;
    private boolean needsAttention;

    private EntryParser(JsonCursor json, UnaryOperator<String> share) {
        this.json = json;
        this.share = share;
    }

    /** Reads the entry that starts at the cursor. */
    static RegistryEntry parse(JsonCursor json, UnaryOperator<String> share, String file) {
        EntryParser entry = new EntryParser(json, share);
        if (json.isObject()) {
            for (String field = json.nextField(); field != null; field = json.nextField()) {
                entry.readField(field);
            }
        }
        if (entry.id.isEmpty()) {
            throw json.problem(
                    InputFault.MALFORMED_FILE,
                    "the entry that ends here has no id. Give it one, or move it out of the registry.");
        }
        return new RegistryEntry(entry.unit(), entry.needs, file);
    }

    private void readField(String field) {
        switch (field) {
            case "id" -> id = json.text();
            case "kind" -> kind = json.text();
            case "schemaVersion" -> checkVersion();
            case "inScope" -> inScope = json.bool(true);
            case "isMissing" -> missing = json.bool(false);
            case "source" -> source = EntryName.read(json, share);
            case "target" -> target = EntryName.read(json, share);
            case "files" -> readFiles();
            case "codeStatus" ->
                json.inField(
                        "conversion",
                        () -> json.inField(
                                "status", () -> converted = json.text().equals("completed")));
            case "parts" -> json.forEachElement(this::readPart);
            default -> readFieldOfEntryOrPart(field);
        }
    }

    private void readFieldOfEntryOrPart(String field) {
        switch (field) {
            case "dependencies" -> json.inField("dependsOn", () -> json.forEachElement(this::readNeed));
            case "issues" -> json.forEachElement(() -> json.inField("code", this::readIssueCode));
            default -> json.skip();
        }
    }

    private void readPart() {
        if (json.isObject()) {
            for (String field = json.nextField(); field != null; field = json.nextField()) {
                readFieldOfEntryOrPart(field);
            }
        }
    }

    private void readFiles() {
        if (json.isObject()) {
            for (String field = json.nextField(); field != null; field = json.nextField()) {
                switch (field) {
                    case "source" -> json.inField("path", () -> sourcePath = json.text());
                    case "converted" -> json.inField("path", () -> convertedPath = json.text());
                    default -> json.skip();
                }
            }
        }
    }

    private void readNeed() {
        String needed = "";
        List<String> verbs = new ArrayList<>(2);
        if (json.isObject()) {
            for (String field = json.nextField(); field != null; field = json.nextField()) {
                switch (field) {
                    case "id" -> needed = json.text();
                    case "relationTypes" -> json.forEachElement(() -> verbs.add(json.text()));
                    default -> json.skip();
                }
            }
        }
        if (needed.isEmpty()) {
            throw json.problem(
                    InputFault.MALFORMED_FILE, "an element of dependsOn has no id. Name the unit that is needed.");
        }
        needs.add(new Need(needed, new Relations(verbs)));
    }

    private void readIssueCode() {
        String code = json.text();
        needsAttention |= code.contains("EWI") || code.contains("OOS");
    }

    private void checkVersion() {
        if (json.number(SCHEMA_VERSION) > SCHEMA_VERSION) {
            throw json.problem(
                    InputFault.UNSUPPORTED_VERSION,
                    "schemaVersion is above %d, the newest that this Waveplan reads. Upgrade Waveplan."
                            .formatted(SCHEMA_VERSION));
        }
    }

    private Unit unit() {
        EntryName identity = source.isNamed() || !target.isNamed() ? source : target;
        boolean namedByFile = KINDS_NAMED_BY_FILE.contains(kind);
        ObjectType type =
                type(namedByFile ? kind : source.objectType().isEmpty() ? target.objectType() : source.objectType());
        Name name = name(identity, namedByFile);
        boolean helper = type.equals(ObjectType.UDF_HELPER) || convertedPath.contains("UDF Helpers");
        String fileName = sourcePath.isEmpty() ? convertedPath : sourcePath;
        return new Unit(
                id,
                name,
                type,
                fileName,
                exclusion(name, type),
                helper,
                conversionStatus(),
                Volume.UNKNOWN,
                Definition.NONE);
    }

    private static ObjectType type(String word) {
        return word.isEmpty() ? ObjectType.OTHER : ObjectType.of(word);
    }

    private Name name(EntryName identity, boolean namedByFile) {
        Name stated = identity.name();
        if (!stated.simple().isEmpty() && !(namedByFile && stated.schema().isEmpty() && !sourcePath.isEmpty())) {
            return stated;
        }
        String label = stated.canonical().isEmpty() ? stated.simple() : stated.canonical();
        String path = namedByFile || label.isEmpty() ? sourcePath : "";
        return new Name("", "", "", !path.isEmpty() ? path : !label.isEmpty() ? label : id, label);
    }

    private @Nullable Exclusion exclusion(Name name, ObjectType type) {
        if (name.isTemporary()) {
            return Exclusion.TEMP_TABLE;
        }
        if (missing) {
            return Exclusion.MISSING;
        }
        if (!inScope) {
            return Exclusion.OUT_OF_SCOPE;
        }
        boolean deployable = !kind.equals("parameterizedReference") && !type.equals(ObjectType.QUERY);
        return deployable ? null : Exclusion.NOT_DEPLOYABLE;
    }

    private ConversionStatus conversionStatus() {
        if (needsAttention) {
            return ConversionStatus.REQUIRE_ATTENTION;
        }
        return converted ? ConversionStatus.SUCCESS : ConversionStatus.PENDING;
    }

    /** The {@code source} or {@code target} of an entry. An absent field is empty. */
    private record EntryName(String objectType, Name name) {
        static final EntryName ABSENT = new EntryName("", Name.of(""));

        /** The two ways in which SCAI writes a deployment variable: {@code ${X}} and {@code <% X %>}. */
        private static final Pattern VARIABLE = Pattern.compile("\\$\\{([^{}]++)}|<%\\s*+([^%\\s]++)\\s*+%>");

        /**
         * Reads the object at the cursor.
         *
         * @param share returns one instance for equal strings, as a schema's name recurs in every entry
         */
        static EntryName read(JsonCursor json, UnaryOperator<String> share) {
            if (!json.isObject()) {
                return ABSENT;
            }
            String objectType = "";
            String database = "";
            String schema = "";
            String packageName = "";
            String simple = "";
            String canonical = "";
            for (String field = json.nextField(); field != null; field = json.nextField()) {
                switch (field) {
                    case "objectType" -> objectType = json.text();
                    case "database" -> database = share.apply(part(json.text()));
                    case "schema" -> schema = share.apply(part(json.text()));
                    case "package" -> packageName = part(json.text());
                    case "name" -> simple = part(json.text());
                    case "canonicalName" -> canonical = part(json.text());
                    default -> json.skip();
                }
            }
            if (objectType.equalsIgnoreCase("schema")) {
                // SCAI puts the database of a schema unit in its "schema" field.
                database = database.isEmpty() ? schema : database;
                schema = "";
            }
            return new EntryName(objectType, new Name(database, schema, packageName, simple, canonical));
        }

        boolean isNamed() {
            return !name.simple().isEmpty() || !name.canonical().isEmpty();
        }

        private static String part(String text) {
            if (text.equals("N/A")) {
                return "";
            }
            boolean plain = text.indexOf('$') < 0 && text.indexOf('<') < 0;
            return plain ? text : VARIABLE.matcher(text).replaceAll("$1$2");
        }
    }

    /** One parsed registry entry, and the file that held it. */
    record RegistryEntry(Unit unit, List<Need> needs, String file) {}
}
