package io.waveplan.waves.store;

import io.waveplan.intake.catalog.CatalogScope;
import io.waveplan.platform.access.Caller;
import io.waveplan.platform.access.WorkspaceScope;
import io.waveplan.platform.http.Problem;
import io.waveplan.report.PlanningProgress;
import io.waveplan.waves.source.EstateSource;
import io.waveplan.waves.store.PlanRun.PlanRunStatus;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;
import tools.jackson.databind.json.JsonMapper;

/** The table of runs. An attempt's number is its worker's fencing token; see {@link io.waveplan.platform.jobs.Lease}. */
@Repository
public class RunRepository {
    private static final String VISIBLE = "status <> 'receiving'";
    private static final String UNDER_WAY = "status in ('queued', 'running')";
    private static final String OWN_ATTEMPT = " where id = :id and attempt = :attempt and status = 'running'";

    private final JdbcClient jdbc;
    private final StoredUploads uploads;
    private final JsonMapper json;
    private final Clock clock;

    RunRepository(JdbcClient jdbc, StoredUploads uploads, JsonMapper json, Clock clock) {
        this.jdbc = jdbc;
        this.uploads = uploads;
        this.json = json;
        this.clock = clock;
    }

    /** Stores a run as "receiving", which no caller sees, so that its upload has a row to belong to. */
    public void insertHidden(PlanRun run) {
        EstateSource.LiveConnection catalog = run.source() instanceof EstateSource.LiveConnection live ? live : null;
        jdbc.sql("insert into runs (id, workspace, uses_unbound, status, created_at, input, project_path,"
                        + " connection_name, catalog_scope, estate_of, based_on, checks, options)"
                        + " values (?, ?, ?, 'receiving', ?, ?, ?, ?, ?, ?, ?, ?, ?)")
                .params(run.id(), run.scope().workspace(), run.scope().usesUnbound())
                .param(run.createdAt().toEpochMilli())
                .param(run.input())
                .param(run.source() instanceof EstateSource.ServerPath real ? real.path() : null)
                .param(catalog == null ? null : catalog.connection())
                .param(catalog == null ? null : catalog.scopeOrDefault().toJson())
                .param(run.source() instanceof EstateSource.EarlierRun stored ? stored.runId() : null)
                .param(run.specification().basedOn())
                .param(run.specification().checks())
                .param(StoredOptions.toJson(run.options()))
                .update();
    }

    public void accept(String id) {
        jdbc.sql("update runs set status = 'queued' where id = ?").param(id).update();
    }

    /** Begins a new attempt; empty if the run has ended or is gone. One that is still running has lost its worker. */
    public Optional<PlanRun> start(String id) {
        return jdbc.sql("update runs set status = 'running', attempt = attempt + 1, step = 'reading', units_read = 0"
                        + ", lost_tries = lost_tries + case status when 'running' then 1 else 0 end"
                        + " where id = ? and " + UNDER_WAY + " returning *")
                .param(id)
                .query(this::toRun)
                .optional();
    }

    /** Renews an attempt's lease by storing its progress; empty if the run is gone or taken over. */
    public Optional<PlanRun> renew(PlanRun run, PlanningProgress progress) {
        int updated = forAttempt("update runs set step = :step, units_read = :units", run)
                .param("step", progress.step().word())
                .param("units", progress.unitsRead())
                .update();
        return updated > 0 ? Optional.of(run) : Optional.empty();
    }

    /** Puts a run back in the queue, which doesn't count as a lost attempt. Returns whether the attempt was still wanted. */
    public boolean requeue(PlanRun run, long knownMemory) {
        return forAttempt("update runs set status = 'queued', step = 'waiting', units_read = 0, memory = :memory", run)
                        .param("memory", knownMemory)
                        .update()
                > 0;
    }

    /** Returns whether the attempt was still wanted. */
    boolean end(PlanRun run, PlanRun.RunOutcome outcome) {
        JdbcClient.StatementSpec update = outcome instanceof PlanRun.Planned planned
                ? forAttempt(
                                "update runs set status = 'succeeded', ended_at = :now, objects = :objects, waves = :waves",
                                run)
                        .param("objects", planned.objects())
                        .param("waves", planned.waves())
                : forAttempt("update runs set status = 'failed', ended_at = :now, problem = :problem", run)
                        .param("problem", json.writeValueAsString(((PlanRun.Failed) outcome).problem()));
        return update.param("now", clock.millis()).update() > 0;
    }

