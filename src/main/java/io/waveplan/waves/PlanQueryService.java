package io.waveplan.waves;

import static java.util.Objects.requireNonNull;

import io.waveplan.intake.format.ReadResult;
import io.waveplan.paging.Page;
import io.waveplan.paging.PageRequest;
import io.waveplan.planning.plan.Plan;
import io.waveplan.planning.steering.SteeringException;
import io.waveplan.platform.http.ApiException;
import io.waveplan.platform.http.StreamedBody;
import io.waveplan.platform.memory.BudgetedCache;
import io.waveplan.platform.memory.MemoryBudget;
import io.waveplan.report.compare.PlanDiff;
import io.waveplan.report.explain.Explainer;
import io.waveplan.report.explain.Explanation;
import io.waveplan.report.export.ExportFormat;
import io.waveplan.report.sections.DualRun;
import io.waveplan.report.sections.PlanChanges;
import io.waveplan.report.sections.PlanSections;
import io.waveplan.report.view.FoundObject;
import io.waveplan.report.view.ObjectSearch;
import io.waveplan.report.view.PlanView;
import io.waveplan.waves.store.PlanRun;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.commons.io.function.IOBiConsumer;
import org.apache.commons.io.function.Uncheck;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Service;
import org.springframework.util.function.SingletonSupplier;

/**
 * Answers questions about a run's plan, each under a claim for the memory that it takes. The plans that are being asked
 * about stay in memory with their graphs. A plan never changes, so none goes stale.
 */
@Service
public class PlanQueryService {
    private final BudgetedCache<String, CachedPlan> plans;

    private final PlanRunService runs;
    private final MemoryBudget memory;

    private record CachedPlan(Explainer explainer, Supplier<PlanView> view, long bytes) {}

    PlanQueryService(PlanRunService runs, MemoryBudget memory) {

        this.runs = runs;
        this.memory = memory;
        this.plans = memory.cache(CachedPlan::bytes);
    }

    /** The plan as the console and the report show it. */
    public PlanView viewOf(PlanRun run) {
        return cached(run).view.get();
    }

    public Page<FoundObject> search(PlanRun run, ObjectSearch search, PageRequest page) {
        PlanSections plan = runs.sectionsOf(run);
        try (var claim = claim(run, MemoryCosts.ofSearch(plan.statistics()))) {
            return search.in(plan, page);
        }
    }

    /** The tables that have moved after a wave, while something that writes them has not. */
    public Page<DualRun.SplitTable> splitTables(PlanRun run, int wave, PageRequest page) {
        List<DualRun.SplitTable> items = new ArrayList<>();
        int[] total = {0};
        try (var claim = claim(run, MemoryCosts.STREAM)) {
            runs.sectionsOf(run).forEach(DualRun.class, DualRun.SplitTable.class, table -> {
                if (table.isSplitAfter(wave) && total[0]++ >= page.offset() && items.size() < page.limit()) {
                    items.add(table);
                }
            });
        }
        return page.pageAtOffset(items, total[0]);
    }

    /** What the copier draws from the plan's JSON. */
    public StreamedBody copy(PlanRun run, IOBiConsumer<InputStream, OutputStream> copier) {
        return out -> {
            try (var claim = claim(run, MemoryCosts.STREAM);
                    InputStream plan = runs.openPlan(run)) {
                copier.accept(plan, out);
            }
        };
    }

    public StreamedBody export(PlanRun run, PlanSections plan, ExportFormat format) {
        // Opening a plan claims memory too, and no request may wait for one claim while it holds another.
        PlanView view = format == ExportFormat.HTML ? viewOf(run) : null;
        return out -> {
            try (var claim = claim(run, MemoryCosts.ofExport(plan.statistics()))) {
                format.write(plan, () -> requireNonNull(view), out);
            }
        };
    }

    public Explanation explain(PlanRun run, String idOrName, PageRequest upstream, PageRequest downstream) {
        Explainer explainer = cached(run).explainer;
        try (var claim = claim(run, MemoryCosts.ofTraversals(explainer.plan()))) {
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
        try (var claim = claim(run, MemoryCosts.ofTraversals(plan) + 2 * MemoryCosts.ofEarlierPlan(objects))) {
            reader.accept(PlanDiff.between(runs.asEarlierPlan(earlier), plan));
        }
    }

    private MemoryBudget.MemoryClaim claim(PlanRun run, long bytes) {
        return memory.await(bytes, run.scope().workspace());
    }

    /** Requests that want the same plan at once wait for one reading. */
    private CachedPlan cached(PlanRun run) {
        return plans.get(run.id(), () -> Uncheck.get(() -> load(run)));
    }

    private PlanView newView(PlanRun run, Explainer explainer) {
        PlanSections sections = runs.sectionsOf(run);
        long bytes = MemoryCosts.ofExport(sections.statistics()) + MemoryCosts.ofTraversals(explainer.plan());
        try (var claim = claim(run, bytes)) {
            return PlanView.of(sections, explainer);
        }
    }

    private CachedPlan load(PlanRun run) throws IOException {
        List<MemoryBudget.MemoryClaim> claims = new ArrayList<>();
        long[] bytes = {0};
        try {
            ReadResult reading = runs.readEstate(run, size -> {
                bytes[0] = MemoryCosts.ofCachedPlan(size);
                claims.add(claim(run, bytes[0] + MemoryCosts.STREAM + MemoryCosts.ofEarlierPlan(size.units())));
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
