package io.waveplan.intake.sql;

import static java.util.Objects.requireNonNull;

import io.waveplan.estate.Name;
import io.waveplan.estate.Phase;
import io.waveplan.intake.names.NameReference;
import io.waveplan.intake.names.NameResolver;
import io.waveplan.intake.names.Spelling;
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
final class History {
    private final Map<Script.Identity, Map<String, Standing>> variants = new LinkedHashMap<>();
    private final List<Stray> strays = new ArrayList<>();
    private final Map<Name, List<Standing>> attachedByTable = new HashMap<>();
    private int step;

    final SortedSet<String> definedTwice = new TreeSet<>();
    final SortedSet<String> dropped = new TreeSet<>();
    final OtherNames otherNames;

    /** The ALTER statements that fit no object, or several. */
    final List<Script.Altered> unplaced = new ArrayList<>();

    /** An ALTER that doesn't follow a CREATE of that very name. */
    private record Stray(Script.Altered statement, int step) {}

    /** Takes the scripts in the order in which they run. */
    History(List<Script> scripts) {
        for (Script script : scripts) {
            script.statements().forEach(this::play);
        }
        otherNames =
                new OtherNames(scripts, all().filter(object -> !object.isGone()).map(History::nameOf));
        placeStrays();
        removeDropped();
    }

    /** The objects, in groups that share a name and type. */
    Stream<Collection<Standing>> namesakes() {
        return variants.values().stream().map(Map::values);
    }

    private Stream<Standing> all() {
        return namesakes().flatMap(Collection::stream);
    }

    private void play(Script.Statement statement) {
        step++;
        if (statement instanceof Script.Created created) {
            create(created);
        } else if (statement instanceof Script.Altered altered) {
            alter(altered);
        } else if (statement instanceof Script.Dropped drop) {
            drop(drop);
        }
    }

    private void create(Script.Created created) {
        Standing later = new Standing(created, step);
        Map<String, Standing> namesakes = variants.computeIfAbsent(created.identity(), first -> new LinkedHashMap<>(2));
        Standing earlier = namesakes.get(created.variant());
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

    private void alter(Script.Altered altered) {
        Standing object = variants.getOrDefault(altered.identity(), Map.of()).get("");
        if (object != null && !object.isGone() && object.precedes(altered.file(), step)) {
            object.amend(altered, step);
        } else {
            strays.add(new Stray(altered, step));
        }
    }

    /** A table takes its indexes and triggers with it. */
    private void drop(Script.Dropped drop) {
        for (Standing object : variants.getOrDefault(drop.identity(), Map.of()).values()) {
            if (drop.fits(object.created) && object.precedes(drop.file(), step)) {
                object.dropped = drop;
                if (object.isGone() && object.created.table() == null) {
                    List<Standing> attached =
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
        List<Standing> objects = all().filter(object -> !object.isGone()).toList();
        NameResolver resolver = new NameResolver(
                objects.stream().map(object -> object.created.unit()).toList());
        for (Stray stray : strays) {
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
        Map<String, List<Standing>> gone = all().filter(Standing::isGone)
                .collect(Collectors.groupingBy(
                        object -> Spelling.key(nameOf(object).simple())));
        if (gone.isEmpty()) {
            return;
        }
        Deque<Standing> kept =
                all().filter(object -> !object.isGone()).collect(Collectors.toCollection(ArrayDeque::new));
        while (!kept.isEmpty()) {
            kept.remove().forEachUse(use -> {
                List<Standing> named = gone.remove(
                        Spelling.key(otherNames.resolve(use.target()).name().simple()));
                kept.addAll(named == null ? List.of() : named);
            });
        }
        gone.values().stream().flatMap(List::stream).forEach(object -> {
            requireNonNull(variants.get(object.created.identity())).remove(object.created.variant());
            dropped.add(nameOf(object).qualified());
        });
    }

    private static Name nameOf(Standing object) {
        return object.created.unit().name();
    }

    private static String sqlOf(Standing object) {
        return object.created.unit().definition().sql();
    }
}
