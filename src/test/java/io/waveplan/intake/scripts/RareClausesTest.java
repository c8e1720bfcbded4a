package io.waveplan.intake.scripts;

import static io.waveplan.intake.scripts.Scripts.needs;
import static io.waveplan.intake.scripts.Scripts.read;
import static io.waveplan.intake.scripts.Scripts.readAll;
import static io.waveplan.testing.Inputs.objects;
import static io.waveplan.testing.Inputs.unit;
import static org.assertj.core.api.Assertions.assertThat;

import io.waveplan.intake.format.ReadResult;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The less common places in which each dialect names an object. */
class RareClausesTest {
    private static final String TABLES = "create table berth (id int); create table ship (id int);";

    @Test
    void aViewGoesOnAfterTheFunctionsThatItDeclares() {
        String view = """
                create view v as with function half(n int) return int is begin return n / 2; end;
                  free as (select * from berth)
                select half(id) from free, ship""";
        ReadResult reading = readAll("tables.sql", TABLES, "v.sql", view + "\n/\ngrant select on v to crew;");

        assertThat(needs(reading)).containsExactly("v SELECT berth", "v SELECT ship");
        assertThat(unit(reading, "v").definition().sql()).isEqualTo(view);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            function x(n number) return number parallel_enable aggregate using tally;             | TYPE tally
            function x return number pipelined using tally;                                       | TYPE tally
            view x of tally with object identifier (n) as select 1 from table(f());               | TYPE tally
            view x as select port.tide.height(1) h from table(f());                               | CALL tide
            view x as select * from table(&owner..tide.heights(1));                               | CALL tide
            procedure x is begin port.tide.turn; end;                                             | CALL tide
            procedure x is begin delete ship log errors into berth; end;                          | INSERT berth
            trigger x before insert on ship for each row follows first_one begin null; end;       | REFERENCE first_one
            """)
    void plsql(String definition, String need) {
        ReadResult reading = readAll("tables.sql", TABLES, "x.sql", """
                create type tally as object (n number);
                /
                create package tide as procedure turn; end;
                /
                create table port.crane (id number);
                create trigger first_one before insert on ship for each row begin null; end;
                /
                create\s""" + definition);

        assertThat(needs(reading)).contains("x " + need);
    }

    @Test
    void aPackageBehindALinkOrOfAnotherOwnerIsNotTheLocalOne() {
        ReadResult reading = read("""
                create package tide as function height return number; end;
                /
                create package yard.crane as function reach return number; end;
                /
                create view v as select tide.height@far(), sys.tide.height(), port.crane.reach() from table(f());
                """);

        assertThat(needs(reading)).isEmpty();
    }

    @Test
    void javaSourceIsPassedOver() {
        ReadResult reading = read("""
                create or replace and compile java source named "Quote" as
                public class Quote { char mark = '\\''; /* create table no (id int); */ }
                /
                create table berth (name varchar2(9));
                """);

        assertThat(objects(reading)).containsExactly("berth TABLE");
        assertThat(reading.warnings()).singleElement().asString().contains("JAVA SOURCE (1)");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            select * from changetable(changes berth, 0) c                                     | SELECT
            select * from containstable(berth, id, 'x') c                                     | SELECT
            update statistics berth                                                           | REFERENCE
            alter index all on berth rebuild                                                  | ALTER
            drop index if exists ix on berth                                                  | ALTER
            disable trigger all on berth                                                      | ALTER
            alter table #t switch partition 2 to berth                                        | ALTER
            insert #t select * from (merge berth using #u on 1 = 1 when matched then delete output deleted.id) m | MERGE
            """)
    void tsql(String body, String verb) {
        assertThat(needs(readAll("tables.sql", TABLES, "p.sql", "create proc p as " + body + "\nGO")))
                .containsExactly("p " + verb + " berth");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            replace view x as locking berth for access locking row for access sel 1 a;                     | REFERENCE
            replace macro x as (abort 'full' from berth where id > 9;);                                    | SELECT
            replace macro x as (merge berth using values (1) as n (id) on 1 = 1 when matched then delete;); | MERGE
            replace procedure x () begin declare exit handler for sqlexception ins berth (1); end;         | INSERT
            """)
    void teradata(String definition, String verb) {
        assertThat(needs(readAll("tables.sql", TABLES, "x.sql", definition))).containsExactly("x " + verb + " berth");
    }

    @Test
    void anErrorTableNeedsNoName() {
        assertThat(needs(read("create multiset table port.berth (id byteint); create error table for port.berth;")))
                .containsExactly("port.ET_berth LIKE port.berth");
    }

    @Test
    void aVariableOfPsqlMayBeASchema() {
        assertThat(needs(read("create table :port.berth (id serial); create view v as select * from :port.berth;")))
                .containsExactly("v SELECT :port.berth");
    }

    @Test
    void whatTheVendorsSupplyIsNotMissing() {
        ReadResult reading = readAll("p.sql", """
                create proc p as exec master.dbo.sp_addlinkedserver @s exec sp_trace_create exec sp_addship
                select master.dbo.fn_varbintohexstr(1) from master..sysaltfiles
                GO
                """, "q.sql", """
                create procedure q is begin ctx_ddl.sync_index('i'); select 1 into n from all_queues, all_ships; end;
                """);

        assertThat(needs(reading))
                .filteredOn(need -> !need.endsWith("(builtIn)"))
                .containsExactly("p CALL sp_addship (missing)", "q SELECT all_ships (missing)");
    }

    @Test
    void unreadPlacesAreListedByLine() {
        ReadResult reading = read(TABLES + "\ncreate table (a int);" + "\n".repeat(8) + "create table (b int);");

        assertThat(reading.warnings()).singleElement().asString().containsSubsequence("line 2 ", "line 10 ");
    }
}
