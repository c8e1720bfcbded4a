package io.waveplan.projects.store;

import static java.util.Objects.requireNonNull;

import io.waveplan.estate.Estate;
import io.waveplan.platform.access.Caller;
import io.waveplan.projects.model.Actor;
import io.waveplan.projects.model.Change;
import io.waveplan.projects.model.Project;
import io.waveplan.projects.model.ProjectSettings;
import io.waveplan.projects.model.ProjectTotals;
import io.waveplan.projects.model.Wave;
import io.waveplan.projects.model.catalog.Catalog;
import java.io.OutputStream;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;
import org.springframework.transaction.TransactionStatus;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * Applies changes to projects, one at a time for each, on any number of replicas. A change is one transaction that
 * first locks the project's row. Memory gets its result only once it is committed.
 *
 * <p>Whatever takes a {@link ProjectHeader} or a {@link ProjectSnapshot} throws {@link StaleProjectException} if
 * its project has since been deleted or been given another catalog.
 */
@Repository
public class ProjectStore {
    private static final String INSERT =
            "insert into projects (id, code, workspace, version, format, charter, overview,"
                    + " completed, catalog_id, created_at, updated_at) values (:id, :code, :workspace, :version, :format,"
                    + " :charter, :overview, :completed, :catalog, :now, :now) on conflict (code) do nothing";
    private static final String UPDATE = "update projects set code = :code, workspace = :workspace, version = :version,"
            + " format = :format, charter = :charter, overview = :overview, completed = :completed,"
            + " catalog_id = :catalog, updated_at = :now where id = :id";

    /** Locks a project's row until the transaction ends. SQLite has no {@code for update}. */
    private static final String LOCK = "update projects set version = version where id = ? returning *";

    private final JdbcClient jdbc;
    private final WaveAndObjectRows wavesAndObjects;
    private final ProjectHistory history;
    private final CatalogBlobs blobs;
    private final ProjectCache cache;
    private final TransactionTemplate transaction;

    /**
     * What a change came to.
     *
     * @param after for a dry run, what the project would be, under the version that it still has
     */
    public record AppliedChange<T>(ProjectSnapshot after, T result) {}

    ProjectStore(
            JdbcClient jdbc,
            WaveAndObjectRows wavesAndObjects,
            ProjectHistory history,
            CatalogBlobs blobs,
            ProjectCache cache,
            TransactionTemplate transaction) {
        this.jdbc = jdbc;
        this.wavesAndObjects = wavesAndObjects;
        this.history = history;
        this.blobs = blobs;
        this.cache = cache;
        this.transaction = transaction;
    }

    public Optional<ProjectHeader> find(String code) {
        return readHeader("select * from projects where code = ?", code);
    }

    public Optional<ProjectHeader> findById(String id) {
        return readHeader("select * from projects where id = ?", id);
    }

    /** The projects that a caller sees, by code. {@code completed} is null for all. */
    public List<ProjectHeader> list(Caller caller, @Nullable Boolean completed, String afterCode, int limit) {
        return visibleTo(caller, completed, "*", " and code > :after order by code limit :limit")
                .param("after", afterCode)
                .param("limit", limit)
                .query(ProjectStore::toHeader)
                .list();
    }

    public long count(Caller caller, @Nullable Boolean completed) {
        return visibleTo(caller, completed, "count(*)", "").query(Long.class).single();
    }

    /** Stores a new project; empty if its code is taken. */
    public Optional<ProjectSnapshot> create(Change<?> first, Actor actor, boolean dryRun) {
        Project project = first.project();
        ProjectHeader header = new ProjectHeader(
                UUID.randomUUID().toString(),
                1,
                project.settings(),
                ProjectTotals.of(project),
                null,
                actor.now(),
                actor.now());
        return transaction.execute(status -> {
            if (dryRun) {
                status.setRollbackOnly();
            }
            if (bind(INSERT, header).update() == 0) {
                return Optional.empty();
            }
            history.add(header, actor, requireNonNull(first.event()), IntStream.empty());
            return Optional.of(new ProjectSnapshot(header, project, null));
        });
    }

