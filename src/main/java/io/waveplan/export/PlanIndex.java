package io.waveplan.export;

import static java.util.Objects.requireNonNull;

import io.waveplan.analysis.CycleSummary;
import io.waveplan.analysis.Finding;
import io.waveplan.analysis.Findings;
import io.waveplan.analysis.MissingUnits;
import io.waveplan.analysis.PlanSections;
import io.waveplan.analysis.PlannedObject;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * What the tables look up across a plan's sections. It takes one pass over the objects, and keeps only those that a
 * cycle, a missing unit or a pulled object refers to.
 */
final class PlanIndex {
    private final PlanSections plan;
    private final List<CycleSummary> cycles;
    private final List<MissingUnits.MissingUnit> missing;
    private final Findings findings;
    private final Map<String, List<String>> missingNamesById = new HashMap<>();
    private final Map<String, Placed> referredTo = new HashMap<>();
    private final List<String> waveNames = new ArrayList<>();
    private final int[][] waveCountsByFinding;

    /** An object, and its place in the whole deployment order, from 1. */
    record Placed(int order, PlannedObject object) {}

    PlanIndex(PlanSections plan) {
        this.plan = plan;
        this.cycles = plan.cycles();
        this.missing = plan.missing().codeUnits();
        this.findings = new Findings(cycles);
        missing.forEach(unit -> unit.requiredBy()
                .forEach(id -> missingNamesById
                        .computeIfAbsent(id, unused -> new ArrayList<>())
                        .add(unit.canonicalName())));
        plan.forEachWave(wave -> waveNames.add(wave.name()));
        this.waveCountsByFinding = new int[Finding.values().length][waveNames.size()];
        indexObjects();
    }

    /** An object that pulls another forward needs it, so it comes later or is in the same cycle. */
    private void indexObjects() {
        Set<String> pullers = new HashSet<>();
        forEachObject(placed -> {
            PlannedObject object = placed.object();
            List<Finding> found = findings.of(object);
            found.forEach(finding -> waveCountsByFinding[finding.ordinal()][object.partitionNumber() - 1]++);
            if (object.pulledBy() != null) {
                pullers.add(object.pulledBy());
            }
            if (found.contains(Finding.CYCLE)
                    || missingNamesById.containsKey(object.id())
                    || pullers.contains(object.id())) {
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

    List<MissingUnits.MissingUnit> missing() {
        return missing;
    }

    Findings findings() {
        return findings;
    }

    void forEachObject(Consumer<Placed> action) {
        int[] order = {0};
        plan.forEachObject(object -> action.accept(new Placed(++order[0], object)));
    }

    /** An object that is in a cycle, needs something missing, or pulls another forward. */
    Placed placed(String id) {
        return requireNonNull(referredTo.get(id), id);
    }

    String nameOf(String id) {
        return placed(id).object().name();
    }

    List<String> missingNames(PlannedObject object) {
        return missingNamesById.getOrDefault(object.id(), List.of());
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
