package io.waveplan.estate;

import java.util.List;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The ways in which one unit uses another, such as {@code INSERT} and {@code FOREIGN KEY}: sorted and distinct. */
public record Relations(List<String> verbs) {
    public static final Relations NONE = new Relations(List.of());

    /** The need for the routine that creates a table which the unit uses. */
    public static final Relations CREATOR = of("CREATOR");

    private static final String DYNAMIC = " (dynamic)";

    private static final Predicate<String> WRITE = Pattern.compile(
                    "(?i)(?<![a-z])(?:insert|update|delete|merge|truncate|upsert|write|load|build)(?!.*(?:from|join|using|where))")
            .asPredicate();
    private static final Predicate<String> STRUCTURAL =
            Pattern.compile("(?i)foreign.?key|^fk$|trigger|type").asPredicate();

    public Relations {
        verbs = List.copyOf(verbs.size() < 2 ? verbs : new TreeSet<>(verbs));
    }

    public static Relations of(String... verbs) {
        return new Relations(List.of(verbs));
    }

    /** The verb for a use in SQL that is put together as its unit runs. */
    public static String dynamic(String verb) {
        return verb + DYNAMIC;
    }

    /** Whether the need comes from dynamic SQL alone. */
    public boolean isDynamic() {
        return !verbs.isEmpty()
                && verbs.get(0).endsWith(DYNAMIC)
                && verbs.stream().allMatch(verb -> verb.endsWith(DYNAMIC));
    }

    /** Whether the unit can be created without what it needs, so that the need gives way rather than close a cycle. */
    public boolean isOptional() {
        for (String verb : verbs) {
            if (!verb.endsWith(DYNAMIC) && !CREATOR.verbs.contains(verb)) {
                return false;
            }
        }
        return !verbs.isEmpty();
    }

    /** Whether the user changes rows. A verb such as {@code UPDATE - FROM} names the source of a change, and reads. */
    public boolean writes() {
        return verbs.stream().anyMatch(WRITE);
    }

    /** Whether the user may read rows, as it does where no verb is known. */
    public boolean reads() {
        return verbs.isEmpty() || verbs.stream().anyMatch(WRITE.or(STRUCTURAL).negate());
    }

    public Relations and(Relations other) {
        return new Relations(Stream.concat(verbs.stream(), other.verbs.stream()).toList());
    }
}
