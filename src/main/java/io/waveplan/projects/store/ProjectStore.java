package io.waveplan.projects.store;

import static java.util.Objects.requireNonNull;

import io.waveplan.estate.Estate;
import io.waveplan.platform.access.Caller;
import io.waveplan.projects.model.Actor;
import io.waveplan.projects.model.Change;
import io.waveplan.projects.model.Project;
import io.waveplan.projects.model.ProjectTotals;
import io.waveplan.projects.model.Wave;
import io.waveplan.projects.model.catalog.Catalog;
import java.io.OutputStream;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Repository;
import org.springframework.transaction.TransactionStatus;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * Applies changes to projects, one at a time for each, on any number of replicas. A change is one transaction that
 * first takes the project's row. Memory gets its result only once it is committed.
 *
 * <p>Whatever takes a {@link Head} or a {@link Snapshot} throws {@link Overtaken} if its project has since been deleted
 * or been given another catalog.
 */
@Repository
public class ProjectStore {
    private final ProjectRows projects;
    private final StateRows states;
    private final History history;
    private final CatalogBlobs blobs;
    private final ProjectCache cache;
    private final TransactionTemplate transaction;

    /**
     * What a change came to.
     *
     * @param after for a dry run, what the project would be, under the version that it still has
     */
    public record Applied<T>(Snapshot after, T result) {}

    ProjectStore(
            ProjectRows projects,
            StateRows states,
            History history,
            CatalogBlobs blobs,
            ProjectCache cache,
            TransactionTemplate transaction) {
        this.projects = projects;
        this.states = states;
        this.history = history;
        this.blobs = blobs;
        this.cache = cache;
        this.transaction = transaction;
    }

    public Optional<Head> find(String code) {
        return projects.find(code);
    }

    public Optional<Head> findById(String id) {
        return projects.findById(id);
    }

    /** The projects that a caller sees, by code. {@code completed} is null for all. */
    public List<Head> list(Caller caller, @Nullable Boolean completed, String afterCode, int limit) {
        return projects.list(caller, completed, afterCode, limit);
    }

    public long count(Caller caller, @Nullable Boolean completed) {
        return projects.count(caller, completed);
    }

    /** Stores a new project; empty if its code is taken. */
    public Optional<Snapshot> create(Change<?> first, Actor actor, boolean dryRun) {
        Project project = first.project();
        Head head = new Head(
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
            if (!projects.insert(head)) {
                return Optional.empty();
            }
            history.add(head, actor, requireNonNull(first.event()), IntStream.empty());
            return Optional.of(new Snapshot(head, project, null));
        });
    }

    /** The project at this version or a later one. It takes no lock if memory has this one. */
    public Snapshot open(Head head) {
        Snapshot cached = cache.find(head.id());
        if (cached != null && cached.head().equals(head)) {
            return cached;
        }
        return locked(head, cache.catalogOf(head), (current, status) -> {
            status.setRollbackOnly();
            return current;
        });
    }

    /** Applies a verb to the project as it is once its row is taken. */
    public <T> Applied<T> change(Snapshot seen, Actor actor, boolean dryRun, Function<Snapshot, Change<T>> verb) {
        return change(seen, seen.source(), actor, dryRun, verb);
    }

    /** Applies a verb whose result stands on the given catalog. */
    public <T> Applied<T> change(
            Snapshot seen,
            @Nullable StoredCatalog source,
            Actor actor,
            boolean dryRun,
            Function<Snapshot, Change<T>> verb) {
        Applied<T> applied = locked(seen.head(), seen.source(), (before, status) -> {
            Change<T> change = verb.apply(before).withWaveEnds(actor.now());
            Change.HistoryEvent event = change.event();
            Project project = change.project();
            boolean kept = event != null && !dryRun;
            Head head = new Head(
                    before.head().id(),
                    before.head().version() + (kept ? 1 : 0),
                    project.settings(),
                    ProjectTotals.of(project),
                    source == null ? null : source.id(),
                    before.head().createdAt(),
                    kept ? actor.now() : before.head().updatedAt());
            if (event != null && !dryRun) {
                write(before, head, project);
                history.add(head, actor, event, event.wavesTouched(before.project(), project));
            } else {
                status.setRollbackOnly();
            }
            return new Applied<>(new Snapshot(head, project, source), change.result());
        });
        if (!dryRun) {
            cache.offer(applied.after);
        }
        return applied;
    }

    /** Deletes a project with all that belongs to it, unless the guard throws. It opens no catalog, which may be damaged. */
    public void delete(Head seen, boolean dryRun, BiConsumer<Head, List<Wave>> guard) {
        transaction.executeWithoutResult(status -> projects.lock(seen.id()).ifPresent(head -> {
            guard.accept(head, states.waves(head));
            if (!dryRun) {
                projects.delete(head.id());
            }
        }));
        if (!dryRun) {
            cache.forget(seen.id());
        }
    }

    /** Starts a catalog, to be given to {@link #release} whatever becomes of it. That of a dry run is stored nowhere. */
    public NewCatalog startCatalog(Head project, Estate estate, boolean dryRun) {
        String id = UUID.randomUUID().toString();
        if (dryRun) {
            return new NewCatalog(id, estate, blobs, name -> OutputStream.nullOutputStream());
        }
        projects.insertCatalog(id, project.id());
        return new NewCatalog(id, estate, blobs, name -> blobs.create(id, name));
    }

    /** Whether a rival load, or the project's deletion, has removed a catalog that was being stored. */
    public boolean isLost(NewCatalog catalog) {
        return !projects.hasCatalog(catalog.id());
    }

    /** Removes a catalog unless its project has taken it. */
    public void release(NewCatalog catalog) {
        projects.deleteCatalogUnlessUsed(catalog.id());
    }

    private <R> R locked(Head seen, @Nullable StoredCatalog source, BiFunction<Snapshot, TransactionStatus, R> work) {
        return transaction.execute(status -> {
            Head head = projects.lock(seen.id())
                    .filter(found -> Objects.equals(found.catalogId(), seen.catalogId()))
                    .orElseThrow(Overtaken::new);
            return work.apply(catchUp(head, source), status);
        });
    }

    private Snapshot catchUp(Head head, @Nullable StoredCatalog source) {
        Snapshot cached = cache.find(head.id());
        if (cached != null && cached.head().equals(head)) {
            return cached;
        }
        Project.Editor project;
        if (cached != null && cached.head().version() < head.version() && Objects.equals(cached.source(), source)) {
            project = cached.project().edit().settings(head.charter());
            states.read(head, cached.head().version(), project);
        } else {
            // Memory may be ahead, if the database was restored from a backup.
            cache.forget(head.id());
            project = Project.blank(head.charter(), source == null ? Catalog.EMPTY : source.catalog());
            states.read(head, 0, project);
        }
        Snapshot current = new Snapshot(head, project.build(), source);
        cache.offer(current);
        return current;
    }

    private void write(Snapshot before, Head head, Project after) {
        Project old = before.project();
        String catalogId = head.catalogId();
        projects.update(head);
        states.writeWaves(head, old, after);
        if (catalogId != null && !catalogId.equals(before.head().catalogId())) {
            projects.deleteCatalogsBut(catalogId, head.id());
            old = Project.blank(after.settings(), after.catalog()).build();
        }
        states.writeObjects(head, old, after);
    }
}
