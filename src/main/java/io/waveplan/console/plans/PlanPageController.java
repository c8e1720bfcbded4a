package io.waveplan.console.plans;

import io.waveplan.database.DatabaseTypes;
import io.waveplan.estate.ObjectType;
import io.waveplan.paging.Page;
import io.waveplan.paging.PageRequest;
import io.waveplan.platform.access.Caller;
import io.waveplan.platform.access.Workspaces;
import io.waveplan.platform.http.ApiException;
import io.waveplan.platform.http.QueryString;
import io.waveplan.report.explain.Explanation;
import io.waveplan.report.html.TemplateHelper;
import io.waveplan.report.sections.CycleSummary;
import io.waveplan.report.view.ComparisonRow;
import io.waveplan.report.view.Finding;
import io.waveplan.report.view.ObjectSearch;
import io.waveplan.report.view.PlanView;
import io.waveplan.report.view.PlanWaveView;
import io.waveplan.waves.LimitSettings;
import io.waveplan.waves.PlanProblem;
import io.waveplan.waves.PlanQueryService;
import io.waveplan.waves.PlanRunService;
import io.waveplan.waves.api.RunResponses;
import io.waveplan.waves.api.RunResponses.ExportQuery;
import io.waveplan.waves.store.PlanRun;
import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

/** The pages and files of a run. One that has no plan yet shows its progress, and one that has failed its problem. */
@Controller
@RequestMapping("/console/plans/{id}")
class PlanPageController {
    private static final int ROWS = 100;
    private static final int OBJECTS_OF_WAVE = 200;
    private static final int CYCLES = 12;
    private static final int NEIGHBOURS = 25;
    private static final int CHANGES = 50;
    private static final int MATCHES_SHOWN = 4;

    private final PlanRunService runs;
    private final PlanQueryService plans;
    private final RunResponses responses;
    private final LimitSettings limits;
    private final Workspaces workspaces;
    private final HttpServletRequest request;

    /** Gives a template what it needs besides the plan. */
    @FunctionalInterface
    private interface PageContent {
        void addTo(ModelAndView page, PlanRun run, PlanView plan);
    }

    PlanPageController(
            PlanRunService runs,
            PlanQueryService plans,
            RunResponses responses,
            LimitSettings limits,
            Workspaces workspaces,
            HttpServletRequest request) {

        this.runs = runs;
        this.plans = plans;
        this.responses = responses;
        this.limits = limits;
        this.workspaces = workspaces;
        this.request = request;
    }

    @GetMapping
    ModelAndView overview(@PathVariable String id) {
        return show(id, "overview", (view, run, plan) -> {});
    }

    @GetMapping("/waves")
    ModelAndView waves(@PathVariable String id, @RequestParam(defaultValue = "1") int page) {

        return show(
                id, "waves", (view, run, plan) -> view.addObject("waves", numbered(plan.waves(), "page", page, ROWS)));
    }

