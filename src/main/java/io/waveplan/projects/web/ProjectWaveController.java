package io.waveplan.projects.web;

import static java.util.Objects.requireNonNullElse;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import io.waveplan.platform.Page;
import io.waveplan.projects.Call;
import io.waveplan.projects.GenerateRequest;
import io.waveplan.projects.GenerationService;
import io.waveplan.projects.MoveRequest;
import io.waveplan.projects.Paging;
import io.waveplan.projects.ProjectWaveService;
import io.waveplan.projects.Tagged;
import io.waveplan.projects.WaveRequest;
import io.waveplan.projects.view.GenerationReport;
import io.waveplan.projects.view.ImpactView;
import io.waveplan.projects.view.WaveView;
import org.jspecify.annotations.Nullable;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.node.ObjectNode;

@RestController
@RequestMapping(path = "/projects/{code}", produces = MediaType.APPLICATION_JSON_VALUE)
@Tag(name = "Project waves", description = "Shape a project's waves, and take them from draft to done.")
@ProjectAnswers
class ProjectWaveController {
    private static final String JSON = MediaType.APPLICATION_JSON_VALUE;

    private final ProjectWaveService waves;
    private final GenerationService generation;
    private final Patches patches;

    ProjectWaveController(ProjectWaveService waves, GenerationService generation, Patches patches) {
        this.waves = waves;
        this.generation = generation;
        this.patches = patches;
    }

    @PostMapping("/waves/generate")
    @Operation(
            summary = "Generate the drafts",
            description =
                    "Approved and frozen waves stay. Owners, names, dates, moves and waves made by hand are kept where the order allows.")
    ResponseEntity<GenerationReport> generateWaves(
            Call call, @RequestBody(required = false) @Nullable GenerateRequest request) {
        return Calls.ok(generation.generate(call, requireNonNullElse(request, GenerateRequest.DEFAULT)));
    }

    @PostMapping(path = "/waves", consumes = JSON)
    @Operation(summary = "Add a draft by hand, after all other waves")
    ResponseEntity<WaveView> createWave(Call call, @RequestBody WaveRequest request) {
        Tagged<WaveView> made = waves.create(call, request);
        return Calls.created(
                call, "/projects/%s/waves/%d".formatted(call.code(), made.body().number()), made);
    }

    @GetMapping("/waves")
    @Operation(summary = "List the waves, in order")
    ResponseEntity<Page<WaveView>> listWaves(Call call, Paging paging) {
        return Calls.ok(waves.list(call, paging));
    }

    @GetMapping("/waves/{number}")
    @Operation(summary = "Get a wave")
    ResponseEntity<WaveView> getWave(Call call, @PathVariable int number) {
        return Calls.ok(waves.get(call, number));
    }

    @PatchMapping(
            path = "/waves/{number}",
            consumes = {JSON, Patches.MERGE_PATCH})
    @Operation(
            summary = "Change a wave",
            description = "An approved wave keeps its objects. Of a frozen wave, only the owner can change.")
    @io.swagger.v3.oas.annotations.parameters.RequestBody(
            content = @Content(schema = @Schema(implementation = WaveRequest.class)))
    ResponseEntity<WaveView> editWave(Call call, @PathVariable int number, @RequestBody ObjectNode patch) {
        return Calls.ok(waves.edit(call, number, patches.of(patch, WaveRequest.class)));
    }

    @DeleteMapping("/waves/{number}")
    @Operation(
            summary = "Delete a draft",
            description = "Its objects are then in no wave. No other wave changes its number.")
    ResponseEntity<ImpactView> deleteWave(Call call, @PathVariable int number) {
        return Calls.ok(waves.delete(call, number));
    }

    @PostMapping(path = "/moves", consumes = JSON)
    @Operation(
            summary = "Move objects between drafts",
            description = "The answer gives the impact, and any order that the move breaks.")
    ResponseEntity<ImpactView> moveObjects(Call call, @RequestBody MoveRequest request) {
        return Calls.ok(waves.move(call, request));
    }

    @PostMapping("/waves/{number}/approve")
    @Operation(
            summary = "Approve a draft, which locks its objects",
            description = "All that it needs has to be in it, or in earlier approved or frozen waves.")
    ResponseEntity<WaveView> approveWave(
            Call call,
            @PathVariable int number,
            @Parameter(
                            description =
                                    "Whether to approve every draft up to this wave, all or none. Empty ones stay drafts.")
                    @RequestParam(defaultValue = "false")
                    boolean withEarlier) {
        return Calls.ok(waves.approve(call, number, withEarlier));
    }

    @PostMapping("/waves/{number}/withdraw")
    @Operation(summary = "Make an approved wave a draft again")
    ResponseEntity<WaveView> withdrawWave(
            Call call,
            @PathVariable int number,
            @Parameter(description = "Whether to withdraw the approved waves that need it too.")
                    @RequestParam(defaultValue = "false")
                    boolean cascade) {
        return Calls.ok(waves.withdraw(call, number, cascade));
    }

    @PostMapping("/waves/{number}/start")
    @Operation(
            summary = "Start an approved wave, which freezes it",
            description = "The waves that it depends on have to be done.")
    ResponseEntity<WaveView> startWave(Call call, @PathVariable int number) {
        return Calls.ok(waves.start(call, number));
    }
}
