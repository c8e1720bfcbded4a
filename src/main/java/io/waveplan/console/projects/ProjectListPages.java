package io.waveplan.console.projects;

import io.waveplan.projects.ProjectService;
import io.waveplan.projects.store.ProjectHistory;
import io.waveplan.projects.view.ProjectView;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;

/** The list of projects, and a project's history. */
@Controller
class ProjectListPages extends AbstractProjectPages {
    private static final int CARDS = 24;

    ProjectListPages(ProjectService projects) {
        super(projects);
    }

    @GetMapping({ProjectPageRequest.ROOT, ProjectPageRequest.ROOT + "/"})
    String list(ProjectPageRequest page, Model model) {
        for (ProjectView.ProjectState state : ProjectView.ProjectState.values()) {
            model.addAttribute(state.word(), projects.list(page.caller(), state, page.paging(state.word(), CARDS)));
        }
        return TEMPLATES + "list";
    }

    @GetMapping(ProjectPageRequest.PROJECT + "/history")
    String history(ProjectPageRequest page, @RequestParam(defaultValue = "0") int wave, Model model) {
        addProject(page, model);
        ProjectHistory.HistoryFilter filter =
                new ProjectHistory.HistoryFilter(wave, page.http().getParameter("object"));
        model.addAttribute("filter", filter)
                .addAttribute(
                        "history",
                        projects.history(page.call(), filter, page.paging()).body());
        return TEMPLATES + "history";
    }
}
