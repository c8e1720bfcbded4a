package io.waveplan.waves;

import io.waveplan.intake.format.ReadResult;
import io.waveplan.paging.PageRequest;
import io.waveplan.planning.plan.Plan;
import io.waveplan.planning.steering.SteeringException;
import io.waveplan.platform.http.ApiException;
import io.waveplan.platform.memory.BudgetedCache;
import io.waveplan.platform.memory.MemoryBudget;
import io.waveplan.report.compare.PlanDiff;
import io.waveplan.report.explain.Explainer;
import io.waveplan.report.explain.Explanation;
import io.waveplan.report.sections.PlanChanges;
import io.waveplan.report.sections.PlanSections;
import io.waveplan.report.view.PlanView;
import io.waveplan.waves.store.PlanRun;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.commons.io.function.Uncheck;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;
import org.springframework.util.function.SingletonSupplier;

/** The plans that are being asked about, each with its graph in memory. A plan never changes, so none goes stale. */
@Component
public final class PlanCache {
    private final BudgetedCache<String, CachedPlan> plans;

    private final PlanRunService runs;
    private final MemoryBudget memory;

    private record CachedPlan(Explainer explainer, Supplier<PlanView> view, long bytes) {}

    PlanCache(PlanRunService runs, MemoryBudget memory) {

        this.runs = runs;
        this.memory = memory;
        this.plans = memory.cache(CachedPlan::bytes);
    }

    /** The plan as the console and the report show it. */
    public PlanView viewOf(PlanRun run) {
        return cached(run).view.get();
    }

    public Explanation explain(PlanRun run, String idOrName, PageRequest upstream, PageRequest downstream) {
        Explainer explainer = cached(run).explainer;
        try (var claim = memory.await(
                MemoryCosts.ofTraversals(explainer.plan()), run.scope().workspace())) {
            return explainer.explain(idOrName, upstream, downstream);
        } catch (SteeringException e) {
            throw e.fault() == SteeringException.SteeringFault.UNKNOWN_OBJECT
                    ? ApiException.of(PlanProblem.OBJECT_NOT_FOUND, e.getMessage())
                    : new ApiException(SteeringProblems.of(e).withStatus(HttpStatus.BAD_REQUEST));
        }
    }

    /** Hands over how a plan differs from an earlier one, for as long as the memory for that is claimed. */
    public void compare(PlanRun run, PlanRun earlier, Consumer<PlanChanges> reader) {
        Plan plan = cached(run).explainer.plan();
        int objects = earlier.planned().objects();
        try (var claim = memory.await(
                MemoryCosts.ofTraversals(plan) + 2 * MemoryCosts.ofEarlierPlan(objects),
                run.scope().workspace())) {
            reader.accept(PlanDiff.between(runs.asEarlierPlan(earlier), plan));
        }
    }

    /** Requests that want the same plan at once wait for one reading. */
    private CachedPlan cached(PlanRun run) {
        return plans.get(run.id(), () -> Uncheck.get(() -> load(run)));
    }

    private PlanView newView(PlanRun run, Explainer explainer) {
        PlanSections sections = runs.sectionsOf(run);
        long bytes = MemoryCosts.ofExport(sections.statistics()) + MemoryCosts.ofTraversals(explainer.plan());
        try (var claim = memory.await(bytes, run.scope().workspace())) {
            return PlanView.of(sections, explainer);
        }
    }

    private CachedPlan load(PlanRun run) throws IOException {
        List<MemoryBudget.MemoryClaim> claims = new ArrayList<>();
        long[] bytes = {0};
        try {
            ReadResult reading = runs.readEstate(run, size -> {
                bytes[0] = MemoryCosts.ofCachedPlan(size);
                claims.add(memory.await(
                        bytes[0] + MemoryCosts.STREAM + MemoryCosts.ofEarlierPlan(size.units()),
                        run.scope().workspace()));
            });
            Plan plan = runs.asEarlierPlan(run)
                    .restore(reading.estate())
                    .orElseThrow(() -> new IllegalStateException("The stored plan doesn't fit its estate"));
            Explainer explainer = new Explainer(plan);
            return new CachedPlan(
                    explainer,
                    SingletonSupplier.of(() -> newView(run, explainer)),
                    bytes[0] + MemoryCosts.ofEarlierPlan(plan.graph().size()));
        } finally {
            claims.forEach(MemoryBudget.MemoryClaim::close);
        }
    }
}
