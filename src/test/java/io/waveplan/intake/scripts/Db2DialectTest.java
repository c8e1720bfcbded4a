package io.waveplan.intake.scripts;

import static io.waveplan.intake.scripts.HiveDialectsTest.objects;
import static io.waveplan.intake.scripts.HiveDialectsTest.uses;
import static io.waveplan.intake.scripts.Scripts.flagged;
import static io.waveplan.intake.scripts.Scripts.read;
import static io.waveplan.intake.scripts.Scripts.readAll;
import static org.assertj.core.api.Assertions.assertThat;

import io.waveplan.intake.format.ReadResult;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class Db2DialectTest {
    private static final String ROUTINES = """
            create table t (emp# int, a@b int)@
            create procedure p() language sql
            p1: begin
              declare global temporary table work (id int);
              for r as select emp# from t do insert into session.work values (1); end for;
              case when 1 = 1 then create table scratch (id int); end case;
            end p1@
            call elsewhere()@
            create trigger g no cascade before insert on t referencing new as n for each row mode db2sql
            begin atomic call p(); end@
            select * from other@
            """;

    @ParameterizedTest
    @ValueSource(strings = {"@", "#", "!", "$$", "%", "//"})
    void aChosenTerminatorEndsStatements(String terminator) {
        ReadResult reading = read("--#SET TERMINATOR " + terminator + "\n" + ROUTINES.replace("@\n", terminator + "\n")
                + "--#SET TERMINATOR ;\ncreate view v as select emp#\nfrom t;");
        assertThat(uses(reading)).containsExactlyInAnyOrder("p SELECT t", "g TRIGGER t", "g CALL p", "v SELECT t");
        assertThat(flagged(reading)).isEmpty();
    }

    @Test
    void theAtSignNeedsNoDirective() {
        assertThat(uses(read(ROUTINES))).containsExactlyInAnyOrder("p SELECT t", "g TRIGGER t", "g CALL p");
    }

    @Test
    void theSchemaHoldsTablesAndThePathFindsRoutines() {
        assertThat(uses(read("""
                CONNECT TO SHOP USER ann;
                SET CURRENT SCHEMA = "LIB     ";
                CREATE FUNCTION f() RETURNS INT RETURN 1;
                CREATE TABLE t (id INT);
                SET CURRENT SQLID = 'APP';
                CREATE FUNCTION f() RETURNS INT RETURN 2;
                CREATE TABLE t (id INT);
                SET CURRENT PATH = SYSTEM PATH, "LIB";
                UPDATE t
                SET schema = 'x';
                CREATE VIEW v AS SELECT f() FROM t, sysibm.sysdummy1;
                """)))
                .containsExactlyInAnyOrder(
                        "SHOP.APP.v CALL SHOP.\"LIB\".f",
                        "SHOP.APP.v SELECT SHOP.APP.t",
                        "SHOP.APP.v SELECT sysibm.sysdummy1 (builtIn)");
    }

    @Test
    void eachKindOfObjectHasItsNeeds() {
        ReadResult reading = readAll("a.db2", """
                create table s.t (id int); create table s.h like s.t;
                alter table s.t add versioning use history table s.h;
                create type 2 unique index s.i on s.t (id);
                create unique where not null index s.j on s.t (id);
                create aux table s.x in db.lobs stores s.t column doc;
                create nickname s.n for remote.sales.orders;
                create summary table s.m (id) as (select id from s.n) data initially deferred refresh deferred;
                create sequence s.q; create or replace alias s.a for sequence s.q;
                create distinct type s.money as decimal(9, 2) with comparisons;
                create type s.sums as s.money array[];
                create variable s.cap s.money default (select max(id) from s.m);
                create permission s.own on s.t for rows where id < s.cap enforced for all access enable;
                create module s.pay;
                alter module s.pay publish procedure add_one(in k anchor s.h.id)
                begin declare n int; select id into n from final table (insert into s.t values (nextval for s.a)); end;
                create procedure s.p() begin call s.pay.add_one(1); end;
                """);
        assertThat(objects(reading))
                .contains("EXTERNAL_TABLE s.n", "SYNONYM s.a", "VARIABLE s.cap", "POLICY s.own", "PACKAGE s.pay");
        assertThat(uses(reading))
                .containsExactlyInAnyOrder(
                        "s.h LIKE s.t",
                        "s.t REFERENCE s.h",
                        "s.i INDEX s.t",
                        "s.j INDEX s.t",
                        "s.x REFERENCE s.t",
                        "s.m SELECT s.n",
                        "s.a SYNONYM s.q",
                        "s.sums TYPE s.money",
                        "s.cap TYPE s.money",
                        "s.cap SELECT s.m",
                        "s.own POLICY s.t",
                        "s.own REFERENCE s.cap",
                        "s.pay TYPE s.h",
                        "s.pay INSERT s.t",
                        "s.pay SEQUENCE s.a",
                        "s.p CALL s.pay");
        assertThat(flagged(reading)).isEmpty();
    }

    @Test
    void keywordsAndPlaceholdersAreNamesButMembersAndLocalProceduresAreNotMissing() {
        assertThat(uses(readAll("a.db2", """
                create table references (id int);
                create view !app!.v as select * from references;
                create module m;
                alter module m add procedure a() begin declare call varchar(9); call b(); end;
                alter module m add procedure b() begin delete from !app!.v; end;
                create procedure update() begin declare procedure help() begin end; call help(); call absent(); end;
                """)))
                .containsExactlyInAnyOrder(
                        "!app!.v SELECT references", "m DELETE !app!.v", "update CALL absent (missing)");
    }
}
