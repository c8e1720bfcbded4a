package io.waveplan.projects.model;

import io.waveplan.projects.model.messages.Refusal;
import io.waveplan.projects.model.messages.RefusalReason;
import java.util.BitSet;
import java.util.List;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/** Collects what stands in the way of a change to many objects, which then happens for all or for none. */
public final class ObjectGuards {
    private final Project project;
    private final BitSet refused = new BitSet();
    private @Nullable Refusal first;

    public ObjectGuards(Project project) {
        this.project = project;
    }

    /** Takes the reason's values after the object's name. Only the first refusal is told in full. */
    public void refuse(int unit, RefusalReason reason, Object... values) {
        refused.set(unit);
        if (first == null) {
            first = Refusal.of(reason, ArrayUtils.addFirst(values, (Object)
                    project.catalog().name(unit)));
        }
    }

    public void requireObject(int unit) {
        if (!project.catalog().isObject(unit)) {
            refuse(unit, RefusalReason.OBJECT_MISSING);
        }
    }

    public void requireInScope(int unit) {
        requireObject(unit);
        if (!project.isInScope(unit)) {
            refuse(unit, RefusalReason.OBJECT_EXCLUDED);
        }
    }

    public boolean allPassed() {
        return first == null;
    }

    public void throwIfRefused() {
        if (first != null) {
            List<Integer> waves = refused.stream()
                    .map(project::waveOf)
                    .filter(wave -> wave != Wave.NONE)
                    .distinct()
                    .sorted()
                    .boxed()
                    .toList();
            List<String> ids = project.catalog().ids(refused.stream());
            new Refusal(first.reason(), first.values(), ids, waves, ids.size() - 1).raise();
        }
    }
}
