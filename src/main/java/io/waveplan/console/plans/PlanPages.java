package io.waveplan.console.plans;

import io.waveplan.platform.access.Caller;
import io.waveplan.platform.access.Workspaces;
import io.waveplan.platform.http.QueryString;
import io.waveplan.report.html.TemplateHelper;
import io.waveplan.report.view.PlanView;
import io.waveplan.waves.PlanCache;
import io.waveplan.waves.PlanRunService;
import io.waveplan.waves.WaitingRequests;
import io.waveplan.waves.store.PlanRun;
import jakarta.servlet.http.HttpServletRequest;
import java.net.URI;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Component;
import org.springframework.web.servlet.ModelAndView;

/** What all pages of a run share. One that has no plan yet shows its progress, and one that has failed its problem. */
@Component
final class PlanPages {
    /** A small estate is planned within this, and so skips the page of progress. */
    private static final Duration WAIT_FOR_PLAN = Duration.ofSeconds(1);

    private final PlanRunService runs;
    private final PlanCache plans;
    private final WaitingRequests waitingRequests;
    private final Workspaces workspaces;
    private final HttpServletRequest request;

    PlanPages(
            PlanRunService runs,
            PlanCache plans,
            WaitingRequests waitingRequests,
            Workspaces workspaces,
            HttpServletRequest request) {
        this.runs = runs;
        this.plans = plans;
        this.waitingRequests = waitingRequests;
        this.workspaces = workspaces;
        this.request = request;
    }

    /** Gives a template what it needs besides the plan. */
    @FunctionalInterface
    interface PageContent {
        void addTo(ModelAndView page, PlanRun run, PlanView plan);
    }

    ModelAndView show(String id, String template, PageContent content) {
        Caller caller = Caller.current();
        PlanRun run = runs.get(caller, id);
        PlanLinks links = new PlanLinks(run.id());
        ModelAndView page = new ModelAndView().addObject("run", run).addObject("links", links);
        if (run.outcome() == null) {
            page.setViewName("console/plans/progress");
        } else if (run.outcome() instanceof PlanRun.Failed failed) {
            page.setViewName("console/plans/failed");
            page.addObject("problem", failed.problem()).addObject("workspaces", workspaces.namesOf(caller));
        } else {
            PlanView plan = plans.viewOf(run);
            page.setViewName("console/plans/" + template);
            page.addAllObjects(TemplateHelper.variables(plan, links))
                    .addObject("pager", new Pager(new QueryString(request)));
            content.addTo(page, run, plan);
        }
        return page;
    }

    /** Sends the browser to a page of a run that has just been accepted. */
    CompletableFuture<ResponseEntity<Void>> redirectTo(PlanRun run, String page) {
        URI address = URI.create(new PlanLinks(run.id()).home() + page);
        return waitingRequests
                .await(run, WAIT_FOR_PLAN)
                .thenApply(current -> ResponseEntity.status(HttpStatus.SEE_OTHER)
                        .location(address)
                        .build());
    }

    /** Gives the addresses of the other pages of a list, with the rest of the query as it is. */
    record Pager(QueryString query) {

        public String to(String parameter, int page) {
            return "?" + query.with(parameter, page);
        }
    }
}
