package io.waveplan.projects.model.setup;

import io.waveplan.intake.catalog.CatalogScope;
import io.waveplan.projects.model.Actor;
import io.waveplan.projects.model.Change;
import io.waveplan.projects.model.Project;
import io.waveplan.projects.model.ProjectSettings;
import io.waveplan.projects.model.Wave;
import io.waveplan.projects.model.catalog.Catalog;
import io.waveplan.projects.model.messages.Phrases;
import io.waveplan.projects.model.messages.Refusal;
import io.waveplan.projects.model.messages.RefusalReason;
import io.waveplan.projects.model.waves.WaveApprovals;
import java.util.Collection;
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
        return new Change<>(Project.newProject(settings, Catalog.EMPTY).build(), event, settings);
    }

    /** What generating, loads and runs have left in the settings stays, and so do the accepted losses. */
    public static Change<ProjectSettings> update(Project project, ProjectSettings wanted) {
        ProjectSettings old = project.settings();
        ProjectSettings next = wanted.with(old.amendments())
                .with(old.generationOptions())
                .withLosses(old.lossesByTarget())
                .with(old.databases());
        if (next.equals(old)) {
            return new Change<>(project, null, next);
        }
        Project after =
                ProjectTarget.withVendor(project, next.target()).settings(next).build();
        WaveApprovals.requireApprovalsHold(project, after);
        CatalogScope oldScope = old.scope();
        CatalogScope nextScope = next.scope();
        String changes = Stream.of(
                        Phrases.difference("code", old.code(), next.code()),
                        Phrases.difference("name", old.name(), next.name()),
                        Phrases.difference("workspace", old.workspace(), next.workspace()),
                        Phrases.difference("description", old.description(), next.description()),
                        Phrases.difference("source", old.source(), next.source()),
                        Phrases.difference("target", old.target(), next.target()),
                        Phrases.difference("databases", oldScope.databases(), nextScope.databases()),
                        Phrases.difference("schemas", oldScope.schemas(), nextScope.schemas()),
                        Phrases.difference("cutoverDate", old.cutoverDate(), next.cutoverDate()))
                .flatMap(Function.identity())
                .collect(Collectors.joining(", "));
        return new Change<>(
                after,
                new Change.HistoryEvent(
                        Change.ChangeType.EDIT_PROJECT, "Changed " + changes + ".", Wave.NONE, List.of()),
                next);
    }

    /** Once work has started, the project's record is worth more than one planner's decision. */
    public static boolean mayDelete(Collection<Wave> waves, Actor actor) {
        return actor.admin() || waves.stream().noneMatch(Wave::isFrozen);
    }

    public static void requireDeletable(boolean hasCatalog, List<Wave> waves, Actor actor, boolean confirmed) {
        if (!mayDelete(waves, actor)) {
            Refusal.of(RefusalReason.DELETION_NEEDS_ADMIN).raise();
        }
        if ((hasCatalog || !waves.isEmpty()) && !confirmed) {
            Refusal.of(RefusalReason.DELETION_UNCONFIRMED).raise();
        }
    }
}
