package io.waveplan.execution;

import static java.util.Objects.requireNonNull;

import io.waveplan.database.IncompatibilityException;
import io.waveplan.estate.InvalidOptionException;
import io.waveplan.execution.runners.ExecutionProblem;
import io.waveplan.execution.runners.RunContext;
import io.waveplan.execution.runners.RunnerServices;
import io.waveplan.execution.store.RunConnections;
import io.waveplan.execution.store.Translation;
import io.waveplan.platform.access.Workspaces;
import io.waveplan.platform.http.ApiException;
import io.waveplan.projects.ProjectCall;
import io.waveplan.projects.ProjectTransactions;
import io.waveplan.projects.WithETag;
import io.waveplan.projects.model.Change;
import io.waveplan.projects.model.Project;
import io.waveplan.projects.model.catalog.TaskRoute;
import io.waveplan.projects.store.ProjectSnapshot;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Reads an object's SQL for the target, and lets an admin write it by hand. */
@Service
public class TranslationService {
    private final ProjectTransactions projects;
    private final Workspaces workspaces;
    private final RunnerServices services;

    TranslationService(ProjectTransactions projects, Workspaces workspaces, RunnerServices services) {
        this.projects = projects;
        this.workspaces = workspaces;
        this.services = services;
    }

    public WithETag<TranslationView> get(ProjectCall call, String id) {
        return projects.read(
                call,
                snapshot -> TranslationView.of(
                        snapshot,
                        unitOf(snapshot.project(), id),
                        services.translations().find(snapshot.header().id(), id)));
    }

    /** Takes the place of any other SQL for the object, and is never replaced but by hand. */
    public WithETag<TranslationView> edit(ProjectCall call, String id, @Nullable String sql) {
        WaveRunAction.requireAdmin(call);
        if (sql == null || sql.isBlank() || sql.indexOf('\0') >= 0) {
            throw new InvalidOptionException(
                    "sql", "sql is empty, or holds a NUL. Give the statements that create the object.");
        }
        return projects.prepareAndEdit(
                call,
                snapshot -> {
                    int unit = unitOf(snapshot.project(), id);
                    requireRunnable(call, snapshot, unit, sql);
                    String source = requireNonNull(snapshot.storedCatalog())
                            .textsOf(unit)
                            .sourceSql();
                    return (project, actor) -> {
                        Translation made = Translation.of(
                                sql, Translation.TranslationOrigin.HAND, actor.name(), actor.now(), source, 0);
                        Change<Optional<Translation>> change = changed(project, unit, "Edited", Optional.of(made));
                        services.translations().put(snapshot.header().id(), id, made);
                        return change;
                    };
                },
                (after, made) -> TranslationView.of(after, unitOf(after.project(), id), made));
    }

    /** Goes back to the SQL that the catalog has, if any. */
    public WithETag<TranslationView> remove(ProjectCall call, String id) {
        WaveRunAction.requireAdmin(call);
        return projects.prepareAndEdit(
                call,
                snapshot -> (project, actor) -> {
                    Change<Optional<Translation>> change =
                            changed(project, unitOf(project, id), "Removed", Optional.empty());
                    services.translations().delete(snapshot.header().id(), id);
                    return change;
                },
                (after, none) -> TranslationView.of(after, unitOf(after.project(), id), none));
    }

    private void requireRunnable(ProjectCall call, ProjectSnapshot snapshot, int unit, String sql) {
        if (snapshot.project().catalog().route(unit) == TaskRoute.ETL) {
            throw ApiException.of(
                    ExecutionProblem.NOT_SQL, "An ETL unit is deployed from its package folder. Edit the files there.");
        }
        RunConnections none = RunConnections.none(
                workspaces.scopeOf(call.caller(), snapshot.header().settings().workspace()));
        try {
            RunContext.of(services, snapshot, none).scripts().requireDeployable(unit, sql);
        } catch (IncompatibilityException e) {
            throw ApiException.ofField(ExecutionProblem.SQL_REFUSED, "sql", String.valueOf(e.getMessage()));
        }
    }

    private static Change<Optional<Translation>> changed(
            Project project, int unit, String verb, Optional<Translation> result) {
        String name = project.catalog().name(unit);
        if (project.status().isDeployed(unit)) {
            throw ApiException.of(
                    ExecutionProblem.ALREADY_DEPLOYED,
                    "%s is deployed, so its SQL is no longer run. Change it on the target.",
                    name);
        }
        return WaveRunAction.EDIT_TRANSLATION.asChange(
                project,
                "%s the translation of %s.".formatted(verb, name),
                project.waveOf(unit),
                List.of(project.catalog().id(unit)),
                result);
    }

    static int unitOf(Project project, String id) {
        return project.catalog().require(List.of(id)).nextSetBit(0);
    }
}
