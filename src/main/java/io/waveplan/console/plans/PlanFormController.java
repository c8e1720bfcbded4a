package io.waveplan.console.plans;

import io.waveplan.console.OptionFields;
import io.waveplan.database.DatabaseTypes;
import io.waveplan.paging.Page;
import io.waveplan.paging.PageRequest;
import io.waveplan.planning.options.GivenOptions;
import io.waveplan.planning.options.PlanOptions;
import io.waveplan.platform.access.Caller;
import io.waveplan.platform.access.Workspaces;
import io.waveplan.report.view.PlanView;
import io.waveplan.waves.PlanQueryService;
import io.waveplan.waves.PlanRequest;
import io.waveplan.waves.PlanRunService;
import io.waveplan.waves.PlanSubmission;
import io.waveplan.waves.WaitingRequests;
import io.waveplan.waves.WaveService;
import io.waveplan.waves.api.PlanFormReader;
import io.waveplan.waves.source.SourceRequest;
import io.waveplan.waves.source.UploadedFiles;
import io.waveplan.waves.store.PlanRun;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.springframework.core.io.ClassPathResource;
import org.springframework.core.io.Resource;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.multipart.MultipartHttpServletRequest;

/** The start page, and the forms that start and delete runs. Its upload form is that of {@code POST /waves}. */
@Controller
class PlanFormController {
    private static final int RUNS_ON_PAGE = 15;

    /** A small estate is planned within this, and so skips the page of progress. */
    private static final Duration WAIT_FOR_PLAN = Duration.ofSeconds(1);

    private static final Resource SAMPLE = new ClassPathResource("examples/retail/registry.jsonl");

    private final WaveService waves;
    private final PlanRunService runs;
    private final PlanQueryService plans;
    private final PlanFormReader forms;
    private final WaitingRequests waitingRequests;
    private final Workspaces workspaces;

    PlanFormController(
            WaveService waves,
            PlanRunService runs,
            PlanQueryService plans,
            PlanFormReader forms,
            WaitingRequests waitingRequests,
            Workspaces workspaces) {
        this.waves = waves;
        this.runs = runs;
        this.plans = plans;
        this.forms = forms;
        this.waitingRequests = waitingRequests;
        this.workspaces = workspaces;
    }

    @GetMapping("/")
    String start(@AuthenticationPrincipal Caller caller, @RequestParam(defaultValue = "") String after, Model model) {
        String from = after.matches(PlanRun.ID_FORM) ? after : null;
        Page<PlanRun> page = runs.list(caller, new PageRequest(RUNS_ON_PAGE, from, last -> "/?after=" + last));
        model.addAttribute("runs", page.items())
                .addAttribute("isNewest", from == null)
                .addAttribute("older", page.next())
                .addAttribute("options", PlanOptions.DEFAULT)
                .addAttribute("dialects", DatabaseTypes.all())
                .addAttribute("workspaces", workspaces.namesOf(caller));
        return "console/start";
    }

    @PostMapping(path = "/console/plans", consumes = MediaType.MULTIPART_FORM_DATA_VALUE)
    CompletableFuture<ResponseEntity<Void>> plan(
            @AuthenticationPrincipal Caller caller, MultipartHttpServletRequest request)
            throws IOException, ServletException {

        return redirectTo(waves.submit(caller, null, forms.read(request)), "");
    }

    @PostMapping(path = "/console/sample", consumes = MediaType.MULTIPART_FORM_DATA_VALUE)
    CompletableFuture<ResponseEntity<Void>> planSample(
            @AuthenticationPrincipal Caller caller, MultipartHttpServletRequest request)
            throws IOException, ServletException {

        UploadedFiles sample = new UploadedFiles(
                List.of(new UploadedFiles.UploadedFile("retail-sample.jsonl", SAMPLE.contentLength(), SAMPLE)));
        return redirectTo(waves.submit(caller, null, forms.read(request, sample)), "");
    }

    /**
     * Every option is given, so that a pattern which was taken out of the form doesn't come back from the repaired plan.
     */
    @PostMapping(path = "/console/plans/{id}/options", consumes = MediaType.APPLICATION_FORM_URLENCODED_VALUE)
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
        return redirectTo(waves.submit(caller, null, new PlanSubmission(again)), "/compare?against=" + earlier.id());
    }

    @PostMapping("/console/plans/{id}/delete")
    String delete(@AuthenticationPrincipal Caller caller, @PathVariable String id) {
        waves.delete(caller, id);
        return "redirect:/";
    }

    /** Sends the browser to a page of a run that has just been accepted. */
    private CompletableFuture<ResponseEntity<Void>> redirectTo(PlanRun run, String page) {
        URI address = URI.create(new PlanLinks(run.id()).home() + page);
        return waitingRequests
                .await(run, WAIT_FOR_PLAN)
                .thenApply(current -> ResponseEntity.status(HttpStatus.SEE_OTHER)
                        .location(address)
                        .build());
    }

    /** The plan has the pins as they are now. One may have followed its wave since the run asked for it. */
    private static PlanOptions steeringOf(PlanView plan, boolean forRepair) {
        return forRepair ? plan.options() : plan.steeringInForce();
    }
}
