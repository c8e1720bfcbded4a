package io.waveplan.execution;

import static io.waveplan.testing.TestProject.ok;
import static org.assertj.core.api.Assertions.assertThat;

import io.waveplan.database.target.LossKind;
import io.waveplan.testing.TestDatabase;
import io.waveplan.testing.TestRun;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** What a run compares before it calls an object done. */
class VerifyTest {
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
    void eachKindOfDamageIsNamed() {
        String schema = """
                create type mood as enum ('ok'); create domain small as int check (value < 9);
                create table sound (id int primary key); create table checked (id int check (id > 0));
                create table child (id int references sound); create table unenforced (id int references sound);
                create table typed (a numeric(5, 2) default 1, b int not null); create table secured (id int);
                alter table secured enable row level security; create policy mine on secured using (id = 1);
                create view v as select 1 as x; create index by_id on sound (id);
                create function f(int) returns int return 1; create function f(text) returns int return 2;
                create function f(date) returns int return 3;
                create function t() returns trigger language plpgsql as 'begin return new; end';
                create trigger t before insert on sound for each row execute function t()""";
        TestRun migration = databases.migrationOf(schema);
        migration.target().run(schema, """
                alter type mood add value 'bad'; alter domain small drop constraint small_check;
                alter table checked drop constraint checked_id_check, add constraint checked_id_check check (id >= 0);
                alter table child drop constraint child_id_fkey; alter table unenforced disable trigger all;
                alter table typed alter a set default 2, alter b drop not null; alter table secured disable row level security;
                alter policy mine on secured using (true); create or replace view v as select 2 as x;
                drop index by_id; create unique index by_id on sound (id); alter table sound disable trigger t;
                drop function f(int); create or replace function f(text) returns int return 4""");
        deployByOtherMeans(migration);

        migration.run(1);

        Map<String, String> errors = errors(migration);
        Map<String, String> expected = Map.ofEntries(
                Map.entry("public.mood", "has: CREATE TYPE public.mood AS ENUM ('ok', 'bad')"),
                Map.entry("public.small", "VALUE < 9"),
                Map.entry(
                        "public.checked",
                        "has: ALTER TABLE public.checked ADD CONSTRAINT checked_id_check CHECK ((id >= 0))"),
                Map.entry("public.child", "lacks: ALTER TABLE public.child ADD CONSTRAINT child_id_fkey"),
                Map.entry("public.unenforced", "DISABLE TRIGGER ALL"),
                Map.entry("public.typed", "lacks: a numeric(5,2) DEFAULT 1\nThe target lacks: b integer NOT NULL\n"),
                Map.entry("public.secured", "lacks: ALTER TABLE public.secured ENABLE ROW LEVEL SECURITY"),
                Map.entry("public.mine", "USING (true)"),
                Map.entry("public.v", "has: SELECT 2 AS x"),
                Map.entry("public.by_id", "has: CREATE UNIQUE INDEX"),
                Map.entry("public.t", "DISABLE TRIGGER t"),
                Map.entry("public.f(integer)", "\"public\".\"f\"(integer). Deploy it"),
                Map.entry("public.f(text)", "has: RETURN 4"));
        assertThat(errors).containsOnlyKeys(expected.keySet());
        expected.forEach((name, words) -> assertThat(errors.get(name)).as(name).contains(words));
    }

    /** Each of these comes back from the server in other words than it was given in. */
    @Test
    void whatIsOnlyWrittenDifferentlyIsNoDifference() {
        TestRun migration = databases.migrationOf("""
                create domain code as varchar(5) check (value::varchar in ('a', 'b'));
                create table t (s varchar(5) check (s in ('a', 'b')), n int check (n between 1 and 5 and n <> 3),
                    known boolean generated always as (s in ('a', 'b')) stored, pause interval default '1 day 2 hours');
                create index known on t (n) where s in ('a', 'b'); create policy known on t using (s in ('a', 'b'));
                create view v as select n from t where s in ('a', 'b');
                create materialized view m as select n from t where s in ('a', 'b');
                create function f(s varchar) returns boolean return s in ('a', 'b');
                create function g() returns trigger language plpgsql as 'begin return new; end';
                create trigger g before insert on t for each row when (new.s in ('a', 'b')) execute function g()""");
        String name = migration.target().value("select current_database()");
        migration
                .target()
                .run(
                        "alter database %1$s set intervalstyle = iso_8601; alter database %1$s set quote_all_identifiers = on"
                                .formatted(name));

        migration.runToItsEnd(1);

        String check =
                "select conbin is not null and pg_get_constraintdef(oid) like '%])::text[]%' from pg_constraint where conname = 't_s_check'";
        assertThat(List.of(
                        migration.source().value(check),
                        migration.target().value(check.replace("::text[]", "::\"text\"[]"))))
                .containsExactly("t", "f");
        assertThat(migration.target().value("select count(*) from pg_class where relname = 'compared'"))
                .isEqualTo("0");
    }

