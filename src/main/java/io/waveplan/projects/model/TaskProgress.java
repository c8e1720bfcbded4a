package io.waveplan.projects.model;

import io.waveplan.projects.model.catalog.Task;
import io.waveplan.projects.model.catalog.TaskRoute;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * How far an object has come. It names the completed tasks, so that it still holds if a reload changes the route.
 *
 * @param reported when each task last ended, for those that were reported here and not taken from an input
 * @param error why the current task failed; null unless it has, and hasn't been retried
 * @param failures how often the current task has failed
 */
public record TaskProgress(
        Set<Task> completed,
        Map<Task, Instant> reported,
        @Nullable String error,
        int failures) {
    public static final TaskProgress NONE = new TaskProgress(Set.of(), Map.of(), null, 0);

    public TaskProgress {
        completed = Set.copyOf(completed);
        reported = Map.copyOf(reported);
    }

    /** What an input records. */
    public static TaskProgress recorded(Set<Task> completed, @Nullable String error) {
        return new TaskProgress(completed, Map.of(), error, error == null ? 0 : 1);
    }

    /** The first task that is still open; null if the object is finished. */
    @Nullable
    Task current(TaskRoute route, boolean needsConversion) {
        boolean converts = needsConversion && !completed.contains(Task.DEPLOY);
        for (Task task : route.tasks()) {
            if (!completed.contains(task) && (converts || task != Task.CONVERT)) {
                return task;
            }
        }
        return null;
    }

    /** Conversion doesn't count, as it may never have been needed. */
    public boolean isFinished(TaskRoute route) {
        return current(route, false) == null;
    }

    public TaskProgress completed(Task task, Instant at) {
        return new TaskProgress(with(Set.of(task)), stamped(task, at), null, 0);
    }

    public TaskProgress failed(Task task, String cause, Instant at) {
        return new TaskProgress(completed, stamped(task, at), cause, failures + 1);
    }

    /** Makes a task and all later ones open again. */
    public TaskProgress reopenedFrom(Task task, TaskRoute route) {
        Set<Task> earlier = new HashSet<>(completed);
        earlier.retainAll(route.tasks().subList(0, route.tasks().indexOf(task)));
        return new TaskProgress(earlier, reported, null, 0);
    }

    public TaskProgress retried() {
        return new TaskProgress(completed, reported, null, failures);
    }

    /** Opens all other tasks again. A failure goes too, as it was of a task that is no longer the current one. */
    public TaskProgress keeping(Predicate<Task> kept) {
        Set<Task> left = completed.stream().filter(kept).collect(Collectors.toSet());
        Map<Task, Instant> stamps = new HashMap<>(reported);
        stamps.keySet().retainAll(left);
        return new TaskProgress(left, stamps, null, 0);
    }

    /** Opens {@code convert} again, unless the object has come further. */
    public TaskProgress unconverted() {
        return completed.equals(Set.of(Task.CONVERT)) ? NONE : this;
    }

    /** Takes in what an input records. Nothing goes backwards, and a failure that was retried here stays retried. */
    public TaskProgress mergedWith(TaskProgress recorded) {
        if (equals(NONE)) {
            return recorded;
        }
        // Only a reopened task has ended here and is neither completed nor failed. An input knows just its earlier end.
        if (failures == 0 && !completed.containsAll(reported.keySet())) {
            return this;
        }
        boolean further = !completed.containsAll(recorded.completed);
        boolean same = completed.equals(recorded.completed);
        return further || (same && failures == 0)
                ? new TaskProgress(with(recorded.completed), reported, recorded.error, recorded.failures)
                : this;
    }

    private Set<Task> with(Set<Task> more) {
        Set<Task> all = new HashSet<>(completed);
        all.addAll(more);
        return all;
    }

    private Map<Task, Instant> stamped(Task task, Instant at) {
        Map<Task, Instant> all = new HashMap<>(reported);
        all.put(task, at);
        return all;
    }
}
