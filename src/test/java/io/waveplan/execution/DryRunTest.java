package io.waveplan.execution;

import static io.waveplan.testing.TestProject.ok;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.waveplan.database.target.LossKind;
import io.waveplan.testing.Api;
import io.waveplan.testing.Browser;
import io.waveplan.testing.MariaDb;
import io.waveplan.testing.TestDatabase;
import io.waveplan.testing.TestProject;
import io.waveplan.testing.TestRun;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.databind.JsonNode;

/** What a dry run finds before anything is changed, and what a run then waits for or refuses. */
class DryRunTest {
    private static final String LOGIN = "weak_" + UUID.randomUUID().toString().substring(0, 8);

    private static ServiceWithDatabases databases;
    private static TestDatabase weakSource;
    private static TestDatabase weakTarget;
    private static TestDatabase oldCloud;

    @BeforeAll
    static void start(@TempDir Path folder) {
        weakSource = TestDatabase.create("weak-source").run("create role %s login".formatted(LOGIN));
        weakTarget = TestDatabase.create("weak-target");
        oldCloud = TestDatabase.create("old-cloud");
        databases = new ServiceWithDatabases(
                folder,
                oldCloud.setting(),
                "waveplan.connections.old-cloud.dialect=snowflake",
                asLogin(weakSource).setting(),
                asLogin(weakTarget).setting());
    }

    @AfterAll
    static void stop() {
        databases.close();
    }

    @Test
    void aTableWaitsUntilEachKindThatItLosesIsAccepted() {
        TestRun migration = databases.conversionOf("""
                create table plain (id int primary key, name text default 'x'); create index on plain (name);
                create table lossy (id int check (id > 0), day date default now(), doc jsonb, odd int check (odd % 2 = 1));
                insert into lossy values (1, null, '{}', 1)""");
        ok(migration.write("public.plain_name_idx", "create index plain_name_idx on public.plain (name)"));
        assertThat(groups(dryRun(migration), "losses"))
                .containsExactly(
                        "typeAsText public.lossy: doc (jsonb): kept as text.",
                        "default public.lossy: day (date): the default now() is left out.",
                        "check public.lossy: Left out: CHECK (((odd % 2) = 1)).",
                        "check public.lossy: Left out: CHECK ((id > 0)).");

        assertThat(migration.accepting(LossKind.DEFAULT).run(1).get("state").asString())
                .isEqualTo("waiting");
        assertThat(migration.unfinished(1))
                .containsExactly(
                        "public.lossy deploy: It waits for an admin to accept what it loses: typeAsText, check.");
        assertThat(migration.target().value("select to_regclass('lossy')")).isNull();
        assertThat(dryRun(migration)
                        .get("losses")
                        .valueStream()
                        .map(group -> "%s %s %s"
                                .formatted(group.get("accepted"), group.get("count"), group.get("objectCount"))))
                .containsExactly("false 1 1", "true 1 1", "false 2 1");

        migration.accepting(LossKind.CHECK, LossKind.TYPE_AS_TEXT).awaitRun(1, "done"::equals);
        assertThat(migration.target().value("select count(*) from lossy")).isEqualTo("1");
        assertThat(migration.log("public.lossy")).contains("An accepted loss (check). Left out: CHECK ((id > 0)).");
        assertThat(migration.project().all("/history").stream()
                        .map(line -> line.get("summary").asString()))
                .contains("Accepted these losses on PostgreSQL: typeAsText, check.");
    }

    @Test
    void aMappingWithNoRecordOfItsLossesIsMadeAgainBeforeItIsDeployed() {
        TestRun migration = databases.conversionOf("create table old_mapping (id int check (id > 0))");
        ok(migration.post("1/translate"));
        assertThat(migration.settled(1).get("state").asString()).isEqualTo("done");
        assertThat(databases
                        .service()
                        .context()
                        .getBean(JdbcClient.class)
                        .sql("update translations set losses = null where object_id = 'public.old_mapping'")
                        .update())
                .isOne();

        assertThat(groups(dryRun(migration), "losses"))
                .singleElement()
                .asString()
                .startsWith("check ");
        migration.run(1);
        assertThat(migration.unfinished(1)).singleElement().asString().endsWith("what it loses: check.");

        ok(migration.write("public.old_mapping", "create table public.old_mapping (id bigint)"));
        assertThat(migration.unfinished(1)).singleElement().asString().endsWith("what it loses: check.");
        ok(migration.write("public.old_mapping", "create table public.old_mapping (id int check (id > 0))"));
        migration.awaitRun(1, "done"::equals);
    }

