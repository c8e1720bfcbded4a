package io.waveplan.projects.model;

import io.waveplan.projects.model.catalog.Task;
import io.waveplan.projects.model.messages.CamelCaseEnum;
import java.time.Instant;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What a verb makes of a project.
 *
 * @param event null if it found everything as it was asked for
 * @param result what the caller is told
 */
public record Change<T>(Project project, @Nullable HistoryEvent event, T result) {

    /** The kinds of change in a project's history, beside the transitions. */
    public enum ChangeType implements CamelCaseEnum {
        CREATE_PROJECT,
        EDIT_PROJECT,
        LOAD_CATALOG,
        GENERATE,
        CREATE_WAVE,
        EDIT_WAVE,
        DELETE_WAVE,
        APPROVE,
        WITHDRAW,
        START,
        MOVE,
        SYNC,
        DEFER,
        CHANGE_TARGET
    }

    /**
     * A line of the history.
     *
     * @param wave the wave that it is about, or {@link Wave#NONE}
     * @param objects the ids of the objects that it changed
     * @param task for {@code advance}, the task that has ended
     */
    public record HistoryEvent(
            CamelCaseEnum action,
            String summary,
            int wave,
            List<String> objects,
            @Nullable Task task) {
        public HistoryEvent(CamelCaseEnum action, String summary, int wave, List<String> objects) {
            this(action, summary, wave, objects, null);
        }

        /** The waves that changed, and those that its objects were or are in. */
        public IntStream wavesTouched(Project before, Project after) {
            BitSet touched = new BitSet();
            for (Project side : List.of(before, after)) {
                side.waves().keySet().stream()
                        .filter(number -> !Objects.equals(
                                before.waves().get(number), after.waves().get(number)))
                        .forEach(touched::set);
                objects.stream()
                        .mapToInt(side.catalog()::find)
                        .filter(unit -> unit >= 0)
                        .map(side::waveOf)
                        .forEach(touched::set);
            }
            touched.clear(Wave.NONE);
            return touched.stream();
        }
    }

    public static Change<Integer> ofWave(Project project, ChangeType action, int wave, String summary) {
        return new Change<>(project, new HistoryEvent(action, summary, wave, List.of()), wave);
    }

    /** The same change, with the ends of waves brought up to date. Whoever applies a verb calls this. */
    public Change<T> withWaveEnds(Instant now) {
        return new Change<>(project.withWaveEnds(now), event, result);
    }

    /** For a summary: one object's name, or how many there are. */
    public static String nameOrCount(Project project, BitSet units) {
        return units.cardinality() == 1
                ? project.catalog().name(units.nextSetBit(0))
                : units.cardinality() + " objects";
    }
}
