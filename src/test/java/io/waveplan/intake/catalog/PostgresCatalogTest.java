package io.waveplan.intake.catalog;

import static io.waveplan.intake.catalog.Catalogs.databaseWith;
import static io.waveplan.intake.catalog.Catalogs.needs;
import static io.waveplan.intake.catalog.Catalogs.objects;
import static io.waveplan.intake.catalog.Catalogs.read;
import static io.waveplan.intake.catalog.Catalogs.run;
import static io.waveplan.intake.catalog.Catalogs.unit;
import static org.assertj.core.api.Assertions.assertThat;

import io.waveplan.estate.Estate;
import io.waveplan.estate.Exclusion;
import io.waveplan.estate.Unit;
import io.waveplan.estate.Volume;
import io.waveplan.intake.EstateReader;
import io.waveplan.intake.format.ReadResult;
import io.waveplan.intake.input.DiskInput;
import io.waveplan.intake.input.Input;
import io.waveplan.intake.input.InputLimits;
import io.waveplan.planning.Planner;
import io.waveplan.planning.plan.Plan;
import io.waveplan.testing.Plans;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

class PostgresCatalogTest {
    private static final String LIBRARY = databaseWith(Catalogs.script("library"));

    @Test
    void theScriptsAndTheCatalogGiveTheSameGraph() throws IOException {
        Input script = new DiskInput(
                List.of(Path.of("src/test/resources/catalogs/library.sql").toAbsolutePath()), path -> true);
        Estate scripts =
                EstateReader.read(script, InputLimits.DEFAULT, count -> {}).estate();

        Estate live = read(LIBRARY).estate();

        assertThat(objects(live)).hasSize(40).containsExactlyElementsOf(objects(scripts));
        assertThat(needs(live))
                .containsExactlyElementsOf(needs(scripts))
                .contains("desk.branches > desk.staff [FOREIGN KEY]", "desk.staff > desk.branches [FOREIGN KEY]");
        assertThat(live.units()).filteredOn(Unit::isFlagged).map(Unit::id).containsExactly("desk.purge");
    }

    @Test
    void theDialectMayBeGivenByItsAlias() {
        String url = databaseWith("create table t ()");

        assertThat(Catalogs.objects(
                        Catalogs.read("postgres", url, List.of(), List.of()).estate()))
                .contains("public.t TABLE");
    }

    @Test
    void theDefinitionsRebuildTheDatabaseInTheOrderOfThePlan() {
        Estate estate = read(LIBRARY).estate();
        Plan plan = Planner.plan(estate, Plans.options(1, 10, List.of(), null));
        List<String> statements = new ArrayList<>(
                List.of("create foreign data wrapper nowhere; create server publisher foreign data wrapper nowhere"));
        List<String> deferred = new ArrayList<>();
        for (int object : plan.order()) {
            // The two tables of the cycle get their foreign keys last.
            String[] parts = plan.graph()
                    .unit(object)
                    .definition()
                    .sql()
                    .split("(?=ALTER TABLE desk.(?:staff|branches) ADD \\w+ \\w+ FOREIGN)", -1);
            statements.add(parts[0]);
            deferred.addAll(List.of(parts).subList(1, parts.length));
        }
        statements.addAll(deferred);

        Estate rebuilt = read(databaseWith(statements.toArray(String[]::new))).estate();

        assertThat(deferred).hasSize(2);
        assertThat(rebuilt.units()).isEqualTo(estate.units());
        assertThat(needs(rebuilt)).isEqualTo(needs(estate));
    }

    @Test
    void whatIsNeededOutsideTheScopeIsOutOfScope() {
        Estate estate = read(databaseWith("""
                create schema a; create schema b; create schema c;
                create table b.parent (id int primary key); create table b.unused (); create table b.log (x int);
                create table c.log (x int);
                create function b.rate() returns int return 1;
                create table a.child (id int references b.parent);
                create procedure a.p() language plpgsql as $$ begin insert into b.log values (b.rate()); delete from b.gone; end $$
                """), "a").estate();

        assertThat(objects(estate))
                .containsExactly(
                        "a SCHEMA",
                        "a.child TABLE",
                        "a.p PROCEDURE",
                        "b.gone OTHER missing",
                        "b.log TABLE outOfScope",
                        "b.parent TABLE outOfScope",
                        "b.rate FUNCTION outOfScope");
        assertThat(needs(estate))
                .containsExactly(
                        "a.child > b.parent [FOREIGN KEY]",
                        "a.p > b.gone [DELETE]",
                        "a.p > b.log [INSERT]",
                        "a.p > b.rate [CALL]");
    }

    @Test
    void anExtensionsObjectsAreLeftOutAndWhatNoWaveHoldsIsNamed() {
        ReadResult reading = read(databaseWith("""
                create schema ext; create extension citext schema ext; create extension pg_buffercache;
                create table people (name ext.citext); create collation own from "C";
                create view cached as select * from pg_buffercache;
                create function find() returns bigint language plpgsql as $$
                begin return (select count(*) from people, pg_buffercache where ext.strpos(name, 'x') > 0); end $$
                """));

        assertThat(reading.estate().units())
                .filteredOn(Unit::isPlanned)
                .map(Unit::id)
                .containsExactly("ext", "public.cached", "public.find", "public.people");
        assertThat(reading.estate().units()).noneMatch(unit -> unit.exclusion() == Exclusion.MISSING);
        assertThat(reading.warnings())
                .anyMatch(warning -> warning.contains("'extension'") && warning.contains("citext, pg_buffercache"))
                .anyMatch(warning -> warning.contains("'collation'") && warning.contains("own"));
    }

