package io.waveplan.report.compare;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.waveplan.estate.Unit;
import io.waveplan.graph.StronglyConnectedComponents;
import io.waveplan.planning.plan.Plan;
import io.waveplan.planning.plan.WaveAssignment;
import io.waveplan.planning.problem.WaveKind;
import io.waveplan.planning.rules.PlacementSlack;
import io.waveplan.planning.rules.RuleViolation;
import io.waveplan.report.analysis.LazyList;
import io.waveplan.report.sections.ObjectRef;
import io.waveplan.report.sections.PlanChanges;
import io.waveplan.report.text.GroupPhrases;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Tells why an object isn't in its earlier wave: by the rule that it would break there. That is worked out from the two
 * plans alone, so it holds whatever made them.
 */
public final class PlanDiff {
    private final Plan plan;
    private final WaveAssignment earlier;
    private final IntList numbers;
    private final PlacementSlack slack;
    private final boolean minSizeRaised;
    /** For each earlier wave, its place in the plan; for one that is gone, the wave that follows where it was. */
    private final int[] places;

    private final BitSet gone = new BitSet();
    /** For each cycle that was asked about, a member that has kept its wave; else -1. */
    private final Map<Integer, Integer> anchors = new HashMap<>();

    private record Cause(String reason, String detail, int other) {}

    private PlanDiff(Plan plan, List<String> keys, WaveAssignment earlier, EarlierPlan outline) {
        this.plan = plan;
        this.earlier = earlier;
        this.numbers = outline.numbers();
        this.minSizeRaised = outline.options() != null
                && plan.options().minSize() > outline.options().minSize();
        this.slack = new PlacementSlack(plan);
        Map<String, Integer> waveOfKey =
                IntStream.range(0, keys.size()).boxed().collect(Collectors.toMap(keys::get, wave -> wave));
        places = new int[earlier.keys().size()];
        int next = 0;
        for (int wave = 0; wave < places.length; wave++) {
            Integer place = waveOfKey.get(earlier.keys().get(wave));
            gone.set(wave, place == null);
            places[wave] = requireNonNullElse(place, next);
            next = place == null ? next : place + 1;
        }
    }

    /** Compares a plan that was restored, and so has all its keys, with an earlier one. */
    public static PlanChanges between(EarlierPlan earlier, Plan plan) {
        return between(
                earlier, plan, plan.waves().stream().map(Plan.PlannedWave::key).toList());
    }

    public static PlanChanges between(EarlierPlan earlier, Plan plan, List<String> keys) {
        WaveAssignment assignment = paired(WaveAssignment.of(earlier.baseline(), plan.graph()), plan, keys);
        IntList added = new IntArrayList();
        IntList moved = new IntArrayList();
        for (int object : plan.order()) {
            int was = assignment.waveOf()[object];
            if (was == WaveAssignment.NONE) {
                added.add(object);
            } else if (!assignment.keys().get(was).equals(keys.get(plan.waveOf(object)))) {
                moved.add(object);
            }
        }
        int kept = plan.graph().size() - added.size();
        List<ObjectRef> removed = removed(earlier, plan, kept);
        int sharedKeys = (int)
                keys.stream().filter(Set.copyOf(assignment.keys())::contains).count();
        PlanDiff diff = moved.isEmpty() ? null : new PlanDiff(plan, keys, assignment, earlier);
        return new PlanChanges(
                earlier.id(),
                new PlanChanges.ChangeCounts(
                        added.size(),
                        removed.size(),
                        moved.size(),
                        kept - moved.size(),
                        keys.size() - sharedKeys,
                        assignment.keys().size() - sharedKeys),
                LazyList.of(added.size(), at -> ObjectRef.of(plan, added.getInt(at))),
                removed,
                LazyList.of(moved.size(), at -> requireNonNull(diff).describeMove(moved.getInt(at))));
    }

    /** Waves that lack a namesake in the other plan are paired by what they share, and count as one. */
    private static WaveAssignment paired(WaveAssignment earlier, Plan plan, List<String> keys) {
        Set<String> shared = new HashSet<>(keys);
        shared.retainAll(Set.copyOf(earlier.keys()));
        WaveMatcher overlaps = new WaveMatcher();
        for (int object = 0; object < plan.graph().size(); object++) {
            int was = earlier.waveOf()[object];
            if (was != WaveAssignment.NONE
                    && !shared.contains(earlier.keys().get(was))
                    && !shared.contains(keys.get(plan.waveOf(object)))) {
                overlaps.add(was, plan.waveOf(object));
            }
        }
        List<String> renamed = new ArrayList<>(earlier.keys());
        overlaps.partners().forEach((was, wave) -> renamed.set(was, keys.get(wave)));
        return new WaveAssignment(renamed, earlier.waveOf(), earlier.positionOf());
    }

