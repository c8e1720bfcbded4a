package io.waveplan.intake.sql;

import static io.waveplan.intake.sql.Scripts.flagged;
import static io.waveplan.intake.sql.Scripts.needs;
import static io.waveplan.intake.sql.Scripts.readAll;
import static org.assertj.core.api.Assertions.assertThat;

import io.waveplan.intake.Reading;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RunTextTest {
    private static final String TABLES = "create table dbo.berth (id int); create table dbo.ship (id int);";

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '~', textBlock = """
            proc p as exec ('delete berth where id = ' + @id)                                             => DELETE
            proc p as declare @s nvarchar(max) = N'select 1' set @s += ' from berth' exec (@s)            => SELECT
            proc p as set @s = 'update' + char(10) set @s = @s + 'berth set id = 1' exec (@a + @s)        => UPDATE
            proc p as select @s = 'insert berth values (1)' exec sp_executesql @stmt = @s, N'from ship'   => INSERT
            procedure p is begin execute immediate ('truncate table berth'); end;                         => TRUNCATE
            procedure p is s varchar2(99) := 'select ' || f(1) || ' from berth'; begin open c for s; end; => SELECT
            procedure p is begin s := 'delete berth'; dbms_sql.parse(c, s, 1); end;                       => DELETE
            function p() returns int as $$ begin execute $q$ delete from berth $q$ using x; end $$;       => DELETE
            function p() returns int as $$ begin execute format('select %I from berth', c); end $$;       => SELECT
            procedure p (a byteint) begin set s = 'del from berth'; call dbc.sysexecsql(:s); end;         => DELETE
            """)
    void aRoutineNeedsWhatTheTextThatItRunsNames(String routine, String verb) {
        Reading reading = readAll("tables.sql", TABLES, "p.sql", "create " + routine + separatorFor(routine));

        assertThat(needs(reading))
                .filteredOn(need -> !need.endsWith("(builtIn)"))
                .containsExactly("p " + verb + " dbo.berth");
        assertThat(flagged(reading)).containsExactly("p");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "exec ('select * from berth' + @month)",
                "exec ('select * from ' + quotename(@db) + '.dbo.berth')",
                "set @note = 'delete from berth' print 'select * from ship' exec (@s)",
                "exec ('with berth as (select 1 a) select * from berth')",
                "exec ('select dbo.absent(1) from dbo.gone exec dbo.lost')",
                "select * from openquery(far, 'select * from berth')"
            })
    void otherTextMakesNoEdge(String body) {
        Reading reading = readAll("tables.sql", TABLES, "p.sql", "create proc p as " + body + "\nGO");

        assertThat(needs(reading)).isEmpty();
        assertThat(flagged(reading)).containsExactly("p");
    }

    private static String separatorFor(String routine) {
        return routine.startsWith("proc ") ? "\nGO" : "";
    }
}
