package io.waveplan.console.plans;

import io.waveplan.estate.ObjectType;
import io.waveplan.paging.PageRequest;
import io.waveplan.platform.access.Caller;
import io.waveplan.platform.http.ApiException;
import io.waveplan.report.explain.Explanation;
import io.waveplan.report.sections.CycleSummary;
import io.waveplan.report.view.Finding;
import io.waveplan.report.view.ObjectSearch;
import io.waveplan.report.view.PlanWaveView;
import io.waveplan.waves.LimitSettings;
import io.waveplan.waves.PlanCache;
import io.waveplan.waves.PlanProblem;
import io.waveplan.waves.PlanRunService;
import io.waveplan.waves.api.RunResponses;
import io.waveplan.waves.api.RunResponses.ExportQuery;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

/** The views of a plan, and its files. */
@Controller
@RequestMapping("/console/plans/{id}")
class PlanPageController {
    private static final int ROWS = 100;
    private static final int OBJECTS_OF_WAVE = 200;
    private static final int CYCLES = 12;
    private static final int NEIGHBOURS = 25;

    private final PlanPages pages;
    private final PlanRunService runs;
    private final PlanCache plans;
    private final RunResponses responses;
    private final LimitSettings limits;

    PlanPageController(
            PlanPages pages, PlanRunService runs, PlanCache plans, RunResponses responses, LimitSettings limits) {
        this.pages = pages;
        this.runs = runs;
        this.plans = plans;
        this.responses = responses;
        this.limits = limits;
    }

    @GetMapping
    ModelAndView overview(@PathVariable String id) {
        return pages.show(id, "overview", (view, run, plan) -> {});
    }

    @GetMapping("/waves")
    ModelAndView waves(@PathVariable String id, @RequestParam(defaultValue = "1") int page) {

        return pages.show(
                id, "waves", (view, run, plan) -> view.addObject("waves", NumberedPage.of(plan.waves(), page, ROWS)));
    }

    @GetMapping("/waves/{number}")
    ModelAndView wave(@PathVariable String id, @PathVariable int number, @RequestParam(defaultValue = "1") int page) {

        return pages.show(id, "wave", (view, run, plan) -> {
            if (number < 1 || number > plan.waves().size()) {
                throw ApiException.of(
                        PlanProblem.WAVE_NOT_FOUND,
                        "There is no wave %d. The plan's last is %d.",
                        number,
                        plan.waves().size());
            }
            PlanWaveView wave = plan.wave(number);
            view.addObject("wave", wave)
                    .addObject("objects", NumberedPage.of(plan.objectsOf(wave), page, OBJECTS_OF_WAVE));
        });
    }

    @GetMapping("/objects")
    ModelAndView objects(
            @PathVariable String id,
            @RequestParam(defaultValue = "") String name,
            @RequestParam(defaultValue = "") String type,
            @RequestParam(defaultValue = "") String finding,
            @RequestParam(defaultValue = "1") int page) {
        List<String> names = name.isBlank() ? List.of() : List.of(name.strip());
        limits.checkPatterns("name", names);
        ObjectSearch search = new ObjectSearch(
                names,
                Set.of(),
                type.isBlank() ? Set.of() : Set.of(ObjectType.of(type)),
                finding.isBlank() ? Set.of() : Set.of(findingNamed(finding)));
        return pages.show(
                id,
                "objects",
                (view, run, plan) -> view.addObject("objects", NumberedPage.of(plan.search(search), page, ROWS))
                        .addObject("findings", Finding.values())
                        .addObject("asked", Map.of("name", name, "type", type, "finding", finding)));
    }

    @GetMapping("/object")
    ModelAndView object(
            @PathVariable String id,
            @RequestParam("id") String object,
            @RequestParam(defaultValue = "0") int needs,
            @RequestParam(defaultValue = "0") int users) {
        return pages.show(id, "object", (view, run, plan) -> {
            Explanation nearest =
                    plans.explain(run, object, PageRequest.first(NEIGHBOURS), PageRequest.first(NEIGHBOURS));
            view.addObject("explained", nearest)
                    .addObject("needs", neighboursAfter(needs))
                    .addObject("users", neighboursAfter(users))
                    .addObject(
                            "listed",
                            needs <= 0 && users <= 0
                                    ? nearest
                                    : plans.explain(run, object, neighboursAfter(needs), neighboursAfter(users)));
        });
    }

    @GetMapping("/cycles")
    ModelAndView cycles(@PathVariable String id, @RequestParam(defaultValue = "1") int page) {

        return pages.show(
                id,
                "cycles",
                (view, run, plan) -> view.addObject("cycles", NumberedPage.of(plan.cycles(), page, CYCLES)));
    }

    @GetMapping("/cycles/{number}")
    ModelAndView cycle(@PathVariable String id, @PathVariable int number, @RequestParam(defaultValue = "1") int page) {

        return pages.show(id, "cycle", (view, run, plan) -> {
            if (number < 1 || number > plan.cycles().size()) {
                throw ApiException.of(
                        PlanProblem.CYCLE_NOT_FOUND,
                        "There is no cycle %d. The plan has %d.",
                        number,
                        plan.cycles().size());
            }
            CycleSummary cycle = plan.cycles().get(number - 1);
            view.addObject("cycle", cycle).addObject("deferred", NumberedPage.of(cycle.deferredEdges(), page, ROWS));
        });
    }

    @GetMapping("/blockers")
    ModelAndView blockers(@PathVariable String id, @RequestParam(defaultValue = "1") int page) {

        return pages.show(
                id,
                "blockers",
                (view, run, plan) -> view.addObject("blockers", NumberedPage.of(plan.blockers(), page, ROWS)));
    }

    @GetMapping("/changes")
    ModelAndView changes(@PathVariable String id) {
        return pages.show(id, "changes", (view, run, plan) -> {});
    }

    @GetMapping("/export")
    ResponseEntity<Object> export(@PathVariable String id, ExportQuery query) {
        return responses.export(runs.get(Caller.current(), id), query.format());
    }

    @GetMapping("/plan.json")
    ResponseEntity<Object> json(@PathVariable String id) {
        return responses.plan(runs.get(Caller.current(), id));
    }

    private static PageRequest neighboursAfter(int after) {
        return PageRequest.atOffset(Math.max(0, after), NEIGHBOURS);
    }

    private static Finding findingNamed(String word) {
        return Finding.named(word)
                .orElseThrow(() ->
                        ApiException.invalidOption("finding", "'%s' is no finding. Choose one from the list.", word));
    }
}
