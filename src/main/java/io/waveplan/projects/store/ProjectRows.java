package io.waveplan.projects.store;

import io.waveplan.platform.access.Caller;
import io.waveplan.projects.model.ProjectSettings;
import io.waveplan.projects.model.ProjectTotals;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** The table of projects, and that of their catalogs. */
@Repository
class ProjectRows {
    private final JdbcClient jdbc;

    ProjectRows(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** Returns false if the code is taken. */
    boolean insert(ProjectHeader header) {
        return bind(
                                "insert into projects (id, code, workspace, version, format, charter, overview, completed, catalog_id,"
                                        + " created_at, updated_at) values (:id, :code, :workspace, :version, :format, :charter, :overview,"
                                        + " :completed, :catalog, :now, :now) on conflict (code) do nothing",
                                header)
                        .update()
                > 0;
    }

    void update(ProjectHeader header) {
        bind(
                        "update projects set code = :code, workspace = :workspace, version = :version, format = :format,"
                                + " charter = :charter, overview = :overview, completed = :completed, catalog_id = :catalog,"
                                + " updated_at = :now where id = :id",
                        header)
                .update();
    }

    Optional<ProjectHeader> find(String code) {
        return jdbc.sql("select * from projects where code = ?")
                .param(code)
                .query(ProjectRows::toHeader)
                .optional();
    }

    Optional<ProjectHeader> findById(String id) {
        return jdbc.sql("select * from projects where id = ?")
                .param(id)
                .query(ProjectRows::toHeader)
                .optional();
    }

    /** Locks a project's row until the transaction ends. SQLite has no {@code for update}. */
    Optional<ProjectHeader> lock(String id) {
        return jdbc.sql("update projects set version = version where id = ? returning *")
                .param(id)
                .query(ProjectRows::toHeader)
                .optional();
    }

    void delete(String id) {
        jdbc.sql("delete from projects where id = ?").param(id).update();
    }

    List<ProjectHeader> list(Caller caller, @Nullable Boolean completed, String afterCode, int limit) {
        return visibleTo(caller, completed, "*", " and code > :after order by code limit :limit")
                .param("after", afterCode)
                .param("limit", limit)
                .query(ProjectRows::toHeader)
                .list();
    }

    long count(Caller caller, @Nullable Boolean completed) {
        return visibleTo(caller, completed, "count(*)", "").query(Long.class).single();
    }

    void insertCatalog(String id, String projectId) {
        jdbc.sql("insert into project_catalogs (id, project_id) select ?, id from projects where id = ?")
                .params(id, projectId)
                .update();
    }

    boolean hasCatalog(String id) {
        return jdbc.sql("select count(*) from project_catalogs where id = ?")
                        .param(id)
                        .query(Long.class)
                        .single()
                > 0;
    }

    /** Removes the catalog that was replaced, and what a crash or a concurrent load has left. */
    void deleteOtherCatalogs(String id, String projectId) {
        jdbc.sql("delete from project_catalogs where project_id = ? and id <> ?")
                .params(projectId, id)
                .update();
    }

    void deleteCatalogUnlessUsed(String id) {
        jdbc.sql(
                        "delete from project_catalogs where id = :id"
                                + " and not exists (select 1 from projects where projects.id = project_id and catalog_id = :id)")
                .param("id", id)
                .update();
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
                .param("completed", header.totals().isCompleted())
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
