package io.waveplan.execution.api;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import io.waveplan.execution.LossService;
import io.waveplan.execution.LossService.LossesRequest;
import io.waveplan.execution.LossService.LossesView;
import io.waveplan.projects.ProjectCall;
import io.waveplan.projects.api.ProjectApiResponses;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping(path = "/projects/{code}/losses", produces = MediaType.APPLICATION_JSON_VALUE)
@Tag(name = "Running waves")
@ProjectApiResponses
class LossController {
    private final LossService losses;

    LossController(LossService losses) {
        this.losses = losses;
    }

    @GetMapping
    @Operation(summary = "List the kinds of loss, and which are accepted")
    ResponseEntity<LossesView> listLosses(ProjectCall call) {
        return losses.get(call).ok();
    }

    @PostMapping(consumes = MediaType.APPLICATION_JSON_VALUE)
    @Operation(
            summary = "Accept kinds of loss, or withdraw that",
            description =
                    "A conversion that loses anything waits until its kinds are accepted for the project's target. A dry run of a wave lists them.")
    ResponseEntity<LossesView> decideOnLosses(ProjectCall call, @RequestBody LossesRequest request) {
        return losses.decide(call, request).ok();
    }
}