    /** The project at this version or a later one. It takes no lock if memory has this one. */
    public ProjectSnapshot open(ProjectHeader header) {
        ProjectSnapshot cached = cache.find(header.id());
        if (cached != null && cached.header().equals(header)) {
            return cached;
        }
        return locked(header, cache.catalogOf(header), (current, status) -> {
            status.setRollbackOnly();
            return current;
        });
    }

    /** Applies an operation to the project as it is once its row is locked. */
    public <T> AppliedChange<T> change(
            ProjectSnapshot seen, Actor actor, boolean dryRun, Function<ProjectSnapshot, Change<T>> operation) {
        return change(seen, seen.storedCatalog(), actor, dryRun, operation);
    }

    /** Applies an operation whose result uses the given catalog. */
    public <T> AppliedChange<T> change(
            ProjectSnapshot seen,
            @Nullable StoredCatalog catalog,
            Actor actor,
            boolean dryRun,
            Function<ProjectSnapshot, Change<T>> operation) {
        AppliedChange<T> applied = locked(seen.header(), seen.storedCatalog(), (before, status) -> {
            Change<T> change = operation.apply(before).withWaveEnds(actor.now());
            Change.HistoryEvent event = change.event();
            Project project = change.project();
            boolean kept = event != null && !dryRun;
            ProjectHeader header = new ProjectHeader(
                    before.header().id(),
                    before.header().version() + (kept ? 1 : 0),
                    project.settings(),
                    ProjectTotals.of(project),
                    catalog == null ? null : catalog.id(),
                    before.header().createdAt(),
                    kept ? actor.now() : before.header().updatedAt());
            if (event != null && !dryRun) {
                write(before, header, project);
                history.add(header, actor, event, event.wavesTouched(before.project(), project));
            } else {
                status.setRollbackOnly();
            }
            return new AppliedChange<>(new ProjectSnapshot(header, project, catalog), change.result());
        });
        if (!dryRun) {
            cache.offer(applied.after);
        }
        return applied;
    }

    /** Deletes a project with all that belongs to it, unless the guard throws. It opens no catalog, which may be damaged. */
    public void delete(ProjectHeader seen, boolean dryRun, BiConsumer<ProjectHeader, List<Wave>> guard) {
        transaction.executeWithoutResult(status -> readHeader(LOCK, seen.id()).ifPresent(header -> {
            guard.accept(header, wavesAndObjects.waves(header));
            if (!dryRun) {
                jdbc.sql("delete from projects where id = ?").param(header.id()).update();
            }
        }));
        if (!dryRun) {
            cache.evict(seen.id());
        }
    }

    /** Starts a catalog, to be given to {@link #release} whatever becomes of it. That of a dry run is stored nowhere. */
    public CatalogWriter startCatalog(ProjectHeader project, Estate estate, boolean dryRun) {
        String id = UUID.randomUUID().toString();
        if (dryRun) {
            return new CatalogWriter(id, estate, blobs, name -> OutputStream.nullOutputStream());
        }
        jdbc.sql("insert into project_catalogs (id, project_id) select ?, id from projects where id = ?")
                .params(id, project.id())
                .update();
        return new CatalogWriter(id, estate, blobs, name -> blobs.create(id, name));
    }

    /** Whether a concurrent load, or the project's deletion, has removed a catalog that was being stored. */
    public boolean isLost(CatalogWriter catalog) {
        return jdbc.sql("select id from project_catalogs where id = ?")
                .param(catalog.id())
                .query(String.class)
                .list()
                .isEmpty();
    }

    /** Removes a catalog unless its project has taken it. */
    public void release(CatalogWriter catalog) {
        jdbc.sql(
                        "delete from project_catalogs where id = :id"
                                + " and not exists (select 1 from projects where projects.id = project_id and catalog_id = :id)")
                .param("id", catalog.id())
                .update();
    }

