package io.waveplan.execution.api;

import static io.waveplan.execution.WaveRunRequest.SAME_CONNECTIONS;
import static java.util.Objects.requireNonNullElse;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import io.waveplan.execution.ObjectExecutionService;
import io.waveplan.execution.RedeploymentService;
import io.waveplan.execution.TargetService;
import io.waveplan.execution.TranslationView;
import io.waveplan.execution.WaveRunRequest;
import io.waveplan.execution.WaveRunService;
import io.waveplan.execution.WaveRunView;
import io.waveplan.execution.WaveRunView.WaveRunObjectView;
import io.waveplan.execution.store.ObjectLogRepository;
import io.waveplan.execution.store.WaveRun.WaveRunMode;
import io.waveplan.paging.Page;
import io.waveplan.platform.http.PageQuery;
import io.waveplan.projects.ProjectCall;
import io.waveplan.projects.WithETag;
import io.waveplan.projects.api.ProjectApiResponses;
import java.net.URI;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping(path = "/projects/{code}", produces = MediaType.APPLICATION_JSON_VALUE)
@Tag(
        name = "Running waves",
        description = "Have Waveplan deploy, copy, translate and hand off. Every change needs an admin.")
@ProjectApiResponses
class WaveRunController {
    private static final String JSON = MediaType.APPLICATION_JSON_VALUE;

    private final WaveRunService runs;
    private final TargetService targets;

    private final ObjectExecutionService execution;
    private final RedeploymentService redeployments;

    @Schema(name = "RetryRequest", description = "What to try again.")
    record RetryRequest(
            @Schema(description = "The ids of failed objects; by default all in the wave.") @Nullable
            List<String> ids) {}

    @Schema(name = "TranslationEdit", description = "An object's SQL, written by hand.")
    record TranslationEdit(
            @Schema(description = "The statements that create it on the target.") @Nullable
            String sql) {}

    WaveRunController(
            WaveRunService runs,
            TargetService targets,
            ObjectExecutionService execution,
            RedeploymentService redeployments) {
        this.redeployments = redeployments;

        this.runs = runs;
        this.targets = targets;

        this.execution = execution;
    }

    @PostMapping("/waves/{number}/run")
    @Operation(
            summary = "Run a wave",
            description = "Starts it if it hasn't started. A dry run lists what would be done, with its statements.")
    ResponseEntity<WaveRunView> runWave(
            ProjectCall call,
            @PathVariable int number,
            @RequestBody(required = false) @Nullable WaveRunRequest request) {
        return accepted(
                call, runs.submit(call, number, WaveRunMode.RUN, requireNonNullElse(request, SAME_CONNECTIONS)));
    }

    @PostMapping("/waves/{number}/translate")
    @Operation(summary = "Convert a wave's objects, and deploy nothing")
    ResponseEntity<WaveRunView> translateWave(
            ProjectCall call,
            @PathVariable int number,
            @RequestBody(required = false) @Nullable WaveRunRequest request) {
        return accepted(
                call, runs.submit(call, number, WaveRunMode.TRANSLATE, requireNonNullElse(request, SAME_CONNECTIONS)));
    }

    @PostMapping("/waves/{number}/retry")
    @Operation(summary = "Try what has failed again")
    ResponseEntity<WaveRunView> retryWave(
            ProjectCall call, @PathVariable int number, @RequestBody(required = false) @Nullable RetryRequest request) {
        return accepted(call, runs.retry(call, number, request == null ? null : request.ids()));
    }

    @PostMapping("/waves/{number}/stop")
    @Operation(
            summary = "Stop a wave's run",
            description = "What is finished stays. Running the wave again goes on from there.")
    ResponseEntity<WaveRunView> stopWave(ProjectCall call, @PathVariable int number) {
        return accepted(call, runs.stop(call, number));
    }

    @PostMapping(path = "/target", consumes = JSON)
    @Operation(
            summary = "Change the project's target",
            description =
                    "Resets deployment, and keeps waves, conversions and edits. Nothing is removed from either database.")
    ResponseEntity<TargetService.TargetChangeView> changeTarget(
            ProjectCall call, @RequestBody TargetService.TargetRequest request) {
        return targets.change(call, request).ok();
    }

    @GetMapping("/waves/{number}/run")
    @Operation(summary = "Show a wave's latest run, and where it deploys")
    ResponseEntity<WaveRunView> getWaveRun(ProjectCall call, @PathVariable int number) {
        return withoutETag(runs.get(call, number));
    }

    @GetMapping("/waves/{number}/run/objects")
    @Operation(summary = "List how far the run has taken each object, and what each waits for")
    ResponseEntity<Page<WaveRunObjectView>> listWaveRunObjects(
            ProjectCall call, @PathVariable int number, PageQuery page) {
        return withoutETag(runs.objects(call, number, page.toRequest()));
    }

    @GetMapping("/object/log")
    @Operation(summary = "List what runs have done for an object, oldest first")
    ResponseEntity<Page<ObjectLogRepository.ObjectLogEntry>> getObjectLog(
            ProjectCall call, @RequestParam String id, PageQuery page) {
        return withoutETag(execution.log(call, id, page.toRequest()));
    }

    @GetMapping("/object/translation")
    @Operation(summary = "Show an object's SQL for the target")
    ResponseEntity<TranslationView> getTranslation(ProjectCall call, @RequestParam String id) {
        return withoutETag(execution.translation(call, id));
    }

    @PutMapping(path = "/object/translation", consumes = JSON)
    @Operation(
            summary = "Write an object's SQL by hand",
            description = "No translator replaces it. An object that a run has deployed reopens, as for `redeploy`.")
    ResponseEntity<TranslationView> editTranslation(
            ProjectCall call, @RequestParam String id, @RequestBody TranslationEdit edit) {
        return execution.editTranslation(call, id, edit.sql()).ok();
    }

    @DeleteMapping("/object/translation")
    @Operation(summary = "Remove an object's translation")
    ResponseEntity<TranslationView> removeTranslation(ProjectCall call, @RequestParam String id) {
        return execution.removeTranslation(call, id).ok();
    }

    @PostMapping("/object/redeploy")
    @Operation(
            summary = "Have an object deployed again",
            description =
                    "Reopens its tasks, if a run created it, it holds no rows, and nothing is in the way. Its wave's next run replaces it.")
    ResponseEntity<RedeploymentService.RedeploymentView> redeploy(ProjectCall call, @RequestParam String id) {
        return redeployments.redeploy(call, id).ok();
    }

    @PostMapping("/object/activate")
    @Operation(
            summary = "Activate a deployed ETL unit's task graph",
            description =
                    "Waits for the operator's command. A request that comes while it runs, or within 3 seconds of its end, gets the same outcome and starts nothing.")
    ResponseEntity<ObjectExecutionService.ActivationView> activate(ProjectCall call, @RequestParam String id) {
        return execution.activate(call, id).ok();
    }

    private static ResponseEntity<WaveRunView> accepted(ProjectCall call, WithETag<WaveRunView> answer) {
        URI run = URI.create(
                "/projects/%s/waves/%d/run".formatted(call.code(), answer.body().wave()));
        return call.dryRun()
                ? answer.ok()
                : ResponseEntity.accepted().location(run).eTag(answer.etag()).body(answer.body());
    }

    /** These change while the project's ETag stays, so a 304 on the strength of it would be wrong. */
    private static <T> ResponseEntity<T> withoutETag(WithETag<T> answer) {
        return ResponseEntity.ok(answer.body());
    }
}
