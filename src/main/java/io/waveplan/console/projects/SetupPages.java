package io.waveplan.console.projects;

import io.waveplan.database.DatabaseTypes;
import io.waveplan.database.target.TargetType;
import io.waveplan.intake.catalog.CatalogScope;
import io.waveplan.platform.access.Workspaces;
import io.waveplan.platform.http.ApiException;
import io.waveplan.projects.FormLookupService;
import io.waveplan.projects.ProjectRequest;
import io.waveplan.projects.ProjectService;
import io.waveplan.projects.model.Change;
import io.waveplan.projects.view.ProjectView;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;

/**
 * A project's identity and scope. With its catalog and its plan, they are four steps until it has waves, and its
 * settings from then on. Each step is saved as it is taken.
 */
@Controller
class SetupPages extends AbstractProjectPages {
    private final FormLookupService lookups;
    private final Workspaces workspaces;

    /** A database or schema that can be ticked. */
    record ScopeChoice(String name, long objects, boolean chosen) {}

    SetupPages(ProjectService projects, FormLookupService lookups, Workspaces workspaces) {
        super(projects);
        this.lookups = lookups;
        this.workspaces = workspaces;
    }

    /** Where a saved step leads: on to the next, or back to a project that is under way. */
    static ResponseEntity<Void> redirectAfterStep(ProjectView project, String nextStep, Change.ChangeType done) {
        String home = ProjectPageRequest.ROOT + "/" + project.code();
        return project.waves() == 0
                ? ProjectPageRequest.redirect(home + nextStep)
                : ProjectPageRequest.redirect(home, done);
    }

    /** No code is in lower case, so this address is no project's. */
    @GetMapping(ProjectPageRequest.ROOT + "/new")
    String newProjectForm(ProjectPageRequest page, Model model) {
        requirePlanner(page);
        model.addAttribute("targets", TargetType.all())
                .addAttribute("sources", DatabaseTypes.withCatalog())
                .addAttribute("workspaces", workspaces.namesOf(page.caller()));
        return TEMPLATES + "identity";
    }

    @GetMapping(ProjectPageRequest.PROJECT + "/identity")
    String identity(ProjectPageRequest page, Model model) {
        addProject(page, model);
        model.addAttribute("mayDelete", lookups.mayDelete(page.call()));
        return newProjectForm(page, model);
    }

    @PostMapping(ProjectPageRequest.ROOT)
    ResponseEntity<Void> create(ProjectPageRequest page) {
        ProjectView made =
                projects.create(page.call(), identityOf(page, null, null)).body();
        return redirectAfterStep(made, "/catalog", Change.ChangeType.CREATE_PROJECT);
    }

    @PostMapping(ProjectPageRequest.PROJECT + "/identity")
    ResponseEntity<Void> saveIdentity(ProjectPageRequest page) {
        ProjectView saved = projects.amend(page.versionedCall(), old -> identityOf(page, old.workspace(), old.scope()))
                .body();
        return redirectAfterStep(saved, "/catalog", Change.ChangeType.EDIT_PROJECT);
    }

    @PostMapping(ProjectPageRequest.PROJECT + "/delete")
    ResponseEntity<Void> delete(ProjectPageRequest page) {
        projects.delete(page.versionedCall(), true);
        return ProjectPageRequest.redirect(ProjectPageRequest.ROOT);
    }

    @GetMapping(ProjectPageRequest.PROJECT + "/scope")
    String scope(ProjectPageRequest page, Model model) {
        requirePlanner(page);
        CatalogScope scope = addProject(page, model).scope();
        FormLookupService.ContainerCounts found = lookups.containers(page.call());
        model.addAttribute("databases", choices(found.databases(), scope.databases()))
                .addAttribute("schemas", choices(found.schemas(), scope.schemas()))
                .addAttribute("whole", scope.equals(CatalogScope.DEFAULT));
        return TEMPLATES + "scope";
    }

    @PostMapping(ProjectPageRequest.PROJECT + "/scope")
    ResponseEntity<Void> saveScope(ProjectPageRequest page, @RequestParam boolean whole) {
        CatalogScope scope =
                whole ? CatalogScope.DEFAULT : new CatalogScope(page.all("databases"), page.all("schemas"));
        if (!whole && scope.equals(CatalogScope.DEFAULT)) {
            throw ApiException.invalidOption("schemas", "Nothing is ticked. Tick what to migrate, or take everything.");
        }
        ProjectView saved = projects.amend(
                        page.versionedCall(),
                        old -> new ProjectRequest(
                                old.name(),
                                old.code(),
                                old.workspace(),
                                old.description(),
                                old.source(),
                                old.target(),
                                scope,
                                old.cutoverDate()))
                .body();
        return redirectAfterStep(saved, "/plan", Change.ChangeType.EDIT_PROJECT);
    }

    private static ProjectRequest identityOf(
            ProjectPageRequest page, @Nullable String workspace, @Nullable CatalogScope scope) {
        String chosen = page.text("workspace");
        return new ProjectRequest(
                page.text("name"),
                StringUtils.toRootUpperCase(page.text("code")),
                chosen == null ? workspace : chosen,
                page.text("description"),
                page.text("source"),
                page.text("target"),
                scope,
                page.text("cutoverDate"));
    }

    /** A chosen name that the catalog lacks is listed too, or saving would drop it. */
    private static List<ScopeChoice> choices(SortedMap<String, Long> found, List<String> chosen) {
        SortedMap<String, ScopeChoice> choices = new TreeMap<>(found.comparator());
        found.forEach((name, objects) -> choices.put(name, new ScopeChoice(name, objects, false)));
        chosen.forEach(name -> choices.put(name, new ScopeChoice(name, found.getOrDefault(name, 0L), true)));
        return List.copyOf(choices.values());
    }
}