    private <R> R locked(
            ProjectHeader seen,
            @Nullable StoredCatalog catalog,
            BiFunction<ProjectSnapshot, TransactionStatus, R> work) {
        return transaction.execute(status -> {
            ProjectHeader header = readHeader(LOCK, seen.id())
                    .filter(found -> Objects.equals(found.catalogId(), seen.catalogId()))
                    .orElseThrow(StaleProjectException::new);
            return work.apply(catchUp(header, catalog), status);
        });
    }

    private ProjectSnapshot catchUp(ProjectHeader header, @Nullable StoredCatalog catalog) {
        ProjectSnapshot cached = cache.find(header.id());
        if (cached != null && cached.header().equals(header)) {
            return cached;
        }
        Project.Editor project;
        if (cached != null
                && cached.header().version() < header.version()
                && Objects.equals(cached.storedCatalog(), catalog)) {
            project = cached.project().edit().settings(header.settings());
            wavesAndObjects.read(header, cached.header().version(), project);
        } else {
            // Memory may be ahead, if the database was restored from a backup.
            cache.evict(header.id());
            project = Project.newProject(header.settings(), catalog == null ? Catalog.EMPTY : catalog.catalog());
            wavesAndObjects.read(header, 0, project);
        }
        ProjectSnapshot current = new ProjectSnapshot(header, project.build(), catalog);
        cache.offer(current);
        return current;
    }

    private void write(ProjectSnapshot before, ProjectHeader header, Project after) {
        Project old = before.project();
        String catalogId = header.catalogId();
        bind(UPDATE, header).update();
        wavesAndObjects.writeWaves(header, old, after);
        if (catalogId != null && !catalogId.equals(before.header().catalogId())) {
            // Removes the catalog that was replaced, and what a crash or a concurrent load has left.
            jdbc.sql("delete from project_catalogs where project_id = ? and id <> ?")
                    .params(header.id(), catalogId)
                    .update();
            old = Project.newProject(after.settings(), after.catalog()).build();
        }
        wavesAndObjects.writeObjects(header, old, after);
    }

    private Optional<ProjectHeader> readHeader(String sql, String key) {
        return jdbc.sql(sql).param(key).query(ProjectStore::toHeader).optional();
    }

    private JdbcClient.StatementSpec visibleTo(
            Caller caller, @Nullable Boolean completed, String columns, String rest) {
        String own = caller.seesAll() ? "" : " and workspace in (:workspaces)";
        return jdbc.sql("select " + columns + " from projects where completed in (:completed)" + own + rest)
                .param("completed", completed == null ? List.of(true, false) : List.of(completed))
                .param("workspaces", caller.workspaces());
    }

    private JdbcClient.StatementSpec bind(String sql, ProjectHeader header) {
        return jdbc.sql(sql)
                .param("id", header.id())
                .param("code", header.settings().code())
                .param("workspace", header.settings().workspace())
                .param("version", header.version())
                .param("format", StoredJson.FORMAT)
                .param("charter", StoredJson.write(header.settings()))
                .param("overview", StoredJson.write(header.totals()))
                .param("completed", header.isCompleted())
                .param("catalog", header.catalogId(), Types.VARCHAR)
                .param("now", header.updatedAt().toEpochMilli());
    }

    private static ProjectHeader toHeader(ResultSet row, int rowNumber) throws SQLException {
        if (row.getInt("format") != StoredJson.FORMAT) {
            throw new SQLException(
                    "The project %s has the unknown format %d".formatted(row.getString("code"), row.getInt("format")));
        }
        return new ProjectHeader(
                row.getString("id"),
                row.getLong("version"),
                StoredJson.read(row.getString("charter"), ProjectSettings.class),
                StoredJson.read(row.getString("overview"), ProjectTotals.class),
                row.getString("catalog_id"),
                Instant.ofEpochMilli(row.getLong("created_at")),
                Instant.ofEpochMilli(row.getLong("updated_at")));
    }
}
