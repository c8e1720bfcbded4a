package io.waveplan.execution;

import static io.waveplan.testing.TestProject.ok;
import static org.assertj.core.api.Assertions.assertThat;

import io.waveplan.database.target.LossKind;
import io.waveplan.testing.Api;
import io.waveplan.testing.TestDatabase;
import io.waveplan.testing.TestProject;
import io.waveplan.testing.TestRun;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.databind.JsonNode;

/** Editing an object that a run has deployed, and deploying it again. */
class RedeployTest {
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
    void anObjectIsReplacedWithItsPartsInOneTransaction() {
        TestRun migration = databases.migrationOf("""
                create table t (id serial primary key, note text); create index by_note on t (note); select setval('t_id_seq', 7);
                create function f(a int) returns int return 1; create function f(a text) returns int return 2""");
        TestProject project = migration.project();
        migration.runToItsEnd(1);

        JsonNode dry = ok(project.post("/object/redeploy?id=public.t&dryRun=true"));
        assertThat(TestProject.texts(dry.get("reopened"))).containsExactly("public.t", "public.by_note");
        assertThat(project.stateOf(1)).isEqualTo("done");

        ok(migration.write("public.t", "create table public.t (id nonsense)"));
        ok(migration.write("public.f(integer)", "create function public.f(a bigint) returns int return 3"));
        assertThat(project.get("/history").at("/items/1/summary").asString())
                .isEqualTo(
                        "Edited the translation of public.t. It is to be deployed again. Tasks of public.by_note reopen with it.");
        assertThat(ok(migration.post("1/run?dryRun=true")).get("steps").toString())
                .contains("takes the place")
                .doesNotContain("would fail");
        migration.run(1);
        assertThat(migration.unfinished(1).get(0))
                .startsWith("public.t deploy:")
                .contains("nonsense");
        assertThat(migration.target().value("select to_regclass('by_note')")).isEqualTo("by_note");
        assertThat(
                        migration
                                .target()
                                .column(
                                        "select oid::regprocedure || ' ' || pg_get_function_sqlbody(oid) from pg_proc where proname = 'f' order by 1"))
                .containsExactly("f(bigint) RETURN 3", "f(text) RETURN 2");

        ok(project.send("DELETE", "/object/translation?id=public.t", ""));
        ok(project.send("DELETE", "/object/translation?id=public.f(integer)", ""));
        ok(project.post("/waves/1/retry"));
        migration.awaitRun(1, "done"::equals);
        migration.assertTargetMatchesSource();
        assertThat(migration.target().value("select nextval('t_id_seq')")).isEqualTo("8");
    }

    @Test
    void rowsDependentsAndOthersObjectsAreInTheWay() {
        TestRun migration = databases.migrationOf("""
                create schema s; create table filled (id int); insert into filled values (1);
                create table base (id int); create view above as select id from base; create table indexed (id int);
                create view replaced as select 1 as x; create table late (id int); create sequence used; select nextval('used')""");
        migration.runToItsEnd(1);
        migration
                .target()
                .run("create index theirs on indexed (id); drop view replaced; create view replaced as select 1 as x");

        assertThat(refusal(migration, "public.filled"))
                .startsWith("409 in-the-way")
                .contains("holds rows");
        assertThat(refusal(migration, "public.base"))
                .contains("view above depends on table base")
                .doesNotContain("CASCADE");
        assertThat(refusal(migration, "public.indexed")).contains("index theirs");
        assertThat(refusal(migration, "public.replaced")).contains("Somebody has replaced");
        assertThat(refusal(migration, "public.used")).contains("has given out numbers");
        assertThat(refusal(migration, "s")).startsWith("409 already-deployed");
        assertThat(migration.write("public.filled", "create table filled ()").outcome())
                .isEqualTo("409 in-the-way");
        assertThat(migration
                        .project()
                        .get("/object/translation?id=public.filled")
                        .get("origin")
                        .isNull())
                .isTrue();

        // What was removed to clear the way comes back, and a row that comes after the request is kept.
        migration.target().run("drop view above");
        ok(migration.project().post("/object/redeploy?id=public.base"));
        ok(migration.project().post("/object/redeploy?id=public.late"));
        migration.target().run("insert into late values (1)");
        migration.run(1);
        assertThat(migration.unfinished(1))
                .singleElement()
                .asString()
                .startsWith("public.late deploy:")
                .contains("holds rows");
        assertThat(migration.target().value("select count(*) || ' ' || to_regclass('above') from late"))
                .isEqualTo("1 above");
    }

    /** The service's own records are put back to how a crash just after the target's commit leaves them. */
    @Test
    void aReplacementThatWasCommittedIsNotMadeTwice() {
        TestRun migration = databases.migrationOf("create view v as select 1 as x");
        migration.runToItsEnd(1);
        JdbcClient own = databases.service().context().getBean(JdbcClient.class);
        String ofView = " where object_id = 'public.v'";
        ok(migration.write("public.v", "create view public.v as select 2 as x"));
        String reopened = own.sql("select deployment from run_deployments" + ofView)
                .query(String.class)
                .single();
        migration.runToItsEnd(1);
        Map<String, Object> receipt =
                own.sql("select * from run_receipts" + ofView).query().singleRow();
        String made = migration.target().value("select 'v'::regclass::oid");

        ok(migration.project().post("/object/redeploy?id=public.v"));
        own.sql("update run_deployments set deployment = ?" + ofView)
                .param(reopened)
                .update();
        own.sql("insert into run_receipts values (:project_id, :target, :object_id, :step, :format, :receipt)")
                .params(receipt)
                .update();
        migration.runToItsEnd(1);

        assertThat(migration.target().value("select 'v'::regclass::oid || ' ' || x from v"))
                .isEqualTo(made + " 2");
    }

    @Test
    void withoutTransactionsAViewIsReplacedAndATableDropped() {
        TestDatabase cloud = databases.cloud().run("create schema \"PUBLIC\"");
        TestDatabase source = databases.database(
                "create table a (id int); create table b (id int); insert into b values (1); create view w as select 1 as x");
        TestRun migration = TestRun.of(databases.service().api(), "PostgreSQL", source, "snowflake", cloud)
                .inOneWave()
                .accepting(LossKind.values());
        ok(migration.write("public.w", "create view \"PUBLIC\".\"W\" as select 1 as x"));
        ok(migration.write("public.a", "create table \"PUBLIC\".\"A\" (\"ID\" int)"));
        ok(migration.write("public.b", "create table \"PUBLIC\".\"B\" (\"ID\" int)"));
        migration.runToItsEnd(1);
        String view = cloud.value("select '\"PUBLIC\".\"W\"'::regclass::oid");

        assertThat(refusal(migration, "public.b")).contains("holds rows");
        ok(migration.write("public.w", "create view \"PUBLIC\".\"W\" as select 2 as x"));
        ok(migration.write("public.a", "create table \"PUBLIC\".\"A\" (\"ID\" int, more int)"));
        migration.runToItsEnd(1);

        assertThat(cloud.value("select '\"PUBLIC\".\"W\"'::regclass::oid || ' ' || x from \"PUBLIC\".\"W\""))
                .isEqualTo(view + " 2");
        assertThat(cloud.value("select count(more) from \"PUBLIC\".\"A\"")).isEqualTo("0");
    }

    private static String refusal(TestRun migration, String id) {
        Api.Answer answer = migration.project().post("/object/redeploy?id=" + id);
        return answer.outcome() + " " + answer.text("detail");
    }
}
