package io.waveplan.ui.projects;

import io.waveplan.execution.RunProgressService;
import io.waveplan.platform.ApiException;
import io.waveplan.projects.ObjectFilter;
import io.waveplan.projects.ObjectService;
import io.waveplan.projects.OutlineService;
import io.waveplan.projects.ProjectService;
import io.waveplan.projects.ProjectWaveService;
import io.waveplan.projects.model.ObjectState;
import io.waveplan.projects.model.Task;
import io.waveplan.projects.model.Wave;
import io.waveplan.projects.model.Worded;
import io.waveplan.projects.store.History;
import io.waveplan.projects.view.ObjectDetail;
import java.util.EnumSet;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;

/** A project's objects: all, a wave's, those to work on, the debt, and one by itself. */
@Controller
@RequestMapping(Visit.PROJECT)
class ObjectPages extends Pages {
    private static final int RECENT_CHANGES = 8;

    private final ObjectService objects;
    private final ProjectWaveService waves;
    private final OutlineService outlines;
    private final RunProgressService runs;

    ObjectPages(
            ProjectService projects,
            ObjectService objects,
            ProjectWaveService waves,
            OutlineService outlines,
            RunProgressService runs) {
        super(projects);
        this.outlines = outlines;
        this.runs = runs;
        this.objects = objects;
        this.waves = waves;
    }

    @GetMapping("/objects")
    String list(Visit visit, @RequestParam(required = false) @Nullable Integer wave, Model model) {
        frame(visit, model);
        search(visit, wave, model);
        return TEMPLATES + "objects";
    }

    @GetMapping("/waves/{number}")
    String wave(Visit visit, @PathVariable int number, Model model) {
        Board.Row row = frame(visit, model).row(number);
        model.addAttribute("row", row)
                .addAttribute("wave", row.wave())
                .addAttribute("hasRun", runs.hasRun(visit.call(), number));
        search(visit, number, model);
        return TEMPLATES + "wave";
    }

    @GetMapping("/work")
    String work(Visit visit, Model model) {
        head(visit, model);
        model.addAttribute("tasks", Task.values())
                .addAttribute("me", visit.call().actorName())
                .addAttribute(
                        "mine",
                        objects.mine(visit.call(), null, visit.paging("mine", Visit.PAGE_SIZE))
                                .body())
                .addAttribute(
                        "next", objects.next(visit.call(), null, visit.paging()).body());
        return TEMPLATES + "work";
    }

    @GetMapping("/debt")
    String debt(Visit visit, Model model) {
        head(visit, model);
        model.addAttribute("debt", objects.debt(visit.call(), visit.paging()).body());
        return TEMPLATES + "debt";
    }

    @GetMapping("/object")
    String object(Visit visit, @RequestParam String id, Model model) {
        Board board = frame(visit, model);
        ObjectDetail detail = objects.get(visit.call(), id).body();
        Integer wave = detail.object().wave();
        History.Filter own = new History.Filter(Wave.NONE, id);
        model.addAttribute("detail", detail)
                .addAttribute("o", detail.object())
                .addAttribute("row", wave == null ? null : board.row(wave))
                .addAttribute("waivers", outlines.waivers(visit.call(), id))
                .addAttribute(
                        "mine", visit.call().actorName().equals(detail.object().owner()))
                .addAttribute(
                        "history",
                        projects.history(visit.call(), own, first(RECENT_CHANGES))
                                .body());
        return TEMPLATES + "object";
    }

    private Board frame(Visit visit, Model model) {
        head(visit, model);
        Board board = Board.of(waves, visit.call());
        model.addAttribute("board", board).addAttribute("tasks", Task.values());
        return board;
    }

    /** A condition that can't be read is shown beside its field, and lists nothing. */
    private void search(Visit visit, @Nullable Integer wave, Model model) {
        String state = visit.text("state");
        ObjectFilter filter = new ObjectFilter(
                wave, state == null ? null : Worded.parse(ObjectState.class, "state", state), visit.text("q"));
        model.addAttribute("states", EnumSet.complementOf(EnumSet.of(ObjectState.MISSING)));
        try {
            model.addAttribute(
                    "objects",
                    objects.search(visit.call(), filter, visit.text("where"), visit.paging())
                            .body());
        } catch (ApiException e) {
            if (!"where".equals(e.problem().field())) {
                throw e;
            }
            model.addAttribute("whereError", e.problem().detail());
        }
    }
}
