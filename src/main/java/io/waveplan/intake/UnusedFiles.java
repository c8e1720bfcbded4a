package io.waveplan.intake;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/** The files and sheets that were passed over, by reason, so that none is dropped in silence. */
public final class UnusedFiles {
    private static final int EXAMPLES = 5;

    private final Map<String, SortedSet<String>> namesByReason = new TreeMap<>();

    /** Takes the reason as a sentence without its capital. */
    public void add(String name, String reason) {
        namesByReason.computeIfAbsent(reason, unused -> new TreeSet<>()).add(name);
    }

    List<String> sentences() {
        List<String> sentences = new ArrayList<>();
        namesByReason.forEach(
                (reason, names) -> sentences.add("Not used: %s: %s".formatted(Excerpt.of(names, EXAMPLES), reason)));
        return sentences;
    }
}
