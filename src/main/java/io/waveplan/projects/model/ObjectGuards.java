package io.waveplan.projects.model;

import io.waveplan.projects.model.messages.RefusedException;
import java.util.BitSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Collects what stands in the way of a change to many objects, which then happens for all or for none. */
public final class ObjectGuards {
    private final Project project;
    private final BitSet objects = new BitSet();
    private @Nullable First first;

    private record First(RefusedException.RefusalCode code, String message) {}

    public ObjectGuards(Project project) {
        this.project = project;
    }

    /** Takes the rest of a sentence that starts with the object's name. Only the first is put into words. */
    public void add(int unit, RefusedException.RefusalCode code, Supplier<String> predicate) {
        objects.set(unit);
        if (first == null) {
            first = new First(code, project.catalog().name(unit) + " " + predicate.get());
        }
    }

    public void requireObject(int unit) {
        if (!project.catalog().isObject(unit)) {
            add(
                    unit,
                    RefusedException.RefusalCode.OBJECT_NOT_FOUND,
                    () -> "is missing from the catalog. Load it, or waive it.");
        }
    }

    public void requireInScope(int unit) {
        requireObject(unit);
        if (!project.isInScope(unit)) {
            add(unit, RefusedException.RefusalCode.OBJECT_EXCLUDED, () -> "is excluded. Include it first.");
        }
    }

    public void requireUnlocked(int unit, String verb) {
        if (project.isFrozen(unit)) {
            add(
                    unit,
                    RefusedException.RefusalCode.WAVE_FROZEN,
                    () -> "%s in wave %d, which has started. Skip it and unskip it to take it out."
                            .formatted(verb, project.waveOf(unit)));
        } else if (project.isLocked(unit)) {
            add(
                    unit,
                    RefusedException.RefusalCode.WAVE_LOCKED,
                    () -> "%s in wave %d, which is approved. Withdraw the approval first."
                            .formatted(verb, project.waveOf(unit)));
        }
    }

    /** Throws if anything stands in the way. */
    public void throwIfRefused() {
        if (first != null) {
            int others = objects.cardinality() - 1;
            throw new RefusedException(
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
