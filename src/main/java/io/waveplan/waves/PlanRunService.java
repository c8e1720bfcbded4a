package io.waveplan.waves;

import io.waveplan.intake.format.ReadResult;
import io.waveplan.paging.Page;
import io.waveplan.paging.PageRequest;
import io.waveplan.planning.options.PlanOptions;
import io.waveplan.platform.access.Caller;
import io.waveplan.platform.http.ApiException;
import io.waveplan.report.compare.EarlierPlan;
import io.waveplan.report.sections.PlanSections;
import io.waveplan.waves.store.PlanRun;
import io.waveplan.waves.store.PlanRun.PlanRunStatus;
import io.waveplan.waves.store.RunRepository;
import io.waveplan.waves.store.RunResults;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.springframework.stereotype.Service;

/** Reads runs and what they have stored. A run outside the caller's workspaces is answered as if it didn't exist. */
@Service
public class PlanRunService {
    /** Of the newest runs, and of those before the one that is compared. */
    private static final int RUNS_TO_COMPARE = 30;

    private final RunRepository runs;
    private final RunResults results;

    PlanRunService(RunRepository runs, RunResults results) {
        this.runs = runs;
        this.results = results;
    }

    public PlanRun get(Caller caller, String id) {
        return find(caller, id).orElseThrow(() -> notFound(id));
    }

    /** A run that a request names in the given field, and whose plan it needs. */
    public PlanRun getSucceeded(Caller caller, String id, String field) {
        return requireSucceeded(find(caller, id), id, field);
    }

    /** The same for a run that an accepted request named. It may have been deleted since. */
    PlanRun getSucceeded(String id, String field) {
        return requireSucceeded(runs.find(id), id, field);
    }

    /** Newest first. The cursor is a run's id. */
    public Page<PlanRun> list(Caller caller, PageRequest page) {
        return page.page(
                runs.newest(caller, page.after(), page.limit() + 1),
                runs.count(caller),
                PlanRun::id,
                Function.identity());
    }

    /** The runs whose plans are offered for a comparison with this one's, newest first. */
    public List<PlanRun> comparableWith(Caller caller, PlanRun run) {
        return Stream.concat(
                        runs.newest(caller, null, RUNS_TO_COMPARE).stream(),
                        runs.newest(caller, run.id(), RUNS_TO_COMPARE).stream())
                .filter(other ->
                        other.status() == PlanRunStatus.SUCCEEDED && !other.id().equals(run.id()))
                .distinct()
                .toList();
    }

    public PlanSections sectionsOf(PlanRun run) {
        return PlanSections.stored(() -> openPlan(run));
    }

    /** The JSON of a run that has succeeded. */
    public InputStream openPlan(PlanRun run) throws IOException {
        return results.openPlan(run);
    }

    /** The options that its plan was made with. A pin may have followed its wave since they were asked for. */
    PlanOptions optionsOf(PlanRun run) {
        return sectionsOf(run).metadata().parameters().options();
    }

    EarlierPlan asEarlierPlan(PlanRun run) {
        return EarlierPlan.of(run.id(), sectionsOf(run));
    }

    ReadResult readEstate(PlanRun run, Consumer<RunResults.EstateSize> beforeReading) throws IOException {
        if (!results.hasEstate(run)) {
            throw ApiException.of(
                    PlanProblem.ESTATE_NOT_STORED,
                    "The run %s was stored without its estate. Send the input again, with that run as basedOn.",
                    run.id());
        }
        return results.readEstate(run, beforeReading);
    }

    static ApiException notFound(String id) {
        return ApiException.of(PlanProblem.RUN_NOT_FOUND, "No run has the id '%s'. GET /waves lists the runs.", id);
    }

    private Optional<PlanRun> find(Caller caller, String id) {
        return runs.find(id).filter(run -> caller.sees(run.scope().workspace()));
    }

    private static PlanRun requireSucceeded(Optional<PlanRun> found, String id, String field) {
        PlanRun run = found.orElseThrow(() -> ApiException.ofField(
                PlanProblem.RUN_NOT_FOUND,
                field,
                "%s is '%s', but no run has that id. GET /waves lists the runs.",
                field,
                StringUtils.abbreviate(id, 80)));
        if (run.status() != PlanRunStatus.SUCCEEDED) {
            throw ApiException.ofField(
                    PlanProblem.RUN_HAS_NO_PLAN,
                    field,
                    "%s names a run that has no plan, as its status is %s. Name one that has succeeded.",
                    field,
                    run.status().word());
        }
        return run;
    }
}
