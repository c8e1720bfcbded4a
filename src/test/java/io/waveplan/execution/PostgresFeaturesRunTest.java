package io.waveplan.execution;

import static io.waveplan.testing.TestProject.ok;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.waveplan.database.DatabaseConnection;
import io.waveplan.database.postgresql.PostgresType;
import io.waveplan.testing.Api;
import io.waveplan.testing.TestDatabase;
import io.waveplan.testing.TestRun;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What is easy to lose between two PostgreSQL databases. {@link RandomMigrationTest} tries many more features. */
class PostgresFeaturesRunTest {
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
    void forcedRowSecurityHidesNoRowFromTheCopyOrFromAKey() {
        TestDatabase source = databases.database("""
                create table parent (id serial primary key); insert into parent values (1), (2);
                create table child (id int references parent); insert into child values (1), (2);
                alter table parent enable row level security, force row level security;
                alter table child enable row level security, force row level security;
                create policy odd on parent using (id = 1); create policy every on child using (true);
                create materialized view seen as select * from child""");
        TestDatabase target = databases.ofPlainOwner();
        TestRun migration =
                TestRun.of(databases.service().api(), source, target).inOneWave();

        migration.runToItsEnd(1);

        assertThat(target.column("select id from parent")).containsExactly("1");
        String asSuperuser = target.url().replaceFirst("user=\\w+", "user=postgres");
        new TestRun(migration.project(), source, new TestDatabase("", asSuperuser)).assertTargetMatchesSource();
    }

    @Test
    void aPolicyForARoleThatTheTargetLacksSaysSo() {
        TestRun migration = databases.migrationOf("create table t (); create policy own on t using (true)");
        ok(migration.write(
                "public.own", "create policy own on public.t to pg_monitor, \"Clerks\", current_user using (true)"));

        migration.run(1);

        assertThat(migration.unfinished(1))
                .singleElement()
                .asString()
                .contains("lacks: \"Clerks\". Create them there with CREATE ROLE");
    }

    @Test
    void aScriptGivesPoliciesRulesStatisticsCommentsAndSettings() {
        String script = """
                create table public.t (id int not null, who text); create table public.log (id int);
                create function public.me() returns text language plpgsql as $$ begin return 'me'; end $$;
                comment on function public.me() is 'Outlasts its replacement';
                create or replace function public.me() returns text language sql return 'I';
                create policy own on public.t for select using (false);
                alter policy own on public.t using (who = public.me() and id in (select id from public.log));
                alter policy own on public.t rename to mine;
                create policy gone on public.t using (true); comment on policy gone on public.t is 'Dropped';
                drop policy gone on public.t; create policy gone on public.t as restrictive using (true);
                create rule logged as on delete to public.t do also (insert into public.log values (old.id); notify t);
                alter table public.t disable rule logged;
                create statistics public.both_ on id, who from public.t; alter statistics public.both_ set statistics 5;
                create unique index one on public.t (id); alter table only public.t replica identity using index one;
                create view public.v as select id from public.t; alter table only public.v alter column id set default 1;
                create sequence public.next owned by public.t.id start 5; alter table public.t alter id set default nextval('public.next');
                create sequence public.spare; alter sequence public.spare owned by public.log.id;
                comment on column public.v.id is 'A; b'; comment on table public.t is 'All';
                """;
        TestRun migration = TestRun.of(databases.service().api(), databases.database(script), databases.database());
        ok(migration.project().upload("", new Api.Form().file("schema.sql", script.getBytes(UTF_8))));

        migration.inOneWave().runToItsEnd(1);

        migration.assertTargetMatchesSource();
        assertThat(migration.project().object("public.own").get("needs").toString())
                .contains("public.t", "public.me", "public.log");
    }

    @Test
    void aDumpsIndexKeepsItsNameOnAPartitionThatComesAfterTheParentsIndex() {
        String dump = """
                CREATE TABLE public.ev (id integer NOT NULL) PARTITION BY RANGE (id);
                CREATE TABLE public.ev_a (id integer NOT NULL);
                ALTER TABLE ONLY public.ev ATTACH PARTITION public.ev_a DEFAULT;
                CREATE UNIQUE INDEX whole ON ONLY public.ev USING btree (id);
                CREATE UNIQUE INDEX part ON public.ev_a USING btree (id);
                ALTER TABLE ONLY public.ev_a REPLICA IDENTITY USING INDEX part;
                ALTER INDEX public.whole ATTACH PARTITION public.part;
                """;
        TestRun migration = TestRun.of(databases.service().api(), databases.database(dump), databases.database());
        ok(migration.project().upload("", new Api.Form().file("schema.sql", dump.getBytes(UTF_8))));
        migration.project().addWave("Parent", "public.ev", "public.whole");
        migration.project().addWave("Partition", "public.ev_a", "public.part");
        migration.project().approve(1, 2);

        migration.runToItsEnd(1);
        migration.runToItsEnd(2);

        migration.assertTargetMatchesSource();
    }

