package io.waveplan.waves.api;

import static java.util.Objects.requireNonNull;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.enums.ParameterIn;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import io.waveplan.paging.PageRequest;
import io.waveplan.platform.access.Caller;
import io.waveplan.platform.http.Query;
import io.waveplan.platform.http.StreamedBody;
import io.waveplan.platform.memory.MemoryBudget;
import io.waveplan.report.explain.Explanation;
import io.waveplan.report.json.ReportJson;
import io.waveplan.report.json.ReportSection;
import io.waveplan.report.sections.DualRun;
import io.waveplan.report.sections.PlanChanges;
import io.waveplan.waves.MemoryCosts;
import io.waveplan.waves.PlanCache;
import io.waveplan.waves.WaveService;
import io.waveplan.waves.store.PlanRun;
import jakarta.servlet.http.HttpServletRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Waves")
class ExplainController {
    private static final String JSON = MediaType.APPLICATION_JSON_VALUE;
    private static final String RUN_ID = "The run's id.";
    private static final String AFTER = "How many items come before the page. `next` sets it.";

    private final WaveService waves;
    private final RunResponses responses;
    private final PlanCache plans;
    private final MemoryBudget memory;

    ExplainController(WaveService waves, RunResponses responses, PlanCache plans, MemoryBudget memory) {
        this.waves = waves;
        this.responses = responses;
        this.plans = plans;
        this.memory = memory;
    }

    /** Stands for {@code Page<SplitTable>}, which an annotation can't name. */
    @Schema(name = "PageSplitTable", description = "One page of the tables that are in both systems.")
    record SplitTablePage(
            @Schema(description = "The tables of this page, in deployment order.")
            List<DualRun.SplitTable> items,

            @Schema(description = "How many all pages hold.", example = "1")
            long total,

            @Schema(description = "The address of the next page; null on the last.", example = "null", nullable = true)
            @Nullable
            String next) {}

    @GetMapping("/waves/{id}/explain")
    @Operation(summary = "Say why an object is in its wave, and what is upstream and downstream of it")
    @Parameter(
            name = "object",
            in = ParameterIn.QUERY,
            required = true,
            example = "crm.Customer",
            schema = @Schema(type = "string"),
            description =
                    "An id, or a name or its end. Letter case and quoting don't count. A missing object can be asked for too.")
    @Parameter(
            name = "limit",
            in = ParameterIn.QUERY,
            example = "50",
            schema = @Schema(type = "integer", minimum = "1", maximum = "" + Query.MAX_LIMIT),
            description = "The most objects upstream, and downstream; by default " + Query.DEFAULT_LIMIT + ".")
    @Parameter(
            name = "upstreamAfter",
            in = ParameterIn.QUERY,
            example = "0",
            schema = @Schema(type = "integer", minimum = "0"),
            description = AFTER)
    @Parameter(
            name = "downstreamAfter",
            in = ParameterIn.QUERY,
            example = "0",
            schema = @Schema(type = "integer", minimum = "0"),
            description = AFTER)
    @ApiResponse(
            responseCode = "200",
            description = "The explanation.",
            content = @Content(mediaType = JSON, schema = @Schema(implementation = Explanation.class)))
    @UnfinishedRunResponses
    ResponseEntity<Object> explain(
            @AuthenticationPrincipal Caller caller,
            @Parameter(description = RUN_ID) @PathVariable String id,
            HttpServletRequest request) {
        Query query = new Query(request, "object", "limit", "upstreamAfter", "downstreamAfter");
        String object = query.required("object", Optional::of, "an object's id or name");

        PlanRun run = waves.get(caller, id);
        PageRequest upstream = window(query, "upstreamAfter", request);
        PageRequest downstream = window(query, "downstreamAfter", request);
        return responses.derived(
                run,
                (plan, ok) -> ok.contentType(MediaType.APPLICATION_JSON)
                        .body(plans.explain(run, object, upstream, downstream)));
    }

