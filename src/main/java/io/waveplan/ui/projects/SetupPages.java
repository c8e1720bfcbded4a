package io.waveplan.ui.projects;

import io.waveplan.access.Scope;
import io.waveplan.access.Workspaces;
import io.waveplan.connections.CatalogScope;
import io.waveplan.planning.InvalidOptionException;
import io.waveplan.projects.OutlineService;
import io.waveplan.projects.ProjectRequest;
import io.waveplan.projects.ProjectService;
import io.waveplan.projects.model.Change;
import io.waveplan.projects.model.Target;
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
class SetupPages extends Pages {
    private final OutlineService outlines;
    private final Workspaces workspaces;

    /** A database or schema that can be ticked. */
    record Choice(String name, long objects, boolean chosen) {}

    SetupPages(ProjectService projects, OutlineService outlines, Workspaces workspaces) {
        super(projects);
        this.outlines = outlines;
        this.workspaces = workspaces;
    }

    /** Where a saved step leads: on to the next, or back to a project that is under way. */
    static ResponseEntity<Void> onward(ProjectView project, String nextStep, Change.Action done) {
        String home = Visit.ROOT + "/" + project.code();
        return project.waves() == 0 ? Visit.goTo(home + nextStep) : Visit.goTo(home, done);
    }

    /** No code is in lower case, so this address is no project's. */
    @GetMapping(Visit.ROOT + "/new")
    String blank(Visit visit, Model model) {
        requirePlanner(visit);
        model.addAttribute("targets", Target.values())
                .addAttribute(
                        "workspaces",
                        workspaces.scopesOf(visit.caller()).stream()
                                .map(Scope::workspace)
                                .distinct()
                                .sorted()
                                .toList());
        return TEMPLATES + "identity";
    }

    @GetMapping(Visit.PROJECT + "/identity")
    String identity(Visit visit, Model model) {
        head(visit, model);
        model.addAttribute("started", outlines.hasStarted(visit.call()));
        return blank(visit, model);
    }

    @PostMapping(Visit.ROOT)
    ResponseEntity<Void> create(Visit visit) {
        ProjectView made =
                projects.create(visit.call(), identityOf(visit, null, null)).body();
        return onward(made, "/catalog", Change.Action.CREATE_PROJECT);
    }

    @PostMapping(Visit.PROJECT + "/identity")
    ResponseEntity<Void> amend(Visit visit) {
        ProjectView saved = projects.amend(visit.edit(), old -> identityOf(visit, old.workspace(), old.scope()))
                .body();
        return onward(saved, "/catalog", Change.Action.EDIT_PROJECT);
    }

    @PostMapping(Visit.PROJECT + "/delete")
    ResponseEntity<Void> delete(Visit visit) {
        projects.delete(visit.edit(), true);
        return Visit.goTo(Visit.ROOT);
    }

    @GetMapping(Visit.PROJECT + "/scope")
    String scope(Visit visit, Model model) {
        requirePlanner(visit);
        CatalogScope scope = head(visit, model).scope();
        OutlineService.Containers found = outlines.containers(visit.call());
        model.addAttribute("databases", choices(found.databases(), scope.databases()))
                .addAttribute("schemas", choices(found.schemas(), scope.schemas()))
                .addAttribute("whole", scope.equals(CatalogScope.DEFAULT));
        return TEMPLATES + "scope";
    }

    @PostMapping(Visit.PROJECT + "/scope")
    ResponseEntity<Void> narrow(Visit visit, @RequestParam boolean whole) {
        CatalogScope scope =
                whole ? CatalogScope.DEFAULT : new CatalogScope(visit.all("databases"), visit.all("schemas"));
        if (!whole && scope.equals(CatalogScope.DEFAULT)) {
            throw new InvalidOptionException("schemas", "Nothing is ticked. Tick what to migrate, or take everything.");
        }
        ProjectView saved = projects.amend(
                        visit.edit(),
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
        return onward(saved, "/plan", Change.Action.EDIT_PROJECT);
    }

    private static ProjectRequest identityOf(Visit visit, @Nullable String workspace, @Nullable CatalogScope scope) {
        String chosen = visit.text("workspace");
        return new ProjectRequest(
                visit.text("name"),
                StringUtils.toRootUpperCase(visit.text("code")),
                chosen == null ? workspace : chosen,
                visit.text("description"),
                visit.text("source"),
                visit.text("target"),
                scope,
                visit.text("cutoverDate"));
    }

    /** A chosen name that the catalog lacks is listed too, or saving would drop it. */
    private static List<Choice> choices(SortedMap<String, Long> found, List<String> chosen) {
        SortedMap<String, Choice> choices = new TreeMap<>(found.comparator());
        found.forEach((name, objects) -> choices.put(name, new Choice(name, objects, false)));
        chosen.forEach(name -> choices.put(name, new Choice(name, found.getOrDefault(name, 0L), true)));
        return List.copyOf(choices.values());
    }
}
