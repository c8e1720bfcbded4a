package io.waveplan.execution.store;

import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.flywaydb.core.api.MigrationVersion;
import org.flywaydb.core.api.migration.Context;
import org.flywaydb.core.api.migration.JavaMigration;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Takes the errors that runs have stored so far out of all that viewers read, as they may quote rows. Each is in its
 * object's log too, where admins still find it. It is Java because SQLite and PostgreSQL share no functions for JSON.
 */
@Component
final class StoredErrorsMigration implements JavaMigration {
    private static final String REPLACEMENT = "An admin can read the cause in the object's log.";

    private record Row(String owner, long number, String text) {}

    @Override
    public MigrationVersion getVersion() {
        return MigrationVersion.fromVersion("11.1");
    }

    @Override
    public String getDescription() {
        return "stored errors";
    }

    @Override
    public @Nullable Integer getChecksum() {
        return null;
    }

    @Override
    public boolean canExecuteInTransaction() {
        return true;
    }

    @Override
    public void migrate(Context context) {
        JdbcClient jdbc = JdbcClient.create(new SingleConnectionDataSource(context.getConnection(), true));
        replaceInObjects(jdbc);
        replaceInHistory(jdbc);
        jdbc.sql("update run_deployments set error = ? where error is not null")
                .param(REPLACEMENT)
                .update();
        jdbc.sql("update wave_runs set error = ? where error like 'The deferred statements of %'")
                .param("The deferred statements of an object failed. " + REPLACEMENT)
                .update();
    }

    /** An error that a person reported is in no log, and stays. */
    private static void replaceInObjects(JdbcClient jdbc) {
        Set<String> logged = jdbc.sql("select line from run_logs where line like 'Failed: %'")
                .query(String.class)
                .set();
        for (Row object : jdbc.sql(
                        "select catalog_id as owner, unit as number, progress as text from project_objects where progress like '%\"error\":\"%'")
                .query(Row.class)
                .list()) {
            JsonNode progress = JsonMapper.shared().readTree(object.text);
            if (logged.contains("Failed: " + progress.at("/tasks/error").asString(""))) {
                progress.withObjectProperty("tasks").put("error", REPLACEMENT);
                jdbc.sql("update project_objects set progress = ? where catalog_id = ? and unit = ?")
                        .params(progress.toString(), object.owner, object.number)
                        .update();
            }
        }
    }

    private static void replaceInHistory(JdbcClient jdbc) {
        for (Row entry : jdbc.sql("""
                        select project_id as owner, version as number, summary as text from project_history
                        where (actor like 'the run of wave %' and action = 'advance' and summary like '% failed for %: %')
                           or (action = 'activate' and summary like 'Failed to activate %: %')""").query(Row.class).list()) {
            jdbc.sql("update project_history set summary = ? where project_id = ? and version = ?")
                    .params(
                            StringUtils.substringBefore(entry.text, ": ") + ": " + REPLACEMENT,
                            entry.owner,
                            entry.number)
                    .update();
        }
    }
}
