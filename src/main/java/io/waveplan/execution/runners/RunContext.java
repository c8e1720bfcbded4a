package io.waveplan.execution.runners;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.waveplan.database.ConnectionPool;
import io.waveplan.database.DatabaseConnection;
import io.waveplan.database.DatabaseType;
import io.waveplan.database.DatabaseTypes;
import io.waveplan.database.DetailedText;
import io.waveplan.database.target.Journal;
import io.waveplan.database.target.Receipt;
import io.waveplan.database.target.TargetDialect;
import io.waveplan.database.target.TargetLocation;
import io.waveplan.database.target.TargetName;
import io.waveplan.database.target.TargetType;
import io.waveplan.estate.InvalidInputException;
import io.waveplan.estate.ObjectType;
import io.waveplan.execution.store.Deployment;
import io.waveplan.execution.store.DeploymentRepository.TargetObjectKey;
import io.waveplan.execution.store.RunConnections;
import io.waveplan.execution.store.Translation;
import io.waveplan.execution.store.TranslationRepository.TranslationKey;
import io.waveplan.platform.http.ApiException;
import io.waveplan.platform.http.Problem;
import io.waveplan.platform.jobs.Lease;
import io.waveplan.platform.storage.StorageFailures;
import io.waveplan.projects.model.ProjectSettings;
import io.waveplan.projects.model.SourceVendor;
import io.waveplan.projects.model.catalog.Catalog;
import io.waveplan.projects.store.ProjectSnapshot;
import io.waveplan.projects.store.StoredCatalog;
import java.sql.SQLException;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.function.FailableBiFunction;
import org.apache.commons.lang3.function.FailableFunction;
import org.jspecify.annotations.Nullable;

/**
 * One catalog between one source and one target: what a run's runners work on. They may share it across threads.
 *
 * @param sourceType null if nothing tells the source's vendor
 * @param sourceSystem its name for the translator, which is the project's label only if the vendor is unknown
 * @param converts whether the source's SQL needs converting for the target
 * @param requireLease throws once the target may no longer be changed
 */
