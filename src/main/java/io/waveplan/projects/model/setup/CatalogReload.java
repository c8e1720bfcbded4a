package io.waveplan.projects.model.setup;

import io.waveplan.estate.Estate;
import io.waveplan.estate.EstateBuilder;
import io.waveplan.estate.Exclusion;
import io.waveplan.estate.Need;
import io.waveplan.estate.Unit;
import io.waveplan.projects.model.Change;
import io.waveplan.projects.model.ObjectProgress;
import io.waveplan.projects.model.Project;
import io.waveplan.projects.model.ProjectSettings;
import io.waveplan.projects.model.ProjectStatus;
import io.waveplan.projects.model.SourceVendor;
import io.waveplan.projects.model.TaskProgress;
import io.waveplan.projects.model.UnmetNeed;
import io.waveplan.projects.model.Wave;
import io.waveplan.projects.model.catalog.Catalog;
import io.waveplan.projects.model.catalog.TaskRoute;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives a project a new catalog. Waves, claims and progress are kept by id, even for an object that is gone. */
public final class CatalogReload {
    private CatalogReload() {}

    /**
     * What a load changed, in units of the new catalog.
     *
     * @param reopened the finished objects whose source has changed, and whose last task is open again
     * @param breaks the needs of approved and frozen waves that are unmet now, and weren't before
     */
    public record ReloadResult(BitSet added, BitSet removed, BitSet reopened, List<UnmetNeed> breaks) {}

    /**
     * The estate that was read, with a missing unit for each object that it no longer has. A partial input that is
     * loaded by mistake thus loses nothing: the next load brings the objects back as they were.
     */
    public static Estate withRemovedObjects(Project project, Estate read) {
        Catalog old = project.catalog();
        Map<String, Unit> gone = new HashMap<>();
        IntStream.range(0, old.size())
                .filter(unit -> old.isObject(unit)
                        || project.waveOf(unit) != Wave.NONE
                        || !project.progressOf(unit).equals(ObjectProgress.NONE))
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

    /** Takes a catalog of {@link #withRemovedObjects}'s estate, and the progress that the input records for each unit.
     *
     * @param comparesTexts false if the old catalog may have the same definitions in other words */
    public static Change<ReloadResult> apply(
            Project project,
            Catalog catalog,
            @Nullable SourceVendor vendor,
            IntFunction<TaskProgress> recorded,
            boolean comparesTexts,
            String input) {
        Catalog old = project.catalog();
        Project.Editor next = Project.newProject(settingsFor(project, vendor), catalog);
        project.waves().values().forEach(next::put);
        BitSet added = new BitSet();
        BitSet removed = new BitSet();
        BitSet reopened = new BitSet();
        boolean rechecks = comparesTexts && project.settings().databases().target() != null;
        for (int unit = 0; unit < catalog.size(); unit++) {
            int was = old.find(catalog.id(unit));
            boolean wasObject = was >= 0 && old.isObject(was);
            ObjectProgress progress = was < 0 ? ObjectProgress.NONE : project.progressOf(was);
            if (was >= 0) {
                next.place(unit, project.waveOf(was), project.isPlacedByHand(was));
            }
            if (catalog.isObject(unit)) {

                boolean changed = wasObject
                        && !old.unit(was)
                                .definition()
                                .sql()
                                .equals(catalog.unit(unit).definition().sql());
                TaskProgress tasks = changed ? progress.tasks().unconverted() : progress.tasks();
                tasks = tasks.mergedWith(recorded.apply(unit));
                TaskRoute route = catalog.route(unit);
                // What a run has checked was compared with the old text.
                if (changed && rechecks && tasks.isFinished(route)) {
                    tasks = tasks.reopenedFrom(route.lastTask(), route);
                    reopened.set(unit);
                }
                progress = progress.with(tasks);
                progress = tasks.isFinished(route) ? progress.claimed(null).skippedFor(null) : progress;
            }
            next.set(unit, progress);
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
                        .formatted(input, catalog.objects().count(), added.cardinality(), removed.cardinality())
                + (reopened.isEmpty()
                        ? ""
                        : " The source of %s has changed, and is to be checked against the target again."
                                .formatted(Change.nameOrCount(after, reopened)));
        List<String> ids = old.size() == 0
                ? List.of()
                : catalog.ids(Stream.of(added, removed, reopened).flatMapToInt(BitSet::stream));
        return new Change<>(
                after,
                new Change.HistoryEvent(Change.ChangeType.LOAD_CATALOG, summary, Wave.NONE, ids),
                new ReloadResult(added, removed, reopened, breaks));
    }

    /** Once work has started, an input that only hints at a vendor, or names none, doesn't change what is known. */
    private static ProjectSettings settingsFor(Project project, @Nullable SourceVendor vendor) {
        ProjectSettings settings = project.settings();
        boolean settled = project.hasStarted() && settings.databases().sourceType() != null;
        return settled && (vendor == null || vendor.detected())
                ? settings
                : settings.with(settings.databases().withSource(vendor == null ? null : vendor.type()));
    }

    private static Stream<UnmetNeed> unmetInLockedWaves(Project project) {
        ProjectStatus status = project.status();
        return project.waves().values().stream()
                .filter(wave -> !wave.isDraft())
                .flatMap(wave -> Stream.concat(
                        project.order().breaksOf(wave).stream(),
                        status.membersOf(wave.number())
                                .boxed()
                                .flatMap(unit -> status.blockersOf(unit).stream())
                                .filter(blocker -> !status.isInScope(blocker.need()))));
    }

    private static List<String> idsOf(UnmetNeed unmet, Catalog catalog) {
        return List.of(
                catalog.id(unmet.object()),
                catalog.id(unmet.need()),
                unmet.reason().word());
    }
}
