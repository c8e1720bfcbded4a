package io.waveplan.report.compare;

import it.unimi.dsi.fastutil.ints.IntIntPair;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** Pairs the waves of two plans by the objects that they share, the largest overlap first. */
public final class WaveMatcher {
    private final Map<IntIntPair, Integer> counts = new LinkedHashMap<>();

    public void add(int wave, int waveOfOther) {
        counts.merge(IntIntPair.of(wave, waveOfOther), 1, Integer::sum);
    }

    /** Each wave's partner in the other plan. No wave has two. */
    public Map<Integer, Integer> partners() {
        Map<Integer, Integer> partners = new HashMap<>();
        IntSet taken = new IntOpenHashSet();
        counts.entrySet().stream()
                .sorted(Map.Entry.<IntIntPair, Integer>comparingByValue().reversed())
                .map(Map.Entry::getKey)
                .forEach(pair -> {
                    if (!partners.containsKey(pair.leftInt()) && taken.add(pair.rightInt())) {
                        partners.put(pair.leftInt(), pair.rightInt());
                    }
                });
        return partners;
    }
}