public record RunContext(
        RunnerServices services,
        RunConnections connections,
        String projectId,
        StoredCatalog storedCatalog,
        TargetDialect dialect,
        TargetType targetType,
        @Nullable DatabaseType sourceType,
        String sourceSystem,
        boolean converts,
        Runnable requireLease,
        ConnectionPool pool) {

    /** Throws {@link ApiException} if the connections aren't the workspace's, or don't fit the project. */
    public static RunContext of(RunnerServices services, ProjectSnapshot snapshot, RunConnections connections) {
        return of(services, snapshot, snapshot.header().settings(), connections);
    }

    /** The same under settings that the project is yet to get. */
    public static RunContext of(
            RunnerServices services, ProjectSnapshot snapshot, ProjectSettings settings, RunConnections connections) {
        DatabaseType source = sourceTypeOf(services, snapshot, connections);

        return new RunContext(
                services,
                connections,
                snapshot.header().id(),
                requireNonNull(snapshot.storedCatalog()),
                targetDialect(services, settings, connections, requireNonNullElse(source, DatabaseTypes.generic())),
                requireNonNull(settings.target()),
                source,
                source == null || source.equals(DatabaseTypes.generic())
                        ? Objects.toString(settings.source(), "an unknown database")
                        : source.displayName(),
                settings.with(settings.databases().withSource(source)).needsConversion(),
                () -> {},
                ConnectionPool.none());
    }

    /** For showing a run, whose connections the operator may have removed since. */
    public static RunContext forDisplay(RunnerServices services, ProjectSnapshot snapshot, RunConnections connections) {
        return of(services, snapshot, RunConnections.none(connections.access()))
                .with(connections, () -> {}, ConnectionPool.none());
    }

    /** For a worker, which may change the target only while it holds the lease. */
    public RunContext fencedBy(Lease<?> lease) {
        return with(connections, lease::requireHeld, pool);
    }

    /** Keeps its connections open until the pool is closed. */
    public RunContext reusing(ConnectionPool pool) {
        return with(connections, requireLease, pool);
    }

    public Catalog catalog() {
        return storedCatalog.catalog();
    }

    public boolean hasSource() {
        return connections.source() != null;
    }

    public boolean hasTarget() {
        return connections.target() != null;
    }

    public DeployScripts scripts() {
        return new DeployScripts(this);
    }

    /**
     * Opens both connections, and asks the target where it deploys. Null without a target.
     *
     * @throws ApiException 422 if one can't be opened, and 400 if both open one database
     */
    public @Nullable TargetLocation locate() {
        if (hasSource() && !hasTarget()) {
            forRequest(() -> onSource(source -> true));
        } else if (hasSource() && forRequest(() -> onBoth(dialect::isSameDatabase))) {
            throw ApiException.ofField(
                    ExecutionProblem.SAME_DATABASE,
                    "target",
                    "The connections '%s' and '%s' open the same database. Name another target.",
                    requireNonNull(connections.source()),
                    requireNonNull(connections.target()));
        }
        return hasTarget() ? forRequest(() -> onTarget(dialect::locate)) : null;
    }

    /**
     * Tells the target's database from any other that its connection may come to open. A copy of a server gives the same
     * answers as the original, so the address counts too. The login and the driver's options don't.
     *
     * @throws ApiException 422 if it can't be opened
     */
    public String targetFingerprint() {
        return forRequest(() -> onTarget(target -> {
            TargetLocation at = dialect.locate(target);
            String url = services.connections()
                    .login(requireNonNull(connections.target()), connections.access())
                    .url();
            String address = url.split("[?;]", 2)[0].replaceFirst("//.*@", "//");
            return DigestUtils.sha256Hex(
                    StringUtils.joinWith("\n", address, at.account(), at.database(), targetType.identify(target)));
        }));
    }

    public TranslationKey translationKeyOf(int unit) {
        return new TranslationKey(projectId, targetType, catalog().id(unit));
    }

    /** Its translation for the target's vendor, which may be stale. */
    public Optional<Translation> translationOf(int unit) {
        return services.translations().find(translationKeyOf(unit));
    }

    /** Its translation, if that may be deployed. */
    public Optional<Translation> currentTranslationOf(int unit) {
        return translationOf(unit).filter(made -> made.isCurrent(textsOf(unit).sourceSql(), converts));
    }

    public Optional<Deployment> deploymentOf(int unit) {
        return hasTarget() ? services.deployments().find(keyOf(unit)) : Optional.empty();
    }

    /** Turns the failure of a connection into the problem of an admin's request. */
    @CanIgnoreReturnValue
    public static <T> T forRequest(Supplier<T> work) {
        try {
            return work.get();
        } catch (InvalidInputException e) {
            throw new ApiException(Problem.of(e));
        } catch (TaskFailedException e) {
            throw ApiException.of(
                    ExecutionProblem.CONNECTION_FAILED, e.failure().forAdmins());
        }
    }

    public ObjectType typeOf(int unit) {
        return catalog().unit(unit).type();
    }

    public boolean hasCategory(int unit, String category) {
        return TargetDialect.typeOnTarget(typeOf(unit)).category().equals(category);
    }

    /** A converted table gets the rows of all its partitions. So a partition becomes no table, unless an admin writes it one. */
    OptionalInt tableHoldingRowsOf(int unit) {
        return converts && hasCategory(unit, "TABLE")
                ? RowDependencies.partitionedParentOf(catalog(), unit)
                : OptionalInt.empty();
    }

    TargetName expectedName(int unit) {
        return dialect.nameOf(catalog().unit(unit).name());
    }

    StoredCatalog.ObjectTexts textsOf(int unit) {
        return storedCatalog.textsOf(unit).forTarget(targetType);
    }

    /** The objects that it needs directly. */
    public IntStream needsOf(int unit) {
        return catalog().needs().targets(unit);
    }

    public TargetObjectKey keyOf(int unit) {
        return new TargetObjectKey(
                projectId, Objects.toString(connections.target(), ""), catalog().id(unit));
    }

    /** The receipt and the log of one step, in the service's own database. */
    public Journal journal(int unit, String step) {
        TargetObjectKey object = keyOf(unit);
        return new Journal() {
            @Override
            public String key() {
                return String.join("/", "waveplan", projectId, step, object.objectId());
            }

            @Override
            public Receipt read() {
                return services.deployments().receipt(object, step);
            }

            /** A receipt comes before each change of the target, so this is where a worker without its lease ends. */
            @Override
            public void write(Receipt receipt) {
                requireLease.run();
                StorageFailures.waitingOutLock(() -> services.deployments().putReceipt(object, step, receipt));
            }

            @Override
            public void log(String line) {
                log(DetailedText.of(line));
            }

            @Override
            public void log(DetailedText line) {
                StorageFailures.waitingOutLock(() -> services.logs().add(projectId, object.objectId(), step, line));
            }
        };
    }

    /** The work has the connection to itself, and nothing that it sets in the session reaches the next. */
    @CanIgnoreReturnValue
    public <T> T onTarget(FailableFunction<DatabaseConnection, T, SQLException> work) {
        return onConnection(requireNonNull(connections.target()), work);
    }

    @CanIgnoreReturnValue
    <T> T onSource(FailableFunction<DatabaseConnection, T, SQLException> work) {
        return onConnection(requireNonNull(connections.source()), source -> {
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

    private <T> T onConnection(String name, FailableFunction<DatabaseConnection, T, SQLException> work) {
        return pool.use(name, () -> services.connections().open(name, connections.access()), connection -> {
            try {
                return work.apply(connection);
            } catch (SQLException e) {
                connection.requireAlive();
                throw new TaskFailedException(
                        connection.describe(e), connection.type().errorCodes().isDeadlock(e));
            }
        });
    }

    private RunContext with(RunConnections connections, Runnable requireLease, ConnectionPool pool) {
        return new RunContext(
                services,
                connections,
                projectId,
                storedCatalog,
                dialect,
                targetType,
                sourceType,
                sourceSystem,
                converts,
                requireLease,
                pool);
    }

    private static @Nullable DatabaseType sourceTypeOf(
            RunnerServices services, ProjectSnapshot snapshot, RunConnections connections) {
        ProjectSettings settings = snapshot.header().settings();
        String source = connections.source();
        if (source == null) {
            return settings.databases().sourceType();
        }
        String dialect = services.connections()
                .require(source, connections.access(), "source")
                .dialect();
        DatabaseType connected = DatabaseTypes.forDialect(dialect);
        SourceVendor listed = requireNonNull(snapshot.storedCatalog()).origin().vendor();
        return listed == null
                ? connected
                : listed.reconciledWith(connected, settings.target())
                        .orElseThrow(() -> ApiException.ofField(
                                ExecutionProblem.WRONG_SOURCE,
                                "source",
                                "The connection '%s' is to %s, but the catalog comes from %s. Name another source, or load this one's catalog.",
                                source,
                                dialect,
                                listed.type().id()));
    }

    private static TargetDialect targetDialect(
            RunnerServices services, ProjectSettings settings, RunConnections connections, DatabaseType source) {
        String target = connections.target();
        TargetType wanted = settings.target();
        if (wanted == null) {
            throw ApiException.of(
                    ExecutionProblem.NO_TARGET,
                    "The project has no target. Set it with PATCH /projects/%s.",
                    settings.code());
        }
        String word = target == null
                ? wanted.id()
                : services.connections()
                        .require(target, connections.access(), "target")
                        .dialect();
        if (!DatabaseTypes.forDialect(word).equals(wanted)) {
            throw ApiException.ofField(
                    ExecutionProblem.WRONG_TARGET,
                    "target",
                    "The connection '%s' is to %s, but the project's target is %s. Name another connection.",
                    String.valueOf(target),
                    word,
                    wanted.id());
        }
        return wanted.dialect(word, source.source());
    }
}