    @Test
    @SuppressWarnings("try") // The gate only has to be held.
    void sqlByHandMayDifferButMustStayAsItWasMadeAndAChangedSourceIsTold() throws SQLException {
        TestRun migration = databases.migrationOf(TestDatabase.GATE, """
                create table parent (id bigint primary key check (gate(id, 1))); insert into parent values (1);
                create table kept (id bigint references parent); create table harmed (id bigint references parent);
                create table moved (id bigint references parent)""");
        ok(migration.write("public.kept", "create table public.kept (id bigint check (id > 0))"));
        ok(migration.write("public.harmed", "create table public.harmed (id bigint not null check (id > 0))"));
        try (Connection gate = migration.target().shutGate()) {
            ok(migration.post("1/run"));
            migration.target().awaitAtGate(1);
            migration
                    .target()
                    .run(
                            "alter table harmed drop constraint harmed_id_check, alter id drop not null; alter table kept add note text");
            migration.source().run("alter table moved add check (id < 5)");
        }
        migration.settled(1);

        Map<String, String> errors = errors(migration);
        assertThat(errors).containsOnlyKeys("public.harmed", "public.moved");
        assertThat(errors.get("public.harmed"))
                .contains(
                        "changed since it was deployed",
                        "lacks: COLUMN id NOT NULL",
                        "lacks: ALTER TABLE public.harmed ADD CONSTRAINT harmed_id_check");
        assertThat(errors.get("public.moved")).contains("id < 5", "The source isn't as the catalog has it");
        assertThat(migration.log("public.kept"))
                .last()
                .asString()
                .contains("by hand", "lacks: ALTER TABLE public.kept ADD CONSTRAINT kept_id_fkey");
    }

    @Test
    void aKeyThatALaterWaveAddsIsVerifiedThen() {
        TestDatabase source = databases.database("""
                create table whole (id int primary key) partition by range (id); create table part partition of whole default;
                create table child (id int references whole)""");
        TestRun migration = TestRun.of(databases.service().api(), source, databases.database());
        migration.project().addWave("First", "public.whole", "public.child");
        migration.project().addWave("Second", "public.part");
        migration.project().approve(1, 2);
        migration.run(1);
        assertThat(errors(migration)).isEmpty();
        migration.target().run("""
                create function weaken() returns event_trigger language plpgsql as $$ begin
                    if exists (select from pg_constraint where conname = 'child_id_fkey' and not condeferrable) then
                        alter table child alter constraint child_id_fkey deferrable; end if; end $$;
                create event trigger weaken on ddl_command_end execute function weaken()""");

        assertThat(migration.run(2).get("error").asString())
                .contains("public.child", "REFERENCES public.whole(id) DEFERRABLE");
    }

    @Test
    void betweenVendorsColumnsKeysAndParametersAreCompared() {
        String schema = """
                create table sound (id int primary key, code int not null unique);
                create table keyless (id int primary key, code int not null unique, parent int references sound);
                create view v as select 1 as a, 2 as b; create function f(a int) returns int return 1;
                create function f(a text) returns int return 1; create function short(a int, b int) returns int return 1""";
        TestRun migration = databases.conversionOf(schema).accepting(LossKind.DEFAULT);
        migration.target().run("""
                create table sound (id int primary key, code int not null unique);
                create table keyless (id int not null, code int, parent int); create view v as select 2 as b, 1 as a;
                create function f(a int) returns int return 1; create function short(a int) returns int return 1""");
        ok(migration.write("public.f(integer)", "create function f(a int4) returns int return 1"));
        ok(migration.write("public.f(text)", "create function f(a text) returns int return 1"));
        ok(migration.write("public.short", "create function short(a int) returns int return 1"));
        deployByOtherMeans(migration);

        migration.run(1);

        Map<String, String> errors = errors(migration);
        assertThat(errors).containsOnlyKeys("public.keyless", "public.v", "public.f(text)", "public.short");
        assertThat(errors.get("public.keyless"))
                .contains(
                        "NOT NULL on code",
                        "primary key on [id]",
                        "unique key on [code]",
                        "foreign key on [parent to sound.id]");
        assertThat(errors.get("public.v")).contains("exactly the columns [a, b]");
        assertThat(errors.get("public.f(text)")).contains("only as (integer), and not as (text)");
        assertThat(errors.get("public.short")).contains("1 of the 2 parameter(s)");
    }

    private static void deployByOtherMeans(TestRun migration) {
        migration.project().approveAndStart(1);
        List<JsonNode> objects = migration.project().all("/objects");
        String[] ids =
                objects.stream().map(object -> object.get("id").asString()).toArray(String[]::new);
        if (objects.get(0).get("task").asString().equals("convert")) {
            ok(migration.project().complete("convert", ids));
        }
        ok(migration.project().complete("deploy", ids));
    }

    private static Map<String, String> errors(TestRun migration) {
        Map<String, String> errors = new TreeMap<>();
        migration.project().all("/waves/1/run/objects").stream()
                .filter(object -> !object.get("task").isNull())
                .forEach(object -> errors.put(
                        object.get("name").asString(), object.get("error").asString("")));
        return errors;
    }
}
