package io.waveplan.intake.scripts;

import static io.waveplan.intake.scripts.Scripts.flagged;
import static io.waveplan.intake.scripts.Scripts.needs;
import static io.waveplan.intake.scripts.Scripts.read;
import static io.waveplan.testing.Inputs.unit;
import static org.assertj.core.api.Assertions.assertThat;

import io.waveplan.database.DatabaseType;
import io.waveplan.database.DatabaseTypes;
import io.waveplan.intake.format.ReadResult;
import io.waveplan.projects.model.SourceVendor;
import io.waveplan.sql.statements.ObjectKind;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Redshift, Greenplum and Netezza. */
class PostgresRelativesTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            redshift   | create table t (id int distkey, at timestamptz default getdate());
            redshift   | create table t (id int) sortkey (id);
            redshift   | create table t (id int encode az64);
            redshift   | create view v as select a::int from s.t with no schema binding;
            greenplum  | create table t (id bigserial, b bytea) distributed by (id);
            greenplum  | create table t (id int) with (appendonly = true);
            netezza    | create table t (id byteint, n nvarchar(9)) distribute on random;
            netezza    | create or replace procedure p() returns int language nzplsql as begin_proc begin end; end_proc;
            postgresql | create table t (sortkey bytea, distkey int, super bool, encode text, distributed bool, location point, iam_role text);
            postgresql | create view v as select encode(b, 'hex')::text, max(a) sortkey, unload('a') from t order by sortkey;
            postgresql | create table t (id bigserial) partition by range (id); create table u partition of t default;
            postgresql | create function f() returns int as $$ return 1 $$ language plpythonu;
            """)
    void onlyItsOwnSyntaxMakesAScriptARelatives(String type, String sql) {
        assertThat(read(sql).sqlDialect()).isSameAs(type(type).sqlDialect());
    }

    @Test
    void aPathThroughAnAliasIsNoTable() {
        ReadResult reading = read("""
                create table shop.baskets (id int, lines super) diststyle auto;
                create table shop.lines (id int);
                create view a as select 1 from shop.baskets b, b.lines l at i, l.parts[0].sizes s, s.x x, unpivot b.tags as v at k, shop.gone;
                create view b as select (select count(*) from b.lines l) from shop.baskets b left join b.notes n on true;
                create view c as select 1 from shop.baskets, baskets.lines l;
                create view d as select 1 from shop.baskets shop join shop.lines l on true;
                """);

        assertThat(needs(reading))
                .containsExactlyInAnyOrder(
                        "a SELECT shop.baskets",
                        "a SELECT shop.gone (missing)",
                        "b SELECT shop.baskets",
                        "c SELECT shop.baskets",
                        "d SELECT shop.baskets",
                        "d SELECT shop.lines");
    }

    @Test
    void theTablesOfAnExternalSchemaNeedNoCreate() {
        ReadResult reading = read("""
                create external schema lake from data catalog database 'lake' iam_role default
                create external database if not exists;
                create external table lake.clicks (id int, tags array<varchar(9)>) partitioned by (day date)
                row format delimited fields terminated by '\\t' stored as textfile location 's3://b/clicks';
                create view v as select 'it\\'s' from lake.clicks, lake.crawled, stl_query, sys_user with no schema binding;
                """);

        assertThat(unit(reading, "lake").definition().sql()).endsWith("if not exists;");
        assertThat(reading.warnings()).isEmpty();
        assertThat(needs(reading))
                .containsExactlyInAnyOrder(
                        "v SELECT lake.clicks",
                        "v SELECT lake",
                        "v SELECT stl_query (builtIn)",
                        "v SELECT sys_user (missing)");
    }

    @Test
    void aProcedureNeedsWhatItLoadsAndUnloads() {
        ReadResult reading = read("""
                create table "A" (id int) diststyle all; create table b (id int); create table c (id int); create table d (like a);
                create table #scratch (id int);
                alter table a append from d;
                create function f(x int) returns int stable as $$
                    from math import floor # it's Python
                    return x $$ language plpythonu;
                create procedure p() as $$ begin
                    select f(id) into #t from #scratch;
                    copy a (id) from 's3://b/a' iam_role default;
                    unload ('select id from b where x = \\'y\\'') to 's3://b/b' iam_role default;
                    alter table a append from c;
                    if true then delete d where id = 1; end if;
                end $$ language plpgsql;
                """);

        assertThat(needs(reading))
                .map(need -> need.replaceAll(" .* ", " "))
                .containsExactlyInAnyOrder("d \"A\"", "p \"A\"", "p b", "p c", "p d", "p f");
        assertThat(unit(reading, "\"A\"").definition().sql()).doesNotContain("append");
    }

    @Test
    void externalTablesOfEveryKindAreObjects() {
        ReadResult reading = read("""
                create table t (id int) distributed randomly;
                create readable external table r (like t) location ('gpfdist://h/a') format 'text' log errors into bad segment reject limit 5;
                create writable external web table w (like t) execute 'cat > out' format 'text' distributed by (id);
                create external web temp table gone (id int) execute 'date' on master format 'text';
                create view v as select 1 from gp_toolkit.gp_skew_coefficients, gp_segment_configuration, pg_partitions, gp_dist_random('t');
                """);

        assertThat(unit(reading, "w").type()).isEqualTo(ObjectKind.EXTERNAL_TABLE.type());
        assertThat(flagged(reading)).isEmpty();
        assertThat(needs(reading))
                .filteredOn(need -> !need.endsWith("(builtIn)"))
                .containsExactlyInAnyOrder("r LIKE t", "w LIKE t", "v SELECT t");
    }

    @Test
    void aPartitionStandsForItsTable() {
        ReadResult reading = read("""
                create table dw.sales (id int, day date, area text) distributed by (id)
                partition by range (day) subpartition by list (area) subpartition template (subpartition eu values ('eu'))
                (start (date '2024-01-01') inclusive end (date '2025-01-01') every (interval '1 month'), default partition other);
                create table dw.sales_1_prt_own (id int);
                create index ix on dw.sales_1_prt_2 (id);
                create view v as select 1 from dw.sales_1_prt_other_2_prt_eu, dw.sales_1_prt_own, dw.gone_1_prt_1;
                create function swap() returns void as $$ begin
                    alter table dw.sales exchange partition for (rank(1)) with table dw.sales_1_prt_own;
                end $$ language plpgsql;
                """);

        assertThat(needs(reading))
                .containsExactlyInAnyOrder(
                        "dw.ix INDEX dw.sales",
                        "v SELECT dw.sales",
                        "v SELECT dw.sales_1_prt_own",
                        "v SELECT dw.gone_1_prt_1 (missing)",
                        "swap ALTER dw.sales",
                        "swap ALTER dw.sales_1_prt_own");
    }

    @Test
    void aBodyEndsAtItsEndProc() {
        ReadResult reading = read("""
                \\echo it's starting
                create table shape (id int) distribute on (id) organize on (id);
                create table "LOG" (id int); create table big (id int); create sequence ids as bigint;
                create procedure q(int) returns int language nzplsql as begin_proc begin return 1; end; end_proc;
                create or replace procedure p(varchar(any)) returns reftable(shape) execute as owner language nzplsql as
                BEGIN_PROC
                declare name alias for $1; r record;
                begin -- it's not end_proc yet
                    create temp table work as select 'end_proc' a from _v_dual;
                    insert into log select next value for ids from work;
                    generate statistics on big;
                    execute q(1);
                    return reftable;
                end;
                END_PROC;
                create view after_it as select 1 from shape;
                """);

        assertThat(flagged(reading)).isEmpty();
        assertThat(needs(reading))
                .containsExactlyInAnyOrder(
                        "p TYPE shape",
                        "p SELECT _v_dual (builtIn)",
                        "p INSERT \"LOG\"",
                        "p SEQUENCE ids",
                        "p REFERENCE big",
                        "p CALL q",
                        "after_it SELECT shape");
    }

    @Test
    void aFunctionForPostgresqlAmongARelativesScriptsKeepsItsBody() {
        ReadResult reading = Scripts.readAll(
                "a.sql",
                "create table t (id int) distribute on random organize on (id);",
                "b.sql",
                "create function f() returns int as $b$ declare n int; begin perform 1; select 1 into n from t; end $b$ language plpgsql;");

        assertThat(needs(reading)).containsExactly("f SELECT t");
    }

    @Test
    void aBodyWithoutItsEndProcIsReported() {
        ReadResult reading = read(
                "create procedure p() returns int language nzplsql as begin_proc begin end;\ncreate table t (id int);");

        assertThat(flagged(reading)).containsExactly("p");
        assertThat(reading.warnings()).anyMatch(warning -> warning.contains("never closed"));
    }

    @Test
    void aNameMayLeaveOutItsSchema() {
        ReadResult reading = read("""
                \\c stage
                create table admin.orders (id int) distribute on random;
                create external table feed sameas admin.orders using (dataobject ('/tmp/o.csv'));
                create external table '/tmp/out.csv' using (delim ',') as select * from feed;
                set catalog mart;
                create table admin.orders (id int);
                create synonym staged for stage..orders;
                create table loaded as select * from external '/tmp/o.csv' sameas stage..feed using (delim ',');
                """);

        assertThat(reading.warnings()).isEmpty();
        assertThat(needs(reading))
                .containsExactlyInAnyOrder(
                        "stage.feed LIKE stage.admin.orders",
                        "mart.staged SYNONYM stage.admin.orders",
                        "mart.loaded LIKE stage.feed");
    }

    @ParameterizedTest
    @CsvSource({
        "redshift, false, postgresql, redshift",
        "greenplum, true, postgresql, greenplum",
        "postgresql, false, redshift, redshift",
        "oracle, true, netezza, netezza",
        "generic, false, redshift, generic",
        "oracle, false, netezza,",
        "redshift, false, oracle,"
    })
    void aRelativeIsReachedByItsOwnDriverOrByPostgresqls(
            String catalog, boolean detected, String connection, String taken) {
        assertThat(new SourceVendor(type(catalog), detected)
                        .reconciledWith(type(connection), null)
                        .map(DatabaseType::id)
                        .orElse(null))
                .isEqualTo(taken);
    }

    private static DatabaseType type(String id) {
        return DatabaseTypes.named(id).orElseThrow();
    }
}
