package io.waveplan.execution.store;

import static java.util.Objects.requireNonNullElse;

import io.waveplan.database.target.TargetLocation;
import io.waveplan.execution.store.WaveRun.WaveRunState;
import io.waveplan.platform.access.WorkspaceScope;
import io.waveplan.platform.jobs.Lease;
import io.waveplan.projects.model.messages.CamelCaseEnum;
import io.waveplan.projects.store.ProjectSnapshot;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** The latest run of each wave. Its column {@code worker} is the fencing token of its {@link Lease}. */
@Repository
public class WaveRunRepository {
    private static final String IN_PROGRESS = "('queued', 'running', 'stopping')";

    private final JdbcClient jdbc;
    private final Clock clock;

    WaveRunRepository(JdbcClient jdbc, Clock clock) {
        this.jdbc = jdbc;
        this.clock = clock;
    }

    public Optional<WaveRun> find(String id) {
        return jdbc.sql("select * from wave_runs where id = ?")
                .param(id)
                .query(WaveRunRepository::toRun)
                .optional();
    }

    public Optional<WaveRun> find(String projectId, int wave) {
        return jdbc.sql("select * from wave_runs where project_id = ? and wave = ?")
                .params(projectId, wave)
                .query(WaveRunRepository::toRun)
                .optional();
    }

    /**
     * The connections that a request gets if it names none. The source is that of the wave's own run or, if it has had
     * none, of the project's latest. The catalog's connection comes before that of a run on an earlier catalog.
     */
    public RunConnections defaultConnections(ProjectSnapshot snapshot, int wave, WorkspaceScope access) {
        String projectId = snapshot.header().id();
        String listed = snapshot.storedCatalog() == null
                ? null
                : snapshot.storedCatalog().origin().connection();
        Optional<WaveRun> last = find(projectId, wave)
                .or(() -> jdbc.sql("select * from wave_runs where project_id = ? order by requested_at desc limit 1")
                        .param(projectId)
                        .query(WaveRunRepository::toRun)
                        .optional());
        String source = last.filter(run -> listed == null
                        || run.catalogId().equals(snapshot.header().catalogId()))
                .map(run -> run.connections().source())
                .orElse(listed);
        String own = snapshot.header().settings().databases().targetName();
        return new RunConnections(
                source,
                own != null ? own : last.map(run -> run.connections().target()).orElse(null),
                access);
    }

    /** Removes a project's runs, but for those in progress, and gives the waves of those. An idle one can't wake meanwhile. */
    public List<Integer> removeUnlessInProgress(String projectId) {
        jdbc.sql("delete from wave_runs where project_id = ? and state not in " + IN_PROGRESS)
                .param(projectId)
                .update();
        return jdbc.sql("select wave from wave_runs where project_id = ? order by wave")
                .param(projectId)
                .query((row, number) -> row.getInt(1))
                .list();
    }

    /** The projects that an earlier version has run, and whose target and deferred statements are yet to be taken in. */
    public List<String> projectsToUpgrade() {
        return jdbc.sql("select project_id from projects_to_upgrade")
                .query((row, number) -> row.getString(1))
                .list();
    }

    public void markUpgraded(String projectId) {
        jdbc.sql("delete from projects_to_upgrade where project_id = ?")
                .param(projectId)
                .update();
    }

    /** Puts a run in the place of the wave's last. Returns false if that one is in progress. */
    public boolean replaceUnlessInProgress(WaveRun run) {
        TargetLocation at = requireNonNullElse(run.location(), new TargetLocation(null, null, null, null));
        jdbc.sql("delete from wave_runs where project_id = ? and wave = ? and state not in " + IN_PROGRESS)
                .params(run.projectId(), run.wave())
                .update();
        return jdbc.sql("""
                        insert into wave_runs (id, project_id, wave, mode, source, target, workspace, uses_unbound, catalog_id,
                            requested_by, requested_at, at_account, at_database, at_schema, at_link, state, updated_at)
                        values (:id, :project, :wave, :mode, :source, :target, :workspace, :unbound, :catalog,
                            :by, :now, :account, :database, :schema, :link, 'queued', :now)
                        on conflict (project_id, wave) do nothing""")
                        .param("id", run.id())
                        .param("project", run.projectId())
                        .param("wave", run.wave())
                        .param("mode", run.mode().word())
                        .param("catalog", run.catalogId())
                        .param("by", run.requestedBy())
                        .param("now", run.requestedAt().toEpochMilli())
                        .param("workspace", run.connections().access().workspace())
                        .param("unbound", run.connections().access().usesUnbound())
                        .param("source", run.connections().source(), Types.VARCHAR)
                        .param("target", run.connections().target(), Types.VARCHAR)
                        .param("account", at.account(), Types.VARCHAR)
                        .param("database", at.database(), Types.VARCHAR)
                        .param("schema", at.schema(), Types.VARCHAR)
                        .param("link", at.link(), Types.VARCHAR)
                        .update()
                > 0;
    }

