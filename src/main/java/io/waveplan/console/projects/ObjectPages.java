package io.waveplan.console.projects;

import io.waveplan.execution.WaveRunService;
import io.waveplan.paging.PageRequest;
import io.waveplan.platform.http.ApiException;
import io.waveplan.projects.FormLookupService;
import io.waveplan.projects.MoveRequest;
import io.waveplan.projects.ObjectFilter;
import io.waveplan.projects.ObjectService;
import io.waveplan.projects.ProjectCall;
import io.waveplan.projects.ProjectService;
import io.waveplan.projects.ProjectWaveService;
import io.waveplan.projects.TransitionRequest;
import io.waveplan.projects.model.Change;
import io.waveplan.projects.model.ObjectState;
import io.waveplan.projects.model.Wave;
import io.waveplan.projects.model.catalog.Task;
import io.waveplan.projects.model.lifecycle.Transition;
import io.waveplan.projects.model.messages.CamelCaseEnum;
import io.waveplan.projects.model.messages.RefusedException;
import io.waveplan.projects.store.ProjectHistory;
import io.waveplan.projects.view.ImpactView;
import io.waveplan.projects.view.ObjectDetail;
import io.waveplan.projects.view.WaveWithActions;
import java.time.Duration;
import java.util.EnumSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseCookie;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;

/** A project's objects: the lists of them, the page of one, and the forms for transitions and moves. */
@Controller
@RequestMapping(ProjectPageRequest.PROJECT)
class ObjectPages extends AbstractProjectPages {
    private static final int RECENT_CHANGES = 8;

    private final ObjectService objects;
    private final ProjectWaveService waves;
    private final FormLookupService lookups;
    private final WaveRunService runs;

    ObjectPages(
            ProjectService projects,
            ObjectService objects,
            ProjectWaveService waves,
            FormLookupService lookups,
            WaveRunService runs) {
        super(projects);
        this.lookups = lookups;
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
        WaveWithActions row = addProjectAndWaves(page, model).row(number);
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
                .addAttribute("actions", lookups.objectActions(page.call(), id))
                .addAttribute(
                        "mine", page.call().actorName().equals(detail.object().owner()))
                .addAttribute(
                        "history",
                        projects.history(page.call(), own, PageRequest.first(RECENT_CHANGES))
                                .body());
        return TEMPLATES + "object";
    }

    /** A step is a transition's status, or the outcome of {@code advance}. A form also sends the fields of its other steps. */
    @PostMapping("/steps")
    ResponseEntity<Void> step(
            ProjectPageRequest page,
            @RequestParam String step,
            @RequestParam(defaultValue = "false") boolean takeOver) {
        boolean failed = step.equals("failed");
        boolean advance = failed || step.equals("completed");
        Transition.TransitionType status = advance
                ? Transition.TransitionType.ADVANCE
                : CamelCaseEnum.parse(Transition.TransitionType.class, "step", step);
        boolean explained = status == Transition.TransitionType.SKIP
                || status == Transition.TransitionType.SKIP_DEFERRED
                || status == Transition.TransitionType.EXCLUDE
                || status == Transition.TransitionType.WAIVE;
        TransitionRequest request = new TransitionRequest(
                status.word(),
                advance ? page.text("task") : null,
                advance ? step : null,
                failed ? page.text("error") : null,
                explained ? page.text("reason") : null,
                page.all("ids"),
                null,
                takeOver);
        // These are refused if their own objects have changed, so nothing else has to stay as it was.
        ProjectCall call =
                status.isProgress() || status == Transition.TransitionType.SKIP ? page.call() : page.versionedCall();
        return ProjectPageRequest.redirect(
                page.back(), status, objects.transition(call, request).body().changed());
    }

    /** If the move breaks the order, what a cascade would do is shown beside it. */
    @PostMapping("/moves/preview")
    String impact(ProjectPageRequest page, @RequestParam int toWave, Model model) {
        ImpactView alone = waves.move(page.dryRunCall(), new MoveRequest(page.all("ids"), toWave, false))
                .body();
        model.addAttribute("alone", alone).addAttribute("toWave", toWave);
        if (alone.breakCount() > 0) {
            try {
                model.addAttribute(
                        "cascading",
                        waves.move(page.dryRunCall(), new MoveRequest(page.all("ids"), toWave, true))
                                .body());
            } catch (RefusedException e) {
                model.addAttribute("cascadeRefusal", e.getMessage());
            }
        }
        return TEMPLATES + "previews :: move";
    }

    @PostMapping("/moves")
    ResponseEntity<Void> move(ProjectPageRequest page, @RequestParam int toWave, @RequestParam boolean cascade) {
        ImpactView impact = waves.move(page.versionedCall(), new MoveRequest(page.all("ids"), toWave, cascade))
                .body();
        return ProjectPageRequest.redirect(
                page.back(), Change.ChangeType.MOVE, impact.size().objects());
    }

    /** Keeps in the browser what the API takes as {@code Waveplan-User}. */
    @PostMapping("/user")
    ResponseEntity<Void> setUserName(ProjectPageRequest page) {
        String user = page.text("user");
        if (user != null && !ProjectCall.USER.matcher(user).matches()) {
            throw ApiException.invalidOption("user", "Use up to 100 letters, digits, spaces and ._@+'- signs.");
        }
        ResponseCookie cookie = ResponseCookie.from(
                        ProjectPageRequest.USER_COOKIE, ProjectPageRequest.encode(Objects.toString(user, "")))
                .path(ProjectPageRequest.ROOT)
                .httpOnly(true)
                .sameSite("Lax")
                .maxAge(Duration.ofDays(user == null ? 0 : 365))
                .build();
        return ResponseEntity.status(HttpStatus.SEE_OTHER)
                .header(HttpHeaders.LOCATION, page.path("/work"))
                .header(HttpHeaders.SET_COOKIE, cookie.toString())
                .build();
    }

    private WaveList addProjectAndWaves(ProjectPageRequest page, Model model) {
        addProject(page, model);
        WaveList waveList = new WaveList(lookups.waves(page.call()));
        model.addAttribute("waveList", waveList).addAttribute("tasks", Task.values());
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
            if (!"where".equals(e.field())) {
                throw e;
            }
            model.addAttribute("whereError", e.getMessage());
        }
    }
}
