package io.waveplan.intake.scripts;

import static io.waveplan.intake.scripts.Scripts.flagged;
import static io.waveplan.intake.scripts.Scripts.needs;
import static io.waveplan.intake.scripts.Scripts.read;
import static io.waveplan.intake.scripts.Scripts.readAll;
import static io.waveplan.testing.Inputs.files;
import static io.waveplan.testing.Inputs.found;
import static io.waveplan.testing.Inputs.given;
import static io.waveplan.testing.Inputs.objects;
import static io.waveplan.testing.Inputs.unit;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.waveplan.estate.Definition;
import io.waveplan.estate.Name;
import io.waveplan.estate.ObjectType;
import io.waveplan.estate.Unit;
import io.waveplan.intake.EstateReader;
import io.waveplan.intake.format.ReadResult;
import io.waveplan.intake.input.Input;
import io.waveplan.intake.input.InputLimits;
import io.waveplan.intake.names.Declarations;
import io.waveplan.testing.Inputs;
import io.waveplan.testing.Packed;
import io.waveplan.testing.Plans;
import io.waveplan.testing.Shop;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScriptReaderTest {
    private static final String TWO_OBJECTS =
            "create table t (id int);\ncreate view v as select\nid,\nname,\ntype\nfrom t;\n";

    @Test
    void anObjectKeepsItsFileLineAndText() {
        ReadResult reading =
                read("-- first\r\n\r\ncreate table t (id int);\r\n/* second */ create view v as\r\nselect 1; -- done");

        assertThat(reading.format()).isEqualTo("sqlScripts");
        assertThat(unit(reading, "v").fileName()).isEqualTo("in.zip/a.sql");
        assertThat(unit(reading, "v").definition())
                .isEqualTo(new Definition(4, "create view v as\r\nselect 1;", List.of()));
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void aByteOrderMarkGivesTheEncoding(String encoding) {
        byte[] saved = ("\uFEFF" + Samples.TSQL.replace("\n", "\r\n")).getBytes(Charset.forName(encoding));

        assertThat(needs(Inputs.read(Plans.upload("a.sql", saved)))).isEqualTo(needs(read(Samples.TSQL)));
    }

    @Test
    void otherEncodingsAreNotMisreadInSilence() {
        ReadResult reading = Inputs.read(found(new Packed()
                .add(
                        "a.sql",
                        "create table gebühr (id int); create table t (id int); -- größe"
                                .getBytes(StandardCharsets.ISO_8859_1))
                .add("b.sql", TWO_OBJECTS.getBytes(StandardCharsets.UTF_16LE))));

        assertThat(objects(reading)).containsExactly("gebühr TABLE", "t TABLE");
        assertThat(reading.warnings().get(0)).contains("b.sql, line 1 (it is not text");
    }

    @ParameterizedTest
    @ValueSource(strings = {"schema.txt", "dump", "a.DDL", "a.pkb", "a.tab", "a.bteq"})
    void aGivenFileMayHaveAnyName(String name) {
        assertThat(needs(Inputs.read(given(files(name, TWO_OBJECTS))))).containsExactly("v SELECT t");
    }

    @Test
    void aGivenArchiveOrTableIsNoScript() throws IOException {
        assertThat(needs(Inputs.read(
                        Plans.upload("dump", files("a.sql", TWO_OBJECTS).tar()))))
                .containsExactly("v SELECT t");
        assertThat(Inputs.read(given(
                                files("export", "database,name,type,ddl\nd,t,table,\ncreate view x as y,v,view,\n")))
                        .format())
                .isEqualTo("tables");
    }

    @Test
    void formatsThatStateNeedsWinInSilence() {
        Packed registry = Packed.registry("registry/", Shop.shop());
        Packed tables = files("dependencies.csv", "name,referenced_name\na,b\n");
        for (Packed other : List.of(registry, tables)) {
            Packed both = files("0.sql", TWO_OBJECTS + "'unclosed");
            other.files().forEach(both::add);
            both.add("z.sql", TWO_OBJECTS);

            assertThat(Plans.content(Plans.of(found(both)))).isEqualTo(Plans.content(Plans.of(found(other))));
            assertThat(Inputs.read(found(both)).warnings())
                    .isEqualTo(Inputs.read(found(other)).warnings());
        }
    }

    @Test
    void aDbtProjectsTemplatesAreNoScripts() {
        Inputs.assertRefused(found(files("p/macros/m.sql", TWO_OBJECTS, "p/dbt_project.yml", "name: p")))
                .hasMessageContaining("manifest.json");
    }

    @ParameterizedTest
    @ValueSource(strings = {"sizes.csv", "objects.csv"})
    void aTableAddsSizes(String name) {
        ReadResult reading = readAll(name, "name,type,rows\nt,table,12\n", "a.sql", TWO_OBJECTS);

        assertThat(needs(reading)).containsExactly("v SELECT t");
        assertThat(unit(reading, "t").volume().rows()).isEqualTo(12);
    }

    @Test
    void aLaterMigrationReplacesAnEarlierOneInAnyInputOrder() {
        List<List<String>> migrations = new ArrayList<>(List.of(
                List.of(
                        "V1__start.sql",
                        "create table a (id int); create table b (id int); create view v as select * from gone;"),
                List.of("V1.1__more.sql", "create or replace view V as select * from lost;"),
                List.of("V2__keys.sql", "alter table a add foreign key (id) references b; alter table b rename to c;"),
                List.of("V10__view.sql", "create or replace view public.v as select * from c;")));
        for (int seed = 0; seed < 8; seed++) {
            Collections.shuffle(migrations, new Random(seed));
            ReadResult reading = Inputs.read(handler -> {
                for (List<String> file : migrations) {
                    Plans.upload(file.get(0), file.get(1).getBytes(UTF_8)).forEachFile(handler);
                }
            });

            assertThat(needs(reading)).containsExactly("a FOREIGN KEY b", "public.v SELECT b");
            assertThat(unit(reading, "public.v").fileName()).isEqualTo("V10__view.sql");
            assertThat(reading.warnings()).isEmpty();
        }
    }

    @Test
    void definitionsInNoKnownOrderAddUp() {
        ReadResult reading = readAll(
                "new/v.sql", "create view v as select * from a", "old/v.sql", "create view v as select * from b");

        assertThat(needs(reading)).containsExactly("v SELECT a (missing)", "v SELECT b (missing)");
        assertThat(reading.warnings()).singleElement().asString().contains("defined differently in several files");
    }

    @Test
    void anOverloadIsOneObjectHoweverItsTypesAreSpelled() {
        ReadResult reading = read("""
                create function f(a int, b varchar(3) default 'x') returns int as $$ select 1 $$ language sql;
                create or replace function f(in integer, character varying) returns int as $$ select 2 $$ language sql;
                create function f(double precision[]) returns int as $$ select 3 $$ language sql;
                create table "Mixed" (); create table mixed (); create table if not exists "mixed" ();
                """);

        assertThat(objects(reading))
                .containsExactlyInAnyOrder(
                        "f(integer, character varying) FUNCTION",
                        "f(double precision[]) FUNCTION",
                        "\"Mixed\" TABLE",
                        "mixed TABLE");
    }

    @Test
    void aDumpMayQuoteEveryIdentifier() {
        ReadResult reading = read("""
                CREATE SEQUENCE "public"."ids";
                CREATE TABLE "public"."t" ("id" integer DEFAULT "nextval"('"public"."ids"'::"regclass"), "t" "text");
                """);

        assertThat(needs(reading)).containsExactly("\"public\".\"t\" DEFAULT \"public\".\"ids\"");
    }

    @Test
    void plsqlCallsAFunctionWithoutParametersByItsBareName() {
        ReadResult reading = readAll(
                "f.sql",
                        "create function rate return number is begin return 1; end rate;\n/\ncreate table t (rate number);",
                "v.sql",
                        "create view calls as select 2 * rate from t; create view reads as select t.rate, 1 as rate from t;");

        assertThat(needs(reading)).containsExactly("calls CALL rate", "calls SELECT t", "reads SELECT t");
    }

    @Test
    void aTableIsFoundWhereItWasMoved() {
        ReadResult reading = read("""
                set search_path to old; show search_path; create table t (); alter table t set schema moved;
                reset search_path; create view v as select * from moved.t;
                """);

        assertThat(needs(reading)).containsExactly("v SELECT old.t");
    }

    @Test
    void teradataAbbreviatesCreateTable() {
        assertThat(objects(read("CT dw.t (ct INTEGER); SEL ct x FROM dw.t;"))).containsExactly("dw.t TABLE");
    }

    @Test
    void theSearchPathChoosesAmongSchemas() {
        ReadResult reading = read("""
                create table a.t (); create table b.t (); create function far.lower(int) returns int as $$ $$ language sql;
                create function a.f() returns int set search_path to 'b', 'pg_temp' as $$ select lower(1), a.gone() from t $$ language sql;
                alter role r set search_path = b;
                create view a.v as select * from t;
                """);

        assertThat(needs(reading)).containsExactly("a.f CALL a.gone (missing)", "a.f SELECT b.t", "a.v SELECT a.t");
    }

    @Test
    void oracleScriptsMayNameTheSchemaThatTheyRunIn() {
        ReadResult reading = read("create table emp (name varchar2(9)); create view v as select * from hr.emp;");

        assertThat(needs(reading)).containsExactly("v SELECT emp");
        assertThat(reading.warnings()).singleElement().asString().contains("that have no schema", "hr.emp");
    }

    @Test
    void elsewhereSeveralNamesHaveToShowThatSchema() {
        ReadResult reading = read("""
                create table a (); create table b (); create table c ();
                create view v as select * from app.a, app.b, app.c, archive.a;
                """);

        assertThat(needs(reading))
                .containsExactlyInAnyOrder("v SELECT a", "v SELECT b", "v SELECT c", "v SELECT archive.a (missing)");
    }

    @Test
    void anObjectWinsOverASynonymOfItsName() {
        ReadResult reading = read("""
                create package log as procedure add; end;
                /
                create synonym log for other.log;
                create procedure p is begin log.add; end;
                """);

        assertThat(needs(reading)).contains("p CALL log").doesNotContain("p CALL log#SYNONYM");
    }

    @Test
    void aTypeIsNeededForItsStaticMethods() {
        assertThat(needs(read(
                        "create type dbo.tools external name a.b\nGO\ncreate view v as select dbo.tools::version() x")))
                .containsExactly("v TYPE dbo.tools");
    }

    @Test
    void whatCannotBeReadIsFlaggedOrNamedAndFailsNothing() {
        ReadResult reading = readAll(
                "a.sql",
                        "create view cut as select * from;\ncreate view odd as select (1;\ncreate table 42 (x int);\ncreate view open as select 'x from t",
                "b.sql", "create function py() returns int language plpython3u as $$ it's $$; create role r;",
                "c.sql",
                        "declare @s nvarchar(99) = 'create view built as select * from ' + @t\nexec ('create table log_' + @m)\nGO",
                "d.sql", "create package body p wrapped\na000000\n/\n");

        assertThat(flagged(reading)).containsExactly("built", "cut", "odd", "open", "p", "py");
        assertThat(String.join("\n", reading.warnings()))
                .contains(
                        "3 place(s)",
                        "a.sql, line 3",
                        "a.sql, line 4",
                        "c.sql, line 2",
                        "6 object(s) are flagged",
                        "ROLE (1)");
    }

    @Test
    void aDumpIsStreamedWithoutItsData() throws IOException {
        String rows = "1\tit's a row; create table no (x int);\n".repeat(200_000);
        String inserts = "insert into t values (1, 'create table no (x int); it''s');\n".repeat(100_000);
        String dump = "create table t (id int);\ncopy t from stdin;\n" + rows + "\\. \n" + inserts
                + "create view v as select * from t;";
        AtomicLong held = new AtomicLong();
        InputLimits limits = InputLimits.DEFAULT.meteredBy(new InputLimits.MemoryMeter() {
            @Override
            public void willHold(long bytes) {
                held.accumulateAndGet(bytes, Math::max);
            }
        });

        ReadResult reading =
                EstateReader.read(Plans.upload("dump.sql.gz", Packed.gzip(dump.getBytes(UTF_8))), limits, count -> {});

        assertThat(objects(reading)).containsExactly("t TABLE", "v VIEW");
        assertThat(unit(reading, "v").definition().line()).isEqualTo(300_004);
        assertThat(held.get()).isBetween(1L, 1_000L);
    }

    @Test
    void aStatementPastTheLimitIsRefused() {
        InputLimits limits = new InputLimits(
                1 << 30, 5, 100, 100, new InputLimits.EntryLimits(500_000, 100, 100), InputLimits.MemoryMeter.NONE);
        Input input = Plans.upload("a.sql", ("create view v as select '" + "x".repeat(2_000_000)).getBytes(UTF_8));

        assertThatThrownBy(() -> EstateReader.read(input, limits, count -> {}))
                .hasMessageContainingAll("a.sql", "entry-size", "isn't closed");
    }

    @Test
    void aDefinitionGivenTwiceIsTheSameInEitherOrder() {
        Unit view = Unit.of("", Name.of("v"), ObjectType.of("view"));
        List<Declarations.Declaration> rows = Stream.of(
                        view,
                        view.definedBy("a.sql", new Definition(1, "old", List.of("doubt"))),
                        view.definedBy("b.sql", new Definition(2, "new", List.of())))
                .map(unit -> new Declarations.Declaration(unit, "", 0))
                .collect(Collectors.toCollection(ArrayList::new));
        for (int seed = 0; seed < 8; seed++) {
            Collections.shuffle(rows, new Random(seed));
            Declarations declarations = new Declarations();
            rows.forEach(declarations::add);

            assertThat(declarations.units())
                    .containsExactly(view.definedBy("b.sql", new Definition(2, "new", List.of("doubt"))));
        }
    }

    @Test
    void overloadsWhoseTypesDifferOnlyBySchemaStayApart() {
        ReadResult reading = read("""
                create type t as (x int); create type a.t as (x int); create type b.t as (x int);
                create function public.f(t) returns int as $$ select 1 $$ language sql;
                create function public.f(a.t) returns int as $$ select 2 $$ language sql;
                create function g(t) returns int as $$ select 3 $$ language sql;
                create or replace function g(public.t) returns int as $$ select 4 $$ language sql;
                create function g(pg_catalog.int4) returns int as $$ select 5 $$ language sql;
                set search_path = b;
                create function public.f(t) returns int as $$ select 6 $$ language sql;
                create or replace function public.f(b.t) returns int as $$ select 7 $$ language sql;
                """);

        assertThat(objects(reading))
                .filteredOn(object -> object.endsWith("FUNCTION"))
                .containsExactlyInAnyOrder(
                        "public.f(public.t) FUNCTION",
                        "public.f(a.t) FUNCTION",
                        "public.f(b.t) FUNCTION",
                        "g(t) FUNCTION",
                        "g(integer) FUNCTION");
    }
}
