package io.waveplan.waves.api;

import static java.util.Objects.requireNonNullElse;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.enums.ParameterIn;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import io.waveplan.paging.Page;
import io.waveplan.paging.PageRequest;
import io.waveplan.platform.access.Caller;
import io.waveplan.platform.http.ApiException;
import io.waveplan.platform.http.CommonProblem;
import io.waveplan.report.sections.PlanReport;
import io.waveplan.report.sections.ReportSection;
import io.waveplan.waves.PlanProblem;
import io.waveplan.waves.PlanRequest;
import io.waveplan.waves.PlanRunService;
import io.waveplan.waves.PlanSubmission;
import io.waveplan.waves.WaveService;
import io.waveplan.waves.store.IdempotencyKeys;
import io.waveplan.waves.store.PlanRun;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.validation.Valid;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.multipart.MultipartHttpServletRequest;

@RestController
@RequestMapping("/waves")
@Tag(name = "Waves", description = "Make plans and read them.")
class WaveController {
    private static final String JSON = MediaType.APPLICATION_JSON_VALUE;
    /** The {@code wait} preference of RFC 7240. As that asks, a preference that can't be read is ignored. */
    private static final Pattern WAIT =
            Pattern.compile("(?i)(?:^|,)\\s*+wait\\s*+=\\s*+\"?(\\d{1,18}+)\"?\\s*+(?:[,;]|$)");

    private final WaveService waves;
    private final PlanRunService runs;

    private final PlanFormReader forms;
    private final RunResponses responses;

    WaveController(WaveService waves, PlanRunService runs, PlanFormReader forms, RunResponses responses) {
        this.waves = waves;
        this.runs = runs;

        this.forms = forms;
        this.responses = responses;
    }

    record RunListQuery(
            @Parameter(description = "The most runs on a page; by default 50.") @Min(1) @Max(1000) @Nullable
            Integer limit,

            @Parameter(description = "The id of the last run of the page before.")
            @jakarta.validation.constraints.Pattern(regexp = "\\s*|" + PlanRun.ID_FORM, message = "must be a run's id")
            @Nullable
            String after) {

        PageRequest toRequest() {
            int size = requireNonNullElse(limit, 50);
            return new PageRequest(
                    size, StringUtils.trimToNull(after), last -> "/waves?limit=" + size + "&after=" + last);
        }
    }

    @PostMapping(consumes = MediaType.MULTIPART_FORM_DATA_VALUE)
    @io.swagger.v3.oas.annotations.parameters.RequestBody(
            required = true,
            content =
                    @Content(
                            mediaType = MediaType.MULTIPART_FORM_DATA_VALUE,
                            schema = @Schema(implementation = PlanFormReader.UploadForm.class)))
    CompletableFuture<ResponseEntity<Object>> planUpload(
            @AuthenticationPrincipal Caller caller, MultipartHttpServletRequest request)
            throws IOException, ServletException {
        refuseQuery(request);

        return submit(caller, forms.read(request), request);
    }

    @PostMapping(consumes = JSON)
    @Operation(
            operationId = "plan",
            summary = "Plan an estate",
            description =
                    "Upload the files as `multipart/form-data`, or name a path on the server or a connection in `application/json`.")
    @Parameter(
            name = "Prefer",
            in = ParameterIn.HEADER,
            schema = @Schema(type = "string"),
            example = "wait=30",
            description = "`wait=N` answers with the plan itself if it is ready within N seconds.")
    @Parameter(
            name = IdempotencyKeys.HEADER,
            in = ParameterIn.HEADER,
            schema = @Schema(type = "string"),
            description = "Makes the request safe to repeat: the same key and content give the same run.")
    @ApiResponse(
            responseCode = "201",
            description = "The plan, which was ready within the wait.",
            content = @Content(mediaType = JSON, schema = @Schema(implementation = PlanReport.class)))
    @UnfinishedRunResponses
    CompletableFuture<ResponseEntity<Object>> planPath(
            @AuthenticationPrincipal Caller caller, @RequestBody PlanRequest body, HttpServletRequest request)
            throws IOException {
        refuseQuery(request);

        return submit(caller, new PlanSubmission(body), request);
    }

    @GetMapping("/{id}")
    @Operation(summary = "Get a plan, or the state of its run")
    @ApiResponse(
            responseCode = "200",
            description = "The plan.",
            content = @Content(mediaType = JSON, schema = @Schema(implementation = PlanReport.class)))
    @UnfinishedRunResponses
    ResponseEntity<Object> get(@AuthenticationPrincipal Caller caller, @PathVariable String id) {
        return responses.plan(runs.get(caller, id));
    }

    @GetMapping("/{id}/sections/{name}")
    @Operation(summary = "Get one section of a plan")
    @ApiResponse(
            responseCode = "200",
            description = "The value that the section has in the plan.",
            content = @Content(mediaType = JSON))
    @UnfinishedRunResponses
    ResponseEntity<Object> section(
            @AuthenticationPrincipal Caller caller,
            @PathVariable String id,
            @Parameter(
                            description =
                                    "A top-level field of the plan, or its name in Snowflake's guide, such as `graph_summary` or `sccs`.",
                            example = "statistics")
                    @PathVariable
                    String name) {
        ReportSection section = ReportSection.named(name)
                .orElseThrow(() -> ApiException.of(
                        PlanProblem.SECTION_NOT_FOUND,
                        "A plan has no section '%s'. The sections are %s.",
                        name,
                        String.join(", ", ReportSection.names())));
        return responses.copied(runs.get(caller, id), section::copy);
    }

    @GetMapping(produces = JSON)
    @Operation(summary = "List the runs, newest first")
    ResponseEntity<Page<RunSummary>> list(
            @AuthenticationPrincipal Caller caller, @Valid @ParameterObject RunListQuery query) {
        Page<RunSummary> page = runs.list(caller, query.toRequest()).map(RunSummary::of);
        return RunResponses.okWithETag(page.toString()).body(page);
    }

    @DeleteMapping("/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Cancel a run, and remove it with its plan")
    void delete(@AuthenticationPrincipal Caller caller, @PathVariable String id) {
        waves.delete(caller, id);
    }

    private CompletableFuture<ResponseEntity<Object>> submit(
            Caller caller, PlanSubmission submission, HttpServletRequest request) throws IOException {
        PlanRun run = waves.submit(caller, header(request, IdempotencyKeys.HEADER), submission);
        Matcher wait = WAIT.matcher(requireNonNullElse(header(request, "Prefer"), ""));
        return responses.created(run, wait.find() ? Duration.ofSeconds(Long.parseLong(wait.group(1))) : Duration.ZERO);
    }

    /** A repeated header counts as one, with commas between its values. */
    private static @Nullable String header(HttpServletRequest request, String name) {
        List<String> values = Collections.list(request.getHeaders(name));
        return values.isEmpty() ? null : String.join(",", values);
    }

    /** An option in the query would otherwise be ignored, and the plan be not the one that was asked for. */
    private static void refuseQuery(HttpServletRequest request) {
        if (StringUtils.isNotEmpty(request.getQueryString())) {
            String name = StringUtils.substringBefore(request.getQueryString(), '=');
            throw ApiException.ofField(
                    CommonProblem.UNKNOWN_OPTION,
                    name,
                    "'%s' is in the query. Options go in the JSON body or the form.",
                    name);
        }
    }
}
