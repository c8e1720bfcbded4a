package io.waveplan.console.projects;

import io.waveplan.execution.WaveRunProgressService;
import io.waveplan.platform.http.ApiException;
import io.waveplan.projects.FormLookupService;
import io.waveplan.projects.ObjectFilter;
import io.waveplan.projects.ObjectService;
import io.waveplan.projects.ProjectService;
import io.waveplan.projects.ProjectWaveService;
import io.waveplan.projects.model.ObjectState;
import io.waveplan.projects.model.Wave;
import io.waveplan.projects.model.catalog.Task;
import io.waveplan.projects.model.messages.CamelCaseEnum;
import io.waveplan.projects.store.ProjectHistory;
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
@RequestMapping(ProjectPageRequest.PROJECT)
class ObjectPages extends AbstractProjectPages {
    private static final int RECENT_CHANGES = 8;

    private final ObjectService objects;
    private final ProjectWaveService waves;
    private final FormLookupService outlines;
    private final WaveRunProgressService runs;

    ObjectPages(
            ProjectService projects,
            ObjectService objects,
            ProjectWaveService waves,
            FormLookupService outlines,
            WaveRunProgressService runs) {
        super(projects);
        this.outlines = outlines;
        this.runs = runs;
        this.objects = objects;
        this.waves = waves;
    }

    @GetMapping("/objects")
    String list(ProjectPageRequest page, @RequestParam(required = false) @Nullable Integer wave, Model model) {
        addProjectAndWaves(page, model);
        search(page, wave, model);
        return TEMPLATES + "objects";
    }

    @GetMapping("/waves/{number}")
    String wave(ProjectPageRequest page, @PathVariable int number, Model model) {
        WaveList.WaveListRow row = addProjectAndWaves(page, model).row(number);
        model.addAttribute("row", row)
                .addAttribute("wave", row.wave())
                .addAttribute("hasRun", runs.hasRun(page.call(), number));
        search(page, number, model);
        return TEMPLATES + "wave";
    }

    @GetMapping("/work")
    String work(ProjectPageRequest page, Model model) {
        addProject(page, model);
        model.addAttribute("tasks", Task.values())
                .addAttribute("me", page.call().actorName())
                .addAttribute(
                        "mine",
                        objects.mine(page.call(), null, page.paging("mine", ProjectPageRequest.PAGE_SIZE))
                                .body())
                .addAttribute(
                        "next", objects.next(page.call(), null, page.paging()).body());
        return TEMPLATES + "work";
    }

    @GetMapping("/debt")
    String debt(ProjectPageRequest page, Model model) {
        addProject(page, model);
        model.addAttribute("debt", objects.debt(page.call(), page.paging()).body());
        return TEMPLATES + "debt";
    }

    @GetMapping("/object")
    String object(ProjectPageRequest page, @RequestParam String id, Model model) {
        WaveList waveList = addProjectAndWaves(page, model);
        ObjectDetail detail = objects.get(page.call(), id).body();
        Integer wave = detail.object().wave();
        ProjectHistory.HistoryFilter own = new ProjectHistory.HistoryFilter(Wave.NONE, id);
        model.addAttribute("detail", detail)
                .addAttribute("o", detail.object())
                .addAttribute("row", wave == null ? null : waveList.row(wave))
                .addAttribute("waivers", outlines.waivers(page.call(), id))
                .addAttribute(
                        "mine", page.call().actorName().equals(detail.object().owner()))
                .addAttribute(
                        "history",
                        projects.history(page.call(), own, firstPage(RECENT_CHANGES))
                                .body());
        return TEMPLATES + "object";
    }

    private WaveList addProjectAndWaves(ProjectPageRequest page, Model model) {
        addProject(page, model);
        WaveList waveList = WaveList.of(waves, page.call());
        model.addAttribute("board", waveList).addAttribute("tasks", Task.values());
        return waveList;
    }

    /** A condition that can't be read is shown beside its field, and lists nothing. */
    private void search(ProjectPageRequest page, @Nullable Integer wave, Model model) {
        String state = page.text("state");
        ObjectFilter filter = new ObjectFilter(
                wave, state == null ? null : CamelCaseEnum.parse(ObjectState.class, "state", state), page.text("q"));
        model.addAttribute("states", EnumSet.complementOf(EnumSet.of(ObjectState.MISSING)));
        try {
            model.addAttribute(
                    "objects",
                    objects.search(page.call(), filter, page.text("where"), page.paging())
                            .body());
        } catch (ApiException e) {
            if (!"where".equals(e.problem().field())) {
                throw e;
            }
            model.addAttribute("whereError", e.problem().detail());
        }
    }
}