    @Test
    void lossesAreAcceptedForOneVendorAndCanBeWithdrawn() {
        TestProject project = databases.conversionOf("create table t (id int)").project();
        String before = project.etag();
        ok(project.post("/losses?dryRun=true", "{'accept': ['check']}"));
        assertThat(project.get("").has("acceptedLosses")).isFalse();

        ok(project.post("/losses", "{'accept': ['comment', 'check', 'key']}"));
        assertThat(project.api()
                        .send(project.request("POST", "/losses", "{'withdraw': ['key']}")
                                .header("If-Match", before))
                        .outcome())
                .isEqualTo("412 stale-etag");
        ok(project.post("/losses", "{'withdraw': ['key']}"));
        ok(project.send("PATCH", "", "{'name': 'Renamed'}"));
        assertThat(TestProject.texts(project.get("").get("acceptedLosses"))).containsExactly("check", "comment");
        assertThat(List.of("{'accept': ['checks']}", "{'accept': [null]}", "{'accept': ['key'], 'withdraw': ['key']}"))
                .allSatisfy(body ->
                        assertThat(project.post("/losses", body).outcome()).isEqualTo("400 invalid-option"));

        assertThat(ok(project.send("PATCH", "", "{'target': 'snowflake'}")).has("acceptedLosses"))
                .isFalse();
        ok(project.send("PATCH", "", "{'target': null}"));
        assertThat(project.post("/losses", "{'accept': ['key']}").outcome()).isEqualTo("409 no-target");
    }

    @Test
    void rightsAndPrerequisitesAreFoundAndNothingIsChanged() {
        weakSource.run("""
                create extension citext; create schema made; create collation made.mine from "C";
                create table made.hidden (name text collate made.mine); create sequence made.counter;
                create table policed (id int); alter table policed enable row level security;
                create table readable (name citext collate "C");
                grant usage on schema made to %1$s; grant select on policed, readable to %1$s""".formatted(LOGIN));
        TestRun migration =
                TestRun.of(databases.service().api(), weakSource, weakTarget).inOneWave();
        ok(
                migration.write(
                        "public.readable",
                        "create table public.readable (name citext); grant select on public.readable to public, nobody_at_all"));
        List<String> before = weakTarget.definitions();

        JsonNode dry = dryRun(migration);

        String database = weakTarget.value("select current_database()");
        assertThat(groups(dry, "findings"))
                .map(line -> line.replaceAll(
                        "(?s)(sourceUnreadable \\S+ ).*(permission denied|row-level security).*", "$1$2"))
                .containsExactlyInAnyOrder(
                        "noCreateRight schema made: The schema has to be created. Run GRANT CREATE ON DATABASE %s TO %s."
                                .formatted(database, LOGIN),
                        "noCreateRight schema public: Run GRANT USAGE, CREATE ON SCHEMA public TO %s.".formatted(LOGIN),
                        "missingPrerequisite extension citext: The source has it.",
                        "missingPrerequisite collation made.mine: It is needed by made.hidden.",
                        "missingPrerequisite role nobody_at_all: It is needed by public.readable.",
                        "sourceUnreadable made.hidden: permission denied",
                        "sourceUnreadable made.counter: permission denied",
                        "sourceUnreadable public.policed: row-level security");
        assertThat(groups(dry, "losses")).hasSize(2).allMatch(line -> line.startsWith("unplannedObject "));
        assertThat(migration.post("1/run").outcome()).isEqualTo("409 loss-not-accepted");
        assertThat(weakTarget.definitions()).isEqualTo(before);
        assertThat(migration.project().stateOf(1)).isEqualTo("approved");
    }

