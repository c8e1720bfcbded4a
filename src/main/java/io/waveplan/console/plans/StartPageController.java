package io.waveplan.console.plans;

import io.waveplan.planning.options.PlanOptions;
import io.waveplan.platform.access.Caller;
import io.waveplan.platform.http.RequestLimits;
import io.waveplan.waves.Submissions;
import io.waveplan.waves.UploadForm;
import io.waveplan.waves.WaveService;
import io.waveplan.waves.source.UploadedFiles;
import io.waveplan.waves.store.PlanRun;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.Part;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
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
import tools.jackson.databind.json.JsonMapper;

/** Starts, lists and deletes runs. The form is that of {@code POST /waves}. */
@Controller
class StartPageController {
    private static final int RUNS_ON_PAGE = 15;
    private static final Set<String> SOURCES = Set.of(UploadedFiles.FIELD, "estateOf");

    private final WaveService waves;
    private final Submissions submissions;
    private final PlanPages pages;
    private final JsonMapper json;
    private final RequestLimits limits;

    StartPageController(
            WaveService waves, Submissions submissions, PlanPages pages, JsonMapper json, RequestLimits limits) {
        this.waves = waves;
        this.submissions = submissions;
        this.pages = pages;
        this.json = json;
        this.limits = limits;
    }

    @GetMapping("/")
    String start(@AuthenticationPrincipal Caller caller, @RequestParam(defaultValue = "") String after, Model model) {
        String from = after.matches(PlanRun.ID_FORM) ? after : null;
        List<PlanRun> found = waves.newest(caller, from, RUNS_ON_PAGE + 1);
        List<PlanRun> runs = found.stream().limit(RUNS_ON_PAGE).toList();
        model.addAttribute("runs", runs)
                .addAttribute("isNewest", from == null)
                .addAttribute(
                        "older",
                        found.size() > RUNS_ON_PAGE ? runs.get(RUNS_ON_PAGE - 1).id() : null)
                .addAttribute("options", PlanOptions.DEFAULT)
                .addAttribute("workspaces", pages.workspacesOf(caller));
        return "console/start";
    }

    @PostMapping(path = "/console/plans", consumes = MediaType.MULTIPART_FORM_DATA_VALUE)
    CompletableFuture<ResponseEntity<Void>> plan(
            @AuthenticationPrincipal Caller caller, MultipartHttpServletRequest request)
            throws IOException, ServletException {
        return submit(caller, receive(request));
    }

    @PostMapping(path = "/console/sample", consumes = MediaType.MULTIPART_FORM_DATA_VALUE)
    CompletableFuture<ResponseEntity<Void>> planSample(
            @AuthenticationPrincipal Caller caller, MultipartHttpServletRequest request)
            throws IOException, ServletException {
        Stream<Part> options = receive(request).stream().filter(part -> !SOURCES.contains(part.getName()));
        return submit(
                caller,
                Stream.concat(options, Stream.of(new SampleEstatePart())).toList());
    }

    @PostMapping("/console/plans/{id}/delete")
    String delete(@AuthenticationPrincipal Caller caller, @PathVariable String id) {
        waves.delete(caller, id);
        return "redirect:/";
    }

    private Collection<Part> receive(MultipartHttpServletRequest request) throws IOException, ServletException {
        submissions.requireRoomInQueue();
        // This call receives the upload, and turns the server's errors into Spring's.
        request.getMultiFileMap();
        return request.getParts();
    }

    private CompletableFuture<ResponseEntity<Void>> submit(Caller caller, Collection<Part> parts) throws IOException {
        return pages.goTo(submissions.submit(caller, null, UploadForm.of(parts, json, limits)), "");
    }
}
