package io.waveplan.execution;

import static java.util.Objects.requireNonNull;

import io.swagger.v3.oas.annotations.media.Schema;
import io.waveplan.database.ConnectionPool;
import io.waveplan.database.DatabaseTypes;
import io.waveplan.database.target.TargetDialect;
import io.waveplan.database.target.TargetFeature;
import io.waveplan.database.target.TargetLocation;
import io.waveplan.database.target.TargetType;
import io.waveplan.estate.InvalidOptionException;
import io.waveplan.estate.OptionFault;
import io.waveplan.execution.runners.ExecutionProblem;
import io.waveplan.execution.runners.RunContext;
import io.waveplan.execution.runners.RunnerServices;
import io.waveplan.execution.store.DeploymentRepository.TargetObjectKey;
import io.waveplan.execution.store.RunConnections;
import io.waveplan.execution.store.WaveRunRepository;
import io.waveplan.platform.access.WorkspaceScope;
import io.waveplan.platform.access.Workspaces;
import io.waveplan.platform.http.ApiException;
import io.waveplan.projects.ProjectCall;
import io.waveplan.projects.ProjectTransactions;
import io.waveplan.projects.WithETag;
import io.waveplan.projects.model.Change;
import io.waveplan.projects.model.Project;
import io.waveplan.projects.model.ProjectDatabases;
import io.waveplan.projects.model.ProjectDatabases.TargetConnection;
import io.waveplan.projects.model.Wave;
import io.waveplan.projects.model.messages.Phrases;
import io.waveplan.projects.model.messages.Refusal;
import io.waveplan.projects.model.messages.RefusalReason;
import io.waveplan.projects.model.setup.ProjectTarget;
import io.waveplan.projects.model.setup.ProjectTarget.TargetReset;
import io.waveplan.projects.store.ProjectSnapshot;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Changes a project's target, as from a rehearsal's database to the real one. Nothing is removed from either. */
@Service
public class TargetService {
    private final ProjectTransactions projects;
    private final Workspaces workspaces;
    private final WaveRunRepository runs;
    private final RunnerServices services;

    @Schema(name = "TargetRequest", description = "The new target: a connection, or only a vendor.")
    public record TargetRequest(
            @Schema(description = "The connection to deploy through. It decides the vendor.", example = "live")
            @Nullable
            String connection,

            @Schema(
                    description = "The vendor, if the next run is to name the connection.",
                    example = "null",
                    nullable = true)
            @Nullable
            String target,

            @Schema(
                    description =
                            "True if the new target holds what was deployed, as after a move of its server. That is then only checked again.",
                    example = "false")
            @Nullable
            Boolean keepProgress,

            @Schema(description = "Needed, except for a dry run.", example = "false") @Nullable
            Boolean confirm) {}

    @Schema(name = "TargetChange", description = "What changing the target has done.")
    public record TargetChangeView(
            @Schema(description = "The vendor.") TargetType target,

            @Schema(description = "The connection, if one was named.", nullable = true) @Nullable
            String connection,

            @Schema(description = "Where it deploys, as its server said.", nullable = true) @Nullable
            TargetLocation location,

            @Schema(description = "How many objects have tasks to do again.")
            int reopened,

            @Schema(description = "The waves that had started, and are now approved.")
            List<Integer> wavesReset,

            @Schema(
                    description =
                            "The approved waves that stand before something they need, and can't start until that is mended.")
            List<Integer> wavesOutOfOrder) {}

    /** The target that is asked for, once it has been opened. */
    private record NewTarget(
            TargetType vendor,
            @Nullable TargetConnection connection,
            @Nullable TargetLocation location,
            @Nullable TargetDialect dialect) {}

    TargetService(
            ProjectTransactions projects, Workspaces workspaces, WaveRunRepository runs, RunnerServices services) {
        this.projects = projects;
        this.workspaces = workspaces;
        this.runs = runs;
        this.services = services;
    }

    public WithETag<TargetChangeView> change(ProjectCall call, TargetRequest request) {
        WaveRunAction.requireAdmin(call);
        return projects.prepareAndEdit(
                call,
                snapshot -> {
                    NewTarget target = open(call, snapshot, request);
                    return (project, actor) -> {
                        Change<TargetReset> change = apply(
                                snapshot.header().id(), project, target, Boolean.TRUE.equals(request.keepProgress()));
                        if (!call.dryRun() && !Boolean.TRUE.equals(request.confirm())) {
                            Refusal.of(
                                            RefusalReason.TARGET_CHANGE_UNCONFIRMED,
                                            change.result().reopened().cardinality())
                                    .raise();
                        }
                        return new Change<>(change.project(), change.event(), viewOf(change, target));
                    };
                },
                (after, view) -> view);
    }

