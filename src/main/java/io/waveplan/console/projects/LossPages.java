package io.waveplan.console.projects;

import io.waveplan.database.target.LossKind;
import io.waveplan.execution.LossService;
import io.waveplan.execution.LossService.LossesRequest;
import io.waveplan.projects.ProjectService;
import java.util.Arrays;
import java.util.List;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;

/** The kinds of loss that a project accepts. */
@Controller
@RequestMapping(ProjectPageRequest.PROJECT + "/losses")
class LossPages extends AbstractProjectPages {
    private final LossService losses;

    LossPages(ProjectService projects, LossService losses) {
        super(projects);
        this.losses = losses;
    }

    @GetMapping
    String show(ProjectPageRequest page, Model model) {
        addProject(page, model);
        model.addAttribute("losses", losses.get(page.call()).body());
        return TEMPLATES + "losses";
    }

    @PostMapping
    ResponseEntity<Void> save(ProjectPageRequest page) {
        List<String> ticked = page.all("accept");
        List<String> others = Arrays.stream(LossKind.values())
                .map(LossKind::word)
                .filter(word -> !ticked.contains(word))
                .toList();
        losses.decide(page.versionedCall(), new LossesRequest(ticked, others));
        return ProjectPageRequest.redirect(page.path("/losses"), ProjectWording.ConsoleAction.ACCEPT_LOSSES);
    }
}
