package io.waveplan.waves;

import io.waveplan.analysis.Progress;
import io.waveplan.platform.Problem;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;
import tools.jackson.databind.json.JsonMapper;

/** The table of runs. A change by a worker names its attempt, and does nothing once the run is gone or taken over. */
@Repository
class RunRepository {
    private static final String VISIBLE = "status <> 'receiving'";
    private static final String OWN_ATTEMPT = " where id = :id and attempt = :attempt and status = 'running'";

    private final JdbcClient jdbc;
    private final JsonMapper json;

    RunRepository(JdbcClient jdbc, JsonMapper json) {
        this.jdbc = jdbc;
        this.json = json;
    }

    /** Stores a run as "receiving", which no caller sees, so that its upload has a row to belong to. */
    void insertHidden(Run run) {
        jdbc.sql(
                        "insert into runs (id, status, created_at, input, project_path, options) values (?, 'receiving', ?, ?, ?, ?)")
                .params(run.id(), run.createdAt().toEpochMilli(), run.input())
                .param(Objects.toString(run.projectPath(), null))
                .param(json.writeValueAsString(StoredOptions.of(run.options())))
                .update();
    }

    void accept(String id) {
        jdbc.sql("update runs set status = 'queued' where id = ?").param(id).update();
    }

    /** Begins a new attempt; empty if the run has ended or is gone. */
    Optional<Run> start(String id) {
        return jdbc.sql("update runs set status = 'running', attempt = attempt + 1, step = 'reading', units_read = 0"
                        + " where id = ? and status in ('queued', 'running') returning *")
                .param(id)
                .query(this::toRun)
                .optional();
    }

    /** Returns whether the attempt is still wanted. */
    boolean report(Run run, Progress progress) {
        return forAttempt("update runs set step = :step, units_read = :units", run)
                        .param("step", progress.step().word())
                        .param("units", progress.unitsRead())
                        .update()
                > 0;
    }

    /** Returns whether the attempt was still wanted. */
    boolean end(Run run, Run.Outcome outcome) {
        JdbcClient.StatementSpec update = outcome instanceof Run.Planned planned
                ? forAttempt("update runs set status = 'succeeded', objects = :objects, waves = :waves", run)
                        .param("objects", planned.objects())
                        .param("waves", planned.waves())
                : forAttempt("update runs set status = 'failed', problem = :problem", run)
                        .param("problem", json.writeValueAsString(((Run.Failed) outcome).problem()));
        return update.update() > 0;
    }

    Optional<Run> find(String id) {
        return jdbc.sql("select * from runs where id = ? and " + VISIBLE)
                .param(id)
                .query(this::toRun)
                .optional();
    }

    /** The newest runs that are older than the one with the given id. */
    List<Run> newest(@Nullable String after, int limit) {
        return jdbc.sql("select * from runs where " + VISIBLE + (after == null ? "" : " and id < :after")
                        + " order by id desc limit :limit")
                .param("after", after)
                .param("limit", limit)
                .query(this::toRun)
                .list();
    }

    long count() {
        return jdbc.sql("select count(*) from runs where " + VISIBLE)
                .query(Long.class)
                .single();
    }

    /** Deletes a run with its blobs, and returns whether there was one. */
    boolean delete(String id) {
        return jdbc.sql("delete from runs where id = ?").param(id).update() > 0;
    }

    void deleteUnacceptedBefore(Instant cutoff) {
        jdbc.sql("delete from runs where status = 'receiving' and created_at < ?")
                .param(cutoff.toEpochMilli())
                .update();
    }

    private JdbcClient.StatementSpec forAttempt(String update, Run run) {
        return jdbc.sql(update + OWN_ATTEMPT).param("id", run.id()).param("attempt", run.attempt());
    }

    private Run toRun(ResultSet row, int rowNumber) throws SQLException {
        RunStatus status = RunStatus.of(row.getString("status"));
        String projectPath = row.getString("project_path");
        return new Run(
                row.getString("id"),
                status,
                Instant.ofEpochMilli(row.getLong("created_at")),
                row.getString("input"),
                projectPath == null ? null : Path.of(projectPath),
                json.readValue(row.getString("options"), StoredOptions.class).options(),
                row.getInt("attempt"),
                new Progress(
                        Progress.Step.valueOf(row.getString("step").toUpperCase(Locale.ROOT)),
                        row.getInt("units_read")),
                switch (status) {
                    case SUCCEEDED -> new Run.Planned(row.getInt("objects"), row.getInt("waves"));
                    case FAILED -> new Run.Failed(json.readValue(row.getString("problem"), Problem.class));
                    case QUEUED, RUNNING -> null;
                });
    }
}
