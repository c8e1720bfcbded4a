package io.waveplan.waves;

import static java.util.Objects.requireNonNullElse;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Encoding;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import io.waveplan.analysis.PlanReport;
import io.waveplan.analysis.Section;
import io.waveplan.planning.PlanOptions;
import io.waveplan.platform.ApiException;
import io.waveplan.platform.Page;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.validation.Valid;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.json.JsonMapper;

@RestController
@RequestMapping("/waves")
@Tag(name = "Waves", description = "Make plans and read them.")
class WaveController {
    private static final String JSON = MediaType.APPLICATION_JSON_VALUE;
    private static final String PREFER = "`wait=N` answers with the plan itself if it is ready within N seconds.";

    private final WaveService waves;
    private final RunResponses responses;
    private final JsonMapper json;

    WaveController(WaveService waves, RunResponses responses, JsonMapper json) {
        this.waves = waves;
        this.responses = responses;
        this.json = json;
    }

    record Paging(
            @Parameter(description = "The most runs on a page; by default 50.") @Min(1) @Max(1000) @Nullable
            Integer limit,

            @Parameter(description = "The id of the last run of the page before.") @Nullable
            String after) {}

    @PostMapping(consumes = MediaType.MULTIPART_FORM_DATA_VALUE)
    @io.swagger.v3.oas.annotations.parameters.RequestBody(
            required = true,
            content =
                    @Content(
                            mediaType = MediaType.MULTIPART_FORM_DATA_VALUE,
                            schema = @Schema(implementation = UploadForm.Documented.class),
                            encoding = @Encoding(name = "prioritize", style = "FORM", explode = true)))
    CompletableFuture<ResponseEntity<Object>> planUpload(
            @Parameter(description = PREFER, example = "wait=30")
                    @RequestHeader(name = "Prefer", required = false)
                    @Nullable
                    String prefer,
            HttpServletRequest request)
            throws IOException, ServletException {
        refuseQuery(request);
        UploadForm form = UploadForm.of(request.getParts(), json);
        return responses.created(waves.submit(form.files(), form.options()), PreferWait.of(prefer));
    }

    @PostMapping(consumes = JSON)
    @Operation(
            operationId = "plan",
            summary = "Plan an estate",
            description =
                    "Upload the files as `multipart/form-data`, or name a path on the server in `application/json`.")
    @ApiResponse(
            responseCode = "201",
            description = "The plan, which was ready within the wait.",
            content = @Content(mediaType = JSON, schema = @Schema(implementation = PlanReport.class)))
    @RunAnswers
    CompletableFuture<ResponseEntity<Object>> planPath(
            @Parameter(description = PREFER, example = "wait=30")
                    @RequestHeader(name = "Prefer", required = false)
                    @Nullable
                    String prefer,
            @RequestBody PlanRequest body,
            HttpServletRequest request) {
        refuseQuery(request);
        PlanOptions options = body.options();
        String projectPath = body.projectPath();
        if (projectPath == null || projectPath.isBlank()) {
            throw ApiException.badField(
                    "missing-input", "projectPath", "Give a projectPath, or upload the files as multipart/form-data.");
        }
        return responses.created(waves.submit(projectPath, options), PreferWait.of(prefer));
    }

    @GetMapping("/{id}")
    @Operation(summary = "Get a plan, or the state of its run")
    @ApiResponse(
            responseCode = "200",
            description = "The plan.",
            content = @Content(mediaType = JSON, schema = @Schema(implementation = PlanReport.class)))
    @RunAnswers
    ResponseEntity<Object> get(@PathVariable String id) {
        return responses.of(waves.get(id), ResponseEntity.ok(), InputStream::transferTo);
    }

    @GetMapping("/{id}/sections/{name}")
    @Operation(summary = "Get one section of a plan")
    @ApiResponse(
            responseCode = "200",
            description = "The value that the section has in the plan.",
            content = @Content(mediaType = JSON))
    @RunAnswers
    ResponseEntity<Object> section(
            @PathVariable String id,
            @Parameter(
                            description =
                                    "A top-level field of the plan, or its name in Snowflake's guide, such as `graph_summary` or `sccs`.",
                            example = "statistics")
                    @PathVariable
                    String name) {
        Section section = Section.named(name)
                .orElseThrow(() -> ApiException.notFound(
                        "section-not-found",
                        "A plan has no section '%s'. The sections are %s."
                                .formatted(
                                        name,
                                        Arrays.stream(Section.values())
                                                .map(Section::jsonName)
                                                .collect(Collectors.joining(", ")))));
        return responses.of(waves.get(id), ResponseEntity.ok(), section::copy);
    }

    @GetMapping(produces = JSON)
    @Operation(summary = "List the runs, newest first")
    Page<RunSummary> list(@Valid @ParameterObject Paging paging) {
        return waves.list(StringUtils.trimToNull(paging.after()), requireNonNullElse(paging.limit(), 50));
    }

    @DeleteMapping("/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Cancel a run, and remove it with its plan")
    void delete(@PathVariable String id) {
        waves.delete(id);
    }

    /** An option in the query would otherwise be ignored, and the plan be not the one that was asked for. */
    private static void refuseQuery(HttpServletRequest request) {
        if (StringUtils.isNotEmpty(request.getQueryString())) {
            String name = StringUtils.substringBefore(request.getQueryString(), '=');
            throw ApiException.badField(
                    "unknown-option",
                    name,
                    "'%s' is in the query. Options go in the JSON body or the form.".formatted(name));
        }
    }
}
