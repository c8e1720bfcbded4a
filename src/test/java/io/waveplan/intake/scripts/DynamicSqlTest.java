package io.waveplan.intake.scripts;

import static io.waveplan.intake.scripts.Scripts.flagged;
import static io.waveplan.intake.scripts.Scripts.needs;
import static io.waveplan.intake.scripts.Scripts.readAll;
import static org.assertj.core.api.Assertions.assertThat;

import io.waveplan.intake.format.ReadResult;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DynamicSqlTest {
    private static final String TABLES = "create table dbo.berth (id int); create table dbo.ship (id int);";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "proc p @id int as exec ('delete berth where id = ' + cast(@id as varchar(9)))",
                "proc p as declare @s nvarchar(max) = N'select 1' set @s += ' from berth' exec (@s)",
                "proc p as declare @a char(1) = '', @s varchar(99) set @s = 'update' + char(10) set @s = @s + 'berth set id = 1' exec (@a + @s)",
                "proc p as select @s = 'insert berth values (1)' exec sp_executesql @stmt = @s, N'from ship'",
                "proc p @n text as set @t = 'berth' exec ('select 1 from ' + quotename(@t) + ' where n like ''' + @n + '%''')",
                "proc p as set @s = replace('select * from <t>', '<t>', 'berth') set @m = 'select * from ship' print @m exec (@s)",
                "proc p as set @s = 'select * from berth' exec sp_executesql @s, @p = 1, @s = 'select * from ship'",
                "proc p as create table #ship (id int) exec ('exec (''insert #ship select * from berth'')')",
                "procedure p is begin execute immediate ('truncate table berth'); end;",
                "procedure p is t constant varchar2(9) := 'berth'; s varchar2(99); begin s := q'[select 1 from ]' || t; open c for s; end;",
                "procedure p is begin s := 'delete berth'; dbms_sql.parse(c, s, 1); end;",
                "function p() returns int as $$ begin execute $q$ delete from berth $q$ using x; end $$;",
                "function p(n text) returns int as $$ begin execute format('select %2$L from %1$I', 'berth', n); end $$;",
                "function p() returns int as $$ declare s text default 'select 1'; begin s = concat(s, ' from ', 'berth'::text); return query execute s; end $$;",
                "function p() returns int as $$ declare s text; begin select 'delete from ' || 'berth' into s; execute s; end $$;",
                "procedure p (a byteint) begin set s = 'del from berth'; call dbc.sysexecsql(:s); end;",
                "procedure p (a byteint) begin declare s varchar(99) default 'del from berth'; prepare q from s; execute q; end;"
            })
    void textThatIsKnownGivesNeedsAndNoFlag(String routine) {
        ReadResult reading = withTables(routine);

        assertThat(ownNeeds(reading)).singleElement().asString().matches("p \\w+ \\(dynamic\\) dbo.berth");
        assertThat(flagged(reading)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "proc p as if @a = 1 set @s = 'select * from berth' else set @s = 'select * from ship' exec (@s)",
                "proc p as if @a = 1 set @t = 'berth' else set @t = 'ship' exec ('select * from ' + @t)",
                "proc p as set @s = 'select * from berth' exec (@s) set @s = 'select * from ship' exec (@s)",
                "proc p as exec ('select * from ' + case when @a = 1 then 'berth' else 'ship' end)",
                "procedure p is begin s := 'select 1 from berth b'; if a then s := s || ' join ship on 1 = 1'; end if; execute immediate s; end;"
            })
    void everyBranchCounts(String routine) {
        assertThat(ownNeeds(withTables(routine)))
                .containsExactly("p SELECT (dynamic) dbo.berth", "p SELECT (dynamic) dbo.ship");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "proc p @w text as exec ('select * from berth join ' + @w)",
                "proc p @y text as exec ('select * from berth, ship' + @y)",
                "proc p @d text as exec ('select * from berth, ' + @d + '.dbo.ship')",
                "proc p @t sysname = 'ship' as if @t is null set @t = 'berth' exec ('select * from ' + @t)",
                "proc p as set @t = 'berth' fetch next from c into @t exec ('select * from ' + @t)",
                "proc p as exec ('select * from berth, gone')",
                "proc p as exec ('select * from berth') select * from openquery(far, 'select * from ship')",
                "proc p as exec ('select * from berth') exec ('select * from ship') at far exec other.dbo.sp_executesql N'select * from ship'",
                "function p(c text) returns int as $$ begin execute format('select %s from berth', c); end $$;"
            })
    void whatRemainsUnknownFlagsTheRoutineAndIsNotMissing(String routine) {
        ReadResult reading = withTables(routine);

        assertThat(ownNeeds(reading)).containsExactly("p SELECT (dynamic) dbo.berth");
        assertThat(flagged(reading)).containsExactly("p");
    }

    @Test
    void aLongTextIsFollowedAndOneThatExplodesIsUnknown() {
        String start = "proc p as set @s = 'select 1'\n";

        assertThat(ownNeeds(withTables(start + "set @s = @s + ', 1'\n".repeat(20_000) + "exec (@s + ' from berth')")))
                .hasSize(1);
        assertThat(flagged(withTables(start + "set @s = @s + @s exec (@s)\n".repeat(100))))
                .containsExactly("p");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "proc p as select * into dbo.snap from berth",
                "proc p as create table dbo.snap (id int)",
                "proc p as exec sp_rename 'dbo.staged', 'snap'",
                "procedure p is begin execute immediate 'create table snap as select * from berth'; end;\n/",
                "function p() returns void as $$ begin create table staged (); alter table staged rename to snap; end $$;"
            })
    void whatUsesATableThatARoutineBuildsNeedsThatRoutine(String routine) {
        ReadResult reading =
                readAll("tables.sql", TABLES + "create view v as select * from snap;", "p.sql", definition(routine));

        assertThat(needs(reading))
                .contains("v CREATOR p")
                .anyMatch(need -> need.matches("p .*BUILD.*snap \\(notDeployable\\)"))
                .noneMatch(need -> need.contains("missing"));
        assertThat(reading.warnings()).anyMatch(warning -> warning.contains("only once a routine has run"));
    }

    @Test
    void aTableThatOnlyItsBuilderUsesIsNoUnit() {
        assertThat(needs(withTables("proc p as create table work (id int) select * from work drop table work")))
                .isEmpty();
    }

    private static ReadResult withTables(String routine) {
        return readAll("tables.sql", TABLES, "p.sql", definition(routine));
    }

    private static String definition(String routine) {
        return "create " + routine + (routine.startsWith("proc ") ? "\nGO" : "");
    }

    private static List<String> ownNeeds(ReadResult reading) {
        return needs(reading).stream()
                .filter(need -> !need.contains("sp_executesql") && !need.endsWith("(builtIn)"))
                .toList();
    }
}
