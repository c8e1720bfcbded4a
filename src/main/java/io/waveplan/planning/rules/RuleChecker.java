package io.waveplan.planning.rules;

import io.waveplan.graph.Digraph;
import io.waveplan.graph.FlatArrays;
import io.waveplan.graph.ObjectGraph;
import io.waveplan.planning.plan.Plan;
import io.waveplan.planning.plan.WaveAssignment;
import io.waveplan.planning.problem.NodeWeights;
import io.waveplan.planning.problem.PlanningProblem;
import io.waveplan.planning.problem.PrecedenceRanks;
import io.waveplan.planning.rules.RuleViolation.Rule;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntBinaryOperator;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * Checks any division into waves against the rules, whoever made it. It takes from the problem what is asked, and
 * nothing from the steps that place objects. O(n + m).
 */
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
        RuleChecker checker = new RuleChecker(problem, assignment);
        checker.checkCompleteAndOrdered();
        problem.graph().components().cycles().forEach(checker::checkCycleWhole);
        checker.checkSizes();
        checker.checkPins();
        checker.found.addAll(checker.outOfOrder(problem.enforcedRanks()));
        checker.found.sort(Comparator.comparing(RuleViolation::rule));
        return checker.found;
    }

    /** How many objects the pins have put out of order, by the ranks that the ordering alone would ask for. */
    public static int countOutOfOrder(Plan plan) {
        RuleChecker checker = new RuleChecker(plan.problem(), plan.assignment());
        return plan.problem().pins().isEmpty()
                ? 0
                : checker.outOfOrder(plan.problem().ranks()).size();
    }

    private void checkCompleteAndOrdered() {
        Digraph needs = graph.allNeeds();
        for (int object = 0; object < graph.size(); object++) {
            if (waveOf[object] == NONE) {
                report(Rule.COMPLETE, object, object);
                continue;
            }
            for (int edge = needs.firstEdge(object); edge < needs.endEdge(object); edge++) {
                int needed = needs.target(edge);
                if (waveOf[needed] > waveOf[object] && !graph.areInOneComponent(object, needed)) {
                    report(Rule.ORDER, object, needed);
                }
            }
        }
    }

    /** Blames the members that aren't where most of their cycle is. */
    private void checkCycleWhole(int cycle) {
        int[] placed = graph.components()
                .members()
                .targets(cycle)
                .filter(member -> waveOf[member] != NONE)
                .toArray();
        if (placed.length == 0 || problem.isInSplitCycle(placed[0])) {
            return;
        }
        int wave = FlatArrays.mostCommon(Arrays.stream(placed).map(member -> waveOf[member]), NONE);
        int inWave = Arrays.stream(placed)
                .filter(member -> waveOf[member] == wave)
                .findFirst()
                .orElseThrow();
        Arrays.stream(placed)
                .filter(member -> waveOf[member] != wave)
                .forEach(member -> report(Rule.CYCLE, member, inWave));
    }

    private void checkSizes() {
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
            } else if (problem.isInSplitCycle(object) || !graph.areInOneComponent(object, firstOfWave[wave])) {
                divisible.set(wave);
            }
            loads.add(wave, object);
        }
        divisible.stream()
                .filter(loads::isOver)
                .forEach(wave -> report(Rule.SIZE, firstOfWave[wave], firstOfWave[wave]));
    }

    private void checkPins() {
        for (Int2IntMap.Entry pin : problem.pins().waveOf().int2IntEntrySet()) {
            if (waveOf[pin.getIntKey()] != pin.getIntValue()) {
                report(Rule.PIN, pin.getIntKey(), pin.getIntKey());
            }
        }
    }

    private void report(Rule rule, int object, int other) {
        found.add(new RuleViolation(rule, object, other));
    }

    /** One ETL job in wave 1 is too early, or all else is too late. The shorter list is the one that helps. */
    private List<RuleViolation> outOfOrder(PrecedenceRanks ranks) {
        List<RuleViolation> tooLate = outOfOrder(ranks, 1);
        List<RuleViolation> tooEarly = tooLate.isEmpty() ? tooLate : outOfOrder(ranks, -1);
        return tooEarly.size() < tooLate.size() ? tooEarly : tooLate;
    }

    /** The objects that have passed one of a rank that lies in the given direction, 1 or -1. */
    private List<RuleViolation> outOfOrder(PrecedenceRanks ranks, int direction) {
        IntUnaryOperator own = direction > 0 ? ranks::lastRank : ranks::firstRank;
        IntUnaryOperator asOther = direction > 0 ? ranks::firstRank : ranks::lastRank;
        IntBinaryOperator nearer = (one, other) ->
                one == NONE || (other != NONE && (waveOf[one] - waveOf[other]) * direction > 0) ? other : one;
        int[] nearestInRank = FlatArrays.filled(ranks.count(), NONE);
        int[] placed = IntStream.range(0, graph.size())
                .filter(object -> waveOf[object] != NONE)
                .toArray();
        for (int object : placed) {
            int rank = asOther.applyAsInt(problem.stageOf(object));
            nearestInRank[rank] = nearer.applyAsInt(nearestInRank[rank], object);
        }
        int[] nearestInClass = new int[ranks.count()];
        int[] nearestInOtherClass = new int[ranks.count()];
        int start = direction > 0 ? ranks.count() - 1 : 0;
        for (int rank = start; rank >= 0 && rank < ranks.count(); rank -= direction) {
            int beyond = rank + direction;
            int shared = rank == start ? NONE : nearer.applyAsInt(nearestInClass[beyond], nearestInRank[beyond]);
            boolean together = rank != start && ranks.classOfRank(rank) == ranks.classOfRank(beyond);
            nearestInClass[rank] = together ? shared : NONE;
            nearestInOtherClass[rank] =
                    rank == start ? NONE : nearer.applyAsInt(nearestInOtherClass[beyond], together ? NONE : shared);
        }
        List<RuleViolation> violations = new ArrayList<>();
        for (int object : placed) {
            int apart = nearestInOtherClass[own.applyAsInt(problem.stageOf(object))];
            int beside = nearestInClass[own.applyAsInt(problem.stageOf(object))];
            if (apart != NONE && (waveOf[object] - waveOf[apart]) * direction >= 0) {
                violations.add(RuleViolation.ofRanks(problem, object, apart));
            } else if (beside != NONE && (waveOf[object] - waveOf[beside]) * direction > 0) {
                violations.add(RuleViolation.ofRanks(problem, object, beside));
            }
        }
        return violations;
    }
}
