package io.waveplan.console.projects;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.waveplan.execution.ObjectExecutionService;
import io.waveplan.execution.RedeploymentService;
import io.waveplan.execution.TranslationView;
import io.waveplan.execution.WaveRunService;
import io.waveplan.execution.runners.ExecutionProblem;
import io.waveplan.execution.store.Translation;
import io.waveplan.platform.http.ApiException;
import io.waveplan.projects.ObjectService;
import io.waveplan.projects.ProjectCall;
import io.waveplan.projects.ProjectService;
import io.waveplan.projects.model.ObjectState;
import io.waveplan.projects.model.lifecycle.Transition;
import io.waveplan.projects.view.ObjectView;
import jakarta.servlet.http.HttpServletResponse;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;

/** An object's SQL for the target, and the log of what runs have done with it. */
@Controller
@RequestMapping(ProjectPageRequest.PROJECT + "/object")
class SqlPages extends AbstractProjectPages {
    private static final String REDEPLOY = "redeploy";

    private final ObjectService objects;
    private final ObjectExecutionService execution;

    private final RedeploymentService redeployments;
    private final WaveRunService runs;

    SqlPages(
            ProjectService projects,
            ObjectService objects,
            ObjectExecutionService execution,
            RedeploymentService redeployments,
            WaveRunService runs) {
        super(projects);
        this.redeployments = redeployments;
        this.objects = objects;
        this.execution = execution;

        this.runs = runs;
    }

    @GetMapping("/sql")
    String show(ProjectPageRequest page, @RequestParam String id, Model model) {
        addProject(page, model);
        ProjectCall call = page.call();
        ObjectView object = objects.get(call, id).body().object();
        TranslationView translation = execution.translation(call, id).body();

        Integer wave = object.wave();
        model.addAttribute("o", object)
                .addAttribute(
                        "run",
                        wave != null && runs.hasRun(call, wave)
                                ? runs.get(call, wave).body()
                                : null)
                .addAttribute("error", object.error() == null ? null : runs.errorFor(call, id, object.error()))
                .addAttribute("mayRedeploy", redeployments.isOffered(call, id))
                .addAttribute("translation", translation)
                .addAttribute("shown", fingerprintOf(translation))
                .addAttribute("log", execution.log(call, id, page.paging()).body());
        return TEMPLATES + "sql";
    }

    /**
     * Every button that goes on with the object sends its SQL here, so that none loses what was typed.
     *
     * @param step {@code retry}, {@code saveAndRetry} or {@code redeploy}; null only to save
     * @param runIn the wave whose run is then to go on; null if none is
     */
    @PostMapping("/sql")
    ResponseEntity<Void> edit(
            ProjectPageRequest page,
            @RequestParam String id,
            @RequestParam String sql,
            @RequestParam int shown,
            @RequestParam(required = false) @Nullable String step,
            @RequestParam(required = false) @Nullable Integer runIn,
            HttpServletResponse response) {
        ProjectCall call = page.call();
        TranslationView before = requireUnchanged(page, id, shown);
        // A browser sends CR LF for every end of a line. Text that wasn't touched mustn't come to count as written by
        // hand.
        String typed = sql.replace("\r\n", "\n");
        boolean saves = step == null
                || (before.stale() && before.origin() == Translation.TranslationOrigin.HAND && !step.equals("retry"))
                || !typed.strip()
                        .equals(Objects.toString(before.sql(), "")
                                .replace("\r\n", "\n")
                                .strip());
        if (saves) {
            response.setHeader(
                    "Waveplan-Form",
                    "shown="
                            + fingerprintOf(
                                    execution.editTranslation(call, id, typed).body()));
        } else if (REDEPLOY.equals(step)) {
            redeployments.redeploy(call, id);
        }
        // Saving reopens a deployed object, which leaves no failure to clear.
        boolean failed = step != null && objects.get(call, id).body().object().state() == ObjectState.FAILED;
        if (step != null && runIn != null) {
            try {
                runs.retry(call, runIn, failed ? List.of(id) : List.of());
            } catch (ApiException e) {
                throw saves
                        ? ApiException.of(
                                e.code(), "The SQL is saved, but the run doesn't go on. %s", ProblemWording.of(e))
                        : e;
            }
        } else if (failed) {
            objects.transition(call, Transition.of(Transition.TransitionType.RETRY, null), List.of(id));
        }
        String next = step != null && runIn != null ? page.runOf(runIn) : page.sqlOf(id);
        return REDEPLOY.equals(step) || saves
                ? ProjectPageRequest.redirect(
                        next,
                        REDEPLOY.equals(step)
                                ? ProjectWording.ConsoleAction.REDEPLOY
                                : ProjectWording.ConsoleAction.EDIT_TRANSLATION)
                : ProjectPageRequest.redirect(next);
    }

    @PostMapping("/sql/remove")
    ResponseEntity<Void> remove(ProjectPageRequest page, @RequestParam String id, @RequestParam int shown) {
        requireUnchanged(page, id, shown);
        execution.removeTranslation(page.call(), id);
        return ProjectPageRequest.redirect(page.sqlOf(id));
    }

    @PostMapping("/activate")
    ResponseEntity<Void> activate(ProjectPageRequest page, @RequestParam String id) {
        execution.activate(page.versionedCall(), id);
        return ProjectPageRequest.redirect(page.sqlOf(id), ProjectWording.ConsoleAction.ACTIVATE);
    }

    /** The version of this form is that of its two texts, as SQL is corrected while the rest of the wave runs on. */
    @CanIgnoreReturnValue
    private TranslationView requireUnchanged(ProjectPageRequest page, String id, int shown) {
        TranslationView translation = execution.translation(page.call(), id).body();
        if (fingerprintOf(translation) != shown) {
            throw ApiException.ofField(
                    ExecutionProblem.STALE_SQL,
                    "sql",
                    "Nothing was changed: this object's SQL has changed since the page was loaded. Copy your text, and reload.");
        }
        return translation;
    }

    private static int fingerprintOf(TranslationView translation) {
        return Objects.hash(translation.sourceSql(), translation.sql());
    }
}
