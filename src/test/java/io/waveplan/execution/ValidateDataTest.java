package io.waveplan.execution;

import static io.waveplan.testing.TestProject.ok;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.waveplan.database.target.LossKind;
import io.waveplan.testing.Api;
import io.waveplan.testing.TestDatabase;
import io.waveplan.testing.TestRun;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a run between two PostgreSQL databases says where the target's rows aren't the source's. */
class ValidateDataTest {

    private static ServiceWithDatabases databases;

    @BeforeAll
    static void start(@TempDir Path folder) {
        databases = new ServiceWithDatabases(folder);
    }

    @AfterAll
    static void stop() {
        databases.close();
    }

    @Test
    void aColumnThatRoundsFailsUntilThatLossIsAcceptedAndOnlyAdminsGetTheKeys() {
        TestRun migration = databases.migrationOf("""
                create table t (name text primary key, amount numeric(8, 3));
                insert into t values ('ann', 1.5), ('secret', 2.675)""");
        ok(migration.write("public.t", "create table t (name text primary key, amount numeric(8, 2))"));
        String forEveryone = "The values differ in the column amount.";

        migration.run(1);
        assertThat(migration.unfinished(1))
                .singleElement()
                .asString()
                .contains(forEveryone, "accept the loss decimalPlaces")
                .endsWith("\n(name) = (secret) has other values on the target.");
        assertThat(migration.project().object("public.t").toString())
                .contains(forEveryone)
                .doesNotContain("secret");
        assertThat(migration.project().get("/history").toString()).doesNotContain("secret");

        ok(migration.accepting(LossKind.DECIMAL_PLACES).project().post("/waves/1/retry"));
        assertThat(migration.settled(1).get("state").asString())
                .as(() -> migration.unfinished(1).toString())
                .isEqualTo("done");
    }

    @Test
    void aPartitionThatTheCatalogLacksFailsItsParent() {
        String script =
                "create table t (n int) partition by list (n); create table \"One\" partition of t for values in (1);";
        TestDatabase source = databases.database(
                script, "create table two partition of t for values in (2); insert into t values (1), (2)");
        TestRun migration = TestRun.of(databases.service().api(), source, databases.database());
        ok(migration.project().upload("", new Api.Form().file("schema.sql", script.getBytes(UTF_8))));

        migration.inOneWave().run(1);
        assertThat(migration.unfinished(1))
                .singleElement()
                .asString()
                .contains("t validateData: The catalog lacks the partitions \"public\".\"two\", whose");
    }
}