    @GetMapping("/waves/{id}/diff")
    @Operation(
            summary = "Compare a plan with an earlier one",
            description = "Each move has its reason: the rule that keeps the object out of its earlier wave.")
    @Parameter(
            name = "against",
            in = ParameterIn.QUERY,
            schema = @Schema(type = "string"),
            description = "The earlier run's id. By default the plan that this one repairs.")
    @ApiResponse(
            responseCode = "200",
            description = "What was added, removed and moved.",
            content = @Content(mediaType = JSON, schema = @Schema(implementation = PlanChanges.class)))
    @UnfinishedRunResponses
    ResponseEntity<Object> diff(
            @AuthenticationPrincipal Caller caller,
            @Parameter(description = RUN_ID) @PathVariable String id,
            HttpServletRequest request) {
        Query query = new Query(request, "against");
        PlanRun run = waves.get(caller, id);
        if (query.all("against").isEmpty()
                && (run.specification().basedOn() != null || run.specification().checks())) {
            return responses.copied(run, ReportSection.of(PlanChanges.class)::copy);
        }
        PlanRun earlier =
                waves.planned(caller, query.required("against", Optional::of, "an earlier run's id"), "against");
        StreamedBody body = out -> plans.compare(run, earlier, changes -> ReportJson.write(changes, out));
        return responses.derived(
                run, (plan, ok) -> ok.contentType(MediaType.APPLICATION_JSON).body(body));
    }

    @GetMapping("/waves/{id}/dual-run")
    @Operation(summary = "List the tables that have moved after a wave, while something that writes them has not")
    @Parameter(
            name = "wave",
            in = ParameterIn.QUERY,
            required = true,
            example = "1",
            schema = @Schema(type = "integer", minimum = "1"),
            description = "The wave that is done.")
    @Parameter(
            name = "limit",
            in = ParameterIn.QUERY,
            example = "50",
            schema = @Schema(type = "integer", minimum = "1", maximum = "" + Query.MAX_LIMIT),
            description = "The most tables on a page; by default " + Query.DEFAULT_LIMIT + ".")
    @Parameter(
            name = "after",
            in = ParameterIn.QUERY,
            example = "0",
            schema = @Schema(type = "integer", minimum = "0"),
            description = AFTER)
    @ApiResponse(
            responseCode = "200",
            description = "A page of the tables.",
            content = @Content(mediaType = JSON, schema = @Schema(implementation = SplitTablePage.class)))
    @UnfinishedRunResponses
    ResponseEntity<Object> dualRun(
            @AuthenticationPrincipal Caller caller,
            @Parameter(description = RUN_ID) @PathVariable String id,
            HttpServletRequest request) {
        Query query = new Query(request, "wave", "limit", "after");
        PageRequest window = window(query, "after", request);
        PlanRun run = waves.get(caller, id);
        return responses.derived(run, (plan, ok) -> {
            int last = ((PlanRun.Planned) requireNonNull(run.outcome())).waves();
            int wave = query.required("wave", Query.between(1, last), "a wave's number, from 1 to " + last);
            List<DualRun.SplitTable> items = new ArrayList<>();
            int[] total = {0};
            try (var claim = memory.await(MemoryCosts.STREAM, run.scope().workspace())) {
                plan.forEach(DualRun.class, DualRun.SplitTable.class, table -> {
                    if (table.isSplitAfter(wave) && total[0]++ >= window.offset() && items.size() < window.limit()) {
                        items.add(table);
                    }
                });
            }
            return ok.contentType(MediaType.APPLICATION_JSON).body(window.pageAtOffset(items, total[0]));
        });
    }

    private static PageRequest window(Query query, String after, HttpServletRequest request) {
        int offset = query.single(after, Query.between(0, Integer.MAX_VALUE), "a number from 0, as `next` does")
                .orElse(0);
        return new PageRequest(
                query.limit(), String.valueOf(offset), next -> request.getRequestURI() + "?" + query.with(after, next));
    }
}
