package io.waveplan.waves.api;

import static java.util.Objects.requireNonNullElse;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.ExampleObject;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import io.waveplan.estate.ObjectType;
import io.waveplan.paging.Page;
import io.waveplan.paging.PageRequest;
import io.waveplan.platform.access.Caller;
import io.waveplan.platform.http.PageQuery;
import io.waveplan.platform.http.QueryString;
import io.waveplan.platform.http.StreamedBody;
import io.waveplan.platform.http.StrictQuery;
import io.waveplan.platform.http.StrictQuery.Expected;
import io.waveplan.report.explain.Explanation;
import io.waveplan.report.sections.DualRun;
import io.waveplan.report.sections.PlanChanges;
import io.waveplan.report.sections.ReportJson;
import io.waveplan.report.sections.ReportSection;
import io.waveplan.report.view.Finding;
import io.waveplan.report.view.FoundObject;
import io.waveplan.report.view.ObjectSearch;
import io.waveplan.waves.LimitSettings;
import io.waveplan.waves.PlanQueryService;
import io.waveplan.waves.PlanRunService;
import io.waveplan.waves.api.RunResponses.ExportQuery;
import io.waveplan.waves.store.PlanRun;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** The questions that can be asked of one plan. */
@RestController
@RequestMapping("/waves/{id}")
@Tag(name = "Waves")
class PlanQueryController {
    private static final int DEFAULT_LIMIT = 50;
    private static final String JSON = MediaType.APPLICATION_JSON_VALUE;
    private static final String RUN_ID = "The run's id.";
    private static final String OFFSET = "How many items come before the page. `next` sets it.";
    static final String OFFSETS = "a number from 0, as `next` does";
    private static final String EARLIER_RUN = "an earlier run's id";

    private final PlanRunService runs;
    private final PlanQueryService plans;
    private final RunResponses responses;

    private final LimitSettings limits;

    PlanQueryController(PlanRunService runs, PlanQueryService plans, RunResponses responses, LimitSettings limits) {
        this.runs = runs;
        this.plans = plans;
        this.responses = responses;

        this.limits = limits;
    }

    @StrictQuery
    record ObjectSearchQuery(
            @Parameter(
                    example = "customer",
                    schema = @Schema(type = "string"),
                    description =
                            "Text anywhere in the name or, with `*` or `?`, a pattern as in `prioritize`. Letter case and quoting don't count.")
            List<String> name,

            @Parameter(example = "1,2", schema = @Schema(type = "string"), description = "Wave numbers.")
            @Expected("a wave's number, from 1")
            Set<@Min(1) Integer> wave,

            @Parameter(
                    example = "table,view",
                    schema = @Schema(type = "string"),
                    description = "Types as in `category`, in any letter case.")
            @Expected("a type, such as table")
            Set<String> type,

            @Parameter(
                    description =
                            "`cycle`: it is in one. `missing`: it needs something that the input doesn't define. `largeTable`: its rows need a pipeline."
                                    + " `needsAttention`: the converter left work to do. `pulledForward`: an object of an earlier phase needs it."
                                    + " `review`: its reader may have missed needs. `pinned`: a pin holds it.")
            Set<Finding> finding,

            @Parameter(description = "The most objects on a page; by default " + DEFAULT_LIMIT + ".", example = "50")
            @Expected(PageQuery.LIMITS)
            @Min(1)
            @Max(PageRequest.MAX_LIMIT)
            @Nullable
            Integer limit,

            @Parameter(
                    description = "The `order` of the last object of the page before. `next` sets it.",
                    example = "0")
            @Expected("an object's order, as `next` does")
            @Min(0)
            @Nullable
            Integer after) {}

    @GetMapping("/objects")
    @Operation(
            operationId = "searchObjects",
            summary = "Search and filter a plan's objects",
            description =
                    "An object must pass every filter that is given. A filter may be repeated, and then any of its"
                            + " values will do. `wave`, `type` and `finding` also take several values between commas.")
    @ApiResponse(responseCode = "200", description = "A page of the objects that match.", useReturnTypeSchema = true)
    @UnfinishedRunResponses
    ResponseEntity<Page<FoundObject>> search(
            @AuthenticationPrincipal Caller caller,
            @Parameter(description = RUN_ID) @PathVariable String id,
            ObjectSearchQuery query) {
        limits.checkPatterns("name", query.name);
        Set<ObjectType> types =
                query.type.stream().map(word -> ObjectType.of(word.strip())).collect(Collectors.toUnmodifiableSet());
        ObjectSearch search = new ObjectSearch(query.name, query.wave, types, query.finding);
        PageRequest page = pageRequest(query.limit, "after", query.after);
        PlanRun run = runs.get(caller, id);
        return RunResponses.ok(run).body(plans.search(run, search, page));
    }

    @StrictQuery
    record ExplainQuery(
            @Parameter(
                    required = true,
                    example = "crm.Customer",
                    description =
                            "An id, or a name or its end. Letter case and quoting don't count. A missing object can be asked for too.")
            @Expected("an object's id or name")
            String object,

            @Parameter(
                    description = "The most objects upstream, and downstream; by default " + DEFAULT_LIMIT + ".",
                    example = "50")
            @Expected(PageQuery.LIMITS)
            @Min(1)
            @Max(PageRequest.MAX_LIMIT)
            @Nullable
            Integer limit,

            @Parameter(description = OFFSET, example = "0") @Expected(OFFSETS) @Min(0) @Nullable
            Integer upstreamAfter,

            @Parameter(description = OFFSET, example = "0") @Expected(OFFSETS) @Min(0) @Nullable
            Integer downstreamAfter) {}

