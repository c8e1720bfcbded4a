package io.waveplan.projects.model.setup;

import io.waveplan.database.target.TargetType;
import io.waveplan.projects.model.Change;
import io.waveplan.projects.model.ObjectProgress;
import io.waveplan.projects.model.Project;
import io.waveplan.projects.model.ProjectDatabases;
import io.waveplan.projects.model.ProjectDatabases.TargetConnection;
import io.waveplan.projects.model.ProjectSettings;
import io.waveplan.projects.model.TaskProgress;
import io.waveplan.projects.model.Wave;
import io.waveplan.projects.model.catalog.Task;
import io.waveplan.projects.model.messages.Phrases;
import io.waveplan.projects.model.messages.Refusal;
import io.waveplan.projects.model.messages.RefusalReason;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A project has one target, as all progress from {@code deploy} on says something about that database. */
public final class ProjectTarget {
    private static final Set<Task> BEFORE_DEPLOYING = EnumSet.of(Task.CONVERT, Task.ETL_STABILIZATION);
    private static final Set<Task> CHECKS = EnumSet.of(Task.VERIFY, Task.VALIDATE_DATA, Task.ETL_VALIDATE);

    private ProjectTarget() {}

    /**
     * What a change of the target comes to.
     *
     * @param reopened the objects that have tasks to do again
     * @param unstarted the waves that are only approved again
     */
    public record TargetReset(BitSet reopened, List<Integer> unstarted) {}

    /** Refuses any other target than the project's. Takes null for a run without one, or before it is opened. */
    public static void requireOwn(Project project, @Nullable String connection, @Nullable String fingerprint) {
        String code = project.settings().code();
        ProjectDatabases databases = project.settings().databases();
        TargetConnection own = databases.target();
        if (connection == null) {
            return;
        }
        if (!databases.splitOver().isEmpty()) {
            Refusal.of(RefusalReason.TARGETS_SPLIT, quoted(databases.splitOver()), code)
                    .raise();
        } else if (own != null && !own.name().equals(connection)) {
            Refusal.of(RefusalReason.OTHER_TARGET, own.name(), connection, code).raise();
        } else if (own != null
                && own.fingerprint() != null
                && fingerprint != null
                && !fingerprint.equals(own.fingerprint())) {
            Refusal.of(RefusalReason.TARGET_MOVED, connection, code).raise();
        }
    }

    /** For a project that an earlier version ran, which kept no target but each run's own. */
    public static Change<Integer> inferFrom(Project project, List<String> used) {
        ProjectDatabases databases = project.settings().databases();
        if (used.isEmpty()
                || databases.target() != null
                || !databases.splitOver().isEmpty()) {
            return new Change<>(project, null, 0);
        }
        ProjectDatabases next = used.size() == 1
                ? databases.withTarget(new TargetConnection(used.get(0), null))
                : databases.split(used);
        String format = used.size() == 1
                ? "Took %s, which its runs have deployed to, as the project's target."
                : "Found that its runs have deployed to several targets: %s. It isn't completed until an admin chooses one.";
        return Change.ofWave(
                project.edit().settings(project.settings().with(next)).build(),
                Change.ChangeType.CHANGE_TARGET,
                Wave.NONE,
                format.formatted(quoted(used)));
    }

    /**
     * Starts deployment anew on another target. Waves, approvals, the scope and waivers stay, and so do conversions,
     * unless the vendor changes.
     *
     * @param connection null to leave that to the next run
     * @param present the objects that the new target is said to hold, which only have to be checked there; null if it holds none
     */
    public static Change<TargetReset> change(
            Project project, TargetType vendor, @Nullable TargetConnection connection, @Nullable IntPredicate present) {
        ProjectSettings old = project.settings();
        Set<Task> kept = vendor.equals(old.target()) || old.target() == null ? BEFORE_DEPLOYING : Set.of();
        Project.Editor next = project.edit();
        BitSet reopened = new BitSet();
        boolean wasDeployed = false;
        for (int unit = 0; unit < project.catalog().size(); unit++) {
            ObjectProgress progress = project.progressOf(unit);
            TaskProgress tasks = progress.tasks();
            boolean stays = present != null && present.test(unit);
            TaskProgress left = tasks.keeping(task -> stays ? !CHECKS.contains(task) : kept.contains(task));
            boolean reopens = !left.completed().equals(tasks.completed());
            ObjectProgress reset = stays ? progress : progress.deferring(null).skippedFor(null);
            next.set(unit, reopens ? reset.with(left).claimed(null) : reset.with(left));
            reopened.set(unit, reopens && project.catalog().isObject(unit));
            wasDeployed |= reopens && tasks.completed().contains(Task.DEPLOY);
        }
        List<Wave> started = project.waves().values().stream()
                .filter(wave -> wave.isFrozen() && present == null)
                .toList();
        started.forEach(wave -> next.put(wave.with((Wave.StartRecord) null)));
        ProjectDatabases databases = old.databases().withTarget(connection);
        next.settings(old.withTarget(vendor).with(wasDeployed ? databases.redeploying() : databases));
        String summary = "Changed the target from %s to %s, and %s. %d object(s) have tasks to do again."
                .formatted(
                        describe(old.target(), old.databases().targetName()),
                        describe(vendor, databases.targetName()),
                        present == null ? "reset deployment" : "kept what was deployed",
                        reopened.cardinality());
        return new Change<>(
                next.build(),
                new Change.HistoryEvent(
                        Change.ChangeType.CHANGE_TARGET,
                        summary,
                        Wave.NONE,
                        project.catalog().ids(reopened.stream())),
                new TargetReset(reopened, started.stream().map(Wave::number).toList()));
    }

    /** The progress that doesn't depend on which database of a vendor is the target. */
    public static TaskProgress beforeDeploying(TaskProgress tasks) {
        return tasks.keeping(BEFORE_DEPLOYING::contains);
    }

    /** An edit of the settings may change the vendor until deployment begins. What was done for the old one is open again. */
    static Project.Editor withVendor(Project project, @Nullable TargetType vendor) {
        TargetType old = project.settings().target();
        Project.Editor next = project.edit();
        if (Objects.equals(old, vendor) || (old == null && vendor != null && vendor.isTargetOfRegistries())) {
            return next;
        }
        boolean begun = project.hasStarted() || project.settings().databases().target() != null;
        for (int unit = 0; unit < project.catalog().size(); unit++) {
            ObjectProgress progress = project.progressOf(unit);
            TaskProgress tasks = progress.tasks();
            begun |= tasks.completed().contains(Task.DEPLOY) && tasks.reported().containsKey(Task.DEPLOY);
            // Without a target, people reported for the one that is named now. An input's progress is for its own.
            if (old != null || tasks.reported().isEmpty()) {
                next.set(unit, progress.with(TaskProgress.NONE));
            }
        }
        if (begun && old != null) {
            Refusal.of(RefusalReason.PROJECT_STARTED, project.settings().code()).raise();
        }
        return begun ? project.edit() : next;
    }

    private static String describe(@Nullable TargetType vendor, @Nullable String connection) {
        String name = vendor == null ? "none" : vendor.displayName();
        return connection == null ? name : "'%s' (%s)".formatted(connection, name);
    }

    private static String quoted(List<String> connections) {
        return connections.stream().map(Phrases::quote).collect(Collectors.joining(", "));
    }
}
