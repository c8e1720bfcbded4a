package io.waveplan.projects.model.lifecycle;

import io.waveplan.projects.model.Change;
import io.waveplan.projects.model.DeferredStatements;
import io.waveplan.projects.model.ObjectProgress;
import io.waveplan.projects.model.Project;
import io.waveplan.projects.model.Wave;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What runs report about deferred statements. Skipping and retrying them are transitions. */
public final class DeferredWork {
    private DeferredWork() {}

    /** The object has been deployed, and these are left. */
    public static Change<Integer> deferred(Project project, int unit, List<String> statements) {
        return statements.isEmpty()
                ? changed(project, unit, null, "No statement of %s is deferred any longer.")
                : changed(
                        project,
                        unit,
                        DeferredStatements.of(statements),
                        "Deferred statements of %s until rows are in.");
    }

    public static Change<Integer> ran(Project project, int unit) {
        return changed(project, unit, null, "Ran the deferred statements of %s.");
    }

    /** Changes nothing if they have been run or skipped meanwhile. */
    public static Change<Integer> failed(Project project, int unit, String error, int wave) {
        DeferredStatements left = project.status().outstandingOf(unit);
        return left == null
                ? new Change<>(project, null, unit)
                : changed(project, unit, left.failed(error, wave), "The deferred statements of %s failed.");
    }

    /** Takes in, by the objects' ids, those that a run had no time to report. */
    public static Change<Integer> found(Project project, Map<String, DeferredStatements> stored) {
        List<String> ids = stored.keySet().stream()
                .filter(id -> {
                    int unit = project.catalog().find(id);
                    return unit >= 0 && project.progressOf(unit).deferred() == null;
                })
                .sorted()
                .toList();
        if (ids.isEmpty()) {
            return new Change<>(project, null, 0);
        }
        Project.Editor next = project.edit();
        for (String id : ids) {
            int unit = project.catalog().find(id);
            next.set(unit, project.progressOf(unit).deferring(stored.get(id)));
        }
        String summary = "Found deferred statements of %d object(s) that haven't been run.".formatted(ids.size());
        return new Change<>(
                next.build(), new Change.HistoryEvent(Change.ChangeType.DEFER, summary, Wave.NONE, ids), ids.size());
    }

    /** Running a wave again tries what failed in its last run, unless a failed task stands for that. */
    public static Project retriedIn(Project project, int wave) {
        Project.Editor next = project.edit();
        project.catalog().objects().forEach(unit -> {
            DeferredStatements left = project.status().outstandingOf(unit);
            if (left != null && left.failedIn() == wave && project.status().taskOf(unit) == null) {
                next.set(unit, project.progressOf(unit).deferring(left.retried()));
            }
        });
        return next.build();
    }

    private static Change<Integer> changed(
            Project project, int unit, @Nullable DeferredStatements left, String format) {
        ObjectProgress progress = project.progressOf(unit);
        if (Objects.equals(left, progress.deferred())) {
            return new Change<>(project, null, unit);
        }
        Project.Editor next = project.edit();
        next.set(unit, progress.deferring(left));
        Change.HistoryEvent event = new Change.HistoryEvent(
                Change.ChangeType.DEFER,
                format.formatted(project.catalog().name(unit)),
                project.waveOf(unit),
                List.of(project.catalog().id(unit)));
        return new Change<>(next.build(), event, unit);
    }
}
