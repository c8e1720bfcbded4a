package io.waveplan.ui.projects;

import io.waveplan.projects.ProjectService;
import io.waveplan.projects.store.History;
import io.waveplan.projects.view.ProjectView;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;

/** The list of projects, and a project's history. */
@Controller
class ProjectPages extends Pages {
    private static final int CARDS = 24;

    ProjectPages(ProjectService projects) {
        super(projects);
    }

    @GetMapping({Visit.ROOT, Visit.ROOT + "/"})
    String list(Visit visit, Model model) {
        for (ProjectView.State state : ProjectView.State.values()) {
            model.addAttribute(state.word(), projects.list(visit.caller(), state, visit.paging(state.word(), CARDS)));
        }
        return TEMPLATES + "list";
    }

    @GetMapping(Visit.PROJECT + "/history")
    String history(Visit visit, @RequestParam(defaultValue = "0") int wave, Model model) {
        head(visit, model);
        History.Filter filter = new History.Filter(wave, visit.request().getParameter("object"));
        model.addAttribute("filter", filter)
                .addAttribute(
                        "history",
                        projects.history(visit.call(), filter, visit.paging()).body());
        return TEMPLATES + "history";
    }
}
