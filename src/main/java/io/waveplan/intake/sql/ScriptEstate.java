package io.waveplan.intake.sql;

import io.waveplan.estate.Estate;
import io.waveplan.estate.Exclusion;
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
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Makes one estate of all scripts, in whatever order they were read. */
final class ScriptEstate {
    private static final int EXAMPLES = 5;

    private final List<Script> scripts;

    private ScriptEstate(List<Script> scripts) {
        this.scripts = scripts.stream()
                .filter(script -> !FileOrder.undoes(script.file()))
                .map(script -> Map.entry(FileOrder.key(script.file()), script))
                .sorted(Map.Entry.comparingByKey())
                .map(Map.Entry::getValue)
                .toList();
    }

    static Optional<Reading> read(List<Script> scripts, List<String> locations, ReadContext context) {
        return new ScriptEstate(scripts).link(locations, context);
    }

    /** The warning for what couldn't be read, if there is any. */
    static Optional<String> unread(List<Script> scripts) {
        List<String> places = scripts.stream()
                .flatMap(script -> script.unread().stream())
                .sorted()
                .toList();
        return warning("%d place(s) in the scripts could not be read, and may define further objects: %s.", places);
    }

    private Optional<Reading> link(List<String> locations, ReadContext context) {
        History history = new History(scripts);
        List<Unit> objects = new ArrayList<>();
        List<Standing> standings = new ArrayList<>();
        history.namesakes().forEach(namesakes -> {
            for (Standing standing : namesakes) {
                standings.add(standing);
                objects.add(standing.unit(namesakes.size() > 1));
            }
        });
        if (objects.isEmpty()) {
            return Optional.empty();
        }
        Linker.Linked linked = Linker.link(objects, List.of(references(standings, history)), new RowLedger(), context);
        return Optional.of(new Reading(
                withTemporaries(linked.estate()),
                "sqlScripts",
                locations,
                scripts.size(),
                warnings(objects, history, linked.warnings())));
    }

    private References references(List<Standing> objects, History history) {
        References references = new References("");
        OtherNames otherNames = history.otherNames;
        BareCalls bareCalls = new BareCalls(scripts);
        for (int number = 0; number < objects.size(); number++) {
            int caller = number;
            Consumer<Use> need = use -> references.add(caller, otherNames.resolve(use.target()), use.verb());
            objects.get(number).forEachUse(need);
            bareCalls.in(objects.get(number).created).forEach(need);
        }
        for (Script.Altered altered : history.unplaced) {
            Mention caller = otherNames.resolve(altered.object());
            altered.uses().forEach(use -> references.add(caller, otherNames.resolve(use.target()), use.verb(), 0));
        }
        return references;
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

    private List<String> warnings(List<Unit> objects, History history, List<String> ofNames) {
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
                        history.definedTwice)
                .ifPresent(warnings::add);
        warning("%d object(s) are dropped by a later migration, and are not planned: %s.", history.dropped)
                .ifPresent(warnings::add);
        warning(
                        "%d table(s) or type(s) are altered, but no one object has the name, so no definition holds the change: %s.",
                        history.unplaced.stream()
                                .map(altered -> altered.object().name().qualified())
                                .distinct()
                                .sorted()
                                .toList())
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