    @GetMapping("/waves/{number}")
    ModelAndView wave(@PathVariable String id, @PathVariable int number, @RequestParam(defaultValue = "1") int page) {

        return show(id, "wave", (view, run, plan) -> {
            if (number < 1 || number > plan.waves().size()) {
                throw ApiException.of(
                        PlanProblem.WAVE_NOT_FOUND,
                        "There is no wave %d. The plan's last is %d.",
                        number,
                        plan.waves().size());
            }
            PlanWaveView wave = plan.wave(number);
            view.addObject("wave", wave)
                    .addObject("objects", numbered(plan.objectsOf(wave), "page", page, OBJECTS_OF_WAVE));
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
        return show(
                id,
                "objects",
                (view, run, plan) -> view.addObject("objects", numbered(plan.search(search), "page", page, ROWS))
                        .addObject("findings", Finding.values())
                        .addObject("asked", Map.of("name", name, "type", type, "finding", finding)));
    }

    @GetMapping("/object")
    ModelAndView object(
            @PathVariable String id,
            @RequestParam("id") String object,
            @RequestParam(defaultValue = "0") int needs,
            @RequestParam(defaultValue = "0") int users) {
        return show(id, "object", (view, run, plan) -> {
            Explanation listed =
                    plans.explain(run, object, neighboursAfter("needs", needs), neighboursAfter("users", users));
            PageRequest nearest = PageRequest.first(NEIGHBOURS);
            view.addObject("listed", listed)
                    .addObject(
                            "explained",
                            needs <= 0 && users <= 0 ? listed : plans.explain(run, object, nearest, nearest));
        });
    }

    @GetMapping("/cycles")
    ModelAndView cycles(@PathVariable String id, @RequestParam(defaultValue = "1") int page) {

        return show(
                id,
                "cycles",
                (view, run, plan) -> view.addObject("cycles", numbered(plan.cycles(), "page", page, CYCLES)));
    }

    @GetMapping("/cycles/{number}")
    ModelAndView cycle(@PathVariable String id, @PathVariable int number, @RequestParam(defaultValue = "1") int page) {

        return show(id, "cycle", (view, run, plan) -> {
            if (number < 1 || number > plan.cycles().size()) {
                throw ApiException.of(
                        PlanProblem.CYCLE_NOT_FOUND,
                        "There is no cycle %d. The plan has %d.",
                        number,
                        plan.cycles().size());
            }
            CycleSummary cycle = plan.cycles().get(number - 1);
            view.addObject("cycle", cycle).addObject("deferred", numbered(cycle.deferredEdges(), "page", page, ROWS));
        });
    }

    @GetMapping("/blockers")
    ModelAndView blockers(@PathVariable String id, @RequestParam(defaultValue = "1") int page) {

        return show(
                id,
                "blockers",
                (view, run, plan) -> view.addObject("blockers", numbered(plan.blockers(), "page", page, ROWS)));
    }

    @GetMapping("/changes")
    ModelAndView changes(@PathVariable String id) {
        return show(id, "changes", (view, run, plan) -> {});
    }

    @GetMapping("/options")
    ModelAndView options(@PathVariable String id) {
        return show(id, "options", (view, run, plan) -> {});
    }

    /** What the form shows under a pattern. A run that has no plan yet answers 202, and one that has failed its problem. */
    @GetMapping("/matches")
    ModelAndView matches(
            @AuthenticationPrincipal Caller caller, @PathVariable String id, @RequestParam String pattern) {
        limits.checkPatterns("prioritize", List.of(pattern));
        PlanRun run = runs.get(caller, id);
        if (run.outcome() instanceof PlanRun.Failed failed) {
            throw new ApiException(failed.problem());
        }
        ModelAndView view =
                new ModelAndView("console/plans/matches", run.outcome() == null ? HttpStatus.ACCEPTED : HttpStatus.OK);
        return run.outcome() == null
                ? view
                : view.addObject("matches", plans.viewOf(run).matches(pattern, MATCHES_SHOWN));
    }

    @GetMapping("/compare")
    ModelAndView compare(
            @AuthenticationPrincipal Caller caller,
            @PathVariable String id,
            @RequestParam(defaultValue = "") String against,
            @RequestParam(defaultValue = "1") int page,
            @RequestParam(defaultValue = "1") int addedPage,
            @RequestParam(defaultValue = "1") int removedPage) {
        return show(id, "compare", (view, run, plan) -> {
            List<PlanRun> others = runs.comparableWith(caller, run);
            Optional<PlanRun> chosen = against.isBlank()
                    ? run.predecessorAmong(others)
                    : Optional.of(runs.getSucceeded(caller, against, "against"));
            view.addObject(
                    "others",
                    Stream.concat(others.stream(), chosen.stream()).distinct().toList());
            chosen.ifPresent(earlier -> {
                view.addObject("earlier", earlier).addObject("lines", ComparisonRow.of(runs.sectionsOf(earlier), plan));
                plans.compare(
                        run,
                        earlier,
                        changes -> view.addObject("counts", changes.summary())
                                .addObject("moved", numbered(changes.moved(), "page", page, CHANGES))
                                .addObject("added", numbered(changes.added(), "addedPage", addedPage, CHANGES))
                                .addObject(
                                        "removed", numbered(changes.removed(), "removedPage", removedPage, CHANGES)));
            });
        });
    }

    @GetMapping("/export")
    ResponseEntity<Object> export(@PathVariable String id, ExportQuery query) {
        return responses.export(runs.get(Caller.current(), id), query.format());
    }

    @GetMapping("/plan.json")
    ResponseEntity<Object> json(@PathVariable String id) {
        return responses.plan(runs.get(Caller.current(), id));
    }

    private ModelAndView show(String id, String template, PageContent content) {
        Caller caller = Caller.current();
        PlanRun run = runs.get(caller, id);
        PlanLinks links = new PlanLinks(run.id());
        ModelAndView page = new ModelAndView().addObject("run", run).addObject("links", links);
        if (run.outcome() == null) {
            page.setViewName("console/plans/progress");
        } else if (run.outcome() instanceof PlanRun.Failed failed) {
            page.setViewName("console/plans/failed");
            page.addObject("problem", failed.problem())
                    .addObject("dialects", DatabaseTypes.all())
                    .addObject("workspaces", workspaces.namesOf(caller));
        } else {
            PlanView plan = plans.viewOf(run);
            page.setViewName("console/plans/" + template);
            page.addAllObjects(TemplateHelper.variables(plan, links));
            content.addTo(page, run, plan);
        }
        return page;
    }

    /** A page past either end is the nearest one that there is, so an old link still shows something. */
    private <T> Page<T> numbered(List<T> all, String parameter, int number, int size) {
        int before = Math.max(1, Math.min(number, (all.size() - 1) / size + 1)) - 1;
        return new PageRequest(
                        size,
                        String.valueOf(before * size),
                        offset -> addressWith(parameter, Integer.parseInt(offset) / size + 1))
                .slice(all);
    }

    private PageRequest neighboursAfter(String parameter, int after) {
        return new PageRequest(
                NEIGHBOURS, String.valueOf(Math.max(0, after)), offset -> addressWith(parameter, offset));
    }

    private String addressWith(String parameter, Object value) {
        return "?" + new QueryString(request).with(parameter, value);
    }

    private static Finding findingNamed(String word) {
        return Finding.named(word)
                .orElseThrow(() ->
                        ApiException.invalidOption("finding", "'%s' is no finding. Choose one from the list.", word));
    }
}
