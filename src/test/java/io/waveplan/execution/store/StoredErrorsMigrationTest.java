package io.waveplan.execution.store;

import static org.assertj.core.api.Assertions.assertThat;

import io.waveplan.testing.Postgres;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

class StoredErrorsMigrationTest {
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void whatRunsStoredIsLeftOnlyWhereAdminsReadIt(boolean sqlite, @TempDir Path folder) {
        String url = sqlite ? "jdbc:sqlite:" + folder.resolve("old.db") : Postgres.newDatabase();
        Flyway.configure().dataSource(url, null, null).target("6").load().migrate();
        JdbcClient jdbc = JdbcClient.create(new DriverManagerDataSource(url));
        """
        projects values ('p', 'P', 'default', 3, 1, '{}', '{}', false, 'c', 0, 0)
        project_catalogs values ('c', 'p')
        project_objects values ('c', 0, 2, 1, false, '{"tasks":{"error":"bad \\"4711\\"","failures":1}}')
        project_objects values ('c', 1, 3, 1, false, '{"tasks":{"error":"No room","failures":1}}')
        project_history (project_id, version, made_at, actor, action, summary, wave, objects) values ('p', 2, 0, 'the run of wave 1', 'advance', 'migrateData failed for t: bad "4711"', 1, '[]')
        project_history (project_id, version, made_at, actor, action, summary, wave, objects) values ('p', 3, 0, 'ann', 'advance', 'deploy failed for u: No room', 1, '[]')
        project_history (project_id, version, made_at, actor, action, summary, wave, objects) values ('p', 4, 0, 'boss', 'activate', 'Failed to activate job: The command ended with exit code 1: 4711', 1, '[]')
        run_logs values ('p', 't', 1, 0, 'migrateData', 'Failed: bad "4711"')
        run_deployments values ('p', 'new', 't', 1, '{}', true, 'bad 4711', 1)
        wave_runs (project_id, wave, id, mode, workspace, uses_unbound, catalog_id, requested_by, requested_at, state, error, updated_at) values ('p', 1, 'r', 'run', 'default', true, 'c', 'boss', 0, 'failed', 'The deferred statements of t failed: bad 4711', 0)
        """.lines().forEach(row -> jdbc.sql("insert into " + row).update());

        Flyway.configure()
                .dataSource(url, null, null)
                .javaMigrations(new StoredErrorsMigration())
                .load()
                .migrate();

        List<String> texts = jdbc.sql("""
                select progress from project_objects union all select summary from project_history
                union all select error from run_deployments union all select error from wave_runs""").query(String.class).list();
        assertThat(texts).hasSize(7).noneMatch(text -> text.contains("4711"));
        assertThat(texts).filteredOn(text -> text.contains("No room")).hasSize(2);
        ObjectLogRepository logs = new ObjectLogRepository(jdbc, Clock.systemUTC());
        assertThat(logs.after(0, "p", "t", 1, true).get(0).text()).isEqualTo("Failed: bad \"4711\"");
        assertThat(logs.after(0, "p", "t", 1, false).get(0).text()).startsWith("Only an admin");
    }
}
