package io.waveplan.intake.names;

import io.waveplan.intake.format.ShortList;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;

/** The matches that deserve a look, as one warning a kind with a few examples. */
final class ResolutionWarnings {
    private static final int EXAMPLES = 5;

    private final Map<Ambiguity, SortedSet<String>> examples = new EnumMap<>(Ambiguity.class);

    enum Ambiguity {
        SEVERAL(
                "%d name(s) fit several objects, and stand for them all: %s. Add a schema, type or signature to choose."),
        OTHER_DATABASE("%d name(s) without a database were found only in another database than their caller's: %s."),
        UNKNOWN_DATABASE(
                "%d name(s) give a database, and were not taken for the objects of the same name that give none: %s."
                        + " If they are the same, give the objects a database."),
        DEFAULT_DATABASE("%d name(s) were taken for the objects of the same name that have no database: %s."),
        UNKNOWN_SCHEMA("%d name(s) were taken for the objects of the same name that have no schema: %s."),
        BUILT_BY_ROUTINE("%d table(s) exist only once a routine has run, and no wave holds them: %s."
                + " Run that routine before you deploy a view on one."),
        SPELLINGS("%d name(s) differ from another only in letter case, and were taken for the same object: %s."
                + " To keep them apart, add an objects table.");

        private final String sentence;

        Ambiguity(String sentence) {
            this.sentence = sentence;
        }
    }

    void add(Ambiguity kind, String example) {
        examples.computeIfAbsent(kind, unused -> new TreeSet<>()).add(example);
    }

    List<String> messages() {
        List<String> warnings = new ArrayList<>();
        examples.forEach((kind, all) -> warnings.add(kind.sentence.formatted(all.size(), ShortList.of(all, EXAMPLES))));
        return warnings;
    }
}
