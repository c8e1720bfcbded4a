package io.waveplan.planning.rules;

import io.waveplan.graph.StronglyConnectedComponents;
import io.waveplan.planning.plan.Plan;
import io.waveplan.planning.problem.NodeWeights;
import io.waveplan.planning.problem.PlanningProblem;
import io.waveplan.planning.problem.PrecedenceRanks;
import io.waveplan.planning.repair.WaveSlots;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;

/** What holds each object of a plan where it is, if all the others stay. It is made in O(n + m), and asked in O(1). */
public final class PlacementSlack {
    public static final int NONE = -1;

    private final Plan plan;
    private final PrecedenceRanks ranks;
    private final PrecedenceRanks firm;
    private final int[] firstWaveOfFirm;
    private final int[] lastWaveOfFirm;
    /** For each object, or for the first member of a cycle that stays whole. */
    private final int[] latestNeed;

    private final int[] earliestDependent;
    /** For each gap between waves, the object of the highest band before it, and that of the lowest after it. */
    private final int[] highestBefore;

    private final int[] lowestAfter;
    private final NodeWeights.WaveLoads loads;

    public PlacementSlack(Plan plan) {
        this.plan = plan;
        PlanningProblem problem = plan.problem();
        ranks = plan.strays() == 0 ? problem.ranks() : problem.enforcedRanks();
        firm = problem.ranks().firmOnly();
        firstWaveOfFirm = new int[firm.count()];
        lastWaveOfFirm = new int[firm.count()];
        latestNeed = filled(plan.graph().size());
        earliestDependent = filled(plan.graph().size());
        highestBefore = filled(plan.waves().size() + 1);
        lowestAfter = filled(plan.waves().size() + 1);
        loads = problem.weights().emptyLoads(plan.waves().size());
        int[] order = plan.order();
        for (int object : order) {
            int wave = plan.waveOf(object);
            loads.add(wave, object);
            lastWaveOfFirm[firm.lastBandOfStage()[problem.stageOf(object)]] = wave;
            plan.graph().allNeeds().targets(object).forEach(needed -> link(object, needed));
            int highest = highestBefore[wave + 1] == NONE ? highestBefore[wave] : highestBefore[wave + 1];
            highestBefore[wave + 1] = highest == NONE || firstBand(object) > firstBand(highest) ? object : highest;
        }
        for (int object : IntArrays.reverse(order)) {
            int wave = plan.waveOf(object);
            firstWaveOfFirm[firm.bandOfStage()[problem.stageOf(object)]] = wave;
            int lowest = lowestAfter[wave] == NONE ? lowestAfter[wave + 1] : lowestAfter[wave];
            lowestAfter[wave] = lowest == NONE || lastBand(object) < lastBand(lowest) ? object : lowest;
        }
    }

    /** The first wave that has all it needs, and isn't taken by the helpers or a lead that it follows. */
    public int earliestWave(int object) {
        int need = latestNeed(object);
        return Math.max(
                firstWaveOfFirm[firm.bandOfStage()[plan.problem().stageOf(object)]],
                need == NONE ? 0 : plan.waveOf(need));
    }

    /** The last wave that is in time for all that needs it, and within its lead. */
    public int latestWave(int object) {
        int user = earliestDependent(object);
        return Math.min(
                lastWaveOfFirm[firm.lastBandOfStage()[plan.problem().stageOf(object)]],
                user == NONE ? Integer.MAX_VALUE : plan.waveOf(user));
    }

    /** Of what the object or its cycle needs, the one that is deployed last; {@link #NONE} if it needs nothing. */
    public int latestNeed(int object) {
        return latestNeed[anchor(object)];
    }

    /** Of what needs the object or its cycle, the one that is deployed first; {@link #NONE} if nothing does. */
    public int earliestDependent(int object) {
        return earliestDependent[anchor(object)];
    }

    /**
     * A rule that the object would break in another place; empty if it could be there.
     *
     * @param between whether the place is a new wave before the given one, rather than that wave itself
     */
    public Optional<RuleViolation> violationIfMoved(int object, int wave, boolean between) {
        int slot = WaveSlots.ofWave(wave) - (between ? 1 : 0);
        int before = highestBefore[wave];
        int after = lowestAfter[between ? wave : wave + 1];
        int beside = between ? object : plan.waves().get(wave).objects().getInt(0);
        int need = latestNeed(object);
        int user = earliestDependent(object);
        if (plan.problem().pins().contains(object)) {
            return Optional.of(new RuleViolation(RuleViolation.Rule.PIN, object, object));
        }
        if (segment(beside) != segment(object)) {
            return Optional.of(RuleViolation.ofBands(plan.problem(), object, beside));
        }
        if (before != NONE && firstBand(before) > lastBand(object)) {
            return Optional.of(RuleViolation.ofBands(plan.problem(), object, before));
        }
        if (after != NONE && lastBand(after) < firstBand(object)) {
            return Optional.of(RuleViolation.ofBands(plan.problem(), object, after));
        }
        if (need != NONE && WaveSlots.ofWave(plan.waveOf(need)) > slot) {
            return Optional.of(new RuleViolation(RuleViolation.Rule.ORDER, object, need));
        }
        if (user != NONE && WaveSlots.ofWave(plan.waveOf(user)) < slot) {
            return Optional.of(new RuleViolation(RuleViolation.Rule.ORDER, user, object));
        }
        return between || hasRoom(wave, object)
                ? Optional.empty()
                : Optional.of(new RuleViolation(RuleViolation.Rule.SIZE, object, object));
    }

    private boolean hasRoom(int wave, int object) {
        StronglyConnectedComponents components = plan.graph().components();
        return loads.hasRoomForAll(
                wave,
                plan.problem().isInSplitCycle(object)
                        ? IntStream.of(object)
                        : components.members().targets(components.componentOf(object)));
    }

    private void link(int user, int needed) {
        if (anchor(user) != anchor(needed) && plan.position(needed) < plan.position(user)) {
            int latest = latestNeed[anchor(user)];
            latestNeed[anchor(user)] =
                    latest == NONE || plan.position(needed) > plan.position(latest) ? needed : latest;
            earliestDependent[anchor(needed)] =
                    earliestDependent[anchor(needed)] == NONE ? user : earliestDependent[anchor(needed)];
        }
    }

    private int anchor(int object) {
        StronglyConnectedComponents components = plan.graph().components();
        return plan.problem().isInSplitCycle(object) ? object : components.firstMember(components.componentOf(object));
    }

    private int firstBand(int object) {
        return ranks.bandOfStage()[plan.problem().stageOf(object)];
    }

    private int lastBand(int object) {
        return ranks.lastBandOfStage()[plan.problem().stageOf(object)];
    }

    private int segment(int object) {
        return ranks.segmentOfBand()[firstBand(object)];
    }

    private static int[] filled(int length) {
        int[] none = new int[length];
        Arrays.fill(none, NONE);
        return none;
    }
}
