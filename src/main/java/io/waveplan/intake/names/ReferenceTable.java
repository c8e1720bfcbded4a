package io.waveplan.intake.names;

import io.waveplan.estate.Relations;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The references that one file or sheet states. Each distinct name is kept once, so a reference costs a few bytes. */
public final class ReferenceTable {
    static final int NO_TARGET = -1;

    private final String file;

    // A HashMap keeps each key's hash, which a record would work out again at every probe and resize.
    private final Map<NameReference, Integer> numbers = new HashMap<>();
    private final List<NameReference> mentions = new ArrayList<>();
    private final Map<String, Relations> sharedRelations = new HashMap<>();
    private final IntArrayList callers = new IntArrayList();
    private final IntArrayList targets = new IntArrayList();
    private final IntArrayList lines = new IntArrayList();
    private final List<Relations> relations = new ArrayList<>();

    public ReferenceTable(String file) {
        this.file = file;
    }

    /**
     * Adds a reference.
     *
     * @param target null if the row only says that the caller exists
     * @param verb how the target is used; may be empty
     */
    public void add(NameReference caller, @Nullable NameReference target, String verb, int line) {
        // Exports list a caller's references together, so most rows can spare the look-up.
        boolean again = !callers.isEmpty()
                && callers.topInt() >= 0
                && mention(callers.topInt()).equals(caller);
        addRow(again ? callers.topInt() : numberOf(caller), target, verb, line);
    }

    /** Adds a reference from the object that has this place among those to be linked, which spares looking for it. */
    public void add(int object, NameReference target, String verb) {
        addRow(~object, target, verb, 0);
    }

    private void addRow(int caller, @Nullable NameReference target, String verb, int line) {
        callers.add(caller);
        targets.add(target == null ? NO_TARGET : numberOf(target));
        lines.add(line);
        relations.add(verb.isEmpty() ? Relations.NONE : sharedRelations.computeIfAbsent(verb, Relations::of));
    }

    /** Replaces each caller, for one that was known only by a number. */
    public void replaceCallers(BiFunction<NameReference, Integer, NameReference> byCallerAndLine) {
        for (int row = 0; row < size(); row++) {
            callers.set(row, numberOf(byCallerAndLine.apply(mention(caller(row)), line(row))));
        }
    }

    public int size() {
        return callers.size();
    }

    /** Every distinct name. */
    public List<NameReference> mentions() {
        return Collections.unmodifiableList(mentions);
    }

    public String file() {
        return file;
    }

    NameReference mention(int number) {
        return mentions.get(number);
    }

    /** The number of a mention, or the complement of an object's. */
    int caller(int row) {
        return callers.getInt(row);
    }

    int target(int row) {
        return targets.getInt(row);
    }

    int line(int row) {
        return lines.getInt(row);
    }

    Relations relations(int row) {
        return relations.get(row);
    }

    Stream<NameReference> distinctCallers() {
        BitSet seen = new BitSet();
        callers.intStream().filter(caller -> caller >= 0).forEach(seen::set);
        return seen.stream().mapToObj(mentions::get);
    }

    private int numberOf(NameReference mention) {
        int number = numbers.computeIfAbsent(mention, first -> mentions.size());
        if (number == mentions.size()) {
            mentions.add(mention);
        }
        return number;
    }
}
