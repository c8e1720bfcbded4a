package io.waveplan.waves.api;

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
import io.waveplan.waves.PlanRequest;
import io.waveplan.waves.PlanSubmission;
import io.waveplan.waves.RunQueue;
import io.waveplan.waves.source.UploadedFiles;
import io.waveplan.waves.store.IdempotencyKeys;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.Part;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;
import org.springframework.web.multipart.MultipartHttpServletRequest;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * Reads the multipart form of {@code POST /waves}, whose options come from fields or from one JSON part. Spring's binding
 * would split a pattern at its commas, and pass over unknown fields.
 */
@Component
public final class PlanFormReader {
    private static final String FILES = UploadedFiles.FIELD;
    private static final String CHECK = "check";
    private static final String OPTIONS = "options";
    private static final List<String> FIELDS = RequestDeserializer.fieldsOf(PlanRequest.class).keySet().stream()
            .filter(name -> !name.equals("scope"))
            .toList();

    private final JsonMapper json;
    private final RequestLimits limits;
    private final RunQueue queue;

    PlanFormReader(JsonMapper json, RequestLimits limits, RunQueue queue) {
        this.json = json;
        this.limits = limits;
        this.queue = queue;
    }

    /** The form as OpenAPI shows it. */
    @Schema(description = "The files of an estate, and how to plan it.")
    record UploadForm(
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

    public PlanSubmission read(MultipartHttpServletRequest form) throws IOException, ServletException {
        Collection<Part> parts = receive(form);
        PlanRequest request = requestOf(parts);
        UploadedFiles files = request.namesEstate() ? UploadedFiles.named(FILES, parts) : UploadedFiles.among(parts);
        return new PlanSubmission(request, files, planToCheck(parts));
    }

    /** The same, with other files in place of those of the form and of its earlier run. */
    public PlanSubmission read(MultipartHttpServletRequest form, UploadedFiles files)
            throws IOException, ServletException {
        List<Part> parts = receive(form).stream()
                .filter(part -> !part.getName().equals("estateOf"))
                .toList();
        return new PlanSubmission(requestOf(parts), files, planToCheck(parts));
    }

    /** A full queue refuses the upload before it is received, unless the request may be a repeat. */
    private Collection<Part> receive(MultipartHttpServletRequest form) throws IOException, ServletException {
        if (form.getHeader(IdempotencyKeys.HEADER) == null) {
            queue.requireRoom();
        }
        return UploadedFiles.receive(form);
    }

    private static UploadedFiles planToCheck(Collection<Part> parts) {
        UploadedFiles plans = UploadedFiles.named(CHECK, parts);
        if (plans.files().size() > 1) {
            throw ApiException.invalidOption(CHECK, "The form has several parts named 'check'. Send one plan.");
        }
        return plans;
    }

    private PlanRequest requestOf(Collection<Part> parts) throws IOException {
        ObjectNode fields = json.createObjectNode();
        long fieldBytes = 0;
        try {
            for (Part part : parts) {
                if (!part.getName().equals(FILES) && !part.getName().equals(CHECK)) {
                    fieldBytes += part.getSize();
                    limits.checkRequestSize(fieldBytes);
                    addField(part, fields);
                }
            }
            return bind(fields);
        } catch (JacksonException e) {
            throw JsonProblems.of(e);
        }
    }

    private void addField(Part part, ObjectNode fields) throws IOException {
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
            fields.withArrayProperty(name).addAll(entries(name, entryClass, value));
        } else if (fields.putIfAbsent(name, fields.stringNode(value)) != null) {
            throw ApiException.invalidOption(name, name + " is given twice. Give it once.");
        }
    }

    /** A field for a list of records holds JSON: one entry, or a list of them. */
    private List<JsonNode> entries(String name, Class<?> entryClass, String value) {
        try {
            JsonNode given = json.readTree(value);
            return given.isArray() ? given.valueStream().toList() : List.of(given);
        } catch (JacksonException e) {
            throw ApiException.invalidOption(
                    name, "%s must be JSON: %s, or a list of those.", name, PlanOption.exampleOf(entryClass));
        }
    }

    private PlanRequest bind(ObjectNode fields) {
        if (fields.has(OPTIONS) && fields.size() > 1) {
            throw ApiException.invalidOption(
                    OPTIONS, "Options are given both as fields and in the 'options' part. Use one way.");
        }
        PlanRequest request = json.treeToValue(
                fields.has(OPTIONS)
                        ? json.readTree(fields.get(OPTIONS).asString().getBytes(UTF_8))
                        : fields,
                PlanRequest.class);
        if (request == null) {
            throw ApiException.invalidOption(OPTIONS, "The 'options' part must be a JSON object.");
        }
        return request;
    }
}
