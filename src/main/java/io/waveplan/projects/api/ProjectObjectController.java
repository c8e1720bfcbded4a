package io.waveplan.projects.api;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.tags.Tag;
import io.waveplan.paging.Page;
import io.waveplan.platform.http.PageQuery;
import io.waveplan.projects.ObjectService;
import io.waveplan.projects.ProjectCall;
import io.waveplan.projects.TransitionRequest;
import io.waveplan.projects.view.DebtView;
import io.waveplan.projects.view.ObjectDetail;
import io.waveplan.projects.view.ObjectView;
import io.waveplan.projects.view.TaskGroup;
import io.waveplan.projects.view.TransitionReport;
import org.jspecify.annotations.Nullable;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping(path = "/projects/{code}", produces = MediaType.APPLICATION_JSON_VALUE)
@Tag(name = "Project objects", description = "Find work, claim it and report it.")
@ProjectApiResponses
class ProjectObjectController {
    private static final String WHERE =
            "An SQL condition on an object's registry document, such as `kind = 'etl' AND planning.wave = 3`.";

    private final ObjectService objects;

    ProjectObjectController(ObjectService objects) {
        this.objects = objects;
    }

    @GetMapping("/objects")
    @Operation(summary = "List the objects, in deployment order")
    ResponseEntity<Page<ObjectView>> listObjects(
            ProjectCall call,
            @Parameter(description = WHERE) @RequestParam(required = false) @Nullable String where,
            PageQuery page) {
        return objects.list(call, where, page.toRequest()).ok();
    }

    @GetMapping("/objects/next")
    @Operation(
            summary = "List what can be taken up now",
            description = "Unclaimed objects whose needs are deployed, earliest wave first.")
    ResponseEntity<Page<ObjectView>> listNext(
            ProjectCall call,
            @Parameter(description = WHERE) @RequestParam(required = false) @Nullable String where,
            PageQuery page) {
        return objects.next(call, where, page.toRequest()).ok();
    }

    @GetMapping("/objects/mine")
    @Operation(summary = "List your claims, by task")
    ResponseEntity<Page<TaskGroup>> listMine(
            ProjectCall call,
            @Parameter(description = WHERE) @RequestParam(required = false) @Nullable String where,
            PageQuery page) {
        return objects.mine(call, where, page.toRequest()).ok();
    }

    @GetMapping("/objects/debt")
    @Operation(summary = "List the skipped objects, with what each holds up")
    ResponseEntity<Page<DebtView>> listDebt(ProjectCall call, PageQuery page) {
        return objects.debt(call, page.toRequest()).ok();
    }

    @GetMapping("/object")
    @Operation(summary = "Get one object, with its neighbours, its document and its SQL")
    ResponseEntity<ObjectDetail> getObject(
            ProjectCall call, @Parameter(description = "Its id.") @RequestParam String id) {
        return objects.get(call, id).ok();
    }

    @PostMapping(path = "/transitions", consumes = MediaType.APPLICATION_JSON_VALUE)
    @Operation(
            summary = "Claim, report, skip, exclude or waive objects",
            description = "It happens for all of them or for none.")
    ResponseEntity<TransitionReport> transition(ProjectCall call, @RequestBody TransitionRequest request) {
        return objects.transition(call, request).ok();
    }
}
