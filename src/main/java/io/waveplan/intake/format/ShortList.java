package io.waveplan.intake.format;

import java.util.Collection;
import java.util.stream.Collectors;

/** Shortens a list for a message. */
public final class ShortList {
    private ShortList() {}

    public static String of(Collection<String> all, int most) {
        String shown = all.stream().limit(most).collect(Collectors.joining(", "));
        return all.size() > most ? shown + " and " + (all.size() - most) + " more" : shown;
    }
}
