package io.waveplan.projects.model.setup;

import io.waveplan.projects.model.Actor;
import io.waveplan.projects.model.Change;
import io.waveplan.projects.model.Project;
import io.waveplan.projects.model.ProjectSettings;
import io.waveplan.projects.model.Wave;
import io.waveplan.projects.model.catalog.Catalog;
import io.waveplan.projects.model.messages.RefusedException;
import io.waveplan.projects.model.waves.Admission;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The verbs on a project as a whole. */
public final class ProjectSetup {
    private ProjectSetup() {}

    public static Change<ProjectSettings> create(ProjectSettings settings) {
        Change.HistoryEvent event = new Change.HistoryEvent(
                Change.ChangeType.CREATE_PROJECT, "Created the project " + settings.code() + ".", Wave.NONE, List.of());
        return new Change<>(Project.blank(settings, Catalog.EMPTY).build(), event, settings);
    }

    /** What generating has left in the charter stays. */
    public static Change<ProjectSettings> update(Project project, ProjectSettings wanted) {
        ProjectSettings old = project.settings();
        ProjectSettings next = wanted.with(old.amendments()).with(old.recipe());
        if (next.equals(old)) {
            return new Change<>(project, null, next);
        }
        boolean otherTarget = old.target() != null && old.target() != next.target();
        if (project.hasStarted() && (otherTarget || (next.needsConversion() && !old.needsConversion()))) {
            throw RefusedException.of(
                    RefusedException.RefusalCode.PROJECT_STARTED,
                    "A wave has started, and its progress holds for this source and target only. Make another project.");
        }
        Project after = project.edit().settings(next).build();
        Admission.requireApprovalsHold(project, after);
        String changes = Stream.of(
                        Change.difference("code", old.code(), next.code()),
                        Change.difference("name", old.name(), next.name()),
                        Change.difference("workspace", old.workspace(), next.workspace()),
                        Change.difference("description", old.description(), next.description()),
                        Change.difference("source", old.source(), next.source()),
                        Change.difference("target", old.target(), next.target()),
                        Change.difference(
                                "databases",
                                old.scope().databases(),
                                next.scope().databases()),
                        Change.difference(
                                "schemas", old.scope().schemas(), next.scope().schemas()),
                        Change.difference("cutoverDate", old.cutoverDate(), next.cutoverDate()))
                .flatMap(Function.identity())
                .collect(Collectors.joining(", "));
        return new Change<>(
                after,
                new Change.HistoryEvent(
                        Change.ChangeType.EDIT_PROJECT, "Changed " + changes + ".", Wave.NONE, List.of()),
                next);
    }

    /** Once work has started, a project's record is worth more than one slip, or one planner's say. */
    public static void requireDeletable(boolean hasCatalog, List<Wave> waves, Actor actor, boolean confirmed) {
        if (waves.stream().anyMatch(Wave::isFrozen) && !actor.admin()) {
            throw RefusedException.of(
                    RefusedException.RefusalCode.FORBIDDEN,
                    "A wave of this project has started, so only an admin can delete it.");
        }
        if ((hasCatalog || !waves.isEmpty()) && !confirmed) {
            throw RefusedException.of(
                    RefusedException.RefusalCode.CONFIRM_REQUIRED,
                    "Deleting the project loses its waves, progress and history for good. Add confirm=true.");
        }
    }
}
