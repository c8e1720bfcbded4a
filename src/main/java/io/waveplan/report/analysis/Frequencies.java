package io.waveplan.report.analysis;

import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Counts how often each word occurs. */
public final class Frequencies {
    private Frequencies() {}

    public static SortedMap<String, Integer> of(Stream<String> words) {
        Object2IntOpenHashMap<String> counts = new Object2IntOpenHashMap<>();
        words.forEach(word -> counts.addTo(word, 1));
        return new TreeMap<>(counts);
    }

    public static List<Map.Entry<String, Integer>> largestFirst(Map<String, Integer> counts) {
        return counts.entrySet().stream()
                .sorted(Map.Entry.<String, Integer>comparingByValue().reversed())
                .toList();
    }
}
