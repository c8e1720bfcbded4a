package io.waveplan.console.projects;

import io.waveplan.estate.InvalidOptionException;
import io.waveplan.platform.access.AccessProblem;
import io.waveplan.platform.access.ConsolePaths;
import io.waveplan.platform.access.Role;
import io.waveplan.platform.http.ApiException;
import io.waveplan.platform.http.Problem;
import io.waveplan.projects.ProjectProblem;
import io.waveplan.projects.ProjectService;
import io.waveplan.projects.WithETag;
import io.waveplan.projects.api.RefusalHandler;
import io.waveplan.projects.model.messages.RefusedException;
import io.waveplan.projects.view.ProjectView;
import org.springframework.http.ResponseEntity;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.ModelAttribute;

/** What the controllers of projects share: the project in a page's header, and problems in the console's words. */
abstract class AbstractProjectPages {
    static final String TEMPLATES = "console/projects/";

    final ProjectService projects;

    AbstractProjectPages(ProjectService projects) {
        this.projects = projects;
    }

    @ModelAttribute
    void addTemplateHelpers(ProjectPageRequest page, Model model) {
        model.addAttribute("pageRequest", page).addAttribute("wording", new ProjectWording());
    }

    /** Call it before reading anything else, so that a form's version is never newer than what its page shows. */
    ProjectView addProject(ProjectPageRequest page, Model model) {
        WithETag<ProjectView> project = projects.get(page.call());
        model.addAttribute("project", project.body()).addAttribute("version", project.etag());
        return project.body();
    }

    /** For a page that is nothing but a form. */
    static void requirePlanner(ProjectPageRequest page) {
        if (!page.caller().has(Role.PLANNER)) {
            throw ApiException.of(AccessProblem.FORBIDDEN, "Your key may read projects, but not change them.");
        }
    }

    /** A form that is sent in place learns which objects are in the way, and can untick them. */
    @ExceptionHandler
    ResponseEntity<Object> refused(RefusedException e, ProjectPageRequest page) {
        Problem problem = RefusalHandler.problemOf(e).withDetail(ProblemWording.of(e.refusal()));
        return problem.response()
                .body(ConsolePaths.wantsPage(page.http()) ? problem : RefusalHandler.RefusalProblem.of(problem, e));
    }

    @ExceptionHandler
    ResponseEntity<Problem> invalid(InvalidOptionException e) {
        return Problem.of(e).withDetail(ProblemWording.of(e)).toResponse();
    }

    @ExceptionHandler
    ResponseEntity<Problem> failed(ApiException e, ProjectPageRequest page) {
        return e.problem()
                .withDetail(e.code() == ProjectProblem.STALE_ETAG ? pageIsOutOfDate(page) : ProblemWording.of(e))
                .withField(e.code() == ProjectProblem.CODE_TAKEN ? "code" : e.field())
                .toResponse();
    }

    private String pageIsOutOfDate(ProjectPageRequest page) {
        return "Nothing was changed: this page is out of date. Reload it, and try again."
                + projects.lastDecision(page.call())
                        .map(last -> "\nThe last change was by %s: %s"
                                .formatted(last.actor(), new ProjectWording().summary(last)))
                        .orElse("");
    }
}