    @Test
    void subpartitionsKeepTheirIndexesAndAnIdentityItsOwnType() {
        TestRun migration = databases.migrationOf("""
                create table whole (id int, b int) partition by range (id);
                create table half partition of whole default partition by list (b); create table leaf partition of half default;
                create index on whole ((id + 1)); insert into whole values (1, 1);
                create table t (id smallint generated always as identity); alter sequence t_id_seq as bigint maxvalue 99""");
        ok(migration.project().post("/waves/1/withdraw"));
        migration.project().addWave("Indexes");
        ok(migration.project().move("public.whole_expr_idx", 2, false));
        migration.project().approve(1, 2);

        migration.runToItsEnd(1);
        migration.runToItsEnd(2);

        migration.assertTargetMatchesSource();
    }

    @Test
    void largeObjectsKeepTheirNumbersAndOneInTheWayIsLeftAlone() {
        TestRun migration = databases.migrationOf("""
                select lo_from_bytea(70001, convert_to(repeat('two pieces', 209715) || 'xx', 'UTF8')),
                       lo_from_bytea(70002, 'short'), lo_from_bytea(70003, '');
                comment on large object 70001 is 'It''s long';
                create domain scan as oid; create type page as (scans scan[]);
                create table a (body oid); insert into a values (70001), (70002), (70002), (4), (null);
                create table b (pages page[]); insert into b values (array[row('{70001, 70003}')::page]);
                create table many as select lo_from_bytea(80000 + n, int4send(n)) as body from generate_series(1, 450) n""");
        migration.target().run("select lo_from_bytea(70002, 'other')");

        migration.run(1);

        assertThat(migration.unfinished(1))
                .singleElement()
                .asString()
                .contains("public.a", "The column body holds the large object 70002");
        assertThat(migration.target().value("select encode(lo_get(70002), 'escape')"))
                .isEqualTo("other");

        migration.target().run("select lo_unlink(70002)");
        ok(migration.project().post("/waves/1/retry"));
        migration.awaitRun(1, "done"::equals);

        migration.assertTargetMatchesSource();
    }

    @Test
    void notNullConstraintsKeepTheirNamesAndOneThatRowsBreakStaysUnvalidated() {
        TestDatabase source = databases.database();
        assumeTrue(Integer.parseInt(source.value("show server_version_num")) >= 180_000);
        source.run("""
                create table t (a int constraint "Has a" not null, b int, c int not null no inherit, d int);
                insert into t values (1, null, 1, 1); alter table t add constraint has_b not null b not valid;
                create table heir (constraint has_d not null d) inherits (t); create table twin (like heir);
                create table z (id int not null); create table copy (like z)""");
        TestRun migration = TestRun.of(databases.service().api(), source, databases.database())
                .inOneWave();

        migration.runToItsEnd(1);

        migration.assertTargetMatchesSource();
    }

    @Test
    void whatNoWaveHoldsIsFoundUntilTheTargetHasIt() throws SQLException {
        String extension = "create extension citext";
        TestDatabase source = databases.database(extension, """
                create collation own from "C"; create text search configuration words (copy = simple);
                create type level as range (subtype = int); create cast (level as text) with inout;
                create operator === (leftarg = int, rightarg = int, function = int4eq);
                create table t (body oid); insert into t values (lo_create(70001)); select lo_create(70002);
                create table heir (own int) inherits (t); alter table t add later int;
                create publication feed for table only t; comment on schema public is 'Ours';
                create function noop() returns event_trigger language plpgsql as 'begin end';
                create event trigger watch on sql_drop execute function noop()""");
        TestDatabase target = databases.database(extension);
        PostgresType postgres = new PostgresType();

        try (DatabaseConnection from = databases.open(source);
                DatabaseConnection to = databases.open(target)) {
            assertThat(postgres.dialect(postgres.id(), postgres.source()).unplannedObjects(from, to))
                    .map(object -> object.kind() + " " + object.name())
                    .containsExactly(
                            "cast (public.level AS pg_catalog.text)",
                            "collation public.own",
                            "comment on the schema public Ours",
                            "event trigger watch",
                            "large object 1 that no column holds, such as 70002",
                            "operator public.===(integer,integer)",
                            "order of inherited columns public.heir",
                            "publication feed",
                            "published table public.t in feed",
                            "text search configuration public.words");
        }
    }
}
