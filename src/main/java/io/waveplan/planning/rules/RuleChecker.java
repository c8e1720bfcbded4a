package io.waveplan.planning.rules;

import io.waveplan.graph.Digraph;
import io.waveplan.graph.FlatArrays;
import io.waveplan.graph.ObjectGraph;
import io.waveplan.graph.StronglyConnectedComponents;
import io.waveplan.planning.plan.WaveAssignment;
import io.waveplan.planning.problem.NodeWeights;
import io.waveplan.planning.problem.PlanningProblem;
import io.waveplan.planning.problem.PrecedenceRanks;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;

/** Holds any division into waves against the rules, whoever made it. It takes from the brief what is asked, and nothing from the steps that place objects. O(n + m). */
public final class RuleChecker {
    private static final int NONE = WaveAssignment.NONE;

    private final PlanningProblem problem;
    private final ObjectGraph graph;
    private final int[] waveOf;
    private final int waveCount;
    private final List<RuleViolation> found = new ArrayList<>();

    private RuleChecker(PlanningProblem problem, WaveAssignment assignment) {
        this.problem = problem;
        this.graph = problem.graph();
        this.waveOf = assignment.waveOf();
        this.waveCount = assignment.keys().size();
    }

    /** The violations, rule by rule. The order within a wave doesn't count. */
    public static List<RuleViolation> violations(WaveAssignment assignment, PlanningProblem problem) {
        RuleChecker rules = new RuleChecker(problem, assignment);
        rules.completeAndOrdered();
        rules.cyclesWhole();
        rules.sized();
        rules.pinned();
        rules.found.addAll(rules.outOfTurn(problem.enforcedRanks()));
        rules.found.sort(Comparator.comparing(RuleViolation::rule));
        return rules.found;
    }

    /** How many objects are out of turn with the ordering, as pins allow. */
    public static int countOutOfOrder(WaveAssignment assignment, PlanningProblem problem) {
        return new RuleChecker(problem, assignment).outOfTurn(problem.ranks()).size();
    }

    private void completeAndOrdered() {
        Digraph needs = graph.allNeeds();
        StronglyConnectedComponents components = graph.components();
        for (int object = 0; object < graph.size(); object++) {
            if (waveOf[object] == NONE) {
                found.add(new RuleViolation(RuleViolation.Rule.COMPLETE, object, object));
                continue;
            }
            for (int edge = needs.firstEdge(object); edge < needs.endEdge(object); edge++) {
                int needed = needs.target(edge);
                if (waveOf[needed] > waveOf[object]
                        && components.componentOf(needed) != components.componentOf(object)) {
                    found.add(new RuleViolation(RuleViolation.Rule.ORDER, object, needed));
                }
            }
        }
    }

    /** Blames the members that aren't where most of their cycle is. */
    private void cyclesWhole() {
        StronglyConnectedComponents components = graph.components();
        components
                .cycles()
                .filter(cycle -> !problem.isInSplitCycle(components.firstMember(cycle)))
                .forEach(cycle -> {
                    int[] placed = components
                            .members()
                            .targets(cycle)
                            .filter(member -> waveOf[member] != NONE)
                            .toArray();
                    int home = FlatArrays.mostCommon(Arrays.stream(placed).map(member -> waveOf[member]));
                    int anchor = Arrays.stream(placed)
                            .filter(member -> waveOf[member] == home)
                            .findFirst()
                            .orElse(NONE);
                    Arrays.stream(placed)
                            .filter(member -> waveOf[member] != home)
                            .forEach(member -> found.add(new RuleViolation(RuleViolation.Rule.CYCLE, member, anchor)));
                });
    }

    private void sized() {
        NodeWeights.WaveLoads loads = problem.weights().emptyLoads(waveCount);
        int[] firstOfWave = new int[waveCount];
        BitSet divisible = new BitSet();
        for (int object = 0; object < graph.size(); object++) {
            int wave = waveOf[object];
            if (wave == NONE) {
                continue;
            }
            if (loads.nodeCount(wave) == 0) {
                firstOfWave[wave] = object;
            } else if (problem.isInSplitCycle(object)
                    || graph.components().componentOf(object)
                            != graph.components().componentOf(firstOfWave[wave])) {
                divisible.set(wave);
            }
            loads.add(wave, object);
        }
        divisible.stream()
                .filter(loads::isOver)
                .forEach(wave ->
                        found.add(new RuleViolation(RuleViolation.Rule.SIZE, firstOfWave[wave], firstOfWave[wave])));
    }

    private void pinned() {
        for (Int2IntMap.Entry pin : problem.pins().waveOf().int2IntEntrySet()) {
            if (waveOf[pin.getIntKey()] != pin.getIntValue()) {
                found.add(new RuleViolation(RuleViolation.Rule.PIN, pin.getIntKey(), pin.getIntKey()));
            }
        }
    }

    /** One ETL job in wave 1 is too early, or all else is too late. The shorter list is the one that helps. */
    private List<RuleViolation> outOfTurn(PrecedenceRanks ranks) {
        List<RuleViolation> tooLate = outOfTurn(ranks, 1);
        List<RuleViolation> tooEarly = tooLate.isEmpty() ? tooLate : outOfTurn(ranks, -1);
        return tooEarly.size() < tooLate.size() ? tooEarly : tooLate;
    }

    /** The objects that have passed one of a band that lies in the given direction, 1 or -1. */
    private List<RuleViolation> outOfTurn(PrecedenceRanks ranks, int direction) {
        int[] own = direction > 0 ? ranks.lastBandOfStage() : ranks.bandOfStage();
        int[] asOther = direction > 0 ? ranks.bandOfStage() : ranks.lastBandOfStage();
        IntBinaryOperator nearer = (one, other) ->
                one == NONE || (other != NONE && (waveOf[one] - waveOf[other]) * direction > 0) ? other : one;
        int[] nearestInBand = new int[ranks.count()];
        Arrays.fill(nearestInBand, NONE);
        int[] placed = IntStream.range(0, graph.size())
                .filter(object -> waveOf[object] != NONE)
                .toArray();
        for (int object : placed) {
            int band = asOther[problem.stageOf(object)];
            nearestInBand[band] = nearer.applyAsInt(nearestInBand[band], object);
        }
        int[] nearestInSegment = new int[ranks.count()];
        int[] nearestApart = new int[ranks.count()];
        int start = direction > 0 ? ranks.count() - 1 : 0;
        for (int band = start; band >= 0 && band < ranks.count(); band -= direction) {
            int beyond = band + direction;
            int shared = band == start ? NONE : nearer.applyAsInt(nearestInSegment[beyond], nearestInBand[beyond]);
            boolean together = band != start && ranks.segmentOfBand()[band] == ranks.segmentOfBand()[beyond];
            nearestInSegment[band] = together ? shared : NONE;
            nearestApart[band] =
                    band == start ? NONE : nearer.applyAsInt(nearestApart[beyond], together ? NONE : shared);
        }
        List<RuleViolation> violations = new ArrayList<>();
        for (int object : placed) {
            int apart = nearestApart[own[problem.stageOf(object)]];
            int beside = nearestInSegment[own[problem.stageOf(object)]];
            if (apart != NONE && (waveOf[object] - waveOf[apart]) * direction >= 0) {
                violations.add(RuleViolation.ofBands(problem, object, apart));
            } else if (beside != NONE && (waveOf[object] - waveOf[beside]) * direction > 0) {
                violations.add(RuleViolation.ofBands(problem, object, beside));
            }
        }
        return violations;
    }
}
