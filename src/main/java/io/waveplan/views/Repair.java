package io.waveplan.views;

import io.waveplan.analysis.Changes;
import io.waveplan.analysis.ObjectRef;
import io.waveplan.analysis.PlanCheck;
import io.waveplan.analysis.PlanSections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a plan changed in the one that it was made from. The lists can be as long as the estate has needs, so only their
 * first entries are held.
 *
 * @param check null unless that plan was made elsewhere
 */
public record Repair(
        @Nullable Check check,
        Changes.Counts counts,
        Listing<Changes.Move> moved,
        Listing<ObjectRef> added,
        Listing<ObjectRef> removed) {
    private static final int MOST_ENTRIES = 200;

    public record Check(String file, Listing<PlanCheck.Breach> violations) {
        private static Check of(PlanCheck check) {
            int total = check.byRule().values().stream().reduce(0, Integer::sum);
            return new Check(check.file(), first(check.violations(), total));
        }
    }

    /** Null for a plan that was made afresh. */
    static @Nullable Repair of(PlanSections sections) {
        Changes changes = sections.changes(MOST_ENTRIES);
        if (changes == null) {
            return null;
        }
        PlanCheck check = sections.check(MOST_ENTRIES);
        Changes.Counts counts = changes.summary();
        return new Repair(
                check == null ? null : Check.of(check),
                counts,
                first(changes.moved(), counts.moved()),
                first(changes.added(), counts.added()),
                first(changes.removed(), counts.removed()));
    }

    private static <T> Listing<T> first(List<T> entries, int total) {
        return Listing.of(total, entries::get, 1, MOST_ENTRIES);
    }
}