    @Test
    void theCatalogKnowsNeedsThatNoTextShows() {
        Estate estate = read(databaseWith("""
                create schema a; create schema b; create type a.kind as enum (); create type b.kind as enum ();
                create function f(a.kind) returns int return 1; create function f(b.kind) returns int return 2;
                create function near(int, int) returns boolean return true;
                create operator <~> (leftarg = int, rightarg = int, function = near);
                create table codes (id serial, code int, auto int generated always as identity);
                create unique index one_code on codes (code);
                create table uses (code int references codes (code), next int default nextval('codes_auto_seq'));
                create procedure skip() language sql as $$ select nextval('codes_auto_seq') $$;
                create view v as select f(null::b.kind), 1 <~> 2 as close
                """)).estate();

        assertThat(needs(estate))
                .containsExactly(
                        "public.codes > public.codes_id_seq [DEFAULT]",
                        "public.f(a.kind) > a.kind [TYPE]",
                        "public.f(b.kind) > b.kind [TYPE]",
                        "public.one_code > public.codes [INDEX]",
                        "public.skip > public.codes [SEQUENCE]",
                        "public.uses > public.codes [DEFAULT, FOREIGN KEY]",
                        "public.uses > public.one_code [FOREIGN KEY]",
                        "public.v > b.kind [TYPE]",
                        "public.v > public.f(b.kind) [CALL]",
                        "public.v > public.near [CALL]");
    }

    @Test
    void aShortNameFollowsTheRoutinesPathAndThenTheDatabases() {
        String url = databaseWith("""
                create schema a; create schema "B, b"; create table a.t (); create table "B, b".t (); create table t ();
                create procedure a.plain() language plpgsql as $$ begin delete from t; end $$;
                create procedure a.own() language plpgsql set search_path = public as $$ begin delete from t; end $$;
                do $$ begin
                    execute format('alter database %I set search_path = "$user", "B, b", a', current_database());
                end $$
                """);

        assertThat(needs(read(url).estate()))
                .containsExactly("a.own > public.t [DELETE]", "a.plain > \"B, b\".t [DELETE]");
    }

    @Test
    void aLoginWithNoRightToTheDataGetsTheSameEstateWithItsSizes() {
        String url = databaseWith(Catalogs.script("library"), """
                insert into desk.loans (lent) select date '2026-03-02' from generate_series(1, 1000);
                analyze; create role guest login
                """);

        Estate estate = read(url.replace("user=postgres", "user=guest")).estate();

        assertThat(estate.units()).isEqualTo(read(url).estate().units());
        assertThat(unit(estate, "desk.loans_2026").volume().rows()).isEqualTo(1000);
        assertThat(unit(estate, "desk.loans_2026").volume().bytes()).isBetween(30_000L, 100_000L);
        assertThat(unit(estate, "desk.loans_other").volume().rows()).isZero();
        assertThat(unit(estate, "desk.loans").volume()).isEqualTo(Volume.UNKNOWN);
    }

    @Test
    void theReadingIsOneSnapshotAndADroppedRoutineIsFlagged() {
        String url = databaseWith("""
                create table a (id int primary key); create table b (id int);
                create procedure p() language sql as 'delete from a'
                """);
        InputLimits changing = InputLimits.DEFAULT.meteredBy(new InputLimits.MemoryMeter() {
            @Override
            public void counted(int units, int edges) {
                if (units == 1) {
                    run(url, "alter table b add foreign key (id) references a; drop procedure p");
                }
            }
        });

        Estate estate = Catalogs.read(url, changing).estate();

        assertThat(objects(estate)).containsExactly("public.a TABLE", "public.b TABLE", "public.p PROCEDURE flagged");
        assertThat(needs(estate)).isEmpty();
    }

    @Test
    void aLargeCatalogHoldsFewLocksAndTellsTheMeterOfItsTexts() {
        String url = GeneratedCatalog.of(2000).url();
        JdbcClient jdbc = JdbcClient.create(new DriverManagerDataSource(url));
        long[] held = new long[1];
        List<Integer> locks = new ArrayList<>();
        InputLimits watching = InputLimits.DEFAULT.meteredBy(new InputLimits.MemoryMeter() {
            @Override
            public void willHold(long bytes) {
                held[0] = bytes;
            }

            @Override
            public void counted(int units, int edges) {
                if (edges == 1) {
                    locks.add(jdbc.sql("select count(*) from pg_locks where relation >= 16384")
                            .query(int.class)
                            .single());
                }
            }
        });

        Estate estate = Catalogs.read(url, watching).estate();

        assertThat(estate.units()).hasSize(2002).allMatch(Unit::isPlanned).noneMatch(Unit::isFlagged);
        assertThat(locks).containsOnly(0);
        assertThat(held[0])
                .isGreaterThan(estate.units().stream()
                        .mapToLong(unit -> unit.definition().sql().length())
                        .sum());
    }
}
