package io.waveplan.ui.projects;

import io.waveplan.access.Scope;
import io.waveplan.access.Workspaces;
import io.waveplan.connections.CatalogScope;
import io.waveplan.connections.Connections;
import io.waveplan.projects.Call;
import io.waveplan.projects.CatalogRequest;
import io.waveplan.projects.CatalogService;
import io.waveplan.projects.GenerateRequest;
import io.waveplan.projects.GenerationService;
import io.waveplan.projects.OutlineService;
import io.waveplan.projects.ProjectService;
import io.waveplan.projects.model.Change;
import io.waveplan.projects.model.Recipe;
import io.waveplan.projects.view.GenerationReport;
import io.waveplan.projects.view.LoadReport;
import io.waveplan.projects.view.ProjectView;
import io.waveplan.waves.UploadedFiles;
import jakarta.servlet.ServletException;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.multipart.MultipartHttpServletRequest;

/** Loading a project's catalog, and generating its drafts. Either can be previewed. */
@Controller
@RequestMapping(Visit.PROJECT)
class CatalogPages extends Pages {
    private final CatalogService catalogs;
    private final GenerationService generations;
    private final OutlineService outlines;
    private final Connections connections;
    private final Workspaces workspaces;

    CatalogPages(
            ProjectService projects,
            CatalogService catalogs,
            GenerationService generations,
            OutlineService outlines,
            Connections connections,
            Workspaces workspaces) {
        super(projects);
        this.catalogs = catalogs;
        this.generations = generations;
        this.outlines = outlines;
        this.connections = connections;
        this.workspaces = workspaces;
    }

    @GetMapping("/catalog")
    String catalog(Visit visit, Model model) {
        requirePlanner(visit);
        Scope access = workspaces.scopeOf(visit.caller(), head(visit, model).workspace());
        model.addAttribute("connections", connections.usableIn(List.of(access)));
        return TEMPLATES + "catalog";
    }

    @PostMapping("/catalog/preview")
    String previewLoad(Visit visit, MultipartHttpServletRequest form, Model model)
            throws IOException, ServletException {
        model.addAttribute("report", load(visit, form, visit::dryRun));
        return TEMPLATES + "previews :: load";
    }

    @PostMapping("/catalog")
    ResponseEntity<Void> load(Visit visit, MultipartHttpServletRequest form) throws IOException, ServletException {
        load(visit, form, visit::edit);
        return SetupPages.onward(projects.get(visit.call()).body(), "/scope", Change.Action.LOAD_CATALOG);
    }

    @GetMapping("/plan")
    String plan(Visit visit, Model model) {
        requirePlanner(visit);
        model.addAttribute("options", recipeOf(head(visit, model)).options());
        return TEMPLATES + "plan";
    }

    /** What a pattern of the plan's form matches, while it is typed. */
    @GetMapping("/matches")
    String matches(Visit visit, @RequestParam String pattern, Model model) {
        model.addAttribute("matches", outlines.matches(visit.call(), pattern));
        return "console/plans/matches";
    }

    @PostMapping("/plan/preview")
    String previewDrafts(Visit visit, Options options, Model model) {
        GenerationReport report = generations
                .generate(visit.dryRun(), request(visit, options, true))
                .body();
        model.addAttribute("report", report)
                .addAttribute(
                        "sizes",
                        report.waves().stream()
                                .mapToInt(GenerationReport.Draft::size)
                                .sum());
        return TEMPLATES + "previews :: drafts";
    }

    @PostMapping("/plan")
    ResponseEntity<Void> generate(Visit visit, Options options, @RequestParam(defaultValue = "false") boolean confirm) {
        generations.generate(visit.edit(), request(visit, options, confirm));
        return Visit.goTo(visit.path(""), Change.Action.GENERATE);
    }

    /** {@code steer} keeps the use cases and limits that the API gave, for which the form has no fields. */
    record Options(
            @Nullable Integer minSize,
            @Nullable Integer maxSize,
            @Nullable String ordering,
            @Nullable Boolean steer) {}

    private GenerateRequest request(Visit visit, Options options, boolean confirm) {
        Recipe kept = Boolean.TRUE.equals(options.steer)
                ? recipeOf(projects.get(visit.call()).body())
                : Recipe.DEFAULT;
        return new GenerateRequest(
                options.minSize,
                options.maxSize,
                visit.lines("prioritize"),
                options.ordering,
                kept.useCases(),
                kept.maxBytes(),
                kept.maxEffortHours(),
                null,
                null,
                null,
                null,
                null,
                confirm);
    }

    private static Recipe recipeOf(ProjectView project) {
        return Objects.requireNonNullElse(project.generatedWith(), Recipe.DEFAULT);
    }

    private LoadReport load(Visit visit, MultipartHttpServletRequest form, Supplier<Call> terms)
            throws IOException, ServletException {
        catalogs.requireLoadable(visit.call());
        // Only now is the upload received, by a call that turns the server's errors into Spring's.
        form.getMultiFileMap();
        Call call = terms.get();
        String from = visit.text("from");
        if ("path".equals(from)) {
            return catalogs.load(call, new CatalogRequest(visit.text("projectPath"), null, null, null))
                    .body();
        }
        if ("connection".equals(from)) {
            CatalogScope scope = new CatalogScope(visit.lines("databases"), visit.lines("schemas"));
            return catalogs.load(call, new CatalogRequest(null, visit.text("connection"), scope, null))
                    .body();
        }
        UploadedFiles files = UploadedFiles.among(form.getParts());
        return catalogs.load(call, files.describe(), files).body();
    }
}