    /** The runs that have work and no worker, the longest neglected first. It writes nothing. */
    public List<WaveRun> needingWorker(boolean translatorOn) {
        return jdbc
                .sql("""
                        select wave_runs.*, (select version from projects where projects.id = project_id) as version
                        from wave_runs where state not in ('stopped', 'done') and error is null and leased_until < ?
                        order by updated_at""")
                .param(clock.millis())
                .query((row, number) -> Map.entry(toRun(row, number), row.getLong("version")))
                .list()
                .stream()
                .filter(found -> found.getKey().hasWork(found.getValue(), translatorOn))
                .map(Map.Entry::getKey)
                .toList();
    }

    /** Whether a worker has taken the lease and not given it up. */
    public boolean hasWorker(String id) {
        return jdbc.sql("select worker is not null from wave_runs where id = ?")
                .param(id)
                .query(Boolean.class)
                .optional()
                .orElse(false);
    }

    /** Asks a run to stop. Returns false if it has ended, or is stopping. */
    public boolean requestStop(String id) {
        return jdbc.sql(
                                "update wave_runs set state = 'stopping', updated_at = ? where id = ?"
                                        + " and (state in ('queued', 'running', 'waiting') or (state = 'failed' and error is null))")
                        .params(clock.millis(), id)
                        .update()
                > 0;
    }

    /** Ends a run that has nothing to do, in one step, so that no request finds it in progress. Returns false if it has work. */
    public boolean stopIfIdle(String id, String error) {
        return jdbc.sql("update wave_runs set state = 'stopped', error = ?, updated_at = ? where id = ?"
                                + " and (state = 'waiting' or (state = 'failed' and error is null))")
                        .params(error, clock.millis(), id)
                        .update()
                > 0;
    }

    /** Takes the lease if it is free or its term is over, and the run hasn't ended. Gives the run's state if it did. */
    public Optional<WaveRunState> acquire(String id, String worker) {
        return lease(id, worker, "leased_until < :now and state not in ('stopped', 'done') and error is null");
    }

    /** Gives the run's state, if the worker still has the lease. */
    public Optional<WaveRunState> renew(String id, String worker) {
        return lease(id, worker, "worker = :worker");
    }

    /** Gives the lease up, if the worker still has it. A run that was asked to stop is then stopped. */
    public void release(String id, String worker, WaveRunState state, @Nullable String error, String idleStamp) {
        jdbc.sql("""
                        update wave_runs set worker = null, leased_until = 0, error = :error, seen = :stamp, updated_at = :now,
                            state = case when state = 'stopping' and :state <> 'done' then 'stopped' else :state end
                        where id = :id and worker = :worker""")
                .params(Map.of("id", id, "worker", worker, "state", state.word(), "stamp", idleStamp))
                .param("now", clock.millis())
                .param("error", error, Types.VARCHAR)
                .update();
    }

    private Optional<WaveRunState> lease(String id, String worker, String condition) {
        long now = clock.millis();
        return jdbc.sql("""
                        update wave_runs set worker = :worker, leased_until = :until, updated_at = :now,
                            state = case when state = 'stopping' then state else 'running' end
                        where id = :id and %s returning state""".formatted(condition))
                .params(Map.of("id", id, "worker", worker, "now", now, "until", now + Lease.TERM.toMillis()))
                .query((row, number) -> stateIn(row))
                .optional();
    }

    private static WaveRunState stateIn(ResultSet row) throws SQLException {
        return CamelCaseEnum.named(WaveRunState.class, row.getString("state")).orElseThrow();
    }

    private static WaveRun toRun(ResultSet row, int number) throws SQLException {
        String target = row.getString("target");
        return new WaveRun(
                row.getString("id"),
                row.getString("project_id"),
                row.getInt("wave"),
                CamelCaseEnum.named(WaveRun.WaveRunMode.class, row.getString("mode"))
                        .orElseThrow(),
                new RunConnections(
                        row.getString("source"),
                        target,
                        new WorkspaceScope(row.getString("workspace"), row.getBoolean("uses_unbound"))),
                row.getString("catalog_id"),
                row.getString("requested_by"),
                Instant.ofEpochMilli(row.getLong("requested_at")),
                target == null
                        ? null
                        : new TargetLocation(
                                row.getString("at_account"),
                                row.getString("at_database"),
                                row.getString("at_schema"),
                                row.getString("at_link")),
                stateIn(row),
                row.getString("error"),
                row.getString("seen"),
                Instant.ofEpochMilli(row.getLong("updated_at")));
    }
}
