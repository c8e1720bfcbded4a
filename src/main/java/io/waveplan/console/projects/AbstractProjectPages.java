package io.waveplan.console.projects;

import io.waveplan.estate.InvalidOptionException;
import io.waveplan.paging.PageRequest;
import io.waveplan.platform.access.ConsolePaths;
import io.waveplan.platform.access.Role;
import io.waveplan.platform.http.ApiException;
import io.waveplan.platform.http.Problem;
import io.waveplan.projects.ProjectService;
import io.waveplan.projects.WithETag;
import io.waveplan.projects.api.RefusalHandler;
import io.waveplan.projects.model.messages.RefusedException;
import io.waveplan.projects.view.ProjectView;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.ModelAttribute;

/** What the controllers of projects share: the head of a page, and refusals in words that fit a page. */
abstract class AbstractProjectPages {
    static final String TEMPLATES = "console/projects/";

    final ProjectService projects;

    AbstractProjectPages(ProjectService projects) {
        this.projects = projects;
    }

    @ModelAttribute
    void addTemplateHelpers(ProjectPageRequest page, Model model) {
        model.addAttribute("at", page).addAttribute("say", new ProjectWording());
    }

    /** Call it before reading anything else, so that a form's version is never newer than what its page shows. */
    ProjectView addProject(ProjectPageRequest page, Model model) {
        WithETag<ProjectView> project = projects.get(page.call());
        model.addAttribute("project", project.body()).addAttribute("version", project.etag());
        return project.body();
    }

    /** The head of a list that has no further pages here. */
    static PageRequest firstPage(int items) {
        return new PageRequest(items, null, UnaryOperator.identity());
    }

    /** For a page that is nothing but a form. */
    static void requirePlanner(ProjectPageRequest page) {
        if (!page.caller().has(Role.PLANNER)) {
            throw new ApiException(Problem.of(
                    HttpStatus.FORBIDDEN, "forbidden", "Your key may read projects, but not change them.", null));
        }
    }

    /** A form that is sent in place learns which objects are in the way, and can untick them. */
    @ExceptionHandler
    ResponseEntity<Object> refused(RefusedException e, ProjectPageRequest page) {
        Problem problem = reworded(RefusalHandler.problemOf(e));
        return problem.response()
                .body(ConsolePaths.wantsPage(page.http()) ? problem : RefusalHandler.RefusalProblem.of(problem, e));
    }

    @ExceptionHandler
    ResponseEntity<Problem> invalid(InvalidOptionException e) {
        Problem problem = Problem.of(HttpStatus.BAD_REQUEST, "invalid-option", e.getMessage(), e.field());
        return problem.response().body(reworded(problem));
    }

    @ExceptionHandler
    ResponseEntity<Problem> failed(ApiException e, ProjectPageRequest page) {
        Problem problem = e.problem();
        return problem.response()
                .body(
                        switch (problem.code()) {
                            case "stale-etag" -> saying(problem, stale(page), null);
                            case "code-taken" -> saying(problem, problem.detail(), "code");
                            default -> reworded(problem);
                        });
    }

    private String stale(ProjectPageRequest page) {
        return "Nothing was changed: this page is out of date. Reload it, and try again."
                + projects.lastDecision(page.call())
                        .map(last -> "\nThe last change was by %s: %s"
                                .formatted(last.actor(), new ProjectWording().summary(last)))
                        .orElse("");
    }

    private static Problem reworded(Problem problem) {
        return saying(problem, Rewording.of(problem), problem.field());
    }

    private static Problem saying(Problem problem, String detail, @Nullable String field) {
        return problem.withDetail(detail).withField(field);
    }
}
