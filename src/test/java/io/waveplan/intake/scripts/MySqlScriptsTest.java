package io.waveplan.intake.scripts;

import static io.waveplan.intake.scripts.Scripts.needs;
import static org.assertj.core.api.Assertions.assertThat;

import io.waveplan.estate.Unit;
import io.waveplan.intake.format.ReadResult;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Scripts for MySQL and MariaDB. */
class MySqlScriptsTest {
    private static final String TABLES = """
            create table a (id int auto_increment) engine=InnoDB;
            create table b (id int);
            """;

    private static ReadResult read(String sql) {
        return Scripts.read(TABLES + sql);
    }

    /** Those beside the two tables. */
    private static List<String> objects(ReadResult reading) {
        return reading.estate().units().stream()
                .filter(unit -> unit.isPlanned() && unit.id().length() > 1)
                .map(unit -> unit.id() + " " + unit.type().category())
                .toList();
    }

    private static String text(ReadResult reading, String id) {
        Unit unit = reading.estate().units().stream()
                .filter(each -> each.id().equals(id))
                .findFirst()
                .orElseThrow();
        return unit.definition().sql().replaceAll("\\s+", " ");
    }

    @ParameterizedTest
    @ValueSource(strings = {"$$", "//", ";;", "|", "$", "#", "END_OF_IT"})
    void aDelimiterEndsARoutine(String delimiter) {
        ReadResult reading = read(
                """
                DELIMITER ~
                create procedure pp() begin select 'x~', begin, end from a; create or replace view own as select 1; end~
                create trigger tt before insert on a for each row if new.id then do 1; else delete from b; end if ~
                delimiter ;
                insert into gone values (1);
                create view vv as select id as
                delimiter from b;""".replace("end~", delimiter.length() > 2 ? "end ~" : "end~").replace("~", delimiter));

        assertThat(needs(reading))
                .containsExactlyInAnyOrder("pp SELECT a", "tt TRIGGER a", "tt DELETE b", "vv SELECT b");
        assertThat(objects(reading)).hasSize(3);
        assertThat(text(reading, "pp")).endsWith("; end");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "select case when 1 then 2 end from b",
                "begin declare exit handler for sqlexception begin end; select end from b; end",
                "outer_block: begin repeat do 1; until 1 end repeat; select 1 from b; end outer_block",
                "if 1 then if 2 then do 1; end if; else select 1 from b; end if",
                "while (1) do do 1; select 1 from b; end while",
                "case 1 when 1 then do 1; else select 1 from b; end case",
                "begin case 1 when 1 then do 1; end case; select 1 from b; end"
            })
    void aBodyEndsWithoutADelimiterToo(String body) {
        ReadResult reading = read("create procedure pp() " + body + "; delete from a; create table cc (id int);");

        assertThat(text(reading, "pp")).endsWith(body + ";");
        assertThat(objects(reading)).containsExactly("cc TABLE", "pp PROCEDURE");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "root@localhost",
                "'event'@'%'",
                "`a b`@`10.%`",
                "\"u\"@\"h\"",
                "u@127.0.0.1",
                "CURRENT_USER()",
                "admins"
            })
    void anyDefinerMayStandBeforeTheKind(String definer) {
        ReadResult reading = read("""
                create or replace algorithm = merge definer = ~ sql security invoker view vv as select * from a;
                create definer=~ aggregate function ff(x int) returns int begin do 1; return (select 1 from b); end;
                create definer=~ event if not exists ee on schedule every 1 day on completion preserve
                  do begin do 1; delete from a; end;""".replace("~", definer));

        assertThat(objects(reading)).containsExactly("ee EVENT", "ff FUNCTION", "vv VIEW");
        assertThat(needs(reading)).containsExactly("ee DELETE a", "ff SELECT b", "vv SELECT a");
    }

    @Test
    void aDumpsStandInsAndDataLeaveNoTrace() {
        ReadResult reading = read("""
                /*M!999999\\- enable the sandbox mode */
                /*!40000 ALTER TABLE a DISABLE KEYS */;
                INSERT INTO a VALUES ('\\\\', 'it\\'s; create table x1 (i int)', "a \\" ; create table x2 (i int)");
                /*!40000 ALTER TABLE a ENABLE KEYS */;
                /*!50001 CREATE TABLE vv (id tinyint NOT NULL) ENGINE=MyISAM */;
                /*!50001 CREATE VIEW ww AS SELECT 1 AS id */;
                /*!50001 DROP TABLE IF EXISTS vv*/;
                /*!50001 CREATE ALGORITHM=UNDEFINED */
                /*!50013 DEFINER=`u`@`%` */
                /*!50001 VIEW vv AS select 2*/* twice */id from a */;
                /*M!100001 CREATE VIEW ww AS SELECT id from vv */;
                DELIMITER ;;
                /*!50003 CREATE*/ /*!50003 TRIGGER tt BEFORE INSERT ON a FOR EACH ROW replace into b set id = 1 */;;""");

        assertThat(objects(reading)).containsExactly("tt TRIGGER", "vv VIEW", "ww VIEW");
        assertThat(needs(reading)).containsExactly("tt TRIGGER a", "tt INSERT b", "vv SELECT a", "ww SELECT vv");
        assertThat(text(reading, "a")).doesNotContain("KEYS");
        assertThat(text(reading, "ww")).isEqualTo("CREATE VIEW ww AS SELECT id from vv ;");
        assertThat(text(reading, "vv")).contains("UNDEFINED /*!50013 DEFINER=`u`@`%` */ /*!50001 VIEW");
        assertThat(text(reading, "tt")).startsWith("CREATE TRIGGER tt").endsWith("= 1");
    }

    @Test
    void useChoosesASchemaAndOtherCommandsDefineNothing() {
        ReadResult reading = Scripts.read("""
                create database /*!32312 IF NOT EXISTS*/ shop default charset utf8mb4;
                use shop
                source ./joe's/data.sql
                select 1 from t use index (ix);
                show create table other;
                create table 2fa (id int) engine=InnoDB;
                use crm;
                create view vv as select 1 from shop.2fa, mysql.user, performance_schema.threads, seq_1_to_9;""");

        assertThat(objects(reading)).containsExactlyInAnyOrder("shop SCHEMA", "shop.2fa TABLE", "crm.vv VIEW");
        assertThat(needs(reading))
                .filteredOn(need -> !need.endsWith("(builtIn)"))
                .containsExactly("crm.vv SELECT shop.2fa");
    }

    @Test
    void doubleQuotesHoldNamesWhereNoStringCanStand() {
        ReadResult reading = read("""
                create view "vv" as select 1 from "a";
                create view ww as select trim("x" from "a"), "from a" from b;""");

        assertThat(needs(reading)).containsExactlyInAnyOrder("\"vv\" SELECT a", "ww SELECT b");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            update a, b set a.id = b.id                                                    | UPDATE a; SELECT b
            update a x join b y using (id) set x.id = 1                                    | UPDATE a; SELECT b
            delete x, y from a x join b y                                                  | DELETE a; SELECT b
            delete x.* from a x, b                                                         | DELETE a; SELECT b
            select straight_join 1 from a straight_join b                                  | SELECT a; SELECT b
            select 1 from a force index for join (ix) join b use index (iy)                | SELECT a; SELECT b
            select 1 from a force index for order by (ix, iy), b                           | SELECT a; SELECT b
            select id--1 from a                                                            | SELECT a
            insert a select 1 from b on duplicate key update id = values(id)               | INSERT a; SELECT b
            replace a values (1)                                                           | INSERT a
            create temporary table t (at timestamp on update current_timestamp, x b) select 1 from a | SELECT a
            declare x type of a.id; declare y row type of b                                | TYPE a; TYPE b
            do nextval(ss)                                                                 | SEQUENCE ss
            do previous value for ss                                                       | SEQUENCE ss
            """)
    void statementsNameTheirObjects(String statement, String expected) {
        ReadResult reading = read("create sequence ss; create procedure pp() begin " + statement + "; end;");

        assertThat(String.join("; ", needs(reading)).replace("pp ", "")).isEqualTo(expected);
    }

    @Test
    void aTableMayFollowFromAQueryOrMergeOthers() {
        ReadResult reading = read("""
                create table cc select id as n from a;
                create table dd (id int) engine=merge union=(a, b);""");

        assertThat(needs(reading)).containsExactly("cc SELECT a", "dd REFERENCE a", "dd REFERENCE b");
    }

    @Test
    void theSqlModeDecidesWhatQuotesHold() {
        ReadResult reading = read("""
        set @old = @@sql_mode, sql_mode = 'NO_BACKSLASH_ESCAPES,ANSI_QUOTES';
        create view vv as select 'C:\\' from "a";
        set sql_mode = @old;
        create view ww as select 'it\\'s', trim(1 from "a") from b;""");

        assertThat(needs(reading)).containsExactly("vv SELECT a", "ww SELECT b");
    }

    @Test
    void otherDialectsVerbsAreNamesAndPackagesAreRead() {
        ReadResult reading = read("""
        create procedure exec() select 1 from a;
        create procedure print() call exec();
        set sql_mode = oracle;
        delimiter //
        create definer = "u"@"h" package "pay" as procedure net; end //
        create definer = "u"@"h" package body "pay" as procedure net as begin delete from b; call print(); end; end //""");

        assertThat(objects(reading)).hasSize(4);
        assertThat(needs(reading))
                .contains("print CALL exec", "\"pay\"#PACKAGE_BODY DELETE b", "\"pay\"#PACKAGE_BODY CALL print");
    }

    @Test
    void sourcedFilesAreInTheOneDatabaseThatIsCreated() {
        ReadResult reading = Scripts.readAll(
                "install.sql", "create database sys default charset utf8mb4; use sys;\nsource f.sql\nsource v.sql\n",
                "f.sql", "create definer = root@localhost function ff() returns int return 1;",
                "v.sql", "create view vv as select sys.ff() from sys.metrics;");

        assertThat(needs(reading)).containsExactlyInAnyOrder("vv CALL ff", "vv SELECT sys.metrics (builtIn)");
    }
}
