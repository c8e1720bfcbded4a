package io.waveplan.report.compare;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.waveplan.estate.Unit;
import io.waveplan.planning.plan.Plan;
import io.waveplan.planning.plan.WaveAssignment;
import io.waveplan.planning.problem.WaveKind;
import io.waveplan.planning.rules.PlacementSlack;
import io.waveplan.planning.rules.RuleViolation;
import io.waveplan.report.analysis.LazyList;
import io.waveplan.report.analysis.Message;
import io.waveplan.report.analysis.MessageCode;
import io.waveplan.report.analysis.SentenceParts;
import io.waveplan.report.sections.ObjectRef;
import io.waveplan.report.sections.PlanChanges;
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
import org.apache.commons.lang3.StringUtils;

/**
 * Compares a plan with an earlier one. The reason for a move is the rule that the object would break in its earlier wave.
 * That is worked out from the two plans alone, so it holds whatever made them.
 */
public final class PlanDiff {
    private final Plan plan;
    private final WaveAssignment earlier;
    private final IntList earlierNumbers;
    private final PlacementSlack slack;
    private final boolean minSizeRaised;
    /** For each earlier wave, its index in the plan; for one that is gone, the wave that follows where it was. */
    private final int[] newIndexes;

    private final BitSet gone = new BitSet();
    /** For each cycle that was asked about, a member that is pinned or has kept its wave; else -1. */
    private final Map<Integer, Integer> fixedMembers = new HashMap<>();

    /** Why an object has moved. The other object is the one that the reason names, or else the object itself. */
    private record MoveCause(Message reason, int other) {}

    private PlanDiff(Plan plan, List<String> keys, WaveAssignment earlier, EarlierPlan earlierPlan) {
        this.plan = plan;
        this.earlier = earlier;
        this.earlierNumbers = earlierPlan.numbers();
        this.minSizeRaised = earlierPlan.options() != null
                && plan.options().minSize() > earlierPlan.options().minSize();
        this.slack = new PlacementSlack(plan);
        Map<String, Integer> waveOfKey =
                IntStream.range(0, keys.size()).boxed().collect(Collectors.toMap(keys::get, wave -> wave));
        newIndexes = new int[earlier.keys().size()];
        int next = 0;
        for (int wave = 0; wave < newIndexes.length; wave++) {
            Integer index = waveOfKey.get(earlier.keys().get(wave));
            gone.set(wave, index == null);
            newIndexes[wave] = requireNonNullElse(index, next);
            next = index == null ? next : index + 1;
        }
    }

    /** Compares a plan that was restored, and so has all its keys, with an earlier one. */
    public static PlanChanges between(EarlierPlan earlier, Plan plan) {
        return between(
                earlier, plan, plan.waves().stream().map(Plan.PlannedWave::key).toList());
    }

