package io.waveplan.report.json;

import io.waveplan.report.sections.Blocker;
import io.waveplan.report.sections.CycleSummary;
import io.waveplan.report.sections.DualRun;
import io.waveplan.report.sections.ExcludedEdges;
import io.waveplan.report.sections.MissingUnits;
import io.waveplan.report.sections.Partition;
import io.waveplan.report.sections.PlanChanges;
import io.waveplan.report.sections.PlanCheck;
import io.waveplan.report.sections.PlanMetadata;
import io.waveplan.report.sections.PlanReport;
import io.waveplan.report.sections.PlanStatistics;
import io.waveplan.report.sections.PlannedObject;
import io.waveplan.report.sections.WaveConcurrency;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The sections of a report that is still in memory. */
record InMemorySections(PlanReport report) implements PlanSections {

    @Override
    public PlanMetadata metadata() {
        return report.metadata();
    }

    @Override
    public PlanStatistics statistics() {
        return report.statistics();
    }

    @Override
    public WaveConcurrency concurrency() {
        return report.concurrency();
    }

    @Override
    public @Nullable PlanCheck check(int most) {
        return report.check();
    }

    @Override
    public @Nullable PlanChanges changes(int most) {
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
