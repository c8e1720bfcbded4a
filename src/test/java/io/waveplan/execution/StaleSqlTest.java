package io.waveplan.execution;

import static io.waveplan.testing.TestProject.ok;
import static org.assertj.core.api.Assertions.assertThat;

import io.waveplan.database.target.LossKind;
import io.waveplan.testing.ChatEndpoint;
import io.waveplan.testing.TestProject;
import io.waveplan.testing.TestRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** SQL that was made for another vendor, or from another source text, is never deployed. */
class StaleSqlTest {
    private static final ChatEndpoint ENDPOINT = new ChatEndpoint();

    private static ServiceWithDatabases databases;
    private static Path root;

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        root = Files.createDirectory(folder.resolve("scai"));
        List<String> settings = new ArrayList<>(ENDPOINT.settings());
        settings.add("waveplan.project-roots=" + root);
        databases = new ServiceWithDatabases(folder, settings.toArray(String[]::new));
    }

    @AfterAll
    static void stop() {
        databases.close();
        ENDPOINT.close();
    }

    @Test
    void anotherVendorGetsItsOwnSqlAndAHandEditComesBack() {
        TestRun migration = databases.conversionOf("create view v as select 1 as x; create view mine as select 1 as x");
        TestProject project = migration.project();
        ok(project.send("PATCH", "", "{'target': 'snowflake'}"));
        ok(migration.write("public.mine", "create view mine as select 'by hand' as x"));
        ENDPOINT.usually(request -> ChatEndpoint.Answer.sql("create view public.%s as select '%s' as x"
                .formatted(
                        request.mentions("public.mine") ? "mine" : "v",
                        request.mentions("Snowflake") ? "snow" : "elephant")));
        translate(migration);
        assertThat(sqlOf(project, "public.v").get("sql").asString()).contains("snow");

        ok(project.send("PATCH", "", "{'target': 'postgresql'}"));

        assertThat(project.object("public.v").get("task").asString()).isEqualTo("convert");
        assertThat(sqlOf(project, "public.mine").at("/otherEdits/0/sql").asString())
                .contains("by hand");
        migration.runToItsEnd(1);
        assertThat(migration.target().column("select x from v union all select x from mine"))
                .containsExactly("elephant", "elephant");

        assertThat(project.send("PATCH", "", "{'target': 'snowflake'}").outcome())
                .isEqualTo("409 project-started");
        ok(project.post("/target", "{'target': 'snowflake', 'confirm': true}"));
        assertThat(project.object("public.mine").get("task").asString()).isEqualTo("convert");
        assertThat(sqlOf(project, "public.mine").get("sql").asString()).contains("by hand");
    }

    @Test
    void aChangedSourceIsConvertedAgainAndItsHandEditWaitsToBeSavedAgain() {
        TestRun migration = databases
                .conversionOf(
                        "create table t (id int); create view v as select 1 as x; create view mine as select 1 as x")
                .accepting(LossKind.values());
        TestProject project = migration.project();
        ok(migration.write("public.mine", "create view mine as select 1 as x"));
        ENDPOINT.usually(request -> ChatEndpoint.Answer.sql(
                "create view public.v as select %d as x".formatted(request.mentions("777") ? 777 : 1)));
        translate(migration);

        migration.source().run("""
                alter table t add note text; insert into t values (1, 'new');
                create or replace view v as select 777 as x; create or replace view mine as select 777 as x""");
        ok(project.send(
                "PUT",
                "/catalog",
                "{'connection': '%s'}".formatted(migration.source().name())));

        assertThat(project.object("public.t").get("task").asString()).isEqualTo("convert");
        assertThat(sqlOf(project, "public.mine").get("stale").asBoolean()).isTrue();
        migration.run(1);
        assertThat(migration.target().value("select note || x from t, v")).isEqualTo("new777");
        assertThat(migration.unfinished(1))
                .singleElement()
                .asString()
                .startsWith("public.mine convert: Its source has changed");
        ok(migration.write("public.mine", "create view mine as select 777 as x"));
        migration.awaitRun(1, "done"::equals);
    }

    @Test
    void aRegistrysConvertedSqlAndProgressAreNotAnotherVendors() throws IOException {
        Files.writeString(Files.createDirectory(root.resolve("registry")).resolve("t.json"), """
         {"id": "t", "kind": "databaseObject", "inScope": true, "source": {"objectType": "table", "name": "t", "platform": "sqlServer"},
          "files": {"converted": {"path": "t.sql"}}, "codeStatus": {"conversion": {"status": "completed"}}}""");
        Files.writeString(root.resolve("t.sql"), "create table t (a variant)");
        TestProject project = TestProject.create(databases.service().api());
        project.load(root);
        assertThat(project.get("").get("sourceDialect").asString()).isEqualTo("sqlserver");
        assertThat(project.object("t").get("task").asString()).isEqualTo("deploy");
        assertThat(sqlOf(project, "t").get("sql").asString()).contains("variant");

        ok(project.send("PATCH", "", "{'target': 'bigquery'}"));
        project.load(root);

        assertThat(project.object("t").get("task").asString()).isEqualTo("convert");
        assertThat(sqlOf(project, "t").get("sql").isNull()).isTrue();
    }

    private static void translate(TestRun migration) {
        ok(migration.project().post("/waves/1/translate"));
        assertThat(migration.settled(1).get("state").asString()).isEqualTo("done");
    }

    private static JsonNode sqlOf(TestProject project, String id) {
        return project.get("/object/translation?id=" + id);
    }
}
