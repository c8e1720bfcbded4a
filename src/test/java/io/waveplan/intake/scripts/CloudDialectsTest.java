package io.waveplan.intake.scripts;

import static io.waveplan.intake.scripts.Scripts.flagged;
import static io.waveplan.intake.scripts.Scripts.needs;
import static io.waveplan.intake.scripts.Scripts.read;
import static org.assertj.core.api.Assertions.assertThat;

import io.waveplan.database.snowflake.SnowflakeSyntax;
import io.waveplan.sql.statements.StatementSplitter;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Snowflake's and BigQuery's scripts. */
class CloudDialectsTest {

    private static List<String> objects(String sql) {
        return read(sql).estate().units().stream()
                .filter(unit -> unit.exclusion() == null)
                .map(unit -> unit.type().category() + " " + unit.name().qualified())
                .toList();
    }

    /** Without the needs for a schema or database. */
    private static List<String> uses(String sql) {
        return needs(read(sql)).stream()
                .filter(need -> !need.contains(" needs "))
                .toList();
    }

    @Test
    void useAndCreateChooseThePlaceButRolesAndWarehousesDoNot() {
        assertThat(objects("""
                use role sysadmin; use warehouse small; use secondary roles all;
                create table a (id int);
                use database shop; use schema raw; use role loader;
                create table b (id int);
                use schema crm.core; create table c (id int);
                use hr.pay; create table d (id int);
                use hr; create table e (id int);
                create database fin; create schema gl; create table f (id int);
                set env = 'dev'; set db = $env || '_dw';
                use database identifier($db); create table identifier('mart.g') (id int);
                """))
                .containsExactlyInAnyOrder(
                        "TABLE a",
                        "TABLE shop.raw.b",
                        "TABLE crm.core.c",
                        "TABLE hr.pay.d",
                        "TABLE hr.e",
                        "DATABASE fin",
                        "SCHEMA fin.gl",
                        "TABLE fin.gl.f",
                        "TABLE dev_dw.mart.g");
    }

    @Test
    void aPipelineOfStagesStreamsAndTasksIsInOrder() {
        assertThat(uses("""
                create or replace file format csv type = csv;
                create stage landing url = 's3://b/p' file_format = (format_name = 'csv');
                put file:///tmp/*.csv @landing/in/*;
                create sequence ids;
                create table orders (id int default ids.nextval, v variant);
                create pipe load auto_ingest = true as copy into orders from @landing/2024/*.csv file_format = csv;
                create external table files with location = @landing/x/ file_format = (type = csv);
                create stream changes on table orders;
                create stream arrivals on stage landing;
                create task root warehouse = w schedule = '5 minute' when system$stream_has_data('changes')
                  as create or replace table copy1 as select v:from::string, v:a.join from orders;
                create task other as copy into @%orders from files;
                create task child after root, other as begin truncate orders; execute task other; end;
                create task last as select 1 from snowflake.account_usage.query_history;
                alter task last add after child;
                alter task last resume;
                create alert late schedule = '1 minute' if (exists (select 1 from orders)) then call system$send_email('a');
                """).stream().filter(need -> !need.contains("copy1") && !need.endsWith("(builtIn)")))
                .containsExactlyInAnyOrder(
                        "landing FILE FORMAT csv",
                        "orders DEFAULT ids",
                        "load INSERT orders",
                        "load STAGE landing",
                        "load FILE FORMAT csv",
                        "files STAGE landing",
                        "changes STREAM orders",
                        "arrivals STREAM landing",
                        "root REFERENCE changes",
                        "root SELECT orders",
                        "other STAGE orders",
                        "other SELECT files",
                        "child AFTER root",
                        "child AFTER,CALL other",
                        "child TRUNCATE orders",
                        "last AFTER child",
                        "late SELECT orders");
    }

    @Test
    void aStageOrTaskIsNotTheTableOfItsName() {
        assertThat(uses("""
                create table t (id int); create stage t; create task t as select 1;
                create view a as select * from t;
                create view b as select $1 from @t;
                create task c after t as select 1;
                """)).containsExactlyInAnyOrder("a SELECT t#TABLE", "b STAGE t", "c AFTER t#TASK");
    }

