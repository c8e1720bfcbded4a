package io.waveplan.execution.engine;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.waveplan.connections.Link;
import io.waveplan.estate.InvalidInputException;
import io.waveplan.estate.Name;
import io.waveplan.estate.ObjectType;
import io.waveplan.execution.dialect.Location;
import io.waveplan.execution.dialect.TargetDialect;
import io.waveplan.execution.dialect.TargetName;
import io.waveplan.execution.dialect.UnfitException;
import io.waveplan.execution.jdbc.Journal;
import io.waveplan.execution.jdbc.Script;
import io.waveplan.execution.jdbc.Source;
import io.waveplan.execution.store.Deployment;
import io.waveplan.execution.store.Deployments;
import io.waveplan.execution.store.Ends;
import io.waveplan.platform.ApiException;
import io.waveplan.platform.Problem;
import io.waveplan.projects.ProjectGate;
import io.waveplan.projects.model.ProjectSettings;
import io.waveplan.projects.model.Target;
import io.waveplan.projects.model.catalog.Catalog;
import io.waveplan.projects.store.Snapshot;
import io.waveplan.projects.store.StoredCatalog;
import java.sql.SQLException;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.commons.lang3.function.FailableBiFunction;
import org.apache.commons.lang3.function.FailableFunction;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;

/** One catalog between one source and one target: what a run's runners work on. They may share it across threads. */
public final class Site {
    final Toolkit tools;
    final Ends ends;
    final StoredCatalog stored;
    final Catalog catalog;
    final TargetDialect dialect;
    final String projectId;
    final String sourceSystem;
    final boolean converts;
    private final Map<String, String> sourceProperties;
    private final Runnable permit;

    /** Takes a permit, which throws once the target may no longer be changed. */
    Site(Toolkit tools, Snapshot snapshot, Ends ends, Runnable permit) {
        this(tools, snapshot, ends, permit, ends);
    }

    private Site(Toolkit tools, Snapshot snapshot, Ends ends, Runnable permit, Ends configured) {
        ProjectSettings settings = snapshot.head().charter();
        this.tools = tools;
        this.ends = ends;
        this.permit = permit;
        this.stored = requireNonNull(snapshot.source());
        this.catalog = stored.catalog();
        this.projectId = snapshot.head().id();
        this.converts = settings.needsConversion();
        String source = configured.source();
        String sourceDialect = source == null ? "" : dialectOf(source, "source");
        this.sourceSystem = requireNonNullElse(settings.source(), sourceDialect);
        this.sourceProperties = Source.driverProperties(sourceDialect);
        this.dialect = targetOf(settings, configured.target());
    }

    /**
     * For a request.
     *
     * @throws ApiException if the connections aren't the workspace's, or don't fit the project
     */
    public static Site of(Toolkit tools, Snapshot snapshot, Ends ends) {
        return new Site(tools, snapshot, ends, () -> {});
    }

    /** For showing a run, whose connections the operator may have removed since. */
    public static Site toShow(Toolkit tools, Snapshot snapshot, Ends ends) {
        return new Site(tools, snapshot, ends, () -> {}, new Ends(null, null, ends.access()));
    }

    /**
     * Opens both connections, and asks the target where it deploys. Null without a target.
     *
     * @throws ApiException 422 if one can't be opened, and 400 if both open one database
     */
    public @Nullable Location locate() {
        return forRequest(() -> {
                    if (ends.source() != null && ends.target() == null) {
                        onSource(source -> true);
                    } else if (ends.source() != null && onBoth(Source::isAlso)) {
                        throw ApiException.badField(
                                "same-database",
                                "target",
                                "The connections '%s' and '%s' open the same database. Name another target."
                                        .formatted(ends.source(), ends.target()));
                    }
                    return ends.target() == null
                            ? Optional.<Location>empty()
                            : onTarget(target -> Optional.of(dialect.locate(target.connection())));
                })
                .orElse(null);
    }

    /** Throws {@link UnfitException} if a run would refuse this as an object's SQL. */
    public void check(int unit, String sql) {
        Script.of(dialect, sql, expectedName(unit), false);
    }

    public Optional<Deployment> deploymentOf(int unit) {
        return ends.target() == null ? Optional.empty() : tools.deployments().find(keyOf(unit));
    }

    /** Turns the failure of a connection into a request's problem. */
    static <T> T forRequest(Supplier<T> work) {
        try {
            return work.get();
        } catch (InvalidInputException e) {
            throw new ApiException(Problem.of(e));
        } catch (TaskFailure e) {
            throw new ApiException(Problem.of(
                    HttpStatus.UNPROCESSABLE_CONTENT, "connection-failed", String.valueOf(e.getMessage()), null));
        }
    }

    ObjectType typeOf(int unit) {
        return catalog.unit(unit).type();
    }

    boolean is(int unit, String category) {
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
            return Script.of(dialect, sql, expectedName(unit), false)
                    .newName()
                    .map(name -> Name.of(
                            listed.database(),
                            name.schema().isEmpty() ? listed.schema() : name.schema(),
                            name.simple()))
                    .orElse(listed);
        } catch (UnfitException e) {
            return listed;
        }
    }

    Deployments.Key keyOf(int unit) {
        return new Deployments.Key(projectId, Objects.toString(ends.target(), ""), catalog.id(unit));
    }

    Journal journal(int unit, String step) {
        return new StoredJournal(tools, keyOf(unit), step, permit);
    }

    /** Each piece of work has a connection of its own, so that no session's state reaches the next. */
    @CanIgnoreReturnValue
    <T> T onTarget(FailableFunction<Link, T, SQLException> work) {
        return on(requireNonNull(ends.target()), dialect.driverProperties(), work);
    }

    @CanIgnoreReturnValue
    <T> T onSource(FailableFunction<Link, T, SQLException> work) {
        return on(requireNonNull(ends.source()), sourceProperties, source -> {
            Source.protect(source);
            return work.apply(source);
        });
    }

    @CanIgnoreReturnValue
    <T> T onBoth(FailableBiFunction<Link, Link, T, SQLException> work) {
        return onSource(source -> onTarget(target -> {
            try {
                return work.apply(source, target);
            } catch (SQLException e) {
                source.requireAlive();
                throw e;
            }
        }));
    }

    private <T> T on(String name, Map<String, String> properties, FailableFunction<Link, T, SQLException> work) {
        try (Link link = tools.connections().open(name, ends.access(), properties)) {
            try {
                return work.apply(link);
            } catch (SQLException e) {
                link.requireAlive();
                throw new TaskFailure(link.answerIn(e));
            }
        }
    }

    private String dialectOf(String connection, String field) {
        return tools.connections().require(connection, ends.access(), field).dialect();
    }

    private TargetDialect targetOf(ProjectSettings settings, @Nullable String target) {
        Target wanted = settings.target();
        if (wanted == null) {
            throw ProjectGate.conflict(
                    "no-target", "The project has no target. Set it with PATCH /projects/" + settings.code() + ".");
        }
        String word = target == null ? wanted.word() : dialectOf(target, "target");
        return TargetDialect.of(word, sourceSystem)
                .filter(found -> found.target() == wanted)
                .orElseThrow(() -> ApiException.badField(
                        "wrong-target",
                        "target",
                        "The connection '%s' is to %s, but the project's target is %s. Name another connection."
                                .formatted(target, word, wanted.word())));
    }
}
