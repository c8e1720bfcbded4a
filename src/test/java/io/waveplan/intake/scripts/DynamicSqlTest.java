package io.waveplan.intake.scripts;

import static io.waveplan.intake.scripts.Scripts.flagged;
import static io.waveplan.intake.scripts.Scripts.needs;
import static io.waveplan.intake.scripts.Scripts.readAll;
import static org.assertj.core.api.Assertions.assertThat;

import io.waveplan.intake.format.ReadResult;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DynamicSqlTest {
    private static final String TABLES = "create table dbo.berth (id int); create table dbo.ship (id int);";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "proc p as exec ('delete berth where id = ' + @id)",
                "proc p as declare @s nvarchar(max) = N'select 1' set @s += ' from berth' exec (@s)",
                "proc p as set @s = 'update' + char(10) set @s = @s + 'berth set id = 1' exec (@a + @s)",
                "proc p as select @s = 'insert berth values (1)' exec sp_executesql @stmt = @s, N'from ship'",
                "procedure p is begin execute immediate ('truncate table berth'); end;",
                "procedure p is s varchar2(99) := 'select ' || f(1) || ' from berth'; begin open c for s; end;",
                "procedure p is begin s := 'delete berth'; dbms_sql.parse(c, s, 1); end;",
                "function p() returns int as $$ begin execute $q$ delete from berth $q$ using x; end $$;",
                "function p() returns int as $$ begin execute format('select %I from berth', c); end $$;",
                "procedure p (a byteint) begin set s = 'del from berth'; call dbc.sysexecsql(:s); end;",
                "proc p as select * from openquery(far, 'select * from berth')"
            })
    void textThatIsRunFlagsItsRoutineAndMakesNoEdge(String routine) {
        ReadResult reading = readAll(
                "tables.sql", TABLES, "p.sql", "create " + routine + (routine.startsWith("proc ") ? "\nGO" : ""));

        assertThat(needs(reading))
                .filteredOn(need -> !need.endsWith("(builtIn)"))
                .isEmpty();
        assertThat(flagged(reading)).containsExactly("p");
    }
}
