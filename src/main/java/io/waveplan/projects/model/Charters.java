package io.waveplan.projects.model;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The verbs on a project as a whole. */
public final class Charters {
    private Charters() {}

    public static Change<Charter> found(Charter charter) {
        Change.Event event = new Change.Event(
                Change.Action.CREATE_PROJECT, "Created the project " + charter.code() + ".", Wave.NONE, List.of());
        return new Change<>(Project.blank(charter, Catalog.EMPTY).build(), event, charter);
    }

    /** What generating has left in the charter stays. */
    public static Change<Charter> amend(Project project, Charter wanted) {
        Charter old = project.charter();
        Charter next = wanted.with(old.amendments()).with(old.recipe());
        if (next.equals(old)) {
            return new Change<>(project, null, next);
        }
        boolean otherTarget = old.target() != null && old.target() != next.target();
        if (project.hasStarted() && (otherTarget || (next.needsConversion() && !old.needsConversion()))) {
            throw Refusal.of(
                    Refusal.Code.PROJECT_STARTED,
                    "A wave has started, and its progress holds for this source and target only. Make another project.");
        }
        Project after = project.edit().charter(next).build();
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
                new Change.Event(Change.Action.EDIT_PROJECT, "Changed " + changes + ".", Wave.NONE, List.of()),
                next);
    }

    /** Once work has started, a project's record is worth more than one slip, or one planner's say. */
    public static void requireDeletable(boolean hasCatalog, List<Wave> waves, Actor actor, boolean confirmed) {
        if (waves.stream().anyMatch(Wave::isFrozen) && !actor.admin()) {
            throw Refusal.of(
                    Refusal.Code.FORBIDDEN, "A wave of this project has started, so only an admin can delete it.");
        }
        if ((hasCatalog || !waves.isEmpty()) && !confirmed) {
            throw Refusal.of(
                    Refusal.Code.CONFIRM_REQUIRED,
                    "Deleting the project loses its waves, progress and history for good. Add confirm=true.");
        }
    }
}
