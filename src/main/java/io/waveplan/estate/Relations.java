package io.waveplan.estate;

import java.util.List;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The ways in which one unit uses another, such as {@code INSERT} and {@code FOREIGN KEY}: sorted and distinct. */
public record Relations(List<String> verbs) {
    public static final Relations NONE = new Relations(List.of());

    public Relations {
        verbs = List.copyOf(verbs.size() < 2 ? verbs : new TreeSet<>(verbs));
    }

    public static Relations of(String... verbs) {
        return new Relations(List.of(verbs));
    }

    public Relations and(Relations other) {
        return new Relations(Stream.concat(verbs.stream(), other.verbs.stream()).toList());
    }
}
