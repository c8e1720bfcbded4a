package io.waveplan.ui.projects;

import io.waveplan.projects.OutlineService;
import io.waveplan.projects.ProjectService;
import io.waveplan.projects.ProjectWaveService;
import io.waveplan.projects.WaveRequest;
import io.waveplan.projects.model.Change;
import io.waveplan.projects.model.Wave;
import io.waveplan.projects.view.WaveView;
import java.time.LocalDate;
import java.time.ZoneOffset;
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
@RequestMapping(Visit.PROJECT)
class WavePages extends Pages {
    private final ProjectWaveService waves;
    private final OutlineService outlines;

    WavePages(ProjectService projects, ProjectWaveService waves, OutlineService outlines) {
        super(projects);
        this.waves = waves;
        this.outlines = outlines;
    }

    @GetMapping
    String list(Visit visit, Model model) {
        head(visit, model);
        board(visit, model);
        return TEMPLATES + "waves";
    }

    @GetMapping("/timeline")
    String timeline(Visit visit, Model model) {
        LocalDate cutover = head(visit, model).cutoverDate();
        List<WaveView> all =
                board(visit, model).rows().stream().map(Board.Row::wave).toList();
        Timeline line = Timeline.of(all, cutover, LocalDate.now(ZoneOffset.UTC));
        model.addAttribute("line", line)
                .addAttribute("ticks", line.ticks())
                .addAttribute(
                        "dated",
                        all.stream().anyMatch(wave -> line.planned(wave) != null || line.actual(wave) != null));
        return TEMPLATES + "timeline";
    }

    @GetMapping("/waves/new")
    String blank(Visit visit, Model model) {
        requirePlanner(visit);
        head(visit, model);
        model.addAttribute("labels", Wave.Labels.NONE);
        return TEMPLATES + "wave-form";
    }

    @PostMapping("/waves")
    ResponseEntity<Void> create(Visit visit) {
        return Visit.goTo(
                visit.wave(waves.create(visit.edit(), fieldsOf(visit)).body().number()));
    }

    @GetMapping("/waves/{number}/edit")
    String form(Visit visit, @PathVariable int number, Model model) {
        requirePlanner(visit);
        head(visit, model);
        model.addAttribute("wave", waves.get(visit.call(), number).body())
                .addAttribute("labels", outlines.labels(visit.call(), number));
        return TEMPLATES + "wave-form";
    }

    @PostMapping("/waves/{number}")
    ResponseEntity<Void> edit(Visit visit, @PathVariable int number) {
        waves.edit(visit.edit(), number, old -> fieldsOf(visit));
        return Visit.goTo(visit.wave(number), Change.Action.EDIT_WAVE);
    }

    /** All that can change once a wave has started. */
    @PostMapping("/waves/{number}/owner")
    ResponseEntity<Void> handOver(Visit visit, @PathVariable int number) {
        waves.edit(
                visit.edit(),
                number,
                old -> new WaveRequest(
                        old.name(),
                        visit.text("owner"),
                        old.description(),
                        old.plannedStart(),
                        old.plannedEnd(),
                        null,
                        null));
        return Visit.goTo(visit.wave(number), Change.Action.EDIT_WAVE);
    }

    @PostMapping("/waves/{number}/delete")
    ResponseEntity<Void> delete(Visit visit, @PathVariable int number) {
        waves.delete(visit.edit(), number);
        return Visit.goTo(visit.path(""), Change.Action.DELETE_WAVE);
    }

    @PostMapping("/waves/{number}/approve")
    ResponseEntity<Void> approve(
            Visit visit, @PathVariable int number, @RequestParam(defaultValue = "false") boolean withEarlier) {
        waves.approve(visit.edit(), number, withEarlier);
        return Visit.goTo(visit.back(), withEarlier ? Words.Done.APPROVE_ALL : Change.Action.APPROVE);
    }

    /** The button has asked about the approved waves that go with it, and the version says that no more have come. */
    @PostMapping("/waves/{number}/withdraw")
    ResponseEntity<Void> withdraw(Visit visit, @PathVariable int number) {
        waves.withdraw(visit.edit(), number, true);
        return Visit.goTo(visit.back(), Change.Action.WITHDRAW);
    }

    @PostMapping("/waves/{number}/start")
    ResponseEntity<Void> start(Visit visit, @PathVariable int number) {
        waves.start(visit.edit(), number);
        return Visit.goTo(visit.back(), Change.Action.START);
    }

    private Board board(Visit visit, Model model) {
        Board board = Board.of(waves, visit.call());
        model.addAttribute("board", board).addAttribute("rows", board.page(visit.text("show"), visit.paging()));
        return board;
    }

    private static WaveRequest fieldsOf(Visit visit) {
        return new WaveRequest(
                visit.text("name"),
                visit.text("owner"),
                visit.text("description"),
                visit.text("plannedStart"),
                visit.text("plannedEnd"),
                null,
                null);
    }
}
