package io.waveplan.console.projects;

import io.waveplan.database.target.TargetType;
import io.waveplan.execution.TargetService;
import io.waveplan.platform.access.AccessProblem;
import io.waveplan.platform.access.WorkspaceScope;
import io.waveplan.platform.access.Workspaces;
import io.waveplan.platform.connections.Connections;
import io.waveplan.platform.http.ApiException;
import io.waveplan.projects.ProjectService;
import io.waveplan.projects.model.Change;
import java.util.List;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;

/** Changing a project's target, which is always previewed. */
@Controller
@RequestMapping(ProjectPageRequest.PROJECT + "/target")
class TargetPages extends AbstractProjectPages {
    private final TargetService targets;
    private final Connections connections;
    private final Workspaces workspaces;

    TargetPages(ProjectService projects, TargetService targets, Connections connections, Workspaces workspaces) {
        super(projects);
        this.targets = targets;
        this.connections = connections;
        this.workspaces = workspaces;
    }

    @GetMapping
    String show(ProjectPageRequest page, Model model) {
        WorkspaceScope access =
                workspaces.scopeOf(page.caller(), addProject(page, model).workspace());
        if (!page.isAdmin()) {
            throw ApiException.of(AccessProblem.FORBIDDEN, "Only an admin can change a project's target.");
        }
        model.addAttribute("connections", connections.usableIn(List.of(access)))
                .addAttribute("targets", TargetType.all());
        return TEMPLATES + "target";
    }

    @PostMapping("/preview")
    String preview(ProjectPageRequest page, Model model) {
        model.addAttribute(
                "change", targets.change(page.dryRunCall(), requestOf(page)).body());
        return TEMPLATES + "previews :: newTarget";
    }

    @PostMapping
    ResponseEntity<Void> change(ProjectPageRequest page) {
        targets.change(page.versionedCall(), requestOf(page));
        return ProjectPageRequest.redirect(page.path(""), Change.ChangeType.CHANGE_TARGET);
    }

    private static TargetService.TargetRequest requestOf(ProjectPageRequest page) {
        String connection = page.text("connection");
        return new TargetService.TargetRequest(
                connection,
                connection == null ? page.text("target") : null,
                Boolean.valueOf(page.text("keepProgress")),
                Boolean.valueOf(page.text("confirm")));
    }
}
