package io.waveplan.console.plans;

import io.waveplan.paging.Page;
import io.waveplan.paging.PageRequest;
import io.waveplan.planning.options.PlanOptions;
import io.waveplan.platform.access.Caller;
import io.waveplan.platform.access.Workspaces;
import io.waveplan.waves.PlanRunService;
import io.waveplan.waves.RunQueue;
import io.waveplan.waves.WaveService;
import io.waveplan.waves.api.PlanFormReader;
import io.waveplan.waves.source.UploadedFiles;
import io.waveplan.waves.store.PlanRun;
import jakarta.servlet.ServletException;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.springframework.core.io.ClassPathResource;
import org.springframework.core.io.Resource;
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

/** Starts, lists and deletes runs. The form is that of {@code POST /waves}. */
@Controller
class StartPageController {
    private static final int RUNS_ON_PAGE = 15;
    private static final Resource SAMPLE = new ClassPathResource("examples/retail/registry.jsonl");

    private final WaveService waves;
    private final PlanRunService runs;
    private final RunQueue queue;
    private final PlanFormReader forms;
    private final PlanPages pages;
    private final Workspaces workspaces;

    StartPageController(
            WaveService waves,
            PlanRunService runs,
            RunQueue queue,
            PlanFormReader forms,
            PlanPages pages,
            Workspaces workspaces) {
        this.waves = waves;
        this.runs = runs;
        this.queue = queue;
        this.forms = forms;
        this.pages = pages;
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
                .addAttribute("workspaces", workspaces.namesOf(caller));
        return "console/start";
    }

    @PostMapping(path = "/console/plans", consumes = MediaType.MULTIPART_FORM_DATA_VALUE)
    CompletableFuture<ResponseEntity<Void>> plan(
            @AuthenticationPrincipal Caller caller, MultipartHttpServletRequest request)
            throws IOException, ServletException {
        queue.requireRoom();
        return pages.redirectTo(waves.submit(caller, null, forms.read(request)), "");
    }

    @PostMapping(path = "/console/sample", consumes = MediaType.MULTIPART_FORM_DATA_VALUE)
    CompletableFuture<ResponseEntity<Void>> planSample(
            @AuthenticationPrincipal Caller caller, MultipartHttpServletRequest request)
            throws IOException, ServletException {
        queue.requireRoom();
        UploadedFiles sample = new UploadedFiles(
                List.of(new UploadedFiles.UploadedFile("retail-sample.jsonl", SAMPLE.contentLength(), SAMPLE)));
        return pages.redirectTo(waves.submit(caller, null, forms.read(request, sample)), "");
    }

    @PostMapping("/console/plans/{id}/delete")
    String delete(@AuthenticationPrincipal Caller caller, @PathVariable String id) {
        waves.delete(caller, id);
        return "redirect:/";
    }
}
