package io.waveplan.intake.sql;

import io.waveplan.estate.Definition;
import io.waveplan.estate.Estate;
import io.waveplan.estate.Exclusion;
import io.waveplan.estate.Name;
import io.waveplan.estate.ObjectType;
import io.waveplan.estate.Unit;
import io.waveplan.intake.Excerpt;
import io.waveplan.intake.ReadContext;
import io.waveplan.intake.Reading;
import io.waveplan.intake.RowLedger;
import io.waveplan.intake.names.Linker;
import io.waveplan.intake.names.Mention;
import io.waveplan.intake.names.References;
import io.waveplan.intake.names.Spelling;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes one estate of all scripts, in whatever order they were read. */
final class ScriptEstate {
    private static final int EXAMPLES = 5;

    private final List<Script> scripts;
    private final Map<Key, Map<String, Standing>> variantsByName = new LinkedHashMap<>();
    private final SortedSet<String> definedTwice = new TreeSet<>();

    private record Key(Name identity, ObjectType type) {}

    /** An object's last definition, and what those need that it may not have replaced. */
    private record Standing(Script.Created last, Set<Use> otherUses, SortedSet<String> otherDoubts) {}

    private ScriptEstate(List<Script> scripts) {
        this.scripts = scripts.stream()
                .map(script -> Map.entry(FileOrder.key(script.file()), script))
                .sorted(Map.Entry.comparingByKey())
                .map(Map.Entry::getValue)
                .toList();
    }

    static Optional<Reading> read(List<Script> scripts, List<String> locations, ReadContext context) {
        return scripts.stream().allMatch(script -> script.created().isEmpty())
                ? Optional.empty()
                : Optional.of(new ScriptEstate(scripts).link(locations, context));
    }

    /** The warning for what couldn't be read, if there is any. */
    static Optional<String> unread(List<Script> scripts) {
        List<String> places = scripts.stream()
                .flatMap(script -> script.unread().stream())
                .sorted()
                .toList();
        return warning("%d place(s) in the scripts could not be read, and may define further objects: %s.", places);
    }

    private Reading link(List<String> locations, ReadContext context) {
        scripts.forEach(script -> script.created().forEach(this::define));
        List<Unit> objects = new ArrayList<>();
        List<Standing> standings = new ArrayList<>();
        for (Map<String, Standing> variants : variantsByName.values()) {
            standings.addAll(variants.values());
            variants.values().forEach(standing -> objects.add(unitOf(standing, variants.size() > 1)));
        }
        References references = references(standings, new OtherNames(scripts, objects));
        Linker.Linked linked = Linker.link(objects, List.of(references), new RowLedger(), context);
        return new Reading(
                withTemporaries(linked.estate()),
                "sqlScripts",
                locations,
                scripts.size(),
                warnings(objects, linked.warnings()));
    }

    private References references(List<Standing> objects, OtherNames otherNames) {
        References references = new References("");
        BareCalls bareCalls = new BareCalls(scripts);
        for (int object = 0; object < objects.size(); object++) {
            Standing standing = objects.get(object);
            for (Collection<Use> uses :
                    List.of(standing.last.uses(), standing.otherUses, bareCalls.in(standing.last))) {
                for (Use use : uses) {
                    references.add(object, otherNames.resolve(use.target()), use.verb());
                }
            }
        }
        for (Script script : scripts) {
            for (Script.Altered altered : script.altered()) {
                Mention caller = otherNames.resolve(altered.object());
                altered.uses().forEach(use -> references.add(caller, otherNames.resolve(use.target()), use.verb(), 0));
            }
        }
        return references;
    }

    /** A later definition replaces an earlier one. Where neither is known to be later, the object has the needs of both. */
    private void define(Script.Created created) {
        variantsByName
                .computeIfAbsent(new Key(created.identity(), created.unit().type()), first -> new LinkedHashMap<>(2))
                .merge(
                        created.variant(),
                        new Standing(created, Set.of(), Collections.emptySortedSet()),
                        this::redefine);
    }

    private Standing redefine(Standing earlier, Standing later) {
        Unit before = earlier.last.unit();
        if (FileOrder.areInSequence(before.fileName(), later.last.unit().fileName())
                || before.type().isContainer()) {
            return new Standing(later.last, earlier.otherUses, earlier.otherDoubts);
        }
        if (!before.definition().sql().equals(later.last.unit().definition().sql())) {
            definedTwice.add(later.last.unit().name().qualified());
        }
        boolean first = earlier.otherUses.isEmpty();
        Standing both = new Standing(
                later.last, first ? new LinkedHashSet<>() : earlier.otherUses, new TreeSet<>(earlier.otherDoubts));
        both.otherUses.addAll(earlier.last.uses());
        both.otherDoubts.addAll(before.definition().doubts());
        return both;
    }

    /** Objects that share a name get in parentheses what tells them apart. */
    private static Unit unitOf(Standing standing, boolean shared) {
        Unit unit = standing.last.unit();
        if (!shared && standing.otherDoubts.isEmpty()) {
            return unit;
        }
        Name name = unit.name();
        Definition text = unit.definition();
        List<String> doubts = Stream.concat(text.doubts().stream(), standing.otherDoubts.stream())
                .distinct()
                .toList();
        String simple = shared ? name.simple() + "(" + standing.last.variant() + ")" : name.simple();
        return Unit.of("", Name.of(name.database(), name.schema(), simple), unit.type())
                .definedBy(unit.fileName(), new Definition(text.line(), text.sql(), doubts));
    }

    /** A table that one routine makes for its session, and another uses, isn't missing. */
    private Estate withTemporaries(Estate estate) {
        Set<String> temporaries = scripts.stream()
                .flatMap(script -> script.temporaries().stream())
                .collect(Collectors.toSet());
        return estate.withUnits(unit -> unit.exclusion() == Exclusion.MISSING
                        && unit.name().schema().isEmpty()
                        && temporaries.contains(Spelling.key(unit.name().simple()))
                ? unit.excluded(Exclusion.TEMP_TABLE)
                : unit);
    }

    private List<String> warnings(List<Unit> objects, List<String> ofNames) {
        List<String> flagged = objects.stream()
                .filter(Unit::isFlagged)
                .map(unit -> unit.name().qualified())
                .sorted()
                .toList();
        Map<String, Integer> otherKinds = new TreeMap<>();
        scripts.forEach(
                script -> script.otherKinds().forEach((kind, count) -> otherKinds.merge(kind, count, Integer::sum)));
        List<String> warnings = new ArrayList<>();
        unread(scripts).ifPresent(warnings::add);
        warning("%d object(s) are flagged for review, as they may need more than their SQL shows: %s.", flagged)
                .ifPresent(warnings::add);
        warning(
                        "%d object(s) are defined differently in several files, and have the needs of all their definitions: %s."
                                + " If they belong to several databases, start each script with USE, or plan each database by itself.",
                        definedTwice)
                .ifPresent(warnings::add);
        warning(
                        "The scripts also create %d kind(s) of thing that no wave holds: %s.",
                        otherKinds.entrySet().stream()
                                .map(kind -> kind.getKey() + " (" + kind.getValue() + ")")
                                .toList())
                .ifPresent(warnings::add);
        warnings.addAll(ofNames);
        return warnings;
    }

    private static Optional<String> warning(String sentence, Collection<String> cases) {
        return cases.isEmpty()
                ? Optional.empty()
                : Optional.of(sentence.formatted(cases.size(), Excerpt.of(cases, EXAMPLES)));
    }
}
