package io.waveplan.projects.model;

import java.util.BitSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Collects what stands in the way of a change to many objects, which then happens for all or for none. */
final class Obstacles {
    private final Project project;
    private final BitSet objects = new BitSet();
    private @Nullable First first;

    private record First(Refusal.Code code, String message) {}

    Obstacles(Project project) {
        this.project = project;
    }

    /** Takes the rest of a sentence that starts with the object's name. Only the first is put into words. */
    void add(int unit, Refusal.Code code, Supplier<String> predicate) {
        objects.set(unit);
        if (first == null) {
            first = new First(code, project.catalog().name(unit) + " " + predicate.get());
        }
    }

    void requireObject(int unit) {
        if (!project.catalog().isObject(unit)) {
            add(unit, Refusal.Code.OBJECT_NOT_FOUND, () -> "is missing from the catalog. Load it, or waive it.");
        }
    }

    void requireInScope(int unit) {
        requireObject(unit);
        if (!project.isInScope(unit)) {
            add(unit, Refusal.Code.OBJECT_EXCLUDED, () -> "is excluded. Include it first.");
        }
    }

    void requireUnlocked(int unit, String verb) {
        if (project.isFrozen(unit)) {
            add(
                    unit,
                    Refusal.Code.WAVE_FROZEN,
                    () -> "%s in wave %d, which has started. Skip it and unskip it to take it out."
                            .formatted(verb, project.waveOf(unit)));
        } else if (project.isLocked(unit)) {
            add(
                    unit,
                    Refusal.Code.WAVE_LOCKED,
                    () -> "%s in wave %d, which is approved. Withdraw the approval first."
                            .formatted(verb, project.waveOf(unit)));
        }
    }

    /** Throws if anything stands in the way. */
    void refuse() {
        if (first != null) {
            int others = objects.cardinality() - 1;
            throw new Refusal(
                    first.code,
                    first.message
                            + (others == 0 ? "" : " Nothing was changed; %d more stand in the way.".formatted(others)),
                    project.catalog().ids(objects.stream()),
                    objects.stream()
                            .map(project::waveOf)
                            .filter(wave -> wave != Wave.NONE)
                            .distinct()
                            .sorted()
                            .boxed()
                            .toList());
        }
    }
}