    @Test
    void objectsAndRowsInTheWayAreFound() {
        String tables = "create table taken (id int); create table filled (id int); create table bare (id int)";
        TestRun migration = databases.migrationOf(tables, "create table absent (id int); create table fresh (id int)");
        migration.target().run(tables, "insert into filled values (1)");
        ok(migration.project().complete("deploy", "public.filled", "public.bare", "public.absent"));

        assertThat(groups(dryRun(migration), "findings"))
                .map(line -> line.substring(0, line.indexOf(':')))
                .containsExactly(
                        "objectInTheWay public.taken", "rowsInTheWay public.filled", "taskFails public.absent");
    }

    @Test
    void anObjectIsLookedForInTheSchemaThatItWouldGoTo() {
        TestProject project = TestProject.create(databases.service().api());
        ok(project.send("PATCH", "", "{'target': 'snowflake'}"));
        ok(project.upload(
                "",
                new Api.Form()
                        .file(
                                "views.sql",
                                "create view sales.a as select 1; create view sales.b as select 1;".getBytes(UTF_8))));
        TestDatabase cloud = databases
                .cloud()
                .run("create schema \"SALES\"; create view \"SALES\".\"A\" as select 1; create view \"B\" as select 1");
        TestRun migration = new TestRun(project, oldCloud, cloud).inOneWave();
        ok(migration.write("sales.a", "create view a as select 1"));
        ok(migration.write("sales.b", "create view b as select 1"));

        assertThat(groups(dryRun(migration), "findings"))
                .map(line -> line.substring(0, line.indexOf(':')))
                .containsExactly("objectInTheWay sales.b", "notChecked The source", "notChecked The target");
    }

    @Test
    void aWaveIsNotRunOverASourceThatHasChangedUntilTheCatalogIsLoadedAgain() {
        TestRun migration = databases.migrationOf("""
                create table same (id int primary key); create table altered (id int); create table dropped (id int);
                create function f(int) returns int return 1; create function f(text) returns int return 2""");
        assertThat(groups(dryRun(migration), "findings")).isEmpty();
        migration
                .source()
                .run(
                        "insert into same values (1); alter table altered add check (id > 0); drop table dropped; create index late on same (id)");

        assertThat(groups(dryRun(migration), "findings"))
                .filteredOn(line -> line.startsWith("sourceChanged"))
                .containsExactlyInAnyOrder(
                        "sourceChanged public.altered: Its definition has changed.",
                        "sourceChanged public.dropped: It is gone.",
                        "sourceChanged public.late: It is new.");
        assertThat(migration.post("1/run").outcome()).isEqualTo("409 source-changed");

        reload(migration);
        migration.runToItsEnd(1);
    }

    @Test
    void aRunDoesNotEndAsDoneIfTheSourceHasChangedMeanwhile() {
        TestRun migration = databases.migrationOf("create table first (id int); create table claimed (id int)");
        TestProject ann = migration.project().as("ann");
        ok(ann.transition("begin", "public.claimed"));
        assertThat(migration.run(1).get("state").asString()).isEqualTo("waiting");

        migration.source().run("alter table first add column late int");
        ok(ann.transition("release", "public.claimed"));

        assertThat(migration
                        .awaitRun(1, state -> state.matches("done|failed"))
                        .get("error")
                        .asString())
                .startsWith("The source has changed since the catalog was read: public.first.");
        assertThat(migration.project().stateOf(1)).isEqualTo("running");

        // The advice of that error mustn't lead to "done" over the old table.
        reload(migration);
        migration.run(1);
        assertThat(migration.unfinished(1))
                .singleElement()
                .asString()
                .startsWith("public.first validateData")
                .contains("late");
        ok(migration.project().post("/object/redeploy?id=public.first"));
        migration.runToItsEnd(1);
        migration.assertTargetMatchesSource();
    }

