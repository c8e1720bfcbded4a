package io.waveplan.execution.store;

import io.waveplan.database.target.Receipt;
import io.waveplan.projects.model.DeferredStatements;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.springframework.jdbc.core.RowCallbackHandler;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;
import tools.jackson.databind.json.JsonMapper;

/** What runs have put on their targets, and the receipts of what they were about to. */
@Repository
public class DeploymentRepository {
    /** Counts up when a stored record changes in a way that older rows can't be read as. */
    private static final int FORMAT = 1;

    private static final String OF_OBJECT = " where project_id = ? and target = ? and object_id = ?";

    private final JdbcClient jdbc;

    /** An object on the target that a connection of this name leads to. */
    public record TargetObjectKey(String projectId, String target, String objectId) {
        List<String> parts() {
            return List.of(projectId, target, objectId);
        }
    }

    DeploymentRepository(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    public Optional<Deployment> find(TargetObjectKey key) {
        return jdbc.sql("select deployment from run_deployments" + OF_OBJECT)
                .params(key.parts())
                .query((row, number) -> JsonMapper.shared().readValue(row.getString(1), Deployment.class))
                .optional();
    }

    public void put(TargetObjectKey key, Deployment deployment) {
        jdbc.sql("""
                        insert into run_deployments (project_id, target, object_id, format, deployment, unfinished)
                        values (?, ?, ?, ?, ?, ?) on conflict (project_id, target, object_id)
                        do update set format = excluded.format, deployment = excluded.deployment, unfinished = excluded.unfinished""")
                .params(key.parts())
                .params(
                        FORMAT,
                        JsonMapper.shared().writeValueAsString(deployment),
                        !deployment.deferred().isEmpty())
                .update();
    }

    /** The statements that are still to be run, by object. Only rows that an earlier version wrote have an error. */
    public Map<String, DeferredStatements> deferredIn(String projectId) {
        Map<String, DeferredStatements> found = new HashMap<>();
        jdbc.sql(
                        "select object_id, deployment, error, error_wave from run_deployments where project_id = ? and unfinished")
                .param(projectId)
                .query((RowCallbackHandler) row -> found.put(
                        row.getString(1),
                        new DeferredStatements(
                                JsonMapper.shared()
                                        .readValue(row.getString(2), Deployment.class)
                                        .deferred(),
                                row.getString(3),
                                row.getInt(4),
                                null)));
        return found;
    }

    /** The connections through which objects have been deployed or filled, by object. */
    public Map<String, Set<String>> targetsIn(String projectId) {
        Map<String, Set<String>> found = new HashMap<>();
        jdbc.sql("""
          select object_id, target from run_deployments where project_id = :project
          union select object_id, target from run_receipts where project_id = :project and target <> '' and step <> 'deploy'""").param("project", projectId).query((RowCallbackHandler)
                row -> found.computeIfAbsent(row.getString(1), first -> new HashSet<>())
                        .add(row.getString(2)));
        return found;
    }

    /** Lets the next deployment replace this one. Its receipts would say that all has been done, so they go. */
    public void reopen(TargetObjectKey key, Deployment deployment, Instant now) {
        put(key, deployment.reopened(now));
        jdbc.sql("delete from run_receipts" + OF_OBJECT).params(key.parts()).update();
    }

    /** Forgets what was done on a target. Receipts go too, as a transaction's number means nothing to another server. */
    public void forget(String projectId) {
        jdbc.sql("delete from run_deployments where project_id = ?")
                .param(projectId)
                .update();
        jdbc.sql("delete from run_receipts where project_id = ?")
                .param(projectId)
                .update();
    }

    /** Keeps only the deployments of one connection, under a new name for it. */
    public void move(String projectId, String from, String to) {
        jdbc.sql("delete from run_receipts where project_id = ?")
                .param(projectId)
                .update();
        jdbc.sql("delete from run_deployments where project_id = ? and target <> ?")
                .params(projectId, from)
                .update();
        jdbc.sql("update run_deployments set target = ? where project_id = ?")
                .params(to, projectId)
                .update();
    }

    public Receipt receipt(TargetObjectKey key, String step) {
        return jdbc.sql("select receipt from run_receipts" + OF_OBJECT + " and step = ?")
                .params(key.parts())
                .param(step)
                .query((row, number) -> JsonMapper.shared().readValue(row.getString(1), Receipt.class))
                .optional()
                .orElse(Receipt.NONE);
    }

    public void putReceipt(TargetObjectKey key, String step, Receipt receipt) {
        jdbc.sql("""
                        insert into run_receipts (project_id, target, object_id, step, format, receipt) values (?, ?, ?, ?, ?, ?)
                        on conflict (project_id, target, object_id, step) do update set format = excluded.format, receipt = excluded.receipt""")
                .params(key.parts())
                .params(step, FORMAT, JsonMapper.shared().writeValueAsString(receipt))
                .update();
    }
}
