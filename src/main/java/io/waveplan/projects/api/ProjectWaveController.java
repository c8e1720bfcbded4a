package io.waveplan.projects.api;

import static java.util.Objects.requireNonNullElse;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import io.waveplan.paging.Page;
import io.waveplan.platform.http.PageQuery;
import io.waveplan.projects.GenerateRequest;
import io.waveplan.projects.GenerationService;
import io.waveplan.projects.MoveRequest;
import io.waveplan.projects.ProjectCall;
import io.waveplan.projects.ProjectWaveService;
import io.waveplan.projects.WaveRequest;
import io.waveplan.projects.WithETag;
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
@ProjectApiResponses
class ProjectWaveController {
    private static final String JSON = MediaType.APPLICATION_JSON_VALUE;

    private final ProjectWaveService waves;
    private final GenerationService generation;
    private final MergePatches patches;

    ProjectWaveController(ProjectWaveService waves, GenerationService generation, MergePatches patches) {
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
            ProjectCall call, @RequestBody(required = false) @Nullable GenerateRequest request) {
        return generation
                .generate(call, requireNonNullElse(request, GenerateRequest.DEFAULT))
                .ok();
    }

    @PostMapping(path = "/waves", consumes = JSON)
    @Operation(summary = "Add a draft by hand, after all other waves")
    ResponseEntity<WaveView> createWave(ProjectCall call, @RequestBody WaveRequest request) {
        WithETag<WaveView> made = waves.create(call, request);
        return made.created(
                call, "/projects/%s/waves/%d".formatted(call.code(), made.body().number()));
    }

    @GetMapping("/waves")
    @Operation(summary = "List the waves, in order")
    ResponseEntity<Page<WaveView>> listWaves(ProjectCall call, PageQuery page) {
        return waves.list(call, page.toRequest()).ok();
    }

    @GetMapping("/waves/{number}")
    @Operation(summary = "Get a wave")
    ResponseEntity<WaveView> getWave(ProjectCall call, @PathVariable int number) {
        return waves.get(call, number).ok();
    }

    @PatchMapping(
            path = "/waves/{number}",
            consumes = {JSON, MergePatches.MERGE_PATCH})
    @Operation(
            summary = "Change a wave",
            description = "An approved wave keeps its objects. Of a frozen wave, only the owner can change.")
    @io.swagger.v3.oas.annotations.parameters.RequestBody(
            content = @Content(schema = @Schema(implementation = WaveRequest.class)))
    ResponseEntity<WaveView> editWave(ProjectCall call, @PathVariable int number, @RequestBody ObjectNode patch) {
        return waves.edit(call, number, patches.of(patch, WaveRequest.class)).ok();
    }

    @DeleteMapping("/waves/{number}")
    @Operation(
            summary = "Delete a draft",
            description = "Its objects are then in no wave. No other wave changes its number.")
    ResponseEntity<ImpactView> deleteWave(ProjectCall call, @PathVariable int number) {
        return waves.delete(call, number).ok();
    }

    @PostMapping(path = "/moves", consumes = JSON)
    @Operation(
            summary = "Move objects between drafts",
            description = "The answer gives the impact, and any order that the move breaks.")
    ResponseEntity<ImpactView> moveObjects(ProjectCall call, @RequestBody MoveRequest request) {
        return waves.move(call, request).ok();
    }

    @PostMapping("/waves/{number}/approve")
    @Operation(
            summary = "Approve a draft, which locks its objects",
            description = "All that it needs has to be in it, or in earlier approved or frozen waves.")
    ResponseEntity<WaveView> approveWave(
            ProjectCall call,
            @PathVariable int number,
            @Parameter(
                            description =
                                    "Whether to approve every draft up to this wave, all or none. Empty ones stay drafts.")
                    @RequestParam(defaultValue = "false")
                    boolean withEarlier) {
        return waves.approve(call, number, withEarlier).ok();
    }

    @PostMapping("/waves/{number}/withdraw")
    @Operation(summary = "Make an approved wave a draft again")
    ResponseEntity<WaveView> withdrawWave(
            ProjectCall call,
            @PathVariable int number,
            @Parameter(description = "Whether to withdraw the approved waves that need it too.")
                    @RequestParam(defaultValue = "false")
                    boolean cascade) {
        return waves.withdraw(call, number, cascade).ok();
    }

    @PostMapping("/waves/{number}/start")
    @Operation(
            summary = "Start an approved wave, which freezes it",
            description = "The waves that it depends on have to be done.")
    ResponseEntity<WaveView> startWave(ProjectCall call, @PathVariable int number) {
        return waves.start(call, number).ok();
    }
}
