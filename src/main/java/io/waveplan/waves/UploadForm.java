package io.waveplan.waves;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.swagger.v3.oas.annotations.media.ArraySchema;
import io.swagger.v3.oas.annotations.media.Schema;
import io.waveplan.planning.options.GivenOptions;
import io.waveplan.planning.options.PlanOption;
import io.waveplan.planning.options.RequestDeserializer;
import io.waveplan.platform.http.ApiException;
import io.waveplan.platform.http.JsonProblems;
import io.waveplan.platform.http.RequestLimits;
import io.waveplan.waves.source.UploadedFiles;
import jakarta.servlet.http.Part;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * A request with its files. In a multipart request the options come from fields, or from one JSON part.
 *
 * @param checked the plan to check: no file, or one
 */
public record UploadForm(List<Part> files, List<Part> checked, PlanRequest request) {
    private static final String FILES = UploadedFiles.FIELD;
    private static final String CHECK = "check";
    private static final String OPTIONS = "options";
    private static final List<String> FIELDS = RequestDeserializer.fieldsOf(PlanRequest.class).keySet().stream()
            .filter(name -> !name.equals("scope"))
            .toList();

    /** The form as OpenAPI shows it. */
    @Schema(name = "UploadForm", description = "The files of an estate, and how to plan it.")
    public record Documented(
            @ArraySchema(
                    arraySchema =
                            @Schema(
                                    description =
                                            "The files, or a zip or tar.gz of them: a SCAI registry, SnowConvert's CSV reports, a dbt manifest.json, SQL scripts, or tables of objects and dependencies as CSV or xlsx. A table of sizes may come with any of them."),
                    schema = @Schema(type = "string", format = "binary"))
            List<String> registry,

            @Schema(
                    description =
                            "A plan made elsewhere, to check and repair: a CSV or xlsx table of `name` or `id` and `wave`, or a plan's JSON.",
                    type = "string",
                    format = "binary")
            String check,

            @Schema(description = PlanRequest.BASED_ON) String basedOn,
            @JsonUnwrapped GivenOptions options,
            @Schema(description = PlanRequest.WORKSPACE) String workspace) {}

    public UploadForm {
        request.requireOneSource(!files.isEmpty());
        if (checked.size() > 1) {
            throw ApiException.badField(
                    "invalid-option", CHECK, "The form has several parts named 'check'. Send one plan.");
        }
    }

    /** Reads the parts by hand, as Spring's binding would split a pattern at its commas and pass over unknown fields. */
    public static UploadForm of(Collection<Part> parts, JsonMapper json, RequestLimits limits) throws IOException {

        ObjectNode fields = json.createObjectNode();
        long fieldBytes = 0;
        try {
            for (Part part : parts) {
                if (!part.getName().equals(FILES) && !part.getName().equals(CHECK)) {
                    fieldBytes += part.getSize();
                    limits.checkRequestSize(fieldBytes);
                    addField(part, fields, json);
                }
            }
            PlanRequest request = request(fields, json);
            List<Part> files = request.namesSource()
                    ? UploadedFiles.named(FILES, parts)
                    : UploadedFiles.among(parts).files();
            return new UploadForm(files, UploadedFiles.named(CHECK, parts), request);
        } catch (JacksonException e) {
            throw JsonProblems.of(e);
        }
    }

    private static void addField(Part part, ObjectNode fields, JsonMapper json) throws IOException {
        String name = part.getName();
        if (!FIELDS.contains(name) && !name.equals(OPTIONS)) {
            throw JsonProblems.unknownOption(
                    name,
                    Stream.concat(FIELDS.stream(), Stream.of(FILES, CHECK, OPTIONS))
                            .toList());
        }
        String value;
        try (InputStream content = part.getInputStream()) {
            value = new String(content.readAllBytes(), UTF_8);
        }
        if (value.isBlank()) {
            return;
        }
        Class<?> entryClass = PlanOption.named(name).map(PlanOption::entryClass).orElse(null);
        if (entryClass == String.class) {
            fields.withArrayProperty(name)
                    .addAll(value.strip().equals("[]") ? List.of() : List.of(fields.stringNode(value)));
        } else if (entryClass != null) {
            fields.withArrayProperty(name).addAll(entries(name, entryClass, value, json));
        } else if (fields.putIfAbsent(name, fields.stringNode(value)) != null) {
            throw ApiException.badField("invalid-option", name, name + " is given twice. Give it once.");
        }
    }

    /** A field for a list of records holds JSON: one entry, or a list of them. */
    private static List<JsonNode> entries(String name, Class<?> entryClass, String value, JsonMapper json) {
        try {
            JsonNode given = json.readTree(value);
            return given.isArray() ? given.valueStream().toList() : List.of(given);
        } catch (JacksonException e) {
            throw ApiException.badField(
                    "invalid-option",
                    name,
                    "%s must be JSON: %s, or a list of those.".formatted(name, PlanOption.exampleOf(entryClass)));
        }
    }

    private static PlanRequest request(ObjectNode fields, JsonMapper json) {
        if (fields.has(OPTIONS) && fields.size() > 1) {
            throw ApiException.badField(
                    "invalid-option",
                    OPTIONS,
                    "Options are given both as fields and in the 'options' part. Use one way.");
        }
        PlanRequest request = json.treeToValue(
                fields.has(OPTIONS)
                        ? json.readTree(fields.get(OPTIONS).asString().getBytes(UTF_8))
                        : fields,
                PlanRequest.class);
        if (request == null) {
            throw ApiException.badField("invalid-option", OPTIONS, "The 'options' part must be a JSON object.");
        }
        return request;
    }
}