    public static PlanChanges between(EarlierPlan earlier, Plan plan, List<String> keys) {
        WaveAssignment assignment = withMatchedKeys(WaveAssignment.of(earlier.baseline(), plan.graph()), plan, keys);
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

    /** Waves whose keys are not in the other plan are paired by what they share, and count as one. */
    private static WaveAssignment withMatchedKeys(WaveAssignment earlier, Plan plan, List<String> keys) {
        Set<String> shared = new HashSet<>(keys);
        shared.retainAll(Set.copyOf(earlier.keys()));
        WaveMatcher matcher = new WaveMatcher();
        for (int object = 0; object < plan.graph().size(); object++) {
            int was = earlier.waveOf()[object];
            if (was != WaveAssignment.NONE
                    && !shared.contains(earlier.keys().get(was))
                    && !shared.contains(keys.get(plan.waveOf(object)))) {
                matcher.add(was, plan.waveOf(object));
            }
        }
        List<String> renamed = new ArrayList<>(earlier.keys());
        matcher.partners().forEach((was, wave) -> renamed.set(was, keys.get(wave)));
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
        MoveCause cause = joinedWave(object)
                .or(() -> joinedCycle(object))
                .or(() -> slack.violationIfMoved(object, newIndexes[was], gone.get(was))
                        .map(broken -> causeOf(object, broken)))
                .or(() -> gatheredCycle(object))
                .orElseGet(() -> new MoveCause(
                        (gone.get(was) ? MessageCode.WAVE_REMOVED : MessageCode.REGROUPED).with(), object));
        Unit unit = plan.graph().unit(object);
        return new PlanChanges.MovedObject(
                unit.id(),
                unit.name().qualified(),
                earlierNumbers.getInt(was),
                plan.waveOf(object) + 1,
                cause.reason.code().jsonCode(),
                cause.reason.text(),
                cause.other == object ? null : plan.graph().unit(cause.other).id());
    }

    /** Its wave is gone, and it is in one beside where that was. */
    private Optional<MoveCause> joinedWave(int object) {
        int was = earlier.waveOf()[object];
        if (!gone.get(was) || plan.waveOf(object) > newIndexes[was] || plan.waveOf(object) < newIndexes[was] - 1) {
            return Optional.empty();
        }
        if (plan.problem().kindOf(object) == WaveKind.PRIORITY) {
            return Optional.of(new MoveCause(MessageCode.JOINED_FOR_PRIORITY.with(), object));
        }
        return minSizeRaised
                ? Optional.of(new MoveCause(MessageCode.JOINED_FOR_MIN_SIZE.with(), object))
                : Optional.empty();
    }

    private Optional<MoveCause> joinedCycle(int object) {
        if (!plan.graph().isInCycle(object)
                || plan.problem().isInSplitCycle(object)
                || plan.problem().pins().contains(object)) {
            return Optional.empty();
        }
        int fixedMember = fixedMembers.computeIfAbsent(
                plan.graph().components().componentOf(object),
                cycle -> plan.graph()
                        .cycleOf(object)
                        .filter(member -> plan.problem().pins().contains(member) || hasStayed(member))
                        .findFirst()
                        .orElse(-1));
        return fixedMember < 0 ? Optional.empty() : Optional.of(inCycleWith(fixedMember));
    }

    /** The cycle's members were in several waves, and none is where it was. */
    private Optional<MoveCause> gatheredCycle(int object) {
        return plan.graph()
                .cycleOf(object)
                .filter(member -> earlier.waveOf()[member] != earlier.waveOf()[object]
                        && !plan.problem().isInSplitCycle(member))
                .mapToObj(this::inCycleWith)
                .findFirst();
    }

    private boolean hasStayed(int object) {
        int was = earlier.waveOf()[object];
        return was != WaveAssignment.NONE && !gone.get(was) && newIndexes[was] == plan.waveOf(object);
    }

    private MoveCause causeOf(int object, RuleViolation broken) {
        return switch (broken.rule()) {
            case ORDER ->
                broken.object() == object
                        ? forDependency(MessageCode.MOVED_AFTER_NEED, object, broken.other())
                        : forDependency(MessageCode.MOVED_BEFORE_DEPENDENT, object, broken.object());
            case PIN -> new MoveCause(MessageCode.MOVED_BY_PIN.with(), object);
            case SIZE -> new MoveCause(MessageCode.MOVED_FOR_ROOM.with(), object);
            case HELPERS -> forGroup(MessageCode.MOVED_FOR_HELPERS, object, broken.other());
            case PRIORITY -> forGroup(MessageCode.MOVED_FOR_PRIORITY, object, broken.other());
            case USE_CASE -> forGroup(MessageCode.MOVED_FOR_USE_CASE, object, broken.other());
            case ORDERING -> forGroup(MessageCode.MOVED_FOR_ORDERING, object, broken.other());
            case COMPLETE, CYCLE -> throw new IllegalArgumentException("No single move breaks " + broken.rule());
        };
    }

    private MoveCause forDependency(MessageCode code, int object, int other) {
        String subject = StringUtils.capitalize(SentenceParts.itOrItsCycle(plan.problem(), object));
        return new MoveCause(code.with(subject, plan.graph().nameOf(other), plan.waveOf(other) + 1), other);
    }

    private MoveCause forGroup(MessageCode code, int object, int other) {
        return new MoveCause(code.with(SentenceParts.groupConflict(plan.problem(), object, other)), object);
    }

    private MoveCause inCycleWith(int member) {
        return new MoveCause(
                MessageCode.MOVED_WITH_CYCLE.with(plan.graph().nameOf(member), plan.waveOf(member) + 1), member);
    }
}
