package io.waveplan.report.view;

import io.waveplan.estate.ConversionStatus;
import io.waveplan.report.sections.CycleSummary;
import io.waveplan.report.sections.PlannedObject;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Detects the findings of a plan's objects. */
public final class FindingDetector {
    private static final List<Finding> ALL = List.of(Finding.values());

    private final Map<String, Integer> cycleById = new HashMap<>();

    public FindingDetector(List<CycleSummary> cycles) {
        cycles.forEach(cycle -> cycle.nodes().forEach(id -> cycleById.put(id, cycle.sccId())));
    }

    private List<Finding> of(PlannedObject object) {
        return ALL.stream().filter(finding -> has(object, finding)).toList();
    }

    boolean has(PlannedObject object, Finding finding) {
        return switch (finding) {
            case CYCLE -> cycleById.containsKey(object.id());
            case MISSING -> object.missingCount() > 0;
            case LARGE_TABLE -> object.transfer() == PlannedObject.TransferMethod.PIPELINE;
            case NEEDS_ATTENTION -> object.conversionStatus() == ConversionStatus.REQUIRE_ATTENTION;
            case PULLED_FORWARD -> object.pulledBy() != null;
            case REVIEW -> object.review() != null;
            case PINNED -> object.pinned();
        };
    }

    /** Takes the object's place in the deployment order, from 1. */
    public FoundObject describe(int order, PlannedObject object) {
        return new FoundObject(order, object, cycleById.get(object.id()), of(object));
    }

    /** How many of the objects have each finding. */
    public Map<Finding, Integer> count(List<PlannedObject> objects) {
        Map<Finding, Integer> counts = new EnumMap<>(Finding.class);
        objects.forEach(object -> of(object).forEach(finding -> counts.merge(finding, 1, Integer::sum)));
        return counts;
    }
}
