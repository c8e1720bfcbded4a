package io.waveplan.execution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.waveplan.database.DatabaseConnection;
import io.waveplan.database.target.Journal;
import io.waveplan.database.target.Receipt;
import io.waveplan.database.target.TablePair;
import io.waveplan.database.target.TargetConflictException;
import io.waveplan.database.target.TargetDialect;
import io.waveplan.database.target.TargetDialects;
import io.waveplan.database.target.TargetName;
import io.waveplan.estate.Name;
import io.waveplan.execution.runners.jdbc.DeploymentScript;
import io.waveplan.execution.runners.jdbc.ScriptDeployer;
import io.waveplan.testing.TestDatabase;
import io.waveplan.testing.TestProject;
import io.waveplan.testing.TestRun;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import org.apache.commons.lang3.function.FailableRunnable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.json.JsonMapper;

/** A crash on each side of each receipt. The next attempt has to end with the work done once. */
class CrashWindowTest {
    private static final TargetDialect POSTGRES = TargetDialects.of("postgresql", "postgresql");
    private static final TargetDialect COMMITTING = TargetDialects.of("snowflake", "postgresql");
    private static final TargetName TABLE = new TargetName("", "public", "t", null);
    private static final String CREATE =
            "create or replace table \"public\".\"t\" (id int, note text); comment on table t is 'x'";

    private static ServiceWithDatabases databases;
    private static TestDatabase source;
    private static TestDatabase cloud;
    private static TestDatabase postgres;

    private static final class Crash extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    /** Crashes once: an even moment is just before a write, and an odd one just after. */
    private static final class Crashing implements Journal {
        private Receipt receipt = Receipt.NONE;
        private int moments;

        Crashing(int moment) {
            moments = moment;
        }

        @Override
        public String key() {
            return "t";
        }

        @Override
        public Receipt read() {
            return receipt;
        }

        @Override
        public void write(Receipt next) {
            pass();
            receipt = next;
            pass();
        }

        @Override
        public void log(String line) {}

        /** Does the work as far as the crash. No other follows. */
        void attempt(FailableRunnable<SQLException> work) throws SQLException {
            try {
                work.run();
            } catch (Crash e) {
                assertThat(moments).isNegative();
            }
            moments = -1;
        }

        private void pass() {
            if (moments-- == 0) {
                throw new Crash();
            }
        }
    }

    @BeforeAll
    static void start(@TempDir Path folder) {
        databases = new ServiceWithDatabases(folder);
        source = databases.database(
                "create table t as select id, nullif(id % 3, 0)::text note from generate_series(1, 12000) id");
        cloud = databases.cloud();
        postgres = databases.database();
    }

