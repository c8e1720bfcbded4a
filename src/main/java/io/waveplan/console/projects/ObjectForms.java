package io.waveplan.console.projects;

import io.waveplan.estate.InvalidOptionException;
import io.waveplan.projects.MoveRequest;
import io.waveplan.projects.ObjectService;
import io.waveplan.projects.ProjectCall;
import io.waveplan.projects.ProjectService;
import io.waveplan.projects.ProjectWaveService;
import io.waveplan.projects.TransitionRequest;
import io.waveplan.projects.model.Change;
import io.waveplan.projects.model.lifecycle.Transition;
import io.waveplan.projects.model.messages.CamelCaseEnum;
import io.waveplan.projects.model.messages.RefusedException;
import io.waveplan.projects.view.ImpactView;
import java.time.Duration;
import java.util.Objects;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseCookie;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;

/** What people do to objects: steps of the lifecycle, and moves between waves. */
@Controller
@RequestMapping(ProjectPageRequest.PROJECT)
class ObjectForms extends AbstractProjectPages {
    private final ObjectService objects;
    private final ProjectWaveService waves;

    ObjectForms(ProjectService projects, ObjectService objects, ProjectWaveService waves) {
        super(projects);
        this.objects = objects;
        this.waves = waves;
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
                        "mended",
                        waves.move(page.dryRunCall(), new MoveRequest(page.all("ids"), toWave, true))
                                .body());
            } catch (RefusedException e) {
                model.addAttribute("unmendable", e.getMessage());
            }
        }
        return TEMPLATES + "previews :: move";
    }

    @PostMapping("/moves")
    ResponseEntity<Void> move(ProjectPageRequest page, @RequestParam int toWave, @RequestParam boolean cascade) {
        ImpactView impact = waves.move(page.versionedCall(), new MoveRequest(page.all("ids"), toWave, cascade))
                .body();
        return ProjectPageRequest.redirect(
                page.back(), Change.ChangeType.MOVE, impact.bulk().objects());
    }

    /** Keeps in the browser what the API takes as {@code Waveplan-User}. */
    @PostMapping("/user")
    ResponseEntity<Void> setUserName(ProjectPageRequest page) {
        String user = page.text("user");
        if (user != null && !ProjectCall.USER.matcher(user).matches()) {
            throw new InvalidOptionException("user", "Use up to 100 letters, digits, spaces and ._@+'- signs.");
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
}
