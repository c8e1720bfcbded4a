package io.waveplan.report.view;

import io.waveplan.paging.Page;
import io.waveplan.paging.PageRequest;
import io.waveplan.report.sections.ObjectRef;
import io.waveplan.report.sections.PlanChanges;
import io.waveplan.report.sections.PlanCheck;
import io.waveplan.report.sections.PlanSections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a plan changed in the one that it was made from. The lists can be as long as the estate has needs, so only their
 * first entries are held.
 *
 * @param check null unless that plan was made elsewhere
 */
public record RepairSummary(
        @Nullable CheckSummary check,
        PlanChanges.ChangeCounts counts,
        Page<PlanChanges.MovedObject> moved,
        Page<ObjectRef> added,
        Page<ObjectRef> removed) {
    private static final int MAX_ENTRIES = 200;

    public record CheckSummary(String file, Page<PlanCheck.ReportedViolation> violations) {
        private static CheckSummary of(PlanCheck check) {
            int total = check.byRule().values().stream().reduce(0, Integer::sum);
            return new CheckSummary(check.file(), first(check.violations(), total));
        }
    }

    /** Null for a plan that was made afresh. */
    static @Nullable RepairSummary of(PlanSections sections) {
        PlanChanges changes = sections.find(PlanChanges.class, MAX_ENTRIES);
        if (changes == null) {
            return null;
        }
        PlanCheck check = sections.find(PlanCheck.class, MAX_ENTRIES);
        PlanChanges.ChangeCounts counts = changes.summary();
        return new RepairSummary(
                check == null ? null : CheckSummary.of(check),
                counts,
                first(changes.moved(), counts.moved()),
                first(changes.added(), counts.added()),
                first(changes.removed(), counts.removed()));
    }

    private static <T> Page<T> first(List<T> entries, int total) {
        return new Page<>(PageRequest.first(MAX_ENTRIES).slice(entries).items(), total, null);
    }
}
