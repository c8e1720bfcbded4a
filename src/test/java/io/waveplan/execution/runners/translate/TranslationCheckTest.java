package io.waveplan.execution.runners.translate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.waveplan.database.IncompatibilityException;
import io.waveplan.database.target.TargetDialects;
import io.waveplan.estate.Name;
import io.waveplan.estate.ObjectType;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TranslationCheckTest {
    @Test
    void theObjectThatWasAskedForPassesAndCanReplaceNothing() {
        assertThat(check("postgresql", "view", "-- Done\nCREATE OR REPLACE VIEW \"dbo\".BIG AS SELECT ';';\n"))
                .isEqualTo("CREATE VIEW \"dbo\".BIG AS SELECT ';'");
        assertThat(check(
                        "postgresql", "materializedView", "create materialized view if not exists dbo.big as select 1"))
                .isEqualTo("create materialized view dbo.big as select 1");
        assertThat(check(
                        "snowflake",
                        "macro",
                        "create or alter secure procedure dbo.big() returns int as begin drop table t; return 1; end;"))
                .isEqualTo("create secure procedure dbo.big() returns int as begin drop table t; return 1; end");
        assertThat(check("bigquery", "function", "create or replace table function `dbo.Big`() as (select 1)"))
                .isEqualTo("create table function `dbo.Big`() as (select 1)");
        assertThat(check(
                        "hive",
                        "view",
                        "create or replace or replace view if not exists if not exists dbo.big as select 1"))
                .isEqualTo("create view dbo.big as select 1");
        assertThat(check("impala", "view", "create view `DBO`.`Big` as select 1"))
                .isEqualTo("create view `DBO`.`Big` as select 1");
    }

    @Test
    void anythingElseIsRefused() {
        for (String sql : List.of(
                "",
                "I can't do that.",
                "drop view dbo.big",
                "alter view dbo.big as select 1",
                "create view dbo.big as select 1; drop table dbo.orders",
                "drop view dbo.big; create view dbo.big as select 1",
                "create view dbo.other as select 1",
                "create view big as select 1",
                "create view other.dbo.big as select 1",
                "create view dbo.\"bIG\" as select 1",
                "create table dbo.big as select 1",
                "create temp view dbo.big as select 1",
                "create view dbo.big as select (1; drop table dbo.orders",
                "create view dbo.big as select 'open",
                "create view dbo.big as select 1 as begin; drop table dbo.orders; end")) {
            for (String target : List.of("postgresql", "snowflake", "bigquery", "hive")) {
                assertThatThrownBy(() -> check(target, "view", sql), "%s: %s", target, sql)
                        .isInstanceOf(IncompatibilityException.class)
                        .hasMessageContaining("must be one statement that starts with CREATE VIEW");
            }
        }
    }

    @Test
    void aStatementAfterARoutinesBodyIsSeen() {
        Map<String, String> routines = Map.of(
                "postgresql", "create procedure dbo.Big() begin atomic select case when true then 1 end as end; end",
                "snowflake",
                        "create procedure dbo.Big() returns int as declare n int; begin case when n > 0 then return 1; end; end",
                "bigquery", "create procedure dbo.Big() begin if true then begin select 1; end; end if; end");
        routines.forEach((target, sql) -> {
            assertThat(check(target, "procedure", sql)).isEqualTo(sql);
            assertThatThrownBy(() -> check(target, "procedure", sql + "; drop table dbo.orders"))
                    .hasMessageContaining("holds 2 statements");
        });
    }

    private static String check(String target, String type, String sql) {
        return new TranslationRequest(
                        TargetDialects.of(target, "SQL Server"),
                        "SQL Server",
                        ObjectType.of(type),
                        Name.of("Shop", "[dbo]", "[Big]"),
                        "",
                        List.of())
                .check(sql);
    }
}
