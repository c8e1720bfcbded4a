package io.waveplan.execution.runners;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.waveplan.database.DatabaseConnection;
import io.waveplan.database.DatabaseType;
import io.waveplan.database.DatabaseTypes;
import io.waveplan.database.IncompatibilityException;
import io.waveplan.database.target.Journal;
import io.waveplan.database.target.SourceVendor;
import io.waveplan.database.target.TargetDialect;
import io.waveplan.database.target.TargetLocation;
import io.waveplan.database.target.TargetName;
import io.waveplan.database.target.TargetType;
import io.waveplan.estate.InvalidInputException;
import io.waveplan.estate.Name;
import io.waveplan.estate.ObjectType;
import io.waveplan.execution.runners.jdbc.DeploymentScript;
import io.waveplan.execution.store.Deployment;
import io.waveplan.execution.store.DeploymentRepository;
import io.waveplan.execution.store.RunConnections;
import io.waveplan.platform.http.ApiException;
import io.waveplan.platform.http.Problem;
import io.waveplan.projects.ProjectTransactions;
import io.waveplan.projects.model.ProjectSettings;
import io.waveplan.projects.model.catalog.Catalog;
import io.waveplan.projects.store.ProjectSnapshot;
import io.waveplan.projects.store.StoredCatalog;
import java.sql.SQLException;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.commons.lang3.function.FailableBiFunction;
import org.apache.commons.lang3.function.FailableFunction;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;

/** One catalog between one source and one target: what a run's runners work on. They may share it across threads. */
public final class RunContext {
    public final RunnerServices services;
    public final RunConnections connections;
    final StoredCatalog stored;
    public final Catalog catalog;
    final TargetDialect dialect;
    public final String projectId;
    final String sourceSystem;
    final boolean converts;

    private final Runnable permit;

    /** Takes a permit, which throws once the target may no longer be changed. */
    public RunContext(RunnerServices tools, ProjectSnapshot snapshot, RunConnections connections, Runnable permit) {
        this(tools, snapshot, connections, permit, connections);
    }

    private RunContext(
            RunnerServices tools,
            ProjectSnapshot snapshot,
            RunConnections connections,
            Runnable permit,
            RunConnections configured) {
        ProjectSettings settings = snapshot.header().settings();
        this.services = tools;
        this.connections = connections;
        this.permit = permit;
        this.stored = requireNonNull(snapshot.storedCatalog());
        this.catalog = stored.catalog();
        this.projectId = snapshot.header().id();
        this.converts = settings.needsConversion();
        String source = configured.source();
        String sourceDialect = source == null ? "" : dialectOf(source, "source");
        SourceVendor vendor = SourceVendor.of(settings.source(), sourceDialect);
        this.sourceSystem = vendor.name();
        this.dialect = targetOf(settings, configured.target(), vendor.type());
    }

    /**
     * For a request.
     *
     * @throws ApiException if the connections aren't the workspace's, or don't fit the project
     */
    public static RunContext of(RunnerServices tools, ProjectSnapshot snapshot, RunConnections connections) {
        return new RunContext(tools, snapshot, connections, () -> {});
    }

    /** For showing a run, whose connections the operator may have removed since. */
    public static RunContext forDisplay(RunnerServices tools, ProjectSnapshot snapshot, RunConnections connections) {
        return new RunContext(
                tools, snapshot, connections, () -> {}, new RunConnections(null, null, connections.access()));
    }

    /**
     * Opens both connections, and asks the target where it deploys. Null without a target.
     *
     * @throws ApiException 422 if one can't be opened, and 400 if both open one database
     */
    public @Nullable TargetLocation locate() {
        return forRequest(() -> {
                    if (connections.source() != null && connections.target() == null) {
                        onSource(source -> true);
                    } else if (connections.source() != null && onBoth(dialect::isSameDatabase)) {
                        throw ApiException.badField(
                                "same-database",
                                "target",
                                "The connections '%s' and '%s' open the same database. Name another target."
                                        .formatted(connections.source(), connections.target()));
                    }
                    return connections.target() == null
                            ? Optional.<TargetLocation>empty()
                            : onTarget(target -> Optional.of(dialect.locate(target)));
                })
                .orElse(null);
    }

