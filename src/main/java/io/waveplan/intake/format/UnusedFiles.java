package io.waveplan.intake.format;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;

/** The files and sheets that were passed over, so that none is dropped in silence. */
public final class UnusedFiles {
    private static final int EXAMPLES = 5;
    private static final int MAX_SENTENCES = 10;

    private final SortedMap<String, String> reasonsByName = new TreeMap<>();

    /** Takes the reason as a sentence without its capital. The first reason for a name stands. */
    public void add(String name, String reason) {
        reasonsByName.putIfAbsent(name, reason);
    }

    public void removeIf(Predicate<String> names) {
        reasonsByName.keySet().removeIf(names);
    }

    public List<String> warnings() {
        Map<String, List<String>> namesByReason = new LinkedHashMap<>();
        reasonsByName.forEach((name, reason) -> {
            boolean room = namesByReason.size() < MAX_SENTENCES || namesByReason.containsKey(reason);
            namesByReason
                    .computeIfAbsent(
                            room ? reason : "for further reasons, which each shows when it is given alone.",
                            first -> new ArrayList<>())
                    .add(name);
        });
        return namesByReason.entrySet().stream()
                .map(group -> "Not used: %s: %s".formatted(ShortList.of(group.getValue(), EXAMPLES), group.getKey()))
                .toList();
    }
}