    private static List<ObjectRef> removed(EarlierPlan earlier, Plan plan, int kept) {
        if (earlier.waves().stream().mapToInt(wave -> wave.ids().size()).sum() == kept) {
            return List.of();
        }
        Set<String> ids = earlier.waves().stream()
                .flatMap(wave -> wave.ids().stream())
                .collect(Collectors.toCollection(HashSet::new));
        plan.graph().objects().forEach(unit -> ids.remove(unit.id()));
        return earlier.objectLookup().apply(ids);
    }

    private synchronized PlanChanges.MovedObject describeMove(int object) {
        int was = earlier.waveOf()[object];
        Cause cause = joinedWave(object)
                .or(() -> joinedCycle(object))
                .or(() -> slack.violationIfMoved(object, places[was], gone.get(was))
                        .map(broken -> describe(object, broken)))
                .or(() -> gatheredCycle(object))
                .orElseGet(() -> new Cause(
                        "regrouped",
                        gone.get(was) ? "Its earlier wave isn't in this plan." : "The waves were drawn anew around it.",
                        object));
        Unit unit = plan.graph().unit(object);
        return new PlanChanges.MovedObject(
                unit.id(),
                unit.name().qualified(),
                numbers.getInt(was),
                plan.waveOf(object) + 1,
                cause.reason,
                cause.detail,
                cause.other == object ? null : plan.graph().unit(cause.other).id());
    }

    /** Its wave is gone, and it is in one beside where that was. */
    private Optional<Cause> joinedWave(int object) {
        int was = earlier.waveOf()[object];
        if (!gone.get(was) || plan.waveOf(object) > places[was] || plan.waveOf(object) < places[was] - 1) {
            return Optional.empty();
        }
        if (plan.problem().kindOf(object) == WaveKind.PRIORITY) {
            return Optional.of(
                    new Cause("priority", "It belongs to the priority, which takes the fewest waves.", object));
        }
        return minSizeRaised
                ? Optional.of(
                        new Cause("minSize", "Its wave was joined with a neighbour, as minSize was raised.", object))
                : Optional.empty();
    }

    private Optional<Cause> joinedCycle(int object) {
        StronglyConnectedComponents components = plan.graph().components();
        if (!plan.graph().isInCycle(object)
                || plan.problem().isInSplitCycle(object)
                || plan.problem().pins().contains(object)) {
            return Optional.empty();
        }
        int anchor = anchors.computeIfAbsent(
                components.componentOf(object),
                cycle -> components
                        .members()
                        .targets(cycle)
                        .filter(member -> plan.problem().pins().contains(member) || hasStayed(member))
                        .findFirst()
                        .orElse(-1));
        return anchor < 0
                ? Optional.empty()
                : Optional.of(new Cause("cycle", "It is in a cycle with " + placed(anchor), anchor));
    }

    /** The cycle's members were in several waves, and none is where it was. */
    private Optional<Cause> gatheredCycle(int object) {
        StronglyConnectedComponents components = plan.graph().components();
        return components
                .members()
                .targets(components.componentOf(object))
                .filter(member -> earlier.waveOf()[member] != earlier.waveOf()[object]
                        && !plan.problem().isInSplitCycle(member))
                .mapToObj(member -> new Cause("cycle", "It is in a cycle with " + placed(member), member))
                .findFirst();
    }

    private boolean hasStayed(int object) {
        int was = earlier.waveOf()[object];
        return was != WaveAssignment.NONE && !gone.get(was) && places[was] == plan.waveOf(object);
    }

    private Cause describe(int object, RuleViolation broken) {
        return switch (broken.rule()) {
            case ORDER ->
                broken.object() == object
                        ? new Cause("needs", subject(object) + " needs " + placed(broken.other()), broken.other())
                        : new Cause(
                                "neededBy",
                                subject(object) + " is needed by " + placed(broken.object()),
                                broken.object());
            case PIN -> new Cause("pin", "It is pinned there.", object);
            case SIZE -> new Cause("size", "Its earlier wave has no room for it.", object);
            default ->
                new Cause(
                        broken.rule().word(),
                        "It " + GroupPhrases.apart(plan.problem(), object, broken.other()) + ".",
                        object);
        };
    }

    private String subject(int object) {
        return plan.graph().isInCycle(object) && !plan.problem().isInSplitCycle(object) ? "Its cycle" : "It";
    }

    private String placed(int object) {
        return plan.graph().unit(object).name().qualified() + ", which is in wave " + (plan.waveOf(object) + 1) + ".";
    }
}
