package io.waveplan.planning.rules;

import io.waveplan.graph.FlatArrays;
import io.waveplan.graph.StronglyConnectedComponents;
import io.waveplan.planning.plan.Plan;
import io.waveplan.planning.problem.NodeWeights;
import io.waveplan.planning.problem.PlanningProblem;
import io.waveplan.planning.problem.PrecedenceRanks;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Optional;
import java.util.stream.IntStream;

/** The slack of each object: what holds it where it is, if all the others stay. It is made in O(n + m), and asked in O(1). */
public final class PlacementSlack {
    public static final int NONE = -1;

    private final Plan plan;
    private final PrecedenceRanks ranks;
    private final PrecedenceRanks hardRanks;
    private final int[] firstWaveOfHardRank;
    private final int[] lastWaveOfHardRank;
    /** For each object, or for the first member of a cycle that stays whole. */
    private final int[] latestNeed;

    private final int[] earliestDependent;
    /** For each gap between waves, the object of the highest rank before it, and that of the lowest after it. */
    private final int[] highestBefore;

    private final int[] lowestAfter;
    private final NodeWeights.WaveLoads loads;

    public PlacementSlack(Plan plan) {
        this.plan = plan;
        PlanningProblem problem = plan.problem();
        ranks = RuleChecker.countOutOfOrder(plan) == 0 ? problem.ranks() : problem.enforcedRanks();
        hardRanks = problem.ranks().hardOnly();
        firstWaveOfHardRank = new int[hardRanks.count()];
        lastWaveOfHardRank = new int[hardRanks.count()];
        latestNeed = FlatArrays.filled(plan.graph().size(), NONE);
        earliestDependent = FlatArrays.filled(plan.graph().size(), NONE);
        highestBefore = FlatArrays.filled(plan.waves().size() + 1, NONE);
        lowestAfter = FlatArrays.filled(plan.waves().size() + 1, NONE);
        loads = problem.weights().emptyLoads(plan.waves().size());
        int[] order = plan.order();
        for (int object : order) {
            int wave = plan.waveOf(object);
            loads.add(wave, object);
            lastWaveOfHardRank[hardRanks.lastRank(problem.stageOf(object))] = wave;
            plan.graph().allNeeds().targets(object).forEach(needed -> recordNeed(object, needed));
            int highest = highestBefore[wave + 1] == NONE ? highestBefore[wave] : highestBefore[wave + 1];
            highestBefore[wave + 1] = highest == NONE || firstRank(object) > firstRank(highest) ? object : highest;
        }
        for (int object : IntArrays.reverse(order)) {
            int wave = plan.waveOf(object);
            firstWaveOfHardRank[hardRanks.firstRank(problem.stageOf(object))] = wave;
            int lowest = lowestAfter[wave] == NONE ? lowestAfter[wave + 1] : lowestAfter[wave];
            lowestAfter[wave] = lowest == NONE || lastRank(object) < lastRank(lowest) ? object : lowest;
        }
    }

    /** The first wave that has all it needs, and isn't taken by the helpers or a priority group that it follows. */
    public int earliestWave(int object) {
        int need = latestNeed(object);
        return Math.max(
                firstWaveOfHardRank[hardRanks.firstRank(plan.problem().stageOf(object))],
                need == NONE ? 0 : plan.waveOf(need));
    }

    /** The last wave that is in time for all that needs it, and within its priority group. */
    public int latestWave(int object) {
        int dependent = earliestDependent(object);
        return Math.min(
                lastWaveOfHardRank[hardRanks.lastRank(plan.problem().stageOf(object))],
                dependent == NONE ? Integer.MAX_VALUE : plan.waveOf(dependent));
    }

    /** Of what the object or its cycle needs, the one that is deployed last; {@link #NONE} if it needs nothing. */
    public int latestNeed(int object) {
        return latestNeed[representative(object)];
    }

    /** Of what needs the object or its cycle, the one that is deployed first; {@link #NONE} if nothing does. */
    public int earliestDependent(int object) {
        return earliestDependent[representative(object)];
    }

    /**
     * A rule that the object would break in another place; empty if it could be there.
     *
     * @param between whether the place is a new wave before the given one, rather than that wave itself
     */
    public Optional<RuleViolation> violationIfMoved(int object, int wave, boolean between) {
        int before = highestBefore[wave];
        int after = lowestAfter[between ? wave : wave + 1];
        int beside = between ? object : plan.waves().get(wave).objects().getInt(0);
        int need = latestNeed(object);
        int dependent = earliestDependent(object);
        if (plan.problem().pins().contains(object)) {
            return Optional.of(new RuleViolation(RuleViolation.Rule.PIN, object, object));
        }
        if (classOf(beside) != classOf(object)) {
            return Optional.of(RuleViolation.ofRanks(plan.problem(), object, beside));
        }
        if (before != NONE && firstRank(before) > lastRank(object)) {
            return Optional.of(RuleViolation.ofRanks(plan.problem(), object, before));
        }
        if (after != NONE && lastRank(after) < firstRank(object)) {
            return Optional.of(RuleViolation.ofRanks(plan.problem(), object, after));
        }
        if (need != NONE && plan.waveOf(need) > (between ? wave - 1 : wave)) {
            return Optional.of(new RuleViolation(RuleViolation.Rule.ORDER, object, need));
        }
        if (dependent != NONE && plan.waveOf(dependent) < wave) {
            return Optional.of(new RuleViolation(RuleViolation.Rule.ORDER, dependent, object));
        }
        return between || hasRoom(wave, object)
                ? Optional.empty()
                : Optional.of(new RuleViolation(RuleViolation.Rule.SIZE, object, object));
    }

    private boolean hasRoom(int wave, int object) {
        return loads.hasRoomForAll(
                wave,
                plan.problem().isInSplitCycle(object)
                        ? IntStream.of(object)
                        : plan.graph().cycleOf(object));
    }

    private void recordNeed(int dependent, int needed) {
        int from = representative(dependent);
        int to = representative(needed);
        if (from != to && plan.position(needed) < plan.position(dependent)) {
            int latest = latestNeed[from];
            latestNeed[from] = latest == NONE || plan.position(needed) > plan.position(latest) ? needed : latest;
            earliestDependent[to] = earliestDependent[to] == NONE ? dependent : earliestDependent[to];
        }
    }

    private int representative(int object) {
        StronglyConnectedComponents components = plan.graph().components();
        return plan.problem().isInSplitCycle(object) ? object : components.firstMember(components.componentOf(object));
    }

    private int firstRank(int object) {
        return ranks.firstRank(plan.problem().stageOf(object));
    }

    private int lastRank(int object) {
        return ranks.lastRank(plan.problem().stageOf(object));
    }

    private int classOf(int object) {
        return ranks.classOfRank(firstRank(object));
    }
}
