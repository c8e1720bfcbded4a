package io.waveplan.waves.api;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.enums.ParameterIn;
import io.swagger.v3.oas.annotations.media.ArraySchema;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import io.waveplan.estate.ObjectType;
import io.waveplan.paging.PageRequest;
import io.waveplan.platform.access.Caller;
import io.waveplan.platform.http.Query;
import io.waveplan.platform.memory.MemoryBudget;
import io.waveplan.report.search.Finding;
import io.waveplan.report.search.FoundObject;
import io.waveplan.report.search.ObjectSearch;
import io.waveplan.waves.LimitSettings;
import io.waveplan.waves.MemoryCosts;
import io.waveplan.waves.WaveService;
import io.waveplan.waves.store.PlanRun;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Waves")
class PlanObjectController {

    private static final String FINDINGS =
            Arrays.stream(Finding.values()).map(Finding::word).collect(Collectors.joining(", ", "one of ", ""));

    private final WaveService waves;
    private final RunResponses responses;
    private final MemoryBudget memory;
    private final LimitSettings limits;

    PlanObjectController(WaveService waves, RunResponses responses, MemoryBudget memory, LimitSettings limits) {
        this.waves = waves;
        this.responses = responses;
        this.memory = memory;
        this.limits = limits;
    }

    /** Stands for {@code Page<FoundObject>}, which an annotation can't name. */
    @Schema(name = "PageFoundObject", description = "One page of the objects that match.")
    record FoundObjectPage(
            @Schema(description = "The matches of this page, in deployment order.")
            List<FoundObject> items,

            @Schema(description = "How many objects match, on all pages.", example = "1")
            long total,

            @Schema(description = "The address of the next page; null on the last.", example = "null", nullable = true)
            @Nullable
            String next) {}

    @GetMapping("/waves/{id}/objects")
    @Operation(
            operationId = "searchObjects",
            summary = "Search and filter a plan's objects",
            description =
                    "An object must pass every filter that is given. A filter may be repeated, and then any of its"
                            + " values will do. `wave`, `type` and `finding` also take several values between commas.")
    @Parameter(
            name = "name",
            in = ParameterIn.QUERY,
            example = "customer",
            schema = @Schema(type = "string"),
            description =
                    "Text anywhere in the name or, with `*` or `?`, a pattern as in `prioritize`. Letter case and quoting don't count.")
    @Parameter(
            name = "wave",
            in = ParameterIn.QUERY,
            example = "1,2",
            schema = @Schema(type = "string"),
            description = "Wave numbers.")
    @Parameter(
            name = "type",
            in = ParameterIn.QUERY,
            example = "table,view",
            schema = @Schema(type = "string"),
            description = "Types as in `category`, in any letter case.")
    @Parameter(
            name = "finding",
            in = ParameterIn.QUERY,
            array = @ArraySchema(schema = @Schema(implementation = Finding.class)),
            description =
                    "`cycle`: it is in one. `missing`: it needs something that the input doesn't define. `largeTable`: its rows need a pipeline."
                            + " `needsAttention`: the converter left work to do. `pulledForward`: an object of an earlier phase needs it."
                            + " `review`: its reader may have missed needs. `pinned`: a pin holds it.")
    @Parameter(
            name = "limit",
            in = ParameterIn.QUERY,
            example = "50",
            schema = @Schema(type = "integer", minimum = "1", maximum = "" + Query.MAX_LIMIT),
            description = "The most objects on a page; by default " + Query.DEFAULT_LIMIT + ".")
    @Parameter(
            name = "after",
            in = ParameterIn.QUERY,
            example = "0",
            schema = @Schema(type = "integer", minimum = "0"),
            description = "The `order` of the last object of the page before. `next` sets it.")
    @ApiResponse(
            responseCode = "200",
            description = "A page of the objects that match.",
            content =
                    @Content(
                            mediaType = MediaType.APPLICATION_JSON_VALUE,
                            schema = @Schema(implementation = FoundObjectPage.class)))
    @UnfinishedRunResponses
    ResponseEntity<Object> search(
            @AuthenticationPrincipal Caller caller,
            @Parameter(description = "The run's id.") @PathVariable String id,
            HttpServletRequest request) {
        Query query = new Query(request, "name", "wave", "type", "finding", "limit", "after");
        ObjectSearch search = new ObjectSearch(
                query.all("name"),
                query.list("wave", Query.between(1, Integer.MAX_VALUE), "a wave's number, from 1"),
                query.list("type", word -> Optional.of(ObjectType.of(word)), "a type, such as table"),
                query.list("finding", Finding::named, FINDINGS));
        int after = query.single("after", Query.between(0, Integer.MAX_VALUE), "an object's order, as `next` does")
                .orElse(0);
        PageRequest page = new PageRequest(
                query.limit(), String.valueOf(after), next -> "/waves/" + id + "/objects?" + query.with("after", next));
        limits.checkPatterns("name", search.names());
        PlanRun run = waves.get(caller, id);
        return responses.derived(run, (plan, ok) -> {
            try (var claim = memory.await(
                    MemoryCosts.ofSearch(plan.statistics()), run.scope().workspace())) {
                return ok.contentType(MediaType.APPLICATION_JSON).body(search.in(plan, page));
            }
        });
    }
}
