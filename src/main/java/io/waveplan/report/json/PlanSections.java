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
import java.io.InputStream;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/** The sections of a plan, whether it was just made or is stored. The long ones are passed on element by element. */
public interface PlanSections {

    static PlanSections of(PlanReport report) {
        return new InMemorySections(report);
    }

    /** The sections of a written report, which is opened anew for each. */
    static PlanSections stored(IOSupplier<InputStream> json) {
        return new StoredSections(json);
    }

    PlanMetadata metadata();

    PlanStatistics statistics();

    WaveConcurrency concurrency();

    /** Null unless a plan made elsewhere was checked. Its list may stop after the given number of entries. */
    @Nullable
    PlanCheck check(int most);

    /** Null unless an earlier plan was repaired. Its lists may stop after the given number of entries. */
    @Nullable
    PlanChanges changes(int most);

    List<Blocker> blockers();

    /** For each wave, how many tables are in both systems once it is done. */
    List<Integer> splitTablesAfterWave();

    List<CycleSummary> cycles();

    MissingUnits missing();

    void forEachWave(Consumer<Partition> action);

    void forEachExcludedEdge(Consumer<ExcludedEdges.ExcludedEdge> action);

    void forEachSplitTable(Consumer<DualRun.SplitTable> action);

    /** Visits the objects in deployment order, for as long as the visitor returns true. */
    void visitObjects(Predicate<PlannedObject> visitor);

    default void forEachObject(Consumer<PlannedObject> action) {
        visitObjects(object -> {
            action.accept(object);
            return true;
        });
    }
}
