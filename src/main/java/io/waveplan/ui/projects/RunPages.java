package io.waveplan.ui.projects;

import io.waveplan.access.Scope;
import io.waveplan.access.Workspaces;
import io.waveplan.connections.Connections;
import io.waveplan.execution.RunProgressService;
import io.waveplan.execution.RunRequest;
import io.waveplan.execution.WaveRunService;
import io.waveplan.execution.WaveRunView;
import io.waveplan.execution.store.WaveRun;
import io.waveplan.projects.Call;
import io.waveplan.projects.ObjectFilter;
import io.waveplan.projects.ObjectService;
import io.waveplan.projects.OutlineService;
import io.waveplan.projects.ProjectService;
import io.waveplan.projects.ProjectWaveService;
import io.waveplan.projects.model.ObjectState;
import io.waveplan.projects.model.Worded;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;

/** Running a wave: the dry run, the run itself, and its progress. */
@Controller
@RequestMapping(Visit.PROJECT + "/waves/{number}/run")
class RunPages extends Pages {
    private static final int FAILURES_LISTED = 10;
    private static final Set<WaveRun.State> AT_WORK =
            EnumSet.of(WaveRun.State.QUEUED, WaveRun.State.RUNNING, WaveRun.State.STOPPING);

    private final WaveRunService runs;
    private final RunProgressService progress;
    private final ProjectWaveService waves;
    private final ObjectService objects;
    private final OutlineService outlines;
    private final Connections connections;
    private final Workspaces workspaces;

    RunPages(
            ProjectService projects,
            WaveRunService runs,
            RunProgressService progress,
            ProjectWaveService waves,
            ObjectService objects,
            OutlineService outlines,
            Connections connections,
            Workspaces workspaces) {
        super(projects);
        this.runs = runs;
        this.progress = progress;
        this.waves = waves;
        this.objects = objects;
        this.outlines = outlines;
        this.connections = connections;
        this.workspaces = workspaces;
    }

    @GetMapping
    String show(Visit visit, @PathVariable int number, Model model) {
        Scope access = workspaces.scopeOf(visit.caller(), head(visit, model).workspace());
        Call call = visit.call();
        WaveRunView run =
                progress.hasRun(call, number) ? progress.get(call, number).body() : null;
        model.addAttribute("row", Board.rowOf(waves, call, number))
                .addAttribute("connections", connections.usableIn(List.of(access)))
                .addAttribute("atWork", run != null && AT_WORK.contains(run.state()));
        if (run != null) {
            ObjectFilter failed = new ObjectFilter(number, ObjectState.FAILED, null);
            model.addAttribute("run", run)
                    .addAttribute(
                            "converted", run.mode() == WaveRun.Mode.TRANSLATE ? outlines.converted(call, number) : null)
                    .addAttribute(
                            "objects",
                            progress.objects(call, number, visit.paging()).body())
                    .addAttribute(
                            "failed",
                            objects.search(call, failed, null, first(FAILURES_LISTED))
                                    .body());
        }
        return TEMPLATES + "run";
    }

    @PostMapping("/preview")
    String rehearse(Visit visit, @PathVariable int number, Model model) {
        model.addAttribute("dry", DryRun.of(submit(visit, visit.dryRun(), number)));
        return TEMPLATES + "run-parts :: dry";
    }

    @PostMapping
    ResponseEntity<Void> run(Visit visit, @PathVariable int number) {
        submit(visit, visit.edit(), number);
        return Visit.goTo(visit.runOf(number));
    }

    /** The page of a run is kept current but its version is not, so neither this nor stopping is held to one. */
    @PostMapping("/retry")
    ResponseEntity<Void> retry(Visit visit, @PathVariable int number) {
        List<String> ids = visit.all("ids");
        runs.retry(visit.call(), number, ids.isEmpty() ? null : ids);
        return Visit.goTo(visit.runOf(number));
    }

    @PostMapping("/stop")
    ResponseEntity<Void> stop(Visit visit, @PathVariable int number) {
        runs.stop(visit.call(), number);
        return Visit.goTo(visit.runOf(number));
    }

    private WaveRunView submit(Visit visit, Call call, int number) {
        RunRequest request = new RunRequest(visit.text("source"), visit.text("target"));
        return switch (Worded.parse(WaveRun.Mode.class, "mode", visit.text("mode"))) {
            case RUN -> runs.run(call, number, request).body();
            case TRANSLATE -> runs.translate(call, number, request).body();
        };
    }
}
