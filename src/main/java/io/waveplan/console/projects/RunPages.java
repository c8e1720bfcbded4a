package io.waveplan.console.projects;

import io.waveplan.execution.LossService;
import io.waveplan.execution.WaveRunRequest;
import io.waveplan.execution.WaveRunService;
import io.waveplan.execution.WaveRunView;
import io.waveplan.execution.store.WaveRun;
import io.waveplan.paging.Page;
import io.waveplan.paging.PageRequest;
import io.waveplan.platform.access.WorkspaceScope;
import io.waveplan.platform.access.Workspaces;
import io.waveplan.platform.connections.Connections;
import io.waveplan.projects.FormLookupService;
import io.waveplan.projects.ObjectFilter;
import io.waveplan.projects.ObjectService;
import io.waveplan.projects.ProjectCall;
import io.waveplan.projects.ProjectService;
import io.waveplan.projects.model.ObjectState;
import io.waveplan.projects.model.messages.CamelCaseEnum;
import io.waveplan.projects.view.ObjectView;
import java.util.List;
import java.util.Objects;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;

/** Running a wave: the dry run, the run itself, and its progress. */
@Controller
@RequestMapping(ProjectPageRequest.PROJECT + "/waves/{number}/run")
class RunPages extends AbstractProjectPages {
    private static final int FAILURES_LISTED = 10;

    private final WaveRunService runs;

    private final LossService losses;
    private final ObjectService objects;
    private final FormLookupService lookups;
    private final Connections connections;
    private final Workspaces workspaces;

    RunPages(
            ProjectService projects,
            WaveRunService runs,
            LossService losses,
            ObjectService objects,
            FormLookupService lookups,
            Connections connections,
            Workspaces workspaces) {
        super(projects);
        this.runs = runs;
        this.losses = losses;

        this.objects = objects;
        this.lookups = lookups;
        this.connections = connections;
        this.workspaces = workspaces;
    }

    @GetMapping
    String show(ProjectPageRequest page, @PathVariable int number, Model model) {
        WorkspaceScope access =
                workspaces.scopeOf(page.caller(), addProject(page, model).workspace());
        ProjectCall call = page.call();
        WaveRunView run = runs.hasRun(call, number) ? runs.get(call, number).body() : null;
        model.addAttribute("row", lookups.wave(call, number))
                .addAttribute("connections", connections.usableIn(List.of(access)))
                .addAttribute("inProgress", run != null && run.state().isInProgress());
        if (run != null) {
            Page<ObjectView> failed = objects.search(
                            call,
                            new ObjectFilter(number, ObjectState.FAILED, null),
                            null,
                            PageRequest.first(FAILURES_LISTED))
                    .body();
            model.addAttribute("run", run)
                    .addAttribute(
                            "converted",
                            run.mode() == WaveRun.WaveRunMode.TRANSLATE ? lookups.converted(call, number) : null)
                    .addAttribute(
                            "objects", runs.objects(call, number, page.paging()).body())
                    .addAttribute("failed", failed)
                    .addAttribute(
                            "errors",
                            failed.items().stream()
                                    .map(object ->
                                            runs.errorFor(call, object.id(), Objects.toString(object.error(), "")))
                                    .toList());
        }
        return TEMPLATES + "run";
    }

    @PostMapping("/preview")
    String preview(ProjectPageRequest page, @PathVariable int number, Model model) {
        model.addAttribute("dry", DryRunSummary.of(submit(page, page.dryRunCall(), number)));
        return TEMPLATES + "run-parts :: dry";
    }

    @PostMapping
    ResponseEntity<Void> run(ProjectPageRequest page, @PathVariable int number) {
        submit(page, page.versionedCall(), number);
        return ProjectPageRequest.redirect(page.runOf(number));
    }

    /** Accepts the kinds of loss that the dry run has listed, which makes the form's version an old one. */
    @PostMapping("/accept")
    ResponseEntity<Void> acceptAndRun(ProjectPageRequest page, @PathVariable int number) {
        String version = losses.decide(page.versionedCall(), new LossService.LossesRequest(page.all("accept"), null))
                .etag();
        submit(page, new ProjectCall(page.caller(), page.user(), page.code(), version, false, true), number);
        return ProjectPageRequest.redirect(page.runOf(number));
    }

    /** The page of a run is kept current but its version is not, so neither this nor stopping is held to one. */
    @PostMapping("/retry")
    ResponseEntity<Void> retry(ProjectPageRequest page, @PathVariable int number) {
        List<String> ids = page.all("ids");
        runs.retry(page.call(), number, ids.isEmpty() ? null : ids);
        return ProjectPageRequest.redirect(page.runOf(number));
    }

    @PostMapping("/stop")
    ResponseEntity<Void> stop(ProjectPageRequest page, @PathVariable int number) {
        runs.stop(page.call(), number);
        return ProjectPageRequest.redirect(page.runOf(number));
    }

    private WaveRunView submit(ProjectPageRequest page, ProjectCall call, int number) {
        WaveRunRequest request = new WaveRunRequest(page.text("source"), page.text("target"));
        WaveRun.WaveRunMode mode = CamelCaseEnum.parse(WaveRun.WaveRunMode.class, "mode", page.text("mode"));
        return runs.submit(call, number, mode, request).body();
    }
}
