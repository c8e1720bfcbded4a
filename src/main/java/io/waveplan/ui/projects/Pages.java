package io.waveplan.ui.projects;

import io.waveplan.access.Role;
import io.waveplan.planning.InvalidOptionException;
import io.waveplan.platform.ApiException;
import io.waveplan.platform.Problem;
import io.waveplan.projects.Paging;
import io.waveplan.projects.ProjectService;
import io.waveplan.projects.Tagged;
import io.waveplan.projects.model.Refusal;
import io.waveplan.projects.model.Wave;
import io.waveplan.projects.store.History;
import io.waveplan.projects.view.HistoryLine;
import io.waveplan.projects.view.ProjectView;
import io.waveplan.projects.web.RefusalHandler;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.ModelAttribute;

/** What the controllers of projects share: the head of a page, and refusals in words that fit a page. */
abstract class Pages {
    static final String TEMPLATES = "console/projects/";

    /** The API's advice names its fields, where a page has buttons. */
    private static final Map<String, String> ADVICE = Map.ofEntries(
            Map.entry("Give the name of a connection from GET /connections", "Choose a connection"),
            Map.entry("add takeOver", "take it over"),
            Map.entry("GET /projects lists yours", "It may be deleted, or in another workspace"),
            Map.entry(
                    "ids names no object. Give ids from the project's objects",
                    "No object is ticked. Tick at least one"),
            Map.entry(" Give ids from the project's objects.", ""),
            Map.entry("; cascade does that", ""),
            Map.entry(
                    "The form has no file. Add one or more file parts named 'registry'",
                    "Choose or drop at least one file"),
            Map.entry("plannedStart", "the start"),
            Map.entry("plannedEnd", "the end"),
            Map.entry("skip needs a reason", "Skipping needs a reason"),
            Map.entry("minSize", "the smallest size"),
            Map.entry("maxSize", "the largest size"),
            Map.entry("projectPath '", "The path '"),
            Map.entry(
                    "Give a projectPath or a connection, or upload the files as multipart/form-data",
                    "Name a folder or a file"));

    final ProjectService projects;

    Pages(ProjectService projects) {
        this.projects = projects;
    }

    @ModelAttribute
    void furnish(Visit visit, Model model) {
        model.addAttribute("at", visit).addAttribute("say", new Words());
    }

    /** Call it before reading anything else, so that a form's version is never newer than what its page shows. */
    ProjectView head(Visit visit, Model model) {
        Tagged<ProjectView> project = projects.get(visit.call());
        model.addAttribute("project", project.body()).addAttribute("version", project.etag());
        return project.body();
    }

    /** The head of a list that has no further pages here. */
    static Paging first(int items) {
        return new Paging(items, null, UnaryOperator.identity());
    }

    /** For a page that is nothing but a form. */
    static void requirePlanner(Visit visit) {
        if (!visit.caller().has(Role.PLANNER)) {
            throw new ApiException(Problem.of(
                    HttpStatus.FORBIDDEN, "forbidden", "Your key may read projects, but not change them.", null));
        }
    }

    @ExceptionHandler
    ResponseEntity<Problem> refused(Refusal e) {
        return answer(RefusalHandler.problemOf(e));
    }

    @ExceptionHandler
    ResponseEntity<Problem> invalid(InvalidOptionException e) {
        return answer(Problem.of(HttpStatus.BAD_REQUEST, "invalid-option", e.getMessage(), e.field()));
    }

    @ExceptionHandler
    ResponseEntity<Problem> failed(ApiException e, Visit visit) {
        Problem problem = e.problem();
        return switch (problem.code()) {
            case "stale-etag" -> answer(problem, stale(visit), null);
            case "code-taken" -> answer(problem, problem.detail(), "code");
            default -> answer(problem);
        };
    }

    private String stale(Visit visit) {
        return "Nothing was changed: this page is out of date. Reload it, and try again."
                + projects.lastDecision(visit.call())
                        .map(last -> "\nThe last change was by %s: %s".formatted(last.actor(), new Words().summary(last)))
                        .orElse("");
    }

    private static ResponseEntity<Problem> answer(Problem problem) {
        String detail = StringUtils.replaceEach(
                problem.detail(),
                ADVICE.keySet().toArray(String[]::new),
                ADVICE.values().toArray(String[]::new));
        boolean aboutField = problem.code().equals("invalid-option");
        return answer(problem, aboutField ? StringUtils.capitalize(detail) : detail, problem.field());
    }

    private static ResponseEntity<Problem> answer(Problem problem, String detail, @Nullable String field) {
        return problem.response()
                .body(new Problem(
                        problem.type(),
                        problem.title(),
                        problem.status(),
                        problem.code(),
                        detail,
                        field,
                        problem.file(),
                        problem.line(),
                        problem.chain()));
    }
}
