package io.waveplan.console.projects;

import io.waveplan.console.OptionFields;
import io.waveplan.database.DatabaseTypes;
import io.waveplan.intake.ReadOptions;
import io.waveplan.intake.catalog.CatalogScope;
import io.waveplan.planning.options.GivenOptions;
import io.waveplan.platform.access.WorkspaceScope;
import io.waveplan.platform.access.Workspaces;
import io.waveplan.platform.connections.Connections;
import io.waveplan.projects.CatalogService;
import io.waveplan.projects.FormLookupService;
import io.waveplan.projects.GenerateRequest;
import io.waveplan.projects.GenerationService;
import io.waveplan.projects.ProjectCall;
import io.waveplan.projects.ProjectService;
import io.waveplan.projects.model.Change;
import io.waveplan.projects.model.GenerationOptions;
import io.waveplan.projects.view.GenerationReport;
import io.waveplan.projects.view.LoadReport;
import io.waveplan.projects.view.ProjectView;
import io.waveplan.waves.source.EstateSource;
import io.waveplan.waves.source.SourceRequest;
import io.waveplan.waves.source.UploadedFiles;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.Part;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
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
@RequestMapping(ProjectPageRequest.PROJECT)
class CatalogPages extends AbstractProjectPages {
    private final CatalogService catalogs;
    private final GenerationService generations;
    private final FormLookupService lookups;
    private final Connections connections;
    private final Workspaces workspaces;

    CatalogPages(
            ProjectService projects,
            CatalogService catalogs,
            GenerationService generations,
            FormLookupService lookups,
            Connections connections,
            Workspaces workspaces) {
        super(projects);
        this.catalogs = catalogs;
        this.generations = generations;
        this.lookups = lookups;
        this.connections = connections;
        this.workspaces = workspaces;
    }

    @GetMapping("/catalog")
    String catalog(ProjectPageRequest page, Model model) {
        requirePlanner(page);
        WorkspaceScope access =
                workspaces.scopeOf(page.caller(), addProject(page, model).workspace());
        model.addAttribute("connections", connections.usableIn(List.of(access)))
                .addAttribute("dialects", DatabaseTypes.all());
        return TEMPLATES + "catalog";
    }

    @PostMapping("/catalog/preview")
    String previewLoad(ProjectPageRequest page, MultipartHttpServletRequest form, Model model)
            throws IOException, ServletException {
        model.addAttribute("report", load(page, form, page::dryRunCall));
        return TEMPLATES + "previews :: load";
    }

    @PostMapping("/catalog")
    ResponseEntity<Void> load(ProjectPageRequest page, MultipartHttpServletRequest form)
            throws IOException, ServletException {
        load(page, form, page::versionedCall);
        return SetupPages.redirectAfterStep(projects.get(page.call()).body(), "/scope", Change.ChangeType.LOAD_CATALOG);
    }

    @GetMapping("/plan")
    String plan(ProjectPageRequest page, Model model) {
        requirePlanner(page);
        model.addAttribute("options", lastOptionsOf(addProject(page, model)).options());
        return TEMPLATES + "plan";
    }

    /** What a pattern of the plan's form matches, while it is typed. */
    @GetMapping("/matches")
    String matches(ProjectPageRequest page, @RequestParam String pattern, Model model) {
        model.addAttribute("matches", lookups.matches(page.call(), pattern));
        return "console/plans/matches";
    }

    @PostMapping("/plan/preview")
    String previewDrafts(ProjectPageRequest page, HttpServletRequest form, Model model) {
        GenerationReport report = generations
                .generate(page.dryRunCall(), request(page, form, true))
                .body();
        model.addAttribute("report", report)
                .addAttribute(
                        "sizes",
                        report.waves().stream()
                                .mapToInt(GenerationReport.GeneratedDraft::size)
                                .sum());
        return TEMPLATES + "previews :: drafts";
    }

    @PostMapping("/plan")
    ResponseEntity<Void> generate(
            ProjectPageRequest page, HttpServletRequest form, @RequestParam(defaultValue = "false") boolean confirm) {
        generations.generate(page.versionedCall(), request(page, form, confirm));
        return ProjectPageRequest.redirect(page.path(""), Change.ChangeType.GENERATE);
    }

    /** {@code steer} keeps the use cases and limits that the API gave, for which the form has no fields. */
    private GenerateRequest request(ProjectPageRequest page, HttpServletRequest form, boolean confirm) {
        GenerationOptions kept = Boolean.parseBoolean(page.text("steer"))
                ? lastOptionsOf(projects.get(page.call()).body())
                : GenerationOptions.DEFAULT;
        GivenOptions withoutFields = kept.given().without("minSize", "maxSize", "prioritize", "ordering");
        return new GenerateRequest(OptionFields.read(form, withoutFields), confirm);
    }

    private static GenerationOptions lastOptionsOf(ProjectView project) {
        return Objects.requireNonNullElse(project.generatedWith(), GenerationOptions.DEFAULT);
    }

    private LoadReport load(ProjectPageRequest page, MultipartHttpServletRequest form, Supplier<ProjectCall> callOf)
            throws IOException, ServletException {
        catalogs.requireLoadable(page.call());
        Collection<Part> parts = UploadedFiles.receive(form);
        return catalogs.load(
                        callOf.get(),
                        sourceOf(page, parts),
                        "connection".equals(page.text("from"))
                                ? ReadOptions.NONE
                                : ReadOptions.parse(page.text("dialect"), page.text("encoding")))
                .body();
    }

    private static EstateSource sourceOf(ProjectPageRequest page, Collection<Part> parts) {
        String from = page.text("from");
        if ("path".equals(from)) {
            return new SourceRequest(page.text("projectPath"), null, null, null).toSource();
        }
        if ("connection".equals(from)) {
            CatalogScope scope = new CatalogScope(page.lines("databases"), page.lines("schemas"));
            return new SourceRequest(null, page.text("connection"), scope, null).toSource();
        }
        return EstateSource.Upload.of(UploadedFiles.among(parts));
    }
}
