package io.waveplan.intake.scripts;

import static java.util.Objects.requireNonNull;

import io.waveplan.estate.Name;
import io.waveplan.estate.Phase;
import io.waveplan.intake.names.NameReference;
import io.waveplan.intake.names.NameResolver;
import io.waveplan.sql.names.Identifiers;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Plays the statements of all scripts in the order of their files, to find the objects that stand at the end. */
final class ScriptReplay {
    private final Map<ParsedScript.ObjectKey, Map<String, ReplayedObject>> variants = new LinkedHashMap<>();
    private final List<UnmatchedAlter> strays = new ArrayList<>();
    private final Map<Name, List<ReplayedObject>> attachedByTable = new HashMap<>();
    private int step;

    final SortedSet<String> definedTwice = new TreeSet<>();
    final SortedSet<String> dropped = new TreeSet<>();
    final ImplicitNames otherNames;

    /** The ALTER statements that fit no object, or several. */
    final List<ParsedScript.ScriptAlter> unplaced = new ArrayList<>();

    /** An ALTER that doesn't follow a CREATE of that very name. */
    private record UnmatchedAlter(ParsedScript.ScriptAlter statement, int step) {}

    /** Takes the scripts in the order in which they run. */
    ScriptReplay(List<ParsedScript> scripts) {
        for (ParsedScript script : scripts) {
            script.statements().forEach(this::play);
        }
        otherNames = new ImplicitNames(
                scripts, all().filter(object -> !object.isGone()).map(ScriptReplay::nameOf));
        placeStrays();
        removeDropped();
    }

    /** The objects, in groups that share a name and type. */
    Stream<Collection<ReplayedObject>> namesakes() {
        return variants.values().stream().map(Map::values);
    }

    private Stream<ReplayedObject> all() {
        return namesakes().flatMap(Collection::stream);
    }

    private void play(ParsedScript.ScriptStatement statement) {
        step++;
        if (statement instanceof ParsedScript.ScriptCreate created) {
            create(created);
        } else if (statement instanceof ParsedScript.ScriptAlter altered) {
            alter(altered);
        } else if (statement instanceof ParsedScript.ScriptDrop drop) {
            drop(drop);
        }
    }

    private void create(ParsedScript.ScriptCreate created) {
        ReplayedObject later = new ReplayedObject(created, step);
        Map<String, ReplayedObject> namesakes =
                variants.computeIfAbsent(created.identity(), first -> new LinkedHashMap<>(2));
        ReplayedObject earlier = namesakes.get(created.variant());
        if (earlier != null) {
            boolean follows = earlier.precedes(later.file(), step);
            if (follows && created.ifAbsent() && earlier.dropped == null) {
                return;
            }
            boolean replaces = follows || created.unit().type().isContainer();
            later.succeed(earlier, replaces);
            if (!replaces && !sqlOf(earlier).equals(sqlOf(later))) {
                definedTwice.add(nameOf(later).qualified());
            }
        }
        namesakes.put(created.variant(), later);
        if (created.table() != null) {
            attachedByTable
                    .computeIfAbsent(created.table(), first -> new ArrayList<>())
                    .add(later);
        }
    }

    private void alter(ParsedScript.ScriptAlter altered) {
        ReplayedObject object =
                variants.getOrDefault(altered.identity(), Map.of()).get("");
        if (object != null && !object.isGone() && object.precedes(altered.file(), step)) {
            object.amend(altered, step);
        } else {
            strays.add(new UnmatchedAlter(altered, step));
        }
    }

    /** A table takes its indexes and triggers with it. */
    private void drop(ParsedScript.ScriptDrop drop) {
        for (ReplayedObject object :
                variants.getOrDefault(drop.identity(), Map.of()).values()) {
            if (drop.fits(object.created) && object.precedes(drop.file(), step)) {
                object.dropped = drop;
                if (object.isGone() && object.created.table() == null) {
                    List<ReplayedObject> attached =
                            attachedByTable.remove(drop.identity().name());
                    Stream.ofNullable(attached).flatMap(List::stream).forEach(each -> each.dropped = drop);
                }
            }
        }
    }

    private void placeStrays() {
        if (strays.isEmpty()) {
            return;
        }
        List<ReplayedObject> objects = all().filter(object -> !object.isGone()).toList();
        NameResolver resolver = new NameResolver(
                objects.stream().map(object -> object.created.unit()).toList());
        for (UnmatchedAlter stray : strays) {
            NameReference name = otherNames.resolve(stray.statement.object());
            IntList found = resolver.find(name, NameResolver.NO_CALLER);
            if (found.size() != 1) {
                unplaced.add(stray.statement);
            } else if (objects.get(found.getInt(0)).created.unit().type().phase() == Phase.TABLE) {
                objects.get(found.getInt(0)).amend(stray.statement, stray.step);
            }
        }
    }

    /** What was dropped stays if a text that stands still names it, as that text can't be deployed without it. */
    private void removeDropped() {
        Map<String, List<ReplayedObject>> gone = all().filter(ReplayedObject::isGone)
                .collect(Collectors.groupingBy(
                        object -> Identifiers.key(nameOf(object).simple())));
        if (gone.isEmpty()) {
            return;
        }
        Deque<ReplayedObject> kept =
                all().filter(object -> !object.isGone()).collect(Collectors.toCollection(ArrayDeque::new));
        while (!kept.isEmpty()) {
            kept.remove().forEachUse(reference -> {
                List<ReplayedObject> named = gone.remove(Identifiers.key(
                        otherNames.resolve(NameReference.of(reference)).name().simple()));
                kept.addAll(named == null ? List.of() : named);
            });
        }
        gone.values().stream().flatMap(List::stream).forEach(object -> {
            requireNonNull(variants.get(object.created.identity())).remove(object.created.variant());
            dropped.add(nameOf(object).qualified());
        });
    }

    private static Name nameOf(ReplayedObject object) {
        return object.created.unit().name();
    }

    private static String sqlOf(ReplayedObject object) {
        return object.created.unit().definition().sql();
    }
}