    @Test
    void policiesAndTagsComeBeforeWhatUsesThem() {
        assertThat(uses("""
                create tag pii; create tag cost allowed_values 'a', 'b';
                create table roles (r string); create table geography (id int);
                create masking policy hide as (v string) returns string -> case when true then v end;
                create row access policy mine as (r string) returns boolean -> exists (select 1 from roles);
                create table people (n string with masking policy hide, g geography) with tag (pii = 'y', cost = 'a');
                create secure view v (n with tag (pii = 'y')) with row access policy mine on (n) as select n from people;
                alter view v modify column n set masking policy hide;
                alter table geography add row access policy mine on (id);
                alter tag pii set masking policy hide;
                """))
                .containsExactlyInAnyOrder(
                        "mine SELECT roles",
                        "people POLICY hide",
                        "people TAG pii",
                        "people TAG cost",
                        "v TAG pii",
                        "v POLICY mine",
                        "v POLICY hide",
                        "v SELECT people",
                        "geography POLICY mine",
                        "pii POLICY hide");
    }

    @Test
    void snowflakeScriptingIsOneStatementInAnyQuotesOrNone() {
        String sql = """
                use role dev;
                create application package app;
                create table a (id int); create table b (id int); create table c (v variant);
                create procedure p() returns int language sql as
                declare n int; cur cursor for select id from a;
                begin
                  begin transaction; let b := 1;
                  create or replace temporary table work as select 1 x;
                  if (n > 0) then insert into c select x from work; end if;
                  commit;
                end;
                create procedure q(t string) returns int execute as caller as 'begin // it\\'s
                  call p(); delete from identifier(:t); end';
                create function f() returns table (id int) as $$ select id from table('b'), lateral flatten(input => [1]) $$;
                create view v as select * from table(f()) x, identifier('c') y;
                """;
        assertThat(uses(sql))
                .containsExactlyInAnyOrder(
                        "p SELECT a", "p INSERT c", "q CALL p", "f SELECT b", "v CALL f", "v SELECT c");
        assertThat(flagged(read(sql))).containsExactly("q");
    }

    @Test
    void aViewLooksInItsOwnSchemaFirst() {
        assertThat(uses("""
                use role dev; use schema raw;
                create table t (id int); create table mart.t (id int);
                create view mart.v as select * from t;
                create table mart.c as select * from t;
                """)).containsExactlyInAnyOrder("mart.v SELECT mart.t", "mart.c SELECT raw.t");
    }

    @Test
    void aTargetIsNotAskedForKindsThatOnlyScriptsKnow() {
        assertThat(StatementSplitter.split(
                        "create task t as select 1; create dynamic table d as select 1", SnowflakeSyntax.DIALECT))
                .hasSize(2)
                .allMatch(statement -> statement.creates() == null);
    }

    @Test
    void bigQueryHasItsOwnKindsAndQuotes() {
        assertThat(uses("""
                # it's a comment
                CREATE TABLE `my-p.d.t` (id INT64, s STRUCT<a INT64, b ARRAY<STRING>>) OPTIONS (description = \"""it's "x"; \""");
                CREATE SNAPSHOT TABLE my-p.d.snap CLONE `my-p`.d.t;
                CREATE TABLE FUNCTION `my-p.d.tf`(n INT64) AS SELECT r'\\d', 1 + IF(n > 0, 1, 2) FROM my-p.`d.t`;
                CREATE MODEL `my-p.d.m` OPTIONS (model_type = 'linear_reg') AS SELECT * EXCEPT (id) FROM d.tf(1);
                CREATE VIEW `my-p.d.v` AS SELECT * FROM ML.PREDICT(MODEL d.m, TABLE d.snap), UNNEST([1]) WITH OFFSET o, d.t;
                CREATE ROW ACCESS POLICY own ON `my-p.d.t` GRANT TO ('user:a@b.c') FILTER USING (id = 1);
                CREATE SEARCH INDEX ix ON `my-p.d.t` (ALL COLUMNS);
                SET @@dataset_project_id = 'my-p'; SET @@dataset_id = 'd';
                CREATE PROCEDURE p() BEGIN
                  CREATE OR REPLACE TEMP TABLE w AS SELECT * FROM region-us.INFORMATION_SCHEMA.JOBS;
                  FOR r IN (SELECT * FROM _SESSION.w) DO MERGE d.t USING w ON FALSE WHEN NOT MATCHED THEN INSERT ROW; END FOR;
                END;
                """).stream()
                        .filter(need -> !need.endsWith("(builtIn)"))
                        .map(need -> need.replace("my-p.d.", "")))
                .containsExactlyInAnyOrder(
                        "snap CLONE t",
                        "tf SELECT t",
                        "m CALL tf",
                        "v SELECT m",
                        "v SELECT snap",
                        "v SELECT t",
                        "own POLICY t",
                        "ix INDEX t",
                        "p MERGE t");
    }

