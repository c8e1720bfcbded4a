package io.waveplan.report.export;

import static java.util.Objects.requireNonNull;

import io.waveplan.report.json.PlanSections;
import io.waveplan.report.search.Finding;
import io.waveplan.report.search.FindingDetector;
import io.waveplan.report.sections.CycleSummary;
import io.waveplan.report.sections.ExcludedEdges;
import io.waveplan.report.sections.MissingUnits;
import io.waveplan.report.sections.MissingUnits.MissingUnit;
import io.waveplan.report.sections.Partition;
import io.waveplan.report.sections.PlannedObject;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * What the tables look up across a plan's sections. It takes one pass over the objects, and keeps only those that a
 * cycle, a missing unit or a pulled object refers to.
 */
final class PlanIndex {
    private final PlanSections plan;
    private final List<CycleSummary> cycles;

    private final FindingDetector findings;
    private final Map<String, List<MissingUnit>> missingByUser = new HashMap<>();
    private final Map<String, List<MissingNeed>> needsByMissingId = new LinkedHashMap<>();
    private final Map<String, Placed> referredTo = new HashMap<>();
    private final List<String> waveNames = new ArrayList<>();
    private final int[][] waveCountsByFinding;

    /** An object, and its place in the whole deployment order, from 1. */
    record Placed(int order, PlannedObject object) {}

    record MissingNeed(MissingUnit unit, Placed user) {}

    PlanIndex(PlanSections plan) {
        this.plan = plan;
        this.cycles = plan.list(CycleSummary.class);

        this.findings = new FindingDetector(cycles);
        indexMissingNeeds();
        plan.forEach(Partition.class, wave -> waveNames.add(wave.name()));
        this.waveCountsByFinding = new int[Finding.values().length][waveNames.size()];
        indexObjects();
    }

    private void indexMissingNeeds() {
        Map<String, MissingUnit> missing = plan.get(MissingUnits.class).codeUnits().stream()
                .collect(Collectors.toMap(MissingUnit::id, unit -> unit));
        plan.forEach(ExcludedEdges.class, ExcludedEdges.ExcludedEdge.class, edge -> {
            MissingUnit needed = missing.get(edge.to());
            if (needed != null) {
                missingByUser
                        .computeIfAbsent(edge.from(), unused -> new ArrayList<>())
                        .add(needed);
            }
        });
        missingByUser.values().forEach(units -> units.sort(Comparator.comparing(MissingUnit::canonicalName)));
    }

    /** An object that pulls another forward needs it, so it comes later or is in the same cycle. */
    private void indexObjects() {
        Set<String> pullers = new HashSet<>();
        forEachObject(placed -> {
            PlannedObject object = placed.object();
            List<Finding> found = findings.of(object);
            found.forEach(finding -> waveCountsByFinding[finding.ordinal()][object.partitionNumber() - 1]++);
            for (MissingUnit unit : missingOf(object)) {
                needsByMissingId
                        .computeIfAbsent(unit.id(), unused -> new ArrayList<>())
                        .add(new MissingNeed(unit, placed));
            }
            if (object.pulledBy() != null) {
                pullers.add(object.pulledBy());
            }
            if (found.contains(Finding.CYCLE) || pullers.contains(object.id())) {

                referredTo.put(object.id(), placed);
            }
        });
    }

    PlanSections plan() {
        return plan;
    }

    List<CycleSummary> cycles() {
        return cycles;
    }

    /** The needs for each missing unit together. What is needed soonest comes first. */
    void forEachMissingNeed(Consumer<MissingNeed> action) {
        needsByMissingId.values().forEach(needs -> needs.forEach(action));
    }

    FindingDetector findings() {
        return findings;
    }

    void forEachObject(Consumer<Placed> action) {
        int[] order = {0};
        plan.forEach(PlannedObject.class, object -> action.accept(new Placed(++order[0], object)));
    }

    /** An object that is in a cycle, or pulls another forward. */
    Placed placed(String id) {
        return requireNonNull(referredTo.get(id), id);
    }

    String nameOf(String id) {
        return placed(id).object().name();
    }

    List<MissingUnit> missingOf(PlannedObject object) {
        return missingByUser.getOrDefault(object.id(), List.of());
    }

    String waveName(int wave) {
        return waveNames.get(wave - 1);
    }

    int count(Finding finding, int wave) {
        return waveCountsByFinding[finding.ordinal()][wave - 1];
    }

    int count(Finding finding) {
        return Arrays.stream(waveCountsByFinding[finding.ordinal()]).sum();
    }
}
