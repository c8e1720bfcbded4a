package io.waveplan.console.plans;

import io.waveplan.planning.options.GivenOptions;
import io.waveplan.planning.options.PlanOptions;
import io.waveplan.platform.access.Caller;
import io.waveplan.platform.http.ApiException;
import io.waveplan.report.view.ComparisonRow;
import io.waveplan.report.view.PlanView;
import io.waveplan.waves.LimitSettings;
import io.waveplan.waves.PlanCache;
import io.waveplan.waves.PlanRequest;
import io.waveplan.waves.Submissions;
import io.waveplan.waves.UploadForm;
import io.waveplan.waves.WaveService;
import io.waveplan.waves.store.PlanRun;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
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
    private static final int RUNS_OFFERED = 30;
    private static final int ROWS = 50;

    private final WaveService waves;
    private final Submissions submissions;
    private final PlanCache plans;
    private final PlanPages pages;

    private final LimitSettings limits;

    ReplanController(
            WaveService waves, Submissions submissions, PlanCache plans, PlanPages pages, LimitSettings limits) {

        this.waves = waves;
        this.submissions = submissions;
        this.plans = plans;
        this.pages = pages;

        this.limits = limits;
    }

    @GetMapping("/options")
    ModelAndView options(@AuthenticationPrincipal Caller caller, @PathVariable String id) {
        return pages.show(caller, id, "options", (view, run, plan) -> {});
    }

    /** What the form shows under a pattern. A run that has no plan yet answers 202, and one that has failed its problem. */
    @GetMapping("/matches")
    ModelAndView matches(
            @AuthenticationPrincipal Caller caller, @PathVariable String id, @RequestParam String pattern) {
        limits.checkPatterns("prioritize", List.of(pattern));
        PlanRun run = waves.get(caller, id);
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
            @RequestParam int minSize,
            @RequestParam int maxSize,
            @RequestParam String ordering,
            @RequestParam(defaultValue = "false") boolean repair,
            @RequestParam(defaultValue = "false") boolean steer,
            HttpServletRequest request)
            throws IOException {
        PlanRun earlier = waves.planned(caller, id, "id");
        PlanOptions kept = steer ? steeringOf(plans.viewOf(earlier), repair) : PlanOptions.DEFAULT;
        // Spring's binding would split a pattern at its commas.
        List<String> patterns = Arrays.stream(
                        Objects.requireNonNullElse(request.getParameterValues("prioritize"), new String[0]))
                .filter(pattern -> !pattern.isBlank())
                .toList();
        GivenOptions options = GivenOptions.allOf(kept)
                .with("minSize", minSize)
                .with("maxSize", maxSize)
                .with("ordering", ordering)
                .with("prioritize", patterns);
        UploadForm form = new UploadForm(
                List.of(),
                List.of(),
                new PlanRequest(null, null, null, repair ? null : id, repair ? id : null, options, null));
        return pages.goTo(submissions.submit(caller, null, form), "/compare?against=" + earlier.id());
    }

    @GetMapping("/compare")
    ModelAndView compare(
            @AuthenticationPrincipal Caller caller,
            @PathVariable String id,
            @RequestParam(defaultValue = "") String against,
            @RequestParam(defaultValue = "1") int page,
            @RequestParam(defaultValue = "1") int addedPage,
            @RequestParam(defaultValue = "1") int removedPage) {
        return pages.show(caller, id, "compare", (view, run, plan) -> {
            List<PlanRun> others = Stream.concat(
                            waves.newest(caller, null, RUNS_OFFERED).stream(),
                            waves.newest(caller, id, RUNS_OFFERED).stream())
                    .filter(other -> other.outcome() instanceof PlanRun.Planned
                            && !other.id().equals(id))
                    .distinct()
                    .toList();
            Optional<PlanRun> chosen = against.isBlank()
                    ? predecessor(run, others)
                    : Optional.of(waves.planned(caller, against, "against"));
            view.addObject(
                    "others",
                    Stream.concat(others.stream(), chosen.stream()).distinct().toList());
            chosen.ifPresent(earlier -> {
                view.addObject("earlier", earlier)
                        .addObject("lines", ComparisonRow.of(waves.sectionsOf(earlier), plan));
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

    /** The plan that a run was made from, or else the last one before it of an input with the same name. */
    private static Optional<PlanRun> predecessor(PlanRun run, List<PlanRun> others) {
        return others.stream()
                .filter(other -> other.id().equals(run.follows()))
                .findFirst()
                .or(() -> others.stream()
                        .filter(other -> other.id().compareTo(run.id()) < 0
                                && other.input().equals(run.input()))
                        .findFirst());
    }
}
