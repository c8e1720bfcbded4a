package io.waveplan.execution.runners;

import io.waveplan.database.DatabaseConnection;
import io.waveplan.database.IncompatibilityException;
import io.waveplan.database.target.TargetConflictException;
import io.waveplan.estate.ObjectType;
import io.waveplan.execution.store.Deployment;
import io.waveplan.platform.http.ApiException;
import io.waveplan.projects.model.ObjectProgress;
import io.waveplan.projects.model.Project;
import io.waveplan.projects.model.catalog.Task;
import io.waveplan.projects.model.catalog.TaskRoute;
import java.sql.SQLException;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * An admin's request to have a deployed object deployed again. Nothing on the target changes until a run does that.
 *
 * @param reopened each object whose tasks reopen, with the first of those. The object itself comes first.
 */
public record Redeployment(RunContext context, Map<Integer, Task> reopened) {
    /**
     * Asks the target whether the object can be replaced.
     *
     * @throws ApiException 409 if no run made it, or something is in the way
     */
    public static Redeployment of(RunContext context, Project project, int unit) {
        String name = context.catalog().name(unit);
        Deployment old = context.deploymentOf(unit)
                .filter(Deployment::isReplaceable)
                .orElseThrow(() -> ApiException.of(
                        ExecutionProblem.ALREADY_DEPLOYED,
                        "%s is deployed, but is no object that a run created and can replace. Change it on the target.",
                        name));
        Map<Integer, Task> reopened = new LinkedHashMap<>(Map.of(unit, Task.DEPLOY));
        try {
            RunContext.forRequest(() -> context.onTarget(target -> {
                for (int user : context.catalog().users().targets(unit).toArray()) {
                    if (user != unit && project.status().isDeployed(user)) {
                        taskToReopen(context, target, user).ifPresent(task -> reopened.put(user, task));
                    }
                }
                requireRemovable(context, target, unit, old, reopened, project);
                return true;
            }));
        } catch (TargetConflictException | IncompatibilityException e) {
            throw ApiException.of(
                    ExecutionProblem.IN_THE_WAY,
                    "%s can't be deployed again: %s",
                    name,
                    String.valueOf(e.getMessage()));
        }
        return new Redeployment(context, reopened);
    }

    /** Reopens the tasks. Call it within the change of the project, so that both are stored or neither. */
    public Project apply(Project project, Instant now) {
        Project.Editor next = project.edit();
        reopened.forEach((unit, task) -> {
            ObjectProgress progress = project.progressOf(unit);
            if (progress.claim() != null) {
                throw ApiException.of(
                        ExecutionProblem.IN_THE_WAY,
                        "%s is claimed by %s. Wait for that to end, stop the run, or release the claim.",
                        context.catalog().name(unit),
                        progress.claim().owner());
            }
            if (progress.tasks().completed().contains(task)) {
                next.set(
                        unit,
                        progress.with(progress.tasks()
                                .reopenedFrom(task, context.catalog().route(unit))));
            }
            if (task == Task.DEPLOY && project.status().isDeployed(unit)) {
                context.deploymentOf(unit)
                        .ifPresent(old -> context.services().deployments().reopen(context.keyOf(unit), old, now));
            }
        });
        return next.build();
    }

    /** The deployments that go when their table does, as its indexes and triggers do. */
    static Stream<Deployment> partsAmong(RunContext context, Stream<Integer> users) {
        return users.filter(user -> isPart(context, user)).flatMap(user -> context.deploymentOf(user).stream());
    }

    private static boolean isPart(RunContext context, int unit) {
        return Stream.of("INDEX", "TRIGGER", "POLICY", "RULE", "STATISTICS")
                .anyMatch(category -> context.hasCategory(unit, category));
    }

    /** What needs the object may have been removed or changed by hand to clear the way, and is then no longer done. */
    private static Optional<Task> taskToReopen(RunContext context, DatabaseConnection target, int user)
            throws SQLException {
        TaskRoute route = context.catalog().route(user);
        if (route == TaskRoute.ETL) {
            return Optional.empty();
        }
        Deployment made = context.deploymentOf(user).orElse(null);
        ObjectType type = made == null ? context.typeOf(user) : ObjectType.of(made.category());
        Task check = route.lastTask();
        try {
            if (!context.dialect().exists(target, type, context.scripts().nameOnTarget(user))) {
                return Optional.of(Task.DEPLOY);
            }
        } catch (IncompatibilityException e) {
            return Optional.of(check);
        }
        if (made == null || made.inventory() == null) {
            return made != null && isPart(context, user) ? Optional.of(Task.DEPLOY) : Optional.of(check);
        }
        if (isPart(context, user)) {
            return Optional.of(Task.DEPLOY);
        }
        return new OwnObjects(context, target)
                        .statementsOf(made)
                        .containsAll(made.inventory().statements())
                ? Optional.empty()
                : Optional.of(check);
    }

    private static void requireRemovable(
            RunContext context,
            DatabaseConnection target,
            int unit,
            Deployment old,
            Map<Integer, Task> reopened,
            Project project)
            throws SQLException {
        OwnObjects objects = new OwnObjects(context, target);
        if (context.dialect().definitions().isPresent()) {
            // Only the server knows all that depends on it. The connection is rolled back when it is given up.
            target.jdbc().setAutoCommit(false);
            objects.drop(
                    unit,
                    old,
                    partsAmong(context, reopened.keySet().stream().filter(user -> user != unit))
                            .toList());
            target.jdbc().rollback();
            return;
        }
        objects.requireEmpty(old);
        // Such a server may drop the keys that refer to a table without a word.
        List<String> children = context.catalog()
                .users()
                .targets(unit)
                .filter(user -> user != unit
                        && context.typeOf(user).isTable()
                        && project.status().isDeployed(user)
                        && reopened.get(user) != Task.DEPLOY)
                .mapToObj(context.catalog()::name)
                .toList();
        if (context.typeOf(unit).isTable() && !children.isEmpty()) {
            throw TargetConflictException.isNeeded(old.fullName(), String.join(", ", children));
        }
    }
}
