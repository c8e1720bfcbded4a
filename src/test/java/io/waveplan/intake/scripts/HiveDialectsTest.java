package io.waveplan.intake.scripts;

import static io.waveplan.intake.scripts.Scripts.flagged;
import static io.waveplan.intake.scripts.Scripts.needs;
import static io.waveplan.intake.scripts.Scripts.read;
import static io.waveplan.intake.scripts.Scripts.readAll;
import static org.assertj.core.api.Assertions.assertThat;

import io.waveplan.intake.format.ReadResult;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The scripts of Hive, Spark and Databricks. */
class HiveDialectsTest {
    static List<String> objects(ReadResult reading) {
        return reading.estate().units().stream()
                .filter(unit -> unit.exclusion() == null)
                .map(unit -> unit.type().category() + " " + unit.name().qualified())
                .toList();
    }

    /** Without the needs for a schema or database. */
    static List<String> uses(ReadResult reading) {
        return needs(reading).stream().filter(need -> !need.contains(" needs ")).toList();
    }

    @Test
    void quotesAndCommandsHideNoStatement() {
        ReadResult reading = read("""
                add jar /lib/*.jar;
                set hive.aux.path=/a/*;
                dfs -rm -r /tmp/stage/*;
                create database ods; use ods;
                create external table a (s string comment "it's", t string comment 'it\\'s; so')
                row format delimited fields terminated by '\\;' stored as textfile;
                CREATE TABLE `dw.b`(`id` int);
                create transactional table 2024_c (id int);
                use default; create table d (id int);
                show create table d;
                """);
        assertThat(reading.sqlDialect()).hasToString("HiveQL");
        assertThat(objects(reading))
                .containsExactlyInAnyOrder(
                        "SCHEMA ods", "EXTERNAL_TABLE ods.a", "TABLE dw.b", "TABLE ods.2024_c", "TABLE default.d");
        assertThat(flagged(reading)).isEmpty();
    }

    @Test
    void variablesAreFilledInOrStayPartOfTheName() {
        ReadResult reading = readAll("a.hql", """
                set hivevar:db=dw; set hivevar:t=${hivevar:db}.first;
                create table ${hivevar:t} (id int);
                set hivevar:t=second; use ${db};
                create table ${t} like ${hivevar:raw}.src;
                """, "b.q", """
                create table ${raw}.src (id int);
                create table plain (id int);
                create view v as select * from dw.first join default.plain;
                """);
        assertThat(uses(reading))
                .containsExactlyInAnyOrder("dw.second LIKE ${raw}.src", "v SELECT dw.first", "v SELECT plain");
    }

    @Test
    void onlyTablesAreNeeded() {
        assertThat(uses(read("""
                create table map (id int);
                create table a (m map<string, struct<x:int, y:array<string>>>, n map<int, int>) stored as orc;
                create table b stored as orc tblproperties ('k'='v') as select k from a sort by k, m;
                create view c as select if(k > 0, 1, 2) from a lateral view outer explode(m) e as k, v left semi join b on 1 = 1
                distribute by k, v;
                create table d as with q as (from a select k) from q join (from b select k) r select k, v;
                create table e like parquet '/data/part-0';
                create materialized view f stored as orc as select 1 from a cluster by k, v;
                """)))
                .containsExactlyInAnyOrder(
                        "b SELECT a", "c SELECT a", "c SELECT b", "d SELECT a", "d SELECT b", "f SELECT a");
    }

    @Test
    void functionsAndMacrosAreObjects() {
        ReadResult reading = read("""
                create function geo as 'com.example.udf.Geo' using jar 'hdfs:///geo.jar';
                create temporary macro twice(x int) geo(x) * 2;
                create view v as select twice(1);
                """);
        assertThat(uses(reading)).containsExactlyInAnyOrder("twice CALL geo", "v CALL twice");
        assertThat(flagged(reading)).containsExactly("geo");
    }

    @Test
    void aNotebooksCellsEndStatements() {
        ReadResult reading = read("""
                -- Databricks notebook source
                -- MAGIC %md Don't CREATE TABLE prose (id int)

                -- COMMAND ----------

                CREATE CATALOG IF NOT EXISTS shop; USE CATALOG other; SET CATALOG 'shop'; USE raw

                -- COMMAND ----------

                CREATE VOLUME files

                -- COMMAND ----------

                CREATE TABLE a AS SELECT r'\\', doc:from FROM read_files('/Volumes/shop/raw/files/in')

                -- COMMAND ----------

                SELECT * FROM elsewhere

                -- COMMAND ----------

                -- MAGIC %sql
                -- MAGIC CREATE TABLE b DEEP CLONE a;
                -- MAGIC CREATE VIEW c AS SELECT * FROM delta.`/mnt/x.y` JOIN table_changes('b', 1)

                -- COMMAND ----------

                -- MAGIC %md CREATE TABLE more (id int)
                """);
        assertThat(objects(reading))
                .containsExactlyInAnyOrder(
                        "DATABASE shop",
                        "VOLUME shop.raw.files",
                        "TABLE shop.raw.a",
                        "TABLE shop.raw.b",
                        "VIEW shop.raw.c");
        assertThat(uses(reading))
                .containsExactlyInAnyOrder(
                        "shop.raw.a REFERENCE shop.raw.files",
                        "shop.raw.b CLONE shop.raw.a",
                        "shop.raw.c SELECT shop.raw.b");
        assertThat(flagged(reading)).isEmpty();
    }

    @Test
    void aPipelinesTablesNeedEachOther() {
        ReadResult reading = read("""
                create or refresh streaming table bronze as select * from stream read_files('/in');
                create temporary streaming live view clean as select * from stream(live.bronze);
                create or refresh streaming table silver;
                apply changes into live.silver from stream(live.clean) keys (id) sequence by at columns a, b stored as scd type 2;
                create flow late as insert into silver by name select * from stream bronze;
                create or refresh materialized view gold (constraint ok expect (id > 0) on violation drop row) as select * from live.silver;
                create view report as select * from live.gold;
                """);
        assertThat(uses(reading))
                .containsExactlyInAnyOrder(
                        "clean SELECT bronze",
                        "silver SELECT clean",
                        "silver SELECT bronze",
                        "gold SELECT silver",
                        "report SELECT live.gold (missing)");
        assertThat(flagged(reading)).isEmpty();
    }

    @Test
    void needsPassThroughTemporaryViews() {
        assertThat(uses(read("""
                create table src (id int) using delta;
                create or replace temp view step as select * from src;
                create or replace global temp view last as select * from step join samples.tpch.orders;
                create or replace table result using delta as select * from global_temp.last;
                """)))
                .containsExactlyInAnyOrder("result SELECT src", "result SELECT samples.tpch.orders (builtIn)");
    }

    @Test
    void aNameMayBePutTogetherFromParameters() {
        ReadResult reading = read("""
                use catalog shop;
                create table identifier(:env || '_dw.orders') (id int);
                create table order as with q (select id from identifier(concat(:env, '_dw.orders'))) select * from q;
                create table identifier(lower(:other)) (id int);
                """);
        assertThat(objects(reading)).containsExactlyInAnyOrder("TABLE shop.${env}_dw.orders", "TABLE shop.order");
        assertThat(uses(reading)).containsExactly("shop.order SELECT shop.${env}_dw.orders");
        assertThat(reading.warnings().toString()).contains("line 4");
    }
}
