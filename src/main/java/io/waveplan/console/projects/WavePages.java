package io.waveplan.console.projects;

import io.waveplan.projects.FormLookupService;
import io.waveplan.projects.ProjectService;
import io.waveplan.projects.ProjectWaveService;
import io.waveplan.projects.WaveRequest;
import io.waveplan.projects.model.Change;
import io.waveplan.projects.model.Wave;
import io.waveplan.projects.view.WaveView;
import io.waveplan.projects.view.WaveWithActions;
import java.time.LocalDate;
import java.util.List;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;

/** A project's waves: as a list and on a timeline, and taking one from draft to running. */
@Controller
@RequestMapping(ProjectPageRequest.PROJECT)
class WavePages extends AbstractProjectPages {
    private final ProjectWaveService waves;
    private final FormLookupService lookups;

    WavePages(ProjectService projects, ProjectWaveService waves, FormLookupService lookups) {
        super(projects);
        this.waves = waves;
        this.lookups = lookups;
    }

    @GetMapping
    String list(ProjectPageRequest page, Model model) {
        addProject(page, model);
        addWaveList(page, model);
        return TEMPLATES + "waves";
    }

    @GetMapping("/timeline")
    String timeline(ProjectPageRequest page, Model model) {
        LocalDate cutover = addProject(page, model).cutoverDate();
        List<WaveView> all = addWaveList(page, model).rows().stream()
                .map(WaveWithActions::wave)
                .toList();
        Timeline timeline = Timeline.of(all, cutover, page.today());
        model.addAttribute("timeline", timeline)
                .addAttribute("ticks", timeline.ticks())
                .addAttribute(
                        "dated",
                        all.stream().anyMatch(wave -> timeline.planned(wave) != null || timeline.actual(wave) != null));
        return TEMPLATES + "timeline";
    }

    @GetMapping("/waves/new")
    String newWaveForm(ProjectPageRequest page, Model model) {
        requirePlanner(page);
        addProject(page, model);
        model.addAttribute("labels", Wave.Labels.NONE);
        return TEMPLATES + "wave-form";
    }

    @PostMapping("/waves")
    ResponseEntity<Void> create(ProjectPageRequest page) {
        return ProjectPageRequest.redirect(page.wave(
                waves.create(page.versionedCall(), fieldsOf(page)).body().number()));
    }

    @GetMapping("/waves/{number}/edit")
    String editWaveForm(ProjectPageRequest page, @PathVariable int number, Model model) {
        requirePlanner(page);
        addProject(page, model);
        WaveWithActions row = lookups.wave(page.call(), number);
        model.addAttribute("wave", row.wave())
                .addAttribute("actions", row.actions())
                .addAttribute("labels", lookups.labels(page.call(), number));
        return TEMPLATES + "wave-form";
    }

    @PostMapping("/waves/{number}")
    ResponseEntity<Void> edit(ProjectPageRequest page, @PathVariable int number) {
        waves.edit(page.versionedCall(), number, old -> fieldsOf(page));
        return ProjectPageRequest.redirect(page.wave(number), Change.ChangeType.EDIT_WAVE);
    }

    /** All that can change once a wave has started. */
    @PostMapping("/waves/{number}/owner")
    ResponseEntity<Void> changeOwner(ProjectPageRequest page, @PathVariable int number) {
        waves.edit(
                page.versionedCall(),
                number,
                old -> new WaveRequest(
                        old.name(),
                        page.text("owner"),
                        old.description(),
                        old.plannedStart(),
                        old.plannedEnd(),
                        null,
                        null));
        return ProjectPageRequest.redirect(page.wave(number), Change.ChangeType.EDIT_WAVE);
    }

    @PostMapping("/waves/{number}/delete")
    ResponseEntity<Void> delete(ProjectPageRequest page, @PathVariable int number) {
        waves.delete(page.versionedCall(), number);
        return ProjectPageRequest.redirect(page.path(""), Change.ChangeType.DELETE_WAVE);
    }

    @PostMapping("/waves/{number}/approve")
    ResponseEntity<Void> approve(
            ProjectPageRequest page,
            @PathVariable int number,
            @RequestParam(defaultValue = "false") boolean withEarlier) {
        waves.approve(page.versionedCall(), number, withEarlier);
        return ProjectPageRequest.redirect(
                page.back(), withEarlier ? ProjectWording.ConsoleAction.APPROVE_ALL : Change.ChangeType.APPROVE);
    }

    /** The button has asked about the approved waves that go with it, and the version says that no more have come. */
    @PostMapping("/waves/{number}/withdraw")
    ResponseEntity<Void> withdraw(ProjectPageRequest page, @PathVariable int number) {
        waves.withdraw(page.versionedCall(), number, true);
        return ProjectPageRequest.redirect(page.back(), Change.ChangeType.WITHDRAW);
    }

    @PostMapping("/waves/{number}/start")
    ResponseEntity<Void> start(ProjectPageRequest page, @PathVariable int number) {
        waves.start(page.versionedCall(), number);
        return ProjectPageRequest.redirect(page.back(), Change.ChangeType.START);
    }

    private WaveList addWaveList(ProjectPageRequest page, Model model) {
        WaveList waveList = new WaveList(lookups.waves(page.call()));
        model.addAttribute("waveList", waveList).addAttribute("rows", waveList.page(page.text("show"), page.paging()));
        return waveList;
    }

    private static WaveRequest fieldsOf(ProjectPageRequest page) {
        return new WaveRequest(
                page.text("name"),
                page.text("owner"),
                page.text("description"),
                page.text("plannedStart"),
                page.text("plannedEnd"),
                null,
                null);
    }
}