    @Test
    void aWildcardIsEachTableThatFitsAndAProjectMayBeTheClients() {
        assertThat(uses("""
                CREATE TABLE ml.day_1 (id INT64); CREATE TABLE ml.day_2 (id INT64); CREATE TABLE other.day_3 (id INT64);
                CREATE TABLE your-p.x.a (id INT64);
                CREATE VIEW d.days AS SELECT * FROM `my-p.ml.day_*`, `ml.week_*`, ml.__TABLES__;
                CREATE VIEW d.one AS SELECT ML.DISTANCE(a, b) FROM `your-p.other.day_3`, ml.features;
                """))
                .containsExactlyInAnyOrder(
                        "d.days SELECT ml.day_1",
                        "d.days SELECT ml.day_2",
                        "d.days SELECT ml.week_* (missing)",
                        "d.days SELECT ml.__TABLES__ (builtIn)",
                        "d.one CALL ML.DISTANCE (builtIn)",
                        "d.one SELECT other.day_3",
                        "d.one SELECT ml.features (missing)");
    }

    @Test
    void placeholdersArePartOfANameAndATemplatesStatementsAreSkipped() {
        assertThat(objects("""
                use role dev; create database &{db}; create schema <% env %>_raw;
                create table &db.s.t (id int); create stage <DB>.<SCHEMA>.landing;
                """))
                .containsExactlyInAnyOrder(
                        "DATABASE &{db}", "SCHEMA &{db}.<% env %>_raw", "TABLE &db.s.t", "STAGE <DB>.<SCHEMA>.landing");
        assertThat(uses("""
                CREATE OR REPLACE TABLE @project.@dataset.t (id INT64);
                CREATE VIEW d.v AS WITH check AS (SELECT 1), c AS (SELECT 2) {# don't #}
                SELECT 1 {% if wide %}, 2 {% endif %} FROM c, @project.@dataset.t;
                """)).containsExactly("d.v SELECT @project.@dataset.t");
    }

    @Test
    void aTableParameterAndAnEarlierResultAreNoObjects() {
        assertThat(uses("""
                use role dev;
                create data metric function blanks(rows_in table(c string)) returns number as 'select count(*) from rows_in';
                create procedure p() returns int as $$ begin show pipes ->> select * from $1; end $$;
                """)).containsExactly("p SELECT $1 (builtIn)");
    }

    @Test
    void theSqlInAJavaScriptProcedureGivesNeedsAndTheProcedureStaysFlagged() {
        String sql = """
                create table a (id int); create table b (id int); create table c (id int); create table log (id int);
                create procedure p(n string) returns string language javascript as $$
                  // don't "delete from c"
                  snowflake.execute({sqlText: `insert into a select ${N} from log_${N}`});
                  var q = "select " + N + " " +
                      'from b join log' + N;
                  return "taken from c";
                $$;
                """;
        assertThat(needs(read(sql))).map(need -> need.replaceAll(" .* ", " ")).containsExactlyInAnyOrder("p a", "p b");
        assertThat(flagged(read(sql))).containsExactly("p");
    }

    @Test
    void aPathIntoAnArrayIsNoTable() {
        assertThat(uses("""
                CREATE TABLE sales.sales (items ARRAY<INT64>); CREATE TABLE sales.o (id INT64);
                CREATE VIEW d.v AS SELECT (SELECT COUNT(*) FROM s.items) FROM sales.sales s, s.items LEFT JOIN s.a.b;
                CREATE VIEW d.w AS FROM sales.sales, `sales.o`, o.lines |> SELECT id, 1;
                """))
                .containsExactlyInAnyOrder("d.v SELECT sales.sales", "d.w SELECT sales.sales", "d.w SELECT sales.o");
    }

    @Test
    void smallScriptsShowTheirDialect() {
        assertThat(objects("use shop.raw; create table t (id int);")).containsExactly("TABLE shop.raw.t");
        assertThat(objects("CREATE TABLE d.2024_x (a INT64);")).containsExactly("TABLE d.2024_x");
        assertThat(
                        uses(
                                "use role r; create sequence ids; create view v as select s.nextval from table(getnextval(ids)) s;"))
                .containsExactly("v SEQUENCE ids");
        assertThat(flagged(read("use role r; create event table logs;"))).isEmpty();
    }
}