    @Test
    void aChangeWhileTheLastTaskRunsKeepsItsWaveOpen() throws SQLException {
        TestRun migration = databases.migrationOf("create table t (id int)");
        try (Connection other = DriverManager.getConnection(migration.source().url());
                Statement statement = other.createStatement()) {
            // Only the copy and the comparison of rows have to wait for this lock, so the run can't end first.

            other.setAutoCommit(false);
            statement.execute("lock table t; create table late (id int)");
            ok(migration.post("1/run"));
            await().until(() -> !migration
                    .source()
                    .value(
                            "select count(*) from pg_locks where not granted and database = (select oid from pg_database where datname = current_database())")
                    .equals("0"));
            other.commit();
        }

        assertThat(migration.settled(1).get("error").asString()).contains("has changed", "public.late");
        assertThat(migration.project().stateOf(1)).isEqualTo("running");
        reload(migration);
        migration.runToItsEnd(1);
        assertThat(migration.project().get("").get("state").asString()).isEqualTo("active");
    }

    @Test
    void theLastWaveNoticesAChangeToAnEarlierOnesObjectAndItsOldEditIsNotVerified() {
        TestRun migration = TestRun.of(
                databases.service().api(),
                databases.database("create view v as select 1 as x; create table t (id int)"),
                databases.database());
        migration.project().addWave("First", "public.v");
        migration.project().addWave("Last", "public.t");
        migration.project().approve(1, 2);
        ok(migration.write("public.v", "create view v as select 1 as x"));
        migration.runToItsEnd(1);
        migration.source().run("create or replace view v as select 2 as x");

        assertThat(migration.post("2/run").outcome()).isEqualTo("409 source-changed");
        assertThat(reload(migration).get("affectedWaves").toString()).isEqualTo("[1]");
        migration.run(1);
        assertThat(migration.unfinished(1)).singleElement().asString().contains("Its source has changed");
        ok(migration.write("public.v", "create view v as select 2 as x"));
        migration.awaitRun(1, "done"::equals);
        migration.runToItsEnd(2);
        migration.assertTargetMatchesSource();
    }

    @Test
    void aConvertedTableGetsTheRowsOfItsPartitionsWhichBecomeNoTables() {
        TestRun migration = databases.conversionOf("""
                create table sale (id int primary key) partition by range (id);
                create table low partition of sale for values from (0) to (10) partition by hash (id);
                create table lowest partition of low for values with (modulus 1, remainder 0);
                create table high partition of sale default; create table line (sale int references sale);
                insert into sale values (1), (2), (30); insert into line values (1), (30)""");
        assertThat(dryRun(migration).toString())
                .contains("their rows go into this one", "compared with those of public.sale");

        migration.accepting(LossKind.PARTITIONING).runToItsEnd(1);

        assertThat(
                        migration
                                .target()
                                .value(
                                        "select string_agg(tablename, ' ' order by tablename) from pg_tables where schemaname = 'public'"))
                .isEqualTo("line sale");
        assertThat(migration.target().value("select sum(id) from sale")).isEqualTo("33");
    }

    @Test
    void aRunMayBeAskedForStraightAfterALoad() {
        TestRun migration = databases.migrationOf("create table t (id int)");
        ok(migration.project().as("ann").transition("begin", "public.t"));
        for (int round = 0; round < 5; round++) {
            // The second request meets a run that is still queued or at work.
            ok(migration.post("1/run"));
            reload(migration);
            ok(migration.project().post("/waves/1/retry"));
            assertThat(migration.settled(1).get("state").asString()).isEqualTo("waiting");
        }
    }

    @CanIgnoreReturnValue
    private static JsonNode reload(TestRun migration) {
        return ok(migration
                .project()
                .send(
                        "PUT",
                        "/catalog",
                        "{'connection': '%s'}".formatted(migration.source().name())));
    }

