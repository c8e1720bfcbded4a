package io.waveplan.report.search;

import io.waveplan.estate.InvalidOptionException;
import io.waveplan.estate.ObjectType;
import io.waveplan.report.json.PlanSections;
import io.waveplan.report.sections.PlanStatistics;
import io.waveplan.report.sections.PlannedObject;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * A search among a plan's objects. A match passes every filter, and passes a filter by any one of its values. An empty
 * filter passes all.
 *
 * @param after the place in the deployment order after which the page starts
 */
public record ObjectSearch(
        List<String> names, Set<Integer> waves, Set<ObjectType> types, Set<Finding> findings, int after, int limit) {

    /**
     * A page of matches in deployment order.
     *
     * @param total the matches of all pages
     * @param more whether a page follows
     */
    public record ObjectSearchResult(List<FoundObject> items, int total, boolean more) {}

    /**
     * Reads the objects at most once, and keeps only the page.
     *
     * @throws InvalidOptionException if a wave or type can't be one of this plan's
     */
    public ObjectSearchResult in(PlanSections plan) {
        PlanStatistics statistics = plan.statistics();
        check(statistics);
        Scan scan = new Scan(new FindingDetector(plan.cycles()));
        plan.visitObjects(scan::visit);
        return new ObjectSearchResult(scan.page, isFiltered() ? scan.matches : statistics.objects(), scan.more);
    }

    /** The filters alone, for objects that are in memory. */
    public Predicate<PlannedObject> filter(PlanStatistics plan, FindingDetector found) {
        check(plan);
        return new Scan(found)::passes;
    }

    private boolean isFiltered() {
        return !(names.isEmpty() && waves.isEmpty() && types.isEmpty() && findings.isEmpty());
    }

    private void check(PlanStatistics plan) {
        for (int wave : waves) {
            if (wave > plan.waves()) {
                throw new InvalidOptionException(
                        "wave", "wave is %d, but the plan's last wave is %d.".formatted(wave, plan.waves()));
            }
        }
        for (ObjectType type : types) {
            if (!type.known() && !plan.byCategory().containsKey(type.category())) {
                throw new InvalidOptionException(
                        "type",
                        "type is '%s', which is no type. The plan has %s."
                                .formatted(
                                        type.category(),
                                        String.join(", ", plan.byCategory().keySet())));
            }
        }
    }

    private final class Scan {
        private final List<ObjectNameFilter> nameSearches =
                names.stream().map(ObjectNameFilter::new).toList();
        private final Set<String> categories =
                types.stream().map(ObjectType::category).collect(Collectors.toSet());
        private final int lastWave = waves.isEmpty() ? Integer.MAX_VALUE : Collections.max(waves);
        private final List<FoundObject> page = new ArrayList<>();
        private final FindingDetector found;
        private int order;
        private int matches;
        private boolean more;

        Scan(FindingDetector found) {
            this.found = found;
        }

        /** Returns whether later objects can still change the result. */
        boolean visit(PlannedObject object) {
            order++;
            if (passes(object)) {
                matches++;
                if (page.size() == limit) {
                    more = true;
                } else if (order > after) {
                    page.add(new FoundObject(order, object, found.cycleOf(object), found.of(object)));
                }
            }
            return isFiltered() ? object.partitionNumber() <= lastWave : !more;
        }

        private boolean passes(PlannedObject object) {
            return (waves.isEmpty() || waves.contains(object.partitionNumber()))
                    && (categories.isEmpty() || categories.contains(object.category()))
                    && (findings.isEmpty() || findings.stream().anyMatch(finding -> found.has(object, finding)))
                    && (nameSearches.isEmpty() || nameSearches.stream().anyMatch(name -> name.matches(object)));
        }
    }
}
