package io.waveplan.waves;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.swagger.v3.oas.annotations.media.ArraySchema;
import io.swagger.v3.oas.annotations.media.Schema;
import io.waveplan.planning.Ordering;
import io.waveplan.platform.ApiException;
import io.waveplan.platform.JsonProblems;
import io.waveplan.platform.LimitSettings;
import jakarta.servlet.http.Part;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** A multipart request: its files, and its options from fields or from one JSON part. */
record UploadForm(List<Part> files, PlanRequest request) {
    private static final String FILES = UploadedFiles.FIELD;
    private static final String OPTIONS = "options";
    private static final String REPEATABLE = "prioritize";
    private static final List<String> FIELDS = List.of("minSize", "maxSize", REPEATABLE, "ordering", "workspace");

    /** The form as OpenAPI shows it. */
    @Schema(name = "UploadForm", description = "The files of an estate, and how to plan it.")
    record Documented(
            @ArraySchema(
                    arraySchema =
                            @Schema(
                                    description =
                                            "The files, or a zip or tar.gz of them: a SCAI registry, SnowConvert's CSV reports, a dbt manifest.json, or tables of objects and dependencies as CSV or xlsx. A table of sizes may come with any of them.",
                                    requiredMode = Schema.RequiredMode.REQUIRED),
                    schema = @Schema(type = "string", format = "binary"))
            List<String> registry,

            @Schema(description = PlanRequest.MIN_SIZE, minimum = "1")
            Integer minSize,

            @Schema(description = PlanRequest.MAX_SIZE, minimum = "1")
            Integer maxSize,

            @Schema(description = PlanRequest.PRIORITIZE, example = "[]")
            List<String> prioritize,

            @Schema(description = PlanRequest.ORDERING, example = "category")
            Ordering ordering,

            @Schema(description = PlanRequest.WORKSPACE) String workspace) {}

    /** Reads the parts by hand, as Spring's binding would split a pattern at its commas and pass over unknown fields. */
    static UploadForm of(Collection<Part> parts, JsonMapper json, LimitSettings limits) throws IOException {

        ObjectNode fields = json.createObjectNode();
        long fieldBytes = 0;
        for (Part part : parts) {
            if (!part.getName().equals(FILES)) {
                fieldBytes += part.getSize();
                limits.checkRequestSize(fieldBytes);
                addField(part, fields);
            }
        }
        PlanRequest request = request(fields, json);
        return new UploadForm(UploadedFiles.among(parts).files(), request);
    }

    private static void addField(Part part, ObjectNode fields) throws IOException {
        String name = part.getName();
        if (!FIELDS.contains(name) && !name.equals(OPTIONS)) {
            throw JsonProblems.unknownOption(
                    name,
                    Stream.concat(FIELDS.stream(), Stream.of(FILES, OPTIONS)).toList());
        }
        String value;
        try (InputStream content = part.getInputStream()) {
            value = new String(content.readAllBytes(), UTF_8);
        }
        if (value.isBlank()) {
            return;
        }
        if (name.equals(REPEATABLE)) {
            fields.withArrayProperty(name).add(value);
        } else if (fields.putIfAbsent(name, fields.stringNode(value)) != null) {
            throw ApiException.badField("invalid-option", name, name + " is given twice. Give it once.");
        }
    }

    private static PlanRequest request(ObjectNode fields, JsonMapper json) {
        if (fields.has(OPTIONS) && fields.size() > 1) {
            throw ApiException.badField(
                    "invalid-option",
                    OPTIONS,
                    "Options are given both as fields and in the 'options' part. Use one way.");
        }
        PlanRequest request;
        try {
            request = json.treeToValue(
                    fields.has(OPTIONS)
                            ? json.readTree(fields.get(OPTIONS).asString().getBytes(UTF_8))
                            : fields,
                    PlanRequest.class);
        } catch (JacksonException e) {
            throw JsonProblems.of(e);
        }
        if (request == null || request.namesSource()) {
            throw ApiException.badField(
                    "invalid-option",
                    OPTIONS,
                    "The 'options' part must be a JSON object, and an upload takes no projectPath, connection or scope.");
        }
        return request;
    }
}