    @GetMapping("/explain")
    @Operation(summary = "Say why an object is in its wave, and what is upstream and downstream of it")
    @ApiResponse(responseCode = "200", description = "The explanation.", useReturnTypeSchema = true)
    @UnfinishedRunResponses
    ResponseEntity<Explanation> explain(
            @AuthenticationPrincipal Caller caller,
            @Parameter(description = RUN_ID) @PathVariable String id,
            ExplainQuery query) {
        PlanRun run = runs.get(caller, id);
        PageRequest upstream = pageRequest(query.limit, "upstreamAfter", query.upstreamAfter);
        PageRequest downstream = pageRequest(query.limit, "downstreamAfter", query.downstreamAfter);
        return RunResponses.ok(run).body(plans.explain(run, query.object.strip(), upstream, downstream));
    }

    @StrictQuery
    record DiffQuery(
            @Parameter(description = "The earlier run's id. By default the plan that this one repairs.")
            @Expected(EARLIER_RUN)
            @Nullable
            String against) {}

    @GetMapping("/diff")
    @Operation(
            summary = "Compare a plan with an earlier one",
            description = "Each move has its reason: the rule that keeps the object out of its earlier wave.")
    @ApiResponse(
            responseCode = "200",
            description = "What was added, removed and moved.",
            content = @Content(mediaType = JSON, schema = @Schema(implementation = PlanChanges.class)))
    @UnfinishedRunResponses
    ResponseEntity<Object> diff(
            @AuthenticationPrincipal Caller caller,
            @Parameter(description = RUN_ID) @PathVariable String id,
            DiffQuery query) {
        PlanRun run = runs.get(caller, id);
        if (query.against == null) {
            if (run.specification().basedOn() == null && !run.specification().checks()) {
                throw QueryString.missing("against", EARLIER_RUN);
            }
            return responses.copied(run, ReportSection.of(PlanChanges.class)::copy);
        }
        PlanRun earlier = runs.getSucceeded(caller, query.against.strip(), "against");
        StreamedBody body = out -> plans.compare(run, earlier, changes -> ReportJson.write(changes, out));
        return RunResponses.ok(run).body(body);
    }

    /** The wave is taken as text, as the plan decides which numbers a refusal offers. */
    @StrictQuery
    record DualRunQuery(
            @Parameter(
                    required = true,
                    example = "1",
                    schema = @Schema(type = "integer", minimum = "1"),
                    description = "The wave that is done.")
            @Expected("a wave's number")
            @Nullable
            String wave,

            @Parameter(description = "The most tables on a page; by default " + DEFAULT_LIMIT + ".", example = "50")
            @Expected(PageQuery.LIMITS)
            @Min(1)
            @Max(PageRequest.MAX_LIMIT)
            @Nullable
            Integer limit,

            @Parameter(description = OFFSET, example = "0") @Expected(OFFSETS) @Min(0) @Nullable
            Integer after) {

        int waveUpTo(int last) {
            String expected = "a wave's number, from 1 to " + last;
            if (wave == null) {
                throw QueryString.missing("wave", expected);
            }
            int number = NumberUtils.toInt(wave.strip());
            if (number < 1 || number > last) {
                throw QueryString.invalid("wave", wave, expected);
            }
            return number;
        }
    }

    @GetMapping("/dual-run")
    @Operation(summary = "List the tables that have moved after a wave, while something that writes them has not")
    @ApiResponse(responseCode = "200", description = "A page of the tables.", useReturnTypeSchema = true)
    @UnfinishedRunResponses
    ResponseEntity<Page<DualRun.SplitTable>> dualRun(
            @AuthenticationPrincipal Caller caller,
            @Parameter(description = RUN_ID) @PathVariable String id,
            DualRunQuery query) {
        PageRequest page = pageRequest(query.limit, "after", query.after);
        PlanRun run = runs.get(caller, id);
        return RunResponses.ok(run)
                .body(plans.splitTables(run, query.waveUpTo(run.planned().waves()), page));
    }

    @GetMapping("/export")
    @Operation(
            summary = "Download a plan as a CSV, a workbook or a report",
            description =
                    "The CSV has one row an object, in deployment order. The workbook has the sheets Summary, Waves,"
                            + " Objects, Cycles and Missing. In neither can a name become a formula. The report is one HTML file that opens without a network.")
    @ApiResponse(
            responseCode = "200",
            description = "The file, as an attachment that is named by the plan's time.",
            content = {
                @Content(
                        mediaType = "text/csv",
                        schema = @Schema(type = "string"),
                        examples =
                                @ExampleObject(
                                        "Order,Wave,Name,Type,Wave name,...\r\n1,1,Retail.sales.Customer,TABLE,Tables: sales.Customer and 63 more,...\r\n")),
                @Content(
                        mediaType = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
                        schema = @Schema(type = "string", format = "binary")),
                @Content(mediaType = "text/html", schema = @Schema(type = "string"))
            })
    @UnfinishedRunResponses
    ResponseEntity<Object> export(
            @AuthenticationPrincipal Caller caller,
            @Parameter(description = RUN_ID) @PathVariable String id,
            ExportQuery query) {
        return responses.export(runs.get(caller, id), query.format());
    }

    private static PageRequest pageRequest(@Nullable Integer limit, String cursorName, @Nullable Integer cursor) {
        return PageQuery.pageRequest(requireNonNullElse(limit, DEFAULT_LIMIT), cursorName, cursor);
    }
}
