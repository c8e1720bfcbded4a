package io.waveplan.projects.model;

import io.waveplan.estate.Estate;
import io.waveplan.estate.EstateBuilder;
import io.waveplan.estate.Exclusion;
import io.waveplan.estate.Need;
import io.waveplan.estate.Unit;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Gives a project a new catalog. Waves, claims and progress are kept by id, even for an object that is gone. */
public final class Reload {
    private Reload() {}

    /**
     * What a load changed, in units of the new catalog.
     *
     * @param breaks the needs of approved and frozen waves that are unmet now, and weren't before
     */
    public record Report(BitSet added, BitSet removed, List<UnmetNeed> breaks) {}

    /**
     * The estate that was read, with a missing unit for each object that it no longer has. A partial input that is
     * loaded by mistake thus loses nothing: the next load brings the objects back as they were.
     */
    public static Estate withTheGone(Project project, Estate read) {
        Catalog old = project.catalog();
        Map<String, Unit> gone = new HashMap<>();
        IntStream.range(0, old.size())
                .filter(unit -> old.isObject(unit)
                        || project.waveOf(unit) != Wave.NONE
                        || !project.work(unit).equals(Work.NONE))
                .mapToObj(old::unit)
                .forEach(unit -> gone.put(unit.id(), unit));
        read.units().stream()
                .filter(unit -> unit.exclusion() != Exclusion.MISSING)
                .forEach(unit -> gone.remove(unit.id()));
        if (gone.isEmpty()) {
            return read;
        }
        EstateBuilder all = new EstateBuilder();
        for (int unit = 0; unit < read.units().size(); unit++) {
            if (!gone.containsKey(read.unit(unit).id())) {
                List<Need> needs = IntStream.range(read.firstEdge(unit), read.endEdge(unit))
                        .mapToObj(edge -> new Need(read.unit(read.target(edge)).id(), read.relations(edge)))
                        .toList();
                all.add(read.unit(unit), needs, "");
            }
        }
        gone.values()
                .forEach(unit -> all.add(
                        Unit.of(unit.id(), unit.name(), unit.type()).excluded(Exclusion.MISSING), List.of(), ""));
        return all.build();
    }

    /** Takes a catalog of {@link #withTheGone}'s estate, and the progress that the input records for each unit. */
    public static Change<Report> apply(Project project, Catalog catalog, IntFunction<Tasks> recorded, String input) {
        Catalog old = project.catalog();
        Project.Editor next = Project.blank(project.charter(), catalog);
        project.waves().values().forEach(next::put);
        BitSet added = new BitSet();
        BitSet removed = new BitSet();
        for (int unit = 0; unit < catalog.size(); unit++) {
            int was = old.find(catalog.id(unit));
            boolean wasObject = was >= 0 && old.isObject(was);
            Work work = was < 0 ? Work.NONE : project.work(was);
            if (was >= 0) {
                next.place(unit, project.waveOf(was), project.isPlacedByHand(was));
            }
            if (catalog.isObject(unit)) {
                work = work.with(work.tasks().joinedWith(recorded.apply(unit)));
                work = work.tasks().isFinished(catalog.route(unit))
                        ? work.claimed(null).skippedFor(null)
                        : work;
            }
            next.set(unit, work);
            added.set(unit, catalog.isObject(unit) && !wasObject);
            removed.set(unit, !catalog.isObject(unit) && wasObject);
        }
        Project after = next.build();
        Set<List<String>> known =
                unmetInLockedWaves(project).map(unmet -> idsOf(unmet, old)).collect(Collectors.toSet());
        List<UnmetNeed> breaks = unmetInLockedWaves(after)
                .filter(unmet -> !known.contains(idsOf(unmet, catalog)))
                .toList();
        String summary = "Loaded %s: %d objects, %d new and %d gone."
                .formatted(input, catalog.objects().count(), added.cardinality(), removed.cardinality());
        List<String> ids =
                old.size() == 0 ? List.of() : catalog.ids(IntStream.concat(added.stream(), removed.stream()));
        return new Change<>(
                after,
                new Change.Event(Change.Action.LOAD_CATALOG, summary, Wave.NONE, ids),
                new Report(added, removed, breaks));
    }

    private static Stream<UnmetNeed> unmetInLockedWaves(Project project) {
        Standing standing = project.standing();
        return project.waves().values().stream()
                .filter(wave -> !wave.isDraft())
                .flatMap(wave -> Stream.concat(
                        project.order().breaksOf(wave).stream(),
                        standing.membersOf(wave.number())
                                .boxed()
                                .flatMap(unit -> standing.blockersOf(unit).stream())
                                .filter(blocker -> !standing.isInScope(blocker.need()))));
    }

    private static List<String> idsOf(UnmetNeed unmet, Catalog catalog) {
        return List.of(
                catalog.id(unmet.object()),
                catalog.id(unmet.need()),
                unmet.why().word());
    }
}