    private NewTarget open(ProjectCall call, ProjectSnapshot snapshot, TargetRequest request) {
        String name = request.connection();
        TargetType stated = request.target() == null ? null : TargetType.parse(request.target());
        if (name == null) {
            if (stated == null) {
                throw new InvalidOptionException("connection", OptionFault.MISSING_CONNECTION);
            }
            return new NewTarget(stated, null, null, null);
        }
        if (snapshot.storedCatalog() == null) {
            throw ApiException.of(ExecutionProblem.NO_CATALOG, "The project has no catalog. Load one first.");
        }
        if (name.equals(snapshot.storedCatalog().origin().connection())) {
            throw ApiException.ofField(
                    ExecutionProblem.SAME_DATABASE,
                    "connection",
                    "The catalog was read from '%s'. Name another target.",
                    name);
        }
        WorkspaceScope access =
                workspaces.scopeOf(call.caller(), snapshot.header().settings().workspace());
        String dialect =
                services.connections().require(name, access, "connection").dialect();
        if (!(DatabaseTypes.forDialect(dialect) instanceof TargetType vendor)
                || (stated != null && !stated.equals(vendor))) {
            throw ApiException.ofField(
                    ExecutionProblem.WRONG_TARGET,
                    "connection",
                    "The connection '%s' is to %s, which %s. Name another connection.",
                    name,
                    dialect,
                    stated == null ? "can't be a target" : "isn't " + stated.id());
        }
        try (ConnectionPool pool = new ConnectionPool()) {
            RunContext context = RunContext.of(
                            services,
                            snapshot,
                            snapshot.header().settings().withTarget(vendor),
                            new RunConnections(null, name, access))
                    .reusing(pool);
            return new NewTarget(
                    vendor,
                    new TargetConnection(name, context.targetFingerprint()),
                    context.locate(),
                    context.dialect());
        }
    }

    /** The rows of runs change in the project's transaction, so a refusal or a dry run rolls them back. */
    private Change<TargetReset> apply(String projectId, Project project, NewTarget target, boolean keepProgress) {
        TargetConnection connection = target.connection();
        if (keepProgress
                && (connection == null
                        || !target.vendor().equals(project.settings().target()))) {
            throw ApiException.invalidOption(
                    "keepProgress",
                    "Progress can only be kept for a connection to the project's present vendor. Name one, or don't keep it.");
        }
        Set<String> oldDatabases = project.waves().keySet().stream()
                .flatMap(wave -> runs.find(projectId, wave).stream())
                .flatMap(run -> Stream.ofNullable(run.location()))
                .flatMap(at -> Stream.ofNullable(at.database()))
                .collect(Collectors.toSet());
        List<Integer> active = runs.removeUnlessInProgress(projectId);
        if (!active.isEmpty()) {
            throw ApiException.of(
                    ExecutionProblem.RUN_ACTIVE,
                    "A run is at work on %s. Stop it, or wait for it.",
                    Phrases.waves(active));
        }
        if (!keepProgress) {
            services.deployments().forget(projectId);
            return ProjectTarget.change(project, target.vendor(), connection, null);
        }
        ProjectDatabases old = project.settings().databases();
        String to = requireNonNull(connection).name();
        if (!old.splitOver().isEmpty() && !old.splitOver().contains(to)) {
            throw ApiException.invalidOption(
                    "connection",
                    "Progress can only be kept for one of %s. Name one of those, or don't keep it.",
                    String.join(", ", old.splitOver()));
        }
        String from = old.target() == null ? to : old.target().name();
        Map<String, Set<String>> used = services.deployments().targetsIn(projectId);
        services.deployments().move(projectId, from, to);
        TargetDialect dialect = requireNonNull(target.dialect());
        Predicate<String> wasOwn =
                database -> dialect.has(TargetFeature.ONE_DATABASE_PER_CONNECTION) || oldDatabases.contains(database);
        for (String id : used.keySet()) {
            TargetObjectKey key = new TargetObjectKey(projectId, to, id);
            services.deployments()
                    .find(key)
                    .ifPresent(made -> services.deployments()
                            .put(key, made.copiedTo(requireNonNull(target.location()), wasOwn, dialect)));
        }
        return ProjectTarget.change(
                project,
                target.vendor(),
                connection,
                unit -> used.getOrDefault(project.catalog().id(unit), Set.of(from))
                        .equals(Set.of(from)));
    }

    private static TargetChangeView viewOf(Change<TargetReset> change, NewTarget target) {
        Project after = change.project();
        return new TargetChangeView(
                target.vendor(),
                after.settings().databases().targetName(),
                target.location(),
                change.result().reopened().cardinality(),
                change.result().unstarted(),
                after.waves().values().stream()
                        .filter(wave -> !wave.isDraft()
                                && !wave.isFrozen()
                                && !after.order().breaksOf(wave).isEmpty())
                        .map(Wave::number)
                        .toList());
    }
}
