package io.waveplan.execution.store;

import io.waveplan.database.target.Receipt;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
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

    /**
     * An object that has deferred statements.
     *
     * @param error why they failed after the object was finished; null unless they have
     * @param wave the wave whose run met that error
     */
    public record UnfinishedDeployment(
            String target, String objectId, @Nullable String error, int wave) {}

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

    public List<UnfinishedDeployment> unfinished(String projectId) {
        return jdbc.sql(
                        "select target, object_id, error, error_wave from run_deployments where project_id = ? and unfinished order by target")
                .param(projectId)
                .query((row, number) ->
                        new UnfinishedDeployment(row.getString(1), row.getString(2), row.getString(3), row.getInt(4)))
                .list();
    }

    public void failDeferred(TargetObjectKey key, String error, int wave) {
        jdbc.sql("update run_deployments set error = ?, error_wave = ?" + OF_OBJECT)
                .params(error, wave)
                .params(key.parts())
                .update();
    }

    /** Lets the deferred statements that failed in a wave's run be tried again. */
    public void retryDeferred(String projectId, int wave) {
        jdbc.sql("update run_deployments set error = null, error_wave = 0 where project_id = ? and error_wave = ?")
                .params(projectId, wave)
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
