package io.waveplan.intake.scripts;

import static io.waveplan.intake.scripts.Scripts.needs;
import static io.waveplan.intake.scripts.Scripts.read;
import static io.waveplan.intake.scripts.Scripts.readAll;
import static org.assertj.core.api.Assertions.assertThat;

import io.waveplan.database.sqlserver.SqlServerSyntax;
import io.waveplan.estate.Name;
import io.waveplan.estate.Unit;
import io.waveplan.intake.format.ReadResult;
import io.waveplan.sql.ddl.Renaming;
import io.waveplan.sql.lexer.Tokens;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The objects that get their name, their columns or their rows from another. */
class RenamesAndCopiesTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "alter table s.a rename to b;",
                "alter table if exists s.a rename b;",
                "rename table s.a to s.b;",
                "rename table s.a to s.x, s.x as s.b;",
                "rename s.a to b;",
                "\nGO\nexec sp_rename 's.a', 'b'\nGO\n",
                "\nGO\nsp_rename '[s].[a]', N'b', 'OBJECT'\nGO\n",
                "\nGO\nif 1 = 1 execute sys.sp_rename @newname = N'b', @objname = N's.a'\nGO\n",
                "\nGO\nalter schema t transfer s.a\nexec sp_rename 't.a', 'b'\nalter schema s transfer object::t.b\nGO\n",
                "alter table s.a set schema t; alter table t.a rename to b; alter schema t rename to u; alter table u.b set schema s;"
            })
    void eitherNameFindsARenamedTable(String renaming) {
        String views = "create view v as select * from s.a; create view w as select * from s.b;";

        for (ReadResult reading : List.of(
                read("create table s.a (id int); " + renaming + views),
                readAll("V1__a.sql", "create table s.a (id int);", "V2__b.sql", renaming, "V3__c.sql", views))) {
            assertThat(needs(reading)).containsExactly("v SELECT s.a", "w SELECT s.a");
        }
    }

    @Test
    void aRenamingInAFileOfNoKnownOrderIsFollowed() {
        ReadResult reading = readAll(
                "tables.sql", "create table a (id int);",
                "changes.sql",
                        "alter table a rename to b; alter table b rename to c; alter table c add x int references p;",
                "views.sql", "create view v as select * from c;");

        assertThat(needs(reading)).containsExactly("a FOREIGN KEY p (missing)", "v SELECT a");
    }

    @Test
    void anObjectsTextTellsItsLastName() {
        String sql = sql(read("create table s.a (id int)\nexec sp_rename 's.a', 'b'\nalter schema t transfer s.b\nGO"))
                .get(0);

        assertThat(Renaming.lastName(Name.of("", "s", "a"), Tokens.of(sql, SqlServerSyntax.DIALECT)))
                .isEqualTo(Name.of("", "t", "b"));
    }

    @Test
    void whatARenamedSchemaHoldsIsFoundThere() {
        assertThat(
                        needs(
                                read(
                                        "create schema s; create table s.a (); alter schema s rename to t; create view v as select * from t.a;")))
                .containsExactly("v SELECT s.a");
    }

    @Test
    void aColumnsOwnSequenceMayBeRenamed() {
        ReadResult reading = read("""
            create table a (id serial); alter table a rename to b; alter sequence a_id_seq rename to b_id_seq;
            create view v as select nextval('b_id_seq');""");

        assertThat(needs(reading)).containsExactly("v SEQUENCE a");
        assertThat(sql(reading).get(0)).endsWith("rename to b;\nalter sequence a_id_seq rename to b_id_seq;");
    }

    @Test
    void aColumnsNewNameIsNoObject() {
        ReadResult reading = read("""
                create table dbo.a (id int)
                exec sp_rename 'dbo.a.id', 'b', 'COLUMN'
                exec sp_rename 'a.id', 'b'
                GO
                create view v as select * from b""");

        assertThat(needs(reading)).containsExactly("v SELECT b (missing)");
    }

    @Test
    void aTableWhoseNameIsTakenIsListedUnderItsLastOneAndGoesFirst() {
        ReadResult reading = read("""
                create table t (a int); alter table t rename to t_old; create table t (b int references t_old);
                create view v as select * from t;""");

        assertThat(needs(reading)).containsExactly("t FOREIGN KEY,RENAME t_old", "v SELECT t");
        assertThat(sql(reading)).contains("create table t (a int);\nalter table t rename to t_old;");
    }

    @Test
    void swappedTablesTakeEachOthersNames() {
        ReadResult reading = read("""
                create table a (x int references p); create table b (x int references q);
                alter table a swap with b;""");

        assertThat(needs(reading))
                .containsExactlyInAnyOrder("b FOREIGN KEY p (missing)", "a FOREIGN KEY q (missing)", "b RENAME a");
    }

    @Test
    void oneOverloadIsRenamedAndALaterDropFindsTheNewName() {
        ReadResult reading = readAll("V1__a.sql", """
                create function f(int) returns int as $$ select 1 from a $$;
                create function f(text) returns int as $$ select 1 $$;
                create table t (); alter table t rename to u; alter function f(integer) rename to g;
                comment on function g(int) is 'kept';
                create view v as select g(1);""", "V2__b.sql", "drop table u;");

        assertThat(needs(reading)).containsExactly("f(integer) SELECT a (missing)", "v CALL f(integer)");
        assertThat(sql(reading))
                .hasSize(3)
                .anyMatch(sql -> sql.endsWith("rename to g;\ncomment on function g(int) is 'kept';"));
    }

    @Test
    void aScriptsSelectIntoMakesATable() {
        ReadResult reading = read("""
                set nocount on;
                with c as (select * from a) select * into dbo.x from c except select * from b
                select 1 as n into #scratch
                select n, case when n = 1 then 2 end as m into y from dbo.x
                insert into y select 1, 2 union all select 3, 4
                GO""");

        assertThat(needs(reading))
                .containsExactly("y SELECT dbo.x", "dbo.x SELECT a (missing)", "dbo.x SELECT b (missing)");
        assertThat(sql(reading)).contains("select n, case when n = 1 then 2 end as m into y from dbo.x");
    }

    @Test
    void withinABlockSelectIntoFillsVariables() {
        assertThat(sql(read("""
                select 1::int as n into table t; select 1 into temp scratch;
                do $$ declare n int; begin null; select 1 into n from t; end $$;"""))).containsExactly("select 1::int as n into table t;");
        assertThat(sql(read("create table t (a int); declare n int; begin null; select a into n from t; end;")))
                .hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "clone s.a",
                "shallow clone s.a",
                "as clone of s.a",
                "copy s.a",
                "like s.a",
                "(like s.a including all)",
                "for exchange with table s.a",
                "as select * from f(table s.a)",
                "as (select * from op(on (select 1) as x partition by any on s.a as d dimension using k('on b')) o) with data"
            })
    void aCopyNeedsItsOriginal(String clause) {
        assertThat(needs(read("create table s.a (id int); create table b " + clause + ";")))
                .singleElement()
                .asString()
                .matches("b \\w+ s.a");
    }

    @Test
    void wordsBeforeATargetAreNoTables() {
        assertThat(needs(read("""
                create procedure p() begin insert low_priority ignore into a values (1); insert overwrite table b select 1;
                update ignore c set x = 1; delete quick from d; replace into e values (1); insert into quick values (1); end;""")))
                .extracting(need -> need.replace(" (missing)", ""))
                .containsExactly(
                        "p INSERT a", "p INSERT b", "p UPDATE c", "p DELETE d", "p INSERT e", "p INSERT quick");
    }

    @Test
    void aStringThatASettingGivesEscapesKeepsThemWithoutIt() {
        assertThat(sql(read("""
                SET standard_conforming_strings = off; create table a (x text default 'it\\'s');
                SET standard_conforming_strings TO 'on'; create table b (x text default '\\');""")))
                .containsExactly("create table a (x text default E'it\\'s');", "create table b (x text default '\\');");
    }

    private static List<String> sql(ReadResult reading) {
        return reading.estate().units().stream()
                .filter(Unit::isPlanned)
                .map(unit -> unit.definition().sql())
                .toList();
    }
}