    @Test
    void mariaDbSaysWhatItsTablesHaveAndWhereItsCountersStand(@TempDir Path folder) {
        String script = """
                create table plain (id int auto_increment primary key, name varchar(9) collate utf8mb4_bin);
                create table rich (id int check (id > 0), name varchar(9) comment 'Who', mood enum('ok'),
                  seen timestamp null on update current_timestamp, key by_name (name)) partition by hash (id);
                create table child (id int unique, plain int, foreign key (plain) references plain (id));
                create sequence numbers;""";
        TestDatabase source = MariaDb.create("maria")
                .run(
                        script,
                        "insert into plain () values (), (), (); delete from plain where id > 1; do nextval(numbers)");
        String schema = source.value("select database()");
        source.run("create user %s; grant select on %s.* to %1$s".formatted(LOGIN, schema));
        TestDatabase reader = new TestDatabase("maria", source.url().replace("user=root", "user=" + LOGIN));
        try (ServiceWithDatabases own = new ServiceWithDatabases(folder, reader.setting())) {
            TestProject project = TestProject.create(own.service().api());
            ok(project.send("PATCH", "", "{'target': 'postgresql'}"));
            ok(project.upload("", new Api.Form().file("schema.sql", script.getBytes(UTF_8))));
            TestRun migration = new TestRun(project, reader, own.database()).inOneWave();
            ok(migration.write("numbers", "create sequence numbers"));

            assertThat(groups(dryRun(migration), "losses"))
                    .map(line -> line.substring(0, line.indexOf(':')))
                    .containsExactlyInAnyOrder(
                            "index child",
                            "typeAsText rich",
                            "default rich",
                            "check rich",
                            "index rich",
                            "collation rich",
                            "comment rich",
                            "partitioning rich");
            migration.accepting(LossKind.values()).runToItsEnd(1);

            assertThat(migration.target().value("insert into plain default values returning id"))
                    .isEqualTo("4");
            assertThat(
                            migration
                                    .target()
                                    .value(
                                            "select string_agg(contype::text, '' order by contype) from pg_constraint where conrelid >= 16384 and contype <> 'n'"))
                    .isEqualTo("fpu");
            assertThat(migration.target().value("select nextval('numbers')")).isEqualTo("1001");
        }
    }

    @Test
    void theConsoleListsLossesFirstAndTakesTheDecision() {
        Browser browser = Browser.get();
        TestRun migration = databases.conversionOf("""
                create table orders (id int check (id > 0), day date default now()); comment on table orders is 'x';
                create table "<b>taken" (id int check (id < 9))""");
        migration.target().run("create table \"<b>taken\" (id int)");
        String project = databases
                .service()
                .api()
                .request("/console/projects/" + migration.project().code())
                .build()
                .uri()
                .toString();

        browser.open(project + "/losses");
        browser.find("[name=accept][value=comment]").click();
        browser.click("Save");
        browser.shows(".tabs", "1 accepted");

        browser.open(project + "/waves/1/run");
        browser.find("#target [value=%s]".formatted(migration.target().name())).click();
        browser.click("Dry run");
        browser.shows(".losses .warn", "Checks: 2 in 2 objects, not accepted");
        browser.shows(".losses", "Comments: 1 in 1 object, accepted");
        browser.shows(".findings", "<b>taken");

        migration.target().run("drop table \"<b>taken\"");
        browser.click("Accept the losses and run");
        browser.driver().switchTo().alert().accept();
        browser.shows("#resting header .badge", "Done");

        browser.open(project + "/losses");
        browser.find("[name=accept][value=check]:checked").click();
        browser.click("Save");
        browser.shows(".tabs", "2 accepted");
        browser.finish();
    }

    private static JsonNode dryRun(TestRun migration) {
        return ok(migration.post("1/run?dryRun=true"));
    }

    private static List<String> groups(JsonNode dry, String field) {
        return dry.get(field)
                .valueStream()
                .flatMap(group -> group.get("items")
                        .valueStream()
                        .map(item -> "%s %s: %s"
                                .formatted(
                                        group.get("kind").asString(),
                                        item.get("name").asString(),
                                        item.get("text").asString())))
                .toList();
    }

    private static TestDatabase asLogin(TestDatabase database) {
        return new TestDatabase(database.name(), database.url().replaceFirst("user=\\w+", "user=" + LOGIN));
    }
}