    /** Throws {@link IncompatibilityException} if a run would refuse this as an object's SQL. */
    public void requireDeployable(int unit, String sql) {
        DeploymentScript.of(dialect, sql, expectedName(unit), false);
    }

    public Optional<Deployment> deploymentOf(int unit) {
        return connections.target() == null
                ? Optional.empty()
                : services.deployments().find(keyOf(unit));
    }

    /** Turns the failure of a connection into a request's problem. */
    public static <T> T forRequest(Supplier<T> work) {
        try {
            return work.get();
        } catch (InvalidInputException e) {
            throw new ApiException(Problem.of(e));
        } catch (TaskFailedException e) {
            throw new ApiException(Problem.of(
                    HttpStatus.UNPROCESSABLE_CONTENT, "connection-failed", String.valueOf(e.getMessage()), null));
        }
    }

    public ObjectType typeOf(int unit) {
        return catalog.unit(unit).type();
    }

    public boolean hasCategory(int unit, String category) {
        return TargetDialect.typeOnTarget(typeOf(unit)).category().equals(category);
    }

    TargetName expectedName(int unit) {
        return dialect.nameOf(catalog.unit(unit).name());
    }

    /** A catalog of scripts calls a table what its CREATE did, though a later statement may have renamed it. */
    Name nameOnSource(int unit) {
        Name listed = catalog.unit(unit).name();
        String sql = stored.textsOf(unit).sourceSql();
        if (converts || sql == null) {
            return listed;
        }
        try {
            return DeploymentScript.of(dialect, sql, expectedName(unit), false)
                    .newName()
                    .map(name -> Name.of(
                            listed.database(),
                            name.schema().isEmpty() ? listed.schema() : name.schema(),
                            name.simple()))
                    .orElse(listed);
        } catch (IncompatibilityException e) {
            return listed;
        }
    }

    public DeploymentRepository.TargetObjectKey keyOf(int unit) {
        return new DeploymentRepository.TargetObjectKey(
                projectId, Objects.toString(connections.target(), ""), catalog.id(unit));
    }

    public Journal journal(int unit, String step) {
        return new StoredJournal(services, keyOf(unit), step, permit);
    }

    /** Each piece of work has a connection of its own, so that no session's state reaches the next. */
    @CanIgnoreReturnValue
    public <T> T onTarget(FailableFunction<DatabaseConnection, T, SQLException> work) {
        return on(requireNonNull(connections.target()), work);
    }

    @CanIgnoreReturnValue
    <T> T onSource(FailableFunction<DatabaseConnection, T, SQLException> work) {
        return on(requireNonNull(connections.source()), source -> {
            source.makeReadOnly();
            return work.apply(source);
        });
    }

    @CanIgnoreReturnValue
    <T> T onBoth(FailableBiFunction<DatabaseConnection, DatabaseConnection, T, SQLException> work) {
        return onSource(source -> onTarget(target -> {
            try {
                return work.apply(source, target);
            } catch (SQLException e) {
                source.requireAlive();
                throw e;
            }
        }));
    }

    private <T> T on(String name, FailableFunction<DatabaseConnection, T, SQLException> work) {
        try (DatabaseConnection link = services.connections().open(name, connections.access())) {
            try {
                return work.apply(link);
            } catch (SQLException e) {
                link.requireAlive();
                throw new TaskFailedException(link.messageOf(e));
            }
        }
    }

    private String dialectOf(String connection, String field) {
        return services.connections()
                .require(connection, connections.access(), field)
                .dialect();
    }

    private TargetDialect targetOf(ProjectSettings settings, @Nullable String target, DatabaseType source) {
        TargetType wanted = settings.target();
        if (wanted == null) {
            throw ProjectTransactions.conflict(
                    "no-target", "The project has no target. Set it with PATCH /projects/" + settings.code() + ".");
        }
        String word = target == null ? wanted.id() : dialectOf(target, "target");
        if (!DatabaseTypes.forDialect(word).equals(wanted)) {
            throw ApiException.badField(
                    "wrong-target",
                    "target",
                    "The connection '%s' is to %s, but the project's target is %s. Name another connection."
                            .formatted(target, word, wanted.id()));
        }
        return wanted.dialect(word, source.source());
    }
}
