package io.waveplan.analysis;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The sections of a report that is still in memory. */
record FreshSections(PlanReport report) implements PlanSections {

    @Override
    public Metadata metadata() {
        return report.metadata();
    }

    @Override
    public Statistics statistics() {
        return report.statistics();
    }

    @Override
    public Concurrency concurrency() {
        return report.concurrency();
    }

    @Override
    public @Nullable PlanCheck check(int most) {
        return report.check();
    }

    @Override
    public @Nullable Changes changes(int most) {
        return report.changes();
    }

    @Override
    public List<Blocker> blockers() {
        return report.blockers();
    }

    @Override
    public List<Integer> splitTablesAfterWave() {
        return report.dualRun().tablesAfterWave();
    }

    @Override
    public List<CycleSummary> cycles() {
        return report.cycles();
    }

    @Override
    public MissingUnits missing() {
        return report.missingCodeUnits();
    }

    @Override
    public void forEachWave(Consumer<Partition> action) {
        report.partitions().forEach(action);
    }

    @Override
    public void forEachExcludedEdge(Consumer<ExcludedEdges.ExcludedEdge> action) {
        report.excludedEdges().edges().forEach(action);
    }

    @Override
    public void forEachSplitTable(Consumer<DualRun.SplitTable> action) {
        report.dualRun().tables().forEach(action);
    }

    @Override
    public void visitObjects(Predicate<PlannedObject> visitor) {
        for (PlannedObject object : report.objects()) {
            if (!visitor.test(object)) {
                return;
            }
        }
    }
}
