package io.waveplan.planning;

import io.waveplan.graph.Components;
import io.waveplan.graph.Digraph;
import io.waveplan.graph.ObjectGraph;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;

/** Holds any division into waves against the rules, whoever made it. It takes from the brief what is asked, and nothing from the steps that place objects. O(n + m). */
public final class Rules {
    private static final int NONE = Places.NONE;

    private final Brief brief;
    private final ObjectGraph graph;
    private final int[] waveOf;
    private final int waveCount;
    private final List<Violation> found = new ArrayList<>();

    private Rules(Brief brief, Places places) {
        this.brief = brief;
        this.graph = brief.graph();
        this.waveOf = places.waveOf();
        this.waveCount = places.keys().size();
    }

    /** The violations, rule by rule. The order within a wave doesn't count. */
    public static List<Violation> brokenBy(Places places, Brief brief) {
        Rules rules = new Rules(brief, places);
        rules.completeAndOrdered();
        rules.cyclesWhole();
        rules.sized();
        rules.pinned();
        rules.found.addAll(rules.outOfTurn(brief.bindingBands()));
        rules.found.sort(Comparator.comparing(Violation::rule));
        return rules.found;
    }

    /** How many objects are out of turn with the ordering, as pins allow. */
    static int strays(Places places, Brief brief) {
        return new Rules(brief, places).outOfTurn(brief.bands()).size();
    }

    private void completeAndOrdered() {
        Digraph needs = graph.allNeeds();
        Components components = graph.components();
        for (int object = 0; object < graph.size(); object++) {
            if (waveOf[object] == NONE) {
                found.add(new Violation(Violation.Rule.COMPLETE, object, object));
                continue;
            }
            for (int edge = needs.firstEdge(object); edge < needs.endEdge(object); edge++) {
                int needed = needs.target(edge);
                if (waveOf[needed] > waveOf[object] && components.containing(needed) != components.containing(object)) {
                    found.add(new Violation(Violation.Rule.ORDER, object, needed));
                }
            }
        }
    }

    /** Blames the members that aren't where most of their cycle is. */
    private void cyclesWhole() {
        Components components = graph.components();
        components
                .cycles()
                .filter(cycle -> !brief.isInSplitCycle(components.firstMember(cycle)))
                .forEach(cycle -> {
                    int[] placed = components
                            .members()
                            .targets(cycle)
                            .filter(member -> waveOf[member] != NONE)
                            .toArray();
                    int home = Majority.of(Arrays.stream(placed).map(member -> waveOf[member]));
                    int anchor = Arrays.stream(placed)
                            .filter(member -> waveOf[member] == home)
                            .findFirst()
                            .orElse(NONE);
                    Arrays.stream(placed)
                            .filter(member -> waveOf[member] != home)
                            .forEach(member -> found.add(new Violation(Violation.Rule.CYCLE, member, anchor)));
                });
    }

    private void sized() {
        Weights.Loads loads = brief.weights().emptyLoads(waveCount);
        int[] firstOfWave = new int[waveCount];
        BitSet divisible = new BitSet();
        for (int object = 0; object < graph.size(); object++) {
            int wave = waveOf[object];
            if (wave == NONE) {
                continue;
            }
            if (loads.nodeCount(wave) == 0) {
                firstOfWave[wave] = object;
            } else if (brief.isInSplitCycle(object)
                    || graph.components().containing(object)
                            != graph.components().containing(firstOfWave[wave])) {
                divisible.set(wave);
            }
            loads.add(wave, object);
        }
        divisible.stream()
                .filter(loads::isOver)
                .forEach(wave -> found.add(new Violation(Violation.Rule.SIZE, firstOfWave[wave], firstOfWave[wave])));
    }

    private void pinned() {
        for (Int2IntMap.Entry pin : brief.pins().waveOf().int2IntEntrySet()) {
            if (waveOf[pin.getIntKey()] != pin.getIntValue()) {
                found.add(new Violation(Violation.Rule.PIN, pin.getIntKey(), pin.getIntKey()));
            }
        }
    }

    /** One ETL job in wave 1 is too early, or all else is too late. The shorter list is the one that helps. */
    private List<Violation> outOfTurn(Bands bands) {
        List<Violation> tooLate = outOfTurn(bands, 1);
        List<Violation> tooEarly = tooLate.isEmpty() ? tooLate : outOfTurn(bands, -1);
        return tooEarly.size() < tooLate.size() ? tooEarly : tooLate;
    }

    /** The objects that have passed one of a band that lies in the given direction, 1 or -1. */
    private List<Violation> outOfTurn(Bands bands, int direction) {
        int[] own = direction > 0 ? bands.lastBandOfStage() : bands.bandOfStage();
        int[] asOther = direction > 0 ? bands.bandOfStage() : bands.lastBandOfStage();
        IntBinaryOperator nearer = (one, other) ->
                one == NONE || (other != NONE && (waveOf[one] - waveOf[other]) * direction > 0) ? other : one;
        int[] nearestInBand = new int[bands.count()];
        Arrays.fill(nearestInBand, NONE);
        int[] placed = IntStream.range(0, graph.size())
                .filter(object -> waveOf[object] != NONE)
                .toArray();
        for (int object : placed) {
            int band = asOther[brief.stageOf(object)];
            nearestInBand[band] = nearer.applyAsInt(nearestInBand[band], object);
        }
        int[] nearestInSegment = new int[bands.count()];
        int[] nearestApart = new int[bands.count()];
        int start = direction > 0 ? bands.count() - 1 : 0;
        for (int band = start; band >= 0 && band < bands.count(); band -= direction) {
            int beyond = band + direction;
            int shared = band == start ? NONE : nearer.applyAsInt(nearestInSegment[beyond], nearestInBand[beyond]);
            boolean together = band != start && bands.segmentOfBand()[band] == bands.segmentOfBand()[beyond];
            nearestInSegment[band] = together ? shared : NONE;
            nearestApart[band] =
                    band == start ? NONE : nearer.applyAsInt(nearestApart[beyond], together ? NONE : shared);
        }
        List<Violation> violations = new ArrayList<>();
        for (int object : placed) {
            int apart = nearestApart[own[brief.stageOf(object)]];
            int beside = nearestInSegment[own[brief.stageOf(object)]];
            if (apart != NONE && (waveOf[object] - waveOf[apart]) * direction >= 0) {
                violations.add(Violation.ofBands(brief, object, apart));
            } else if (beside != NONE && (waveOf[object] - waveOf[beside]) * direction > 0) {
                violations.add(Violation.ofBands(brief, object, beside));
            }
        }
        return violations;
    }
}
