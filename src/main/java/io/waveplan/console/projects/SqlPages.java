package io.waveplan.console.projects;

import io.waveplan.execution.ObjectExecutionService;
import io.waveplan.execution.TranslationView;
import io.waveplan.execution.WaveRunService;
import io.waveplan.execution.runners.ExecutionProblem;
import io.waveplan.platform.http.ApiException;
import io.waveplan.projects.ObjectService;
import io.waveplan.projects.ProjectCall;
import io.waveplan.projects.ProjectService;
import io.waveplan.projects.view.ObjectView;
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
    private final ObjectService objects;
    private final ObjectExecutionService execution;

    private final WaveRunService runs;

    SqlPages(ProjectService projects, ObjectService objects, ObjectExecutionService execution, WaveRunService runs) {
        super(projects);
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
                .addAttribute("translation", translation)
                .addAttribute("shown", fingerprintOf(translation))
                .addAttribute("log", execution.log(call, id, page.paging()).body());
        return TEMPLATES + "sql";
    }

    /** {@code retryIn} is the wave whose run is then to try the object again. */
    @PostMapping("/sql")
    ResponseEntity<Void> edit(
            ProjectPageRequest page,
            @RequestParam String id,
            @RequestParam String sql,
            @RequestParam int shown,
            @RequestParam(required = false) @Nullable Integer retryIn) {
        requireUnchanged(page, id, shown);
        execution.editTranslation(page.call(), id, sql);
        if (retryIn != null) {
            runs.retry(page.call(), retryIn, List.of(id));
        }
        return ProjectPageRequest.redirect(
                retryIn == null ? page.sqlOf(id) : page.runOf(retryIn), ProjectWording.ConsoleAction.EDIT_TRANSLATION);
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
    private void requireUnchanged(ProjectPageRequest page, String id, int shown) {
        if (fingerprintOf(execution.translation(page.call(), id).body()) != shown) {
            throw ApiException.ofField(
                    ExecutionProblem.STALE_SQL,
                    "sql",
                    "Nothing was changed: this object's SQL has changed since the page was loaded. Copy your text, and reload.");
        }
    }

    private static int fingerprintOf(TranslationView translation) {
        return Objects.hash(translation.sourceSql(), translation.sql());
    }
}