    public Optional<PlanRun> find(String id) {
        return jdbc.sql("select * from runs where id = ? and " + VISIBLE)
                .param(id)
                .query(this::toRun)
                .optional();
    }

    /** The newest runs that are older than the one with the given id. */
    public List<PlanRun> newest(Caller caller, @Nullable String after, int limit) {
        return selectVisibleTo(
                        caller, "*", (after == null ? "" : " and id < :after") + " order by id desc limit :limit")
                .param("after", after)
                .param("limit", limit)
                .query(this::toRun)
                .list();
    }

    public long count(Caller caller) {
        return selectVisibleTo(caller, "count(*)", "").query(Long.class).single();
    }

    public long count(PlanRunStatus status) {
        return jdbc.sql("select count(*) from runs where status = ?")
                .param(status.word())
                .query(Long.class)
                .single();
    }

    public List<String> underWayAmong(Set<String> ids) {
        return jdbc.sql("select id from runs where id in (:ids) and " + UNDER_WAY)
                .param("ids", ids)
                .query((row, number) -> row.getString(1))
                .list();
    }

    public List<String> endedBefore(Instant cutoff) {
        return jdbc.sql("select id from runs where ended_at < ?")
                .param(cutoff.toEpochMilli())
                .query((row, number) -> row.getString(1))
                .list();
    }

    /** Deletes a run with its blobs and its key. */
    public void delete(String id) {
        jdbc.sql("delete from runs where id = ?").param(id).update();
    }

    public void deleteUnacceptedBefore(Instant cutoff) {
        jdbc.sql("delete from runs where status = 'receiving' and created_at < ?")
                .param(cutoff.toEpochMilli())
                .update();
    }

    private JdbcClient.StatementSpec selectVisibleTo(Caller caller, String columns, String rest) {
        String own = caller.seesAll() ? "" : " and workspace in (:workspaces)";
        return jdbc.sql("select " + columns + " from runs where " + VISIBLE + own + rest)
                .param("workspaces", caller.workspaces());
    }

    private JdbcClient.StatementSpec forAttempt(String update, PlanRun run) {
        return jdbc.sql(update + OWN_ATTEMPT)
                .param("id", run.id())
                .param("attempt", run.attempts().started());
    }

    private EstateSource sourceOf(ResultSet row) throws SQLException {
        String connection = row.getString("connection_name");
        if (connection != null) {
            return new EstateSource.LiveConnection(connection, CatalogScope.parse(row.getString("catalog_scope")));
        }
        String earlier = row.getString("estate_of");
        if (earlier != null) {
            return new EstateSource.EarlierRun(earlier);
        }
        String path = row.getString("project_path");
        return path == null
                ? new EstateSource.Upload(
                        row.getString("input"), uploads.open(row.getString("id"), StoredUploads.ESTATE))
                : new EstateSource.ServerPath(path);
    }

    private PlanRun toRun(ResultSet row, int rowNumber) throws SQLException {
        PlanRunStatus status = PlanRunStatus.of(row.getString("status"));
        return new PlanRun(
                row.getString("id"),
                new WorkspaceScope(row.getString("workspace"), row.getBoolean("uses_unbound")),
                status,
                Instant.ofEpochMilli(row.getLong("created_at")),
                row.getString("input"),
                sourceOf(row),
                new PlanRun.PlanSpecification(
                        StoredOptions.parse(row.getString("options")),
                        row.getString("based_on"),
                        row.getBoolean("checks")),
                new PlanRun.RunAttempts(row.getInt("attempt"), row.getInt("lost_tries"), row.getLong("memory")),
                new PlanningProgress(
                        PlanningProgress.PlanningStep.valueOf(
                                row.getString("step").toUpperCase(Locale.ROOT)),
                        row.getInt("units_read")),
                switch (status) {
                    case SUCCEEDED -> new PlanRun.Planned(row.getInt("objects"), row.getInt("waves"));
                    case FAILED -> new PlanRun.Failed(json.readValue(row.getString("problem"), Problem.class));
                    case QUEUED, RUNNING -> null;
                });
    }
}