    @AfterAll
    static void stop() {
        databases.close();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aTableIsDeployedAndFilledOnceWhereverTheCrashIs(boolean transactional) throws SQLException {
        TestDatabase target = transactional ? postgres : cloud;
        TargetDialect dialect = transactional ? POSTGRES : COMMITTING;
        // The last moment is never reached, so the crash comes after the work and before its record.
        for (int moment = 0; moment <= (transactional ? 2 : 10); moment++) {
            target.run("drop table if exists t");
            Crashing deploying = new Crashing(moment);
            Crashing copying = new Crashing(moment);
            deploying.attempt(() -> deploy(target, dialect, deploying));
            deploy(target, dialect, deploying);
            copying.attempt(() -> copy(target, dialect, copying));
            assertThat(copy(target, dialect, copying)).isEqualTo(12_000);
            assertThat(target.rows()).as("after a crash at moment %d", moment).isEqualTo(source.rows());

            target.run("insert into t values (0)");
            assertThatThrownBy(() -> copy(target, dialect, copying)).isInstanceOf(TargetConflictException.class);
        }
        assertThatThrownBy(() -> deploy(target, dialect, new Crashing(-1))).isInstanceOf(TargetConflictException.class);
        assertThat(target.value("select count(*) from t")).isEqualTo("12001");
    }

    @Test
    void sqlThatWasEditedAfterACrashDoesNotCountAsDeployed() throws SQLException {
        TestDatabase target = databases.database();
        Crashing journal = new Crashing(-1);
        deploy(target, "int", journal);
        deploy(target, "int", journal);

        assertThatThrownBy(() -> deploy(target, "bigint", journal)).hasMessageContaining("its SQL has changed since");
        target.run("drop table t");
        deploy(target, "bigint", journal);
        assertThat(target.value("select pg_typeof(max(id)) from t")).isEqualTo("bigint");
    }

    @Test
    void aCountGivesNoRightToEmptyATable() throws SQLException {
        TestDatabase target = databases.database("create table t (id int, note text)");
        // Just after the second receipt of an INSERT, so the first one's rows are in.
        Crashing journal = new Crashing(5);
        journal.attempt(() -> copy(target, COMMITTING, journal));
        assertThat(target.value("select count(*) from t")).isEqualTo("5000");

        target.run("update t set note = 'theirs' where id = 4000");
        assertThatThrownBy(() -> copy(target, COMMITTING, journal))
                .isInstanceOf(TargetConflictException.class)
                .hasMessageContaining("5,000 rows that Waveplan can't account for");
        target.run("update t set note = '1' where id = 4000");
        Receipt withChecksum = journal.read();
        journal.write(JsonMapper.shared().readValue("""
                {"transaction": 0, "rows": 5000, "rowsInFlight": 10000, "done": [], "made": [], "inFlight": "",
                 "countedAt": "%s"}""".formatted(Instant.now()), Receipt.class));
        assertThatThrownBy(() -> copy(target, COMMITTING, journal)).isInstanceOf(TargetConflictException.class);
        assertThat(target.value("select count(*) from t")).isEqualTo("5000");

        journal.write(withChecksum);
        assertThat(copy(target, COMMITTING, journal)).isEqualTo(12_000);
        assertThat(target.rows()).isEqualTo(source.rows());
        target.run("update t set note = 'theirs'");
        assertThat(copy(target, COMMITTING, journal)).isEqualTo(12_000);
        assertThat(target.column("select distinct note from t")).containsExactly("theirs");
    }

    @Test
    void aStoredReceiptNeedsNoChecksumsAndKeepsThem() {
        JsonMapper json = JsonMapper.shared();
        Receipt summed = new Receipt(0, 1, 2, List.of(), List.of(), "", Long.MIN_VALUE, 3L);

        assertThat(json.readValue(json.writeValueAsString(summed), Receipt.class))
                .isEqualTo(summed);
        assertThat(json.readValue("""
                {"transaction": 0, "rows": 0, "rowsInFlight": 0, "done": [], "made": [], "inFlight": ""}""", Receipt.class)).isEqualTo(Receipt.NONE);
    }

    @Test
    void aTransactionThatDidNotCommitGivesNoRightToWhatOthersMake() {
        TestDatabase target = databases.database();
        Journal journal = new Crashing(1);
        assertThatThrownBy(() -> deploy(target, POSTGRES, journal)).isInstanceOf(Crash.class);

        target.run("create table t (theirs int)");

        assertThatThrownBy(() -> deploy(target, POSTGRES, journal)).isInstanceOf(TargetConflictException.class);
    }

    @Test
    void aRunOnSnowflakesDialectLinksToWhereItDeployed() {
        TestRun migration = TestRun.of(
                        databases.service().api(),
                        "PostgreSQL",
                        databases.database("create table u as select 1 id"),
                        "snowflake",
                        cloud)
                .inOneWave();
        TestProject.ok(migration.write("public.u", "create table \"u\" (id int)"));

        migration.runToItsEnd(1);

        String link = "https://app.snowflake.com/ACME/EAST/#/data/databases/%s/schemas/public"
                .formatted(cloud.value("select current_database()"));
        assertThat(migration.settled(1).at("/location/link").asString()).isEqualTo(link);
        assertThat(migration
                        .project()
                        .get("/waves/1/run/objects")
                        .at("/items/0/link")
                        .asString())
                .isEqualTo(link);
        cloud.run("drop table u");
    }

    private static void deploy(TestDatabase target, TargetDialect dialect, Journal journal) throws SQLException {
        try (DatabaseConnection link = databases.open(target)) {
            new ScriptDeployer(link, dialect, journal).run(DeploymentScript.of(dialect, CREATE, TABLE, false));
        }
    }

    private static void deploy(TestDatabase target, String type, Journal journal) throws SQLException {
        try (DatabaseConnection link = databases.open(target)) {
            new ScriptDeployer(link, POSTGRES, journal)
                    .run(
                            DeploymentScript.of(POSTGRES, "create table t (id %s)".formatted(type), TABLE, false),
                            type,
                            () -> {});
        }
    }

    private static long copy(TestDatabase target, TargetDialect dialect, Journal journal) throws SQLException {
        try (DatabaseConnection from = databases.open(source);
                DatabaseConnection to = databases.open(target)) {
            return TablePair.of(from, Name.of("t"), to, TABLE, dialect).copy(journal);
        }
    }
}
