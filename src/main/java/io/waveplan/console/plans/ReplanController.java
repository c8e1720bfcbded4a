package io.waveplan.console.plans;

import io.waveplan.console.OptionFields;
import io.waveplan.planning.options.GivenOptions;
import io.waveplan.planning.options.PlanOptions;
import io.waveplan.platform.access.Caller;
import io.waveplan.platform.http.ApiException;
import io.waveplan.report.view.ComparisonRow;
import io.waveplan.report.view.PlanView;
import io.waveplan.waves.LimitSettings;
import io.waveplan.waves.PlanCache;
import io.waveplan.waves.PlanRequest;
import io.waveplan.waves.PlanRunService;
import io.waveplan.waves.PlanSubmission;
import io.waveplan.waves.WaveService;
import io.waveplan.waves.source.SourceRequest;
import io.waveplan.waves.store.PlanRun;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

/** Plans a run's estate again with other options, and compares two plans. */
@Controller
@RequestMapping("/console/plans/{id}")
class ReplanController {
    private static final int MATCHES_SHOWN = 4;

    private static final int ROWS = 50;

    private final WaveService waves;
    private final PlanRunService runs;
    private final PlanCache plans;
    private final PlanPages pages;
    private final LimitSettings limits;

    ReplanController(WaveService waves, PlanRunService runs, PlanCache plans, PlanPages pages, LimitSettings limits) {
        this.waves = waves;
        this.runs = runs;
        this.plans = plans;
        this.pages = pages;
        this.limits = limits;
    }

    @GetMapping("/options")
    ModelAndView options(@PathVariable String id) {
        return pages.show(id, "options", (view, run, plan) -> {});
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

    /**
     * Every option is given, so that a pattern which was taken out of the form doesn't come back from the repaired plan.
     */
    @PostMapping(path = "/options", consumes = MediaType.APPLICATION_FORM_URLENCODED_VALUE)
    CompletableFuture<ResponseEntity<Void>> replan(
            @AuthenticationPrincipal Caller caller,
            @PathVariable String id,
            @RequestParam(defaultValue = "false") boolean repair,
            @RequestParam(defaultValue = "false") boolean steer,
            HttpServletRequest request)
            throws IOException {
        PlanRun earlier = runs.getSucceeded(caller, id, "id");
        PlanOptions kept = steer ? steeringOf(plans.viewOf(earlier), repair) : PlanOptions.DEFAULT;
        GivenOptions options = OptionFields.read(request, GivenOptions.allOf(kept));
        PlanRequest again = repair
                ? new PlanRequest(SourceRequest.NONE, id, options, null)
                : new PlanRequest(SourceRequest.ofRun(id), null, options, null);
        return pages.redirectTo(
                waves.submit(caller, null, new PlanSubmission(again)), "/compare?against=" + earlier.id());
    }

    @GetMapping("/compare")
    ModelAndView compare(
            @AuthenticationPrincipal Caller caller,
            @PathVariable String id,
            @RequestParam(defaultValue = "") String against,
            @RequestParam(defaultValue = "1") int page,
            @RequestParam(defaultValue = "1") int addedPage,
            @RequestParam(defaultValue = "1") int removedPage) {
        return pages.show(id, "compare", (view, run, plan) -> {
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
                                .addObject("moved", NumberedPage.of(changes.moved(), page, ROWS))
                                .addObject("added", NumberedPage.of(changes.added(), addedPage, ROWS))
                                .addObject("removed", NumberedPage.of(changes.removed(), removedPage, ROWS)));
            });
        });
    }

    /** The plan has the pins as they are now. One may have followed its wave since the run asked for it. */
    private static PlanOptions steeringOf(PlanView plan, boolean forRepair) {
        return forRepair ? plan.options() : plan.steeringInForce();
    }
}
