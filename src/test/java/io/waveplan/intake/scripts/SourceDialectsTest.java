package io.waveplan.intake.scripts;

import static io.waveplan.intake.scripts.Scripts.flagged;
import static io.waveplan.intake.scripts.Scripts.needs;
import static io.waveplan.intake.scripts.Scripts.read;
import static io.waveplan.testing.Inputs.objects;
import static org.assertj.core.api.Assertions.assertThat;

import io.waveplan.intake.format.ReadResult;
import io.waveplan.sql.lexer.TextWindow;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SourceDialectsTest {
    @Test
    void tsql() {
        ReadResult reading = read(Samples.TSQL);

        assertThat(objects(reading))
                .containsExactlyInAnyOrder(
                        "shop.[dbo].[orders] TABLE",
                        "shop.customers TABLE",
                        "shop.audit TABLE",
                        "shop.ids SEQUENCE",
                        "shop.phone TYPE",
                        "shop.dbo.id_list TABLE_TYPE",
                        "shop.ix(orders) INDEX",
                        "shop.ix(customers) INDEX",
                        "shop.open_orders VIEW",
                        "shop.dbo.gross FUNCTION",
                        "shop.close_orders PROCEDURE",
                        "shop.stamp TRIGGER",
                        "shop.buyers SYNONYM");
        assertThat(needs(reading))
                .containsExactlyInAnyOrder(
                        "shop.[dbo].[orders] DEFAULT shop.ids",
                        "shop.[dbo].[orders] DEFAULT shop.dbo.gross",
                        "shop.[dbo].[orders] FOREIGN KEY shop.customers",
                        "shop.customers TYPE shop.phone",
                        "shop.ix(orders) INDEX shop.[dbo].[orders]",
                        "shop.ix(customers) INDEX shop.customers",
                        "shop.open_orders SELECT shop.[dbo].[orders]",
                        "shop.close_orders TYPE shop.dbo.id_list",
                        "shop.close_orders SELECT shop.open_orders",
                        "shop.close_orders UPDATE shop.[dbo].[orders]",
                        "shop.close_orders INSERT shop.audit",
                        "shop.close_orders CALL archive.store (missing)",
                        "shop.stamp TRIGGER shop.customers",
                        "shop.stamp CALL shop.close_orders",
                        "shop.buyers SYNONYM shop.customers");
        assertThat(reading.warnings()).isEmpty();
    }

    @Test
    void plsql() {
        ReadResult reading = read(Samples.PLSQL);

        assertThat(objects(reading))
                .containsExactlyInAnyOrder(
                        "hr.ids SEQUENCE",
                        "hr.\"EMP\" TABLE",
                        "hr.work TABLE",
                        "hr.address TYPE",
                        "hr.address#TYPE_BODY TYPE_BODY",
                        "hr.pay PACKAGE",
                        "hr.pay#PACKAGE_BODY PACKAGE_BODY",
                        "hr.tidy PROCEDURE",
                        "hr.bonus FUNCTION",
                        "PUBLIC.staff SYNONYM",
                        "hr.stamp TRIGGER",
                        "hr.emp_name INDEX");
        assertThat(needs(reading))
                .containsExactlyInAnyOrder(
                        "hr.\"EMP\" DEFAULT hr.ids",
                        "hr.\"EMP\" TYPE hr.address",
                        "hr.address#TYPE_BODY needs hr.address",
                        "hr.pay TYPE hr.\"EMP\"",
                        "hr.pay#PACKAGE_BODY needs hr.pay",
                        "hr.pay#PACKAGE_BODY TYPE hr.\"EMP\"",
                        "hr.pay#PACKAGE_BODY SELECT PUBLIC.staff",
                        "hr.pay#PACKAGE_BODY SELECT dual (builtIn)",
                        "hr.pay#PACKAGE_BODY SELECT far.away.emp (missing)",
                        "hr.pay#PACKAGE_BODY CALL dbms_output.put_line (builtIn)",
                        "hr.pay#PACKAGE_BODY CALL hr.bonus",
                        "hr.bonus DELETE (dynamic) hr.work",
                        "hr.pay#PACKAGE_BODY CALL ledger.post (missing)",
                        "hr.tidy INSERT hr.work",
                        "hr.tidy INSERT hr.\"EMP\"",
                        "hr.tidy SELECT dual (builtIn)",
                        "hr.tidy CALL hr.pay",
                        "hr.bonus TYPE hr.address",
                        "hr.bonus CALL hr.tidy",
                        "hr.bonus REFERENCE hr.pay",
                        "PUBLIC.staff SYNONYM hr.\"EMP\"",
                        "hr.stamp TRIGGER hr.\"EMP\"",
                        "hr.stamp SEQUENCE hr.ids",
                        "hr.emp_name INDEX hr.\"EMP\"");
        assertThat(flagged(reading)).isEmpty();
        assertThat(reading.warnings()).isEmpty();
    }

    @Test
    void teradata() {
        ReadResult reading = read(Samples.TERADATA);

        assertThat(objects(reading))
                .containsExactlyInAnyOrder(
                        "dw.sales TABLE",
                        "dw.shops TABLE",
                        "dw.old_sales TABLE",
                        "${MART}.totals VIEW",
                        "dw.reload MACRO",
                        "dw.nightly PROCEDURE",
                        "dw.by_shop JOIN_INDEX");
        assertThat(needs(reading))
                .containsExactlyInAnyOrder(
                        "dw.sales FOREIGN KEY dw.shops",
                        "dw.old_sales LIKE dw.sales",
                        "${MART}.totals SELECT dw.sales",
                        "dw.reload DELETE,INSERT dw.old_sales",
                        "dw.reload SELECT scratch (tempTable)",
                        "dw.nightly UPDATE dw.sales",
                        "dw.nightly CALL other.job (missing)",
                        "dw.nightly MERGE dw.shops",
                        "dw.nightly SELECT ${MART}.totals",
                        "dw.by_shop SELECT dw.sales");
        assertThat(reading.warnings()).isEmpty();
    }

    @Test
    void postgresql() {
        ReadResult reading = read(Samples.POSTGRESQL);

        assertThat(objects(reading))
                .containsExactlyInAnyOrder(
                        "app SCHEMA",
                        "app.mood TYPE",
                        "public.code TYPE",
                        "app.ids SEQUENCE",
                        "app.orders TABLE",
                        "app.orders_1 TABLE",
                        "app.orders_2 TABLE",
                        "app.log TABLE",
                        "app.old_log TABLE",
                        "public.valid FUNCTION",
                        "app.total(integer) FUNCTION",
                        "app.total(text) FUNCTION",
                        "app.stamp FUNCTION",
                        "app.stamp#TRIGGER TRIGGER",
                        "app.sums MATERIALIZED_VIEW",
                        "app.log_note_idx INDEX");
        assertThat(needs(reading))
                .containsExactlyInAnyOrder(
                        "public.code CHECK public.valid",
                        "app.orders DEFAULT app.ids",
                        "app.orders TYPE app.mood",
                        "app.orders TYPE public.code",
                        "app.orders_1 PARTITION app.orders",
                        "app.orders_2 LIKE,PARTITION app.orders",
                        "app.old_log INHERITS app.log",
                        "app.total(integer) SELECT,TYPE app.orders",
                        "app.total(integer) SEQUENCE app.log",
                        "app.total(text) SELECT app.orders_1",
                        "app.stamp TRUNCATE app.old_log",
                        "app.stamp TRUNCATE picked (tempTable)",
                        "app.stamp SELECT fresh (tempTable)",
                        "app.stamp#TRIGGER TRIGGER app.orders",
                        "app.stamp#TRIGGER CALL app.stamp",
                        "app.sums SELECT app.log",
                        "app.sums SELECT gone (missing)",
                        "app.log_note_idx INDEX app.log");
        assertThat(reading.warnings()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            generic SQL  | create view v as select a, serial_no from t
            generic SQL  | create view v as select * from t where tags @> other
            T-SQL        | create procedure p @n int as select 1
            T-SQL        | create table [t] (serial int)
            PL/SQL       | create or replace procedure p as begin null; end;
            PL/SQL       | create function f return number as begin return 1; end;
            PL/SQL       | create trigger g before insert on t for each row begin :new.a := 1; end;
            Teradata SQL | replace view v as sel 1
            PostgreSQL   | create or replace function dbo.f(a int default cast(1 as int)) returns int as $$ select 1 $$
            """)
    void isRecognisedFromTheContent(String dialect, String sql) {
        assertThat(ScriptParser.dialectOf(TextWindow.of(sql, 1))).hasToString(dialect);
    }

    /** Beside tables a, b and c, and a function s.f. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            select b, x as c from a b where b.c = 'from c' order by b, c           | SELECT a
            select * from (a join b on a.x = b.x), (select 1 from c) d             | SELECT a; SELECT b; SELECT c
            select substring(x from b), trim(both from c) from a for update of b   | SELECT a
            with b as (select 1), c (x) as (select 2 from b) select * from c, a    | SELECT a
            with recursive b as (select 1 from b) select 1; select 1 from c        | SELECT c
            select * from (with b as (select 1) select * from b) x, b              | SELECT b
            with gone as (delete from a using b returning *) insert into c select * from gone | DELETE a; SELECT b; INSERT c
            insert into a values (1) on conflict (x) do update set b = 1           | INSERT a
            update a set x = 1 from b join lateral s.f(1) y on true, c             | UPDATE a; SELECT b; SELECT c; CALL s.f
            select x into b from a; c := count(*) from c                           | SELECT a; SELECT c
            if count(*) > 0 from a then null; end if                               | SELECT a
            select begin, fetch, x as update from a                                | SELECT a
            select 'a'::"regclass", 'b'::pg_catalog.regclass, 'c'::text           | REFERENCE a; REFERENCE b
            select a(1), f from s.f(2)                                             | CALL s.f
            grant select, update on a to b; revoke delete on a from c              | REFERENCE a
            copy a from 'b'; lock table b; alter table c add x int                 | INSERT a; REFERENCE b; ALTER c
            """)
    void aNameCountsOnlyWhereAnObjectCanStand(String body, String expected) {
        ReadResult reading = read("""
                create table a (x int); create table b (x int); create table c (x int);
                create function s.f(int) returns int language sql return 1;
                create procedure p() language plpgsql as $$ begin %s; end $$;
                """.formatted(body));

        assertThat(needs(reading))
                .containsExactlyInAnyOrderElementsOf(
                        Stream.of(expected.split("; ")).map(need -> "p " + need).toList());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            with b as (select * from a) delete from b select * from c                       | DELETE,SELECT a; SELECT c
            with b as (select 1 x) select * from b select * from b                          | SELECT b
            with xmlnamespaces ('u' as p), b as (select 1 x) select * from b, a option (hash join, loop join) | SELECT a
            set nocount on update a set x = 1 delete top (5) b truncate table c             | UPDATE a; DELETE b; TRUNCATE c
            merge a t using b on 1 = 1 when matched then delete when not matched then insert (c) values (1); | MERGE a; SELECT b
            update b set x = 1 from a as b with (nolock) cross apply b.x.nodes('c') n (c)   | UPDATE a
            delete do from a do join b on 1 = 1                                             | DELETE a; SELECT b
            select * into #t from a declare @b int, @c int if update(c) print 'x'           | SELECT a
            """)
    void tsqlNeedsNoSemicolons(String body, String expected) {
        ReadResult reading = read(
                "create table a (x int) create table b (x int) create table c (x int)\nGO\ncreate proc p as " + body);

        assertThat(needs(reading))
                .containsExactlyInAnyOrderElementsOf(
                        Stream.of(expected.split("; ")).map(need -> "p " + need).toList());
    }
}
