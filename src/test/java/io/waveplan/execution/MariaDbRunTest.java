package io.waveplan.execution;

import static io.waveplan.testing.TestProject.ok;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.waveplan.database.target.LossKind;
import io.waveplan.testing.Api;
import io.waveplan.testing.MariaDb;
import io.waveplan.testing.OwnService;
import io.waveplan.testing.TestDatabase;
import io.waveplan.testing.TestProject;
import io.waveplan.testing.TestRun;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A whole run from a real MariaDB to a real PostgreSQL, with a catalog from a script. */
class MariaDbRunTest {

    private static final String SCHEMA = """
            create table `odd values` (
              id int auto_increment primary key, tiny tinyint, flag boolean, big bigint unsigned, medium mediumint unsigned,
              amount decimal(65, 30), single float, wide double, code char(5), note varchar(20), body longtext,
              old varchar(5) character set latin1, fixed binary(3), raw longblob, one bit(1), bits bit(12), day date,
              clock time(6), wall datetime(6), moment timestamp(6) null, yr year, size enum('s', 'm'), tags set('a', 'b'),
              doc json, ident uuid, hidden int invisible, twice bigint as (id * 2) virtual, `Select` int);
            create table lines_of (owner int, note text, foreign key (owner) references `odd values` (id));
            create table prices (id int primary key, price decimal(8, 3), doc json, at timestamp null);
            create table by_other_means (id int primary key, span time, note text, day date);""";

    private static final String ROWS = """
            set time_zone = '+00:00';
            insert into `odd values` (id, tiny, flag, big, medium, amount, single, wide, code, note, body, old, fixed, raw, one,
                bits, day, clock, wall, moment, yr, size, tags, doc, ident, hidden, `Select`) values
              (1, -128, true, 18446744073709551615, 16777215, -0.000000000000000000000000000001, 16777216, 0.10000000000000002, ' a ',
               'tab\\there \\\\N 😀 ', 'a\\r\\nb', 'é€', 'a', x'005cff', 1, b'100000000001', '1500-02-28', '23:59:59.999999',
               '2026-03-29 02:30:00.000001', '2026-10-25 00:30:00.5', 2155, 'm', 'a,b', '{"b": 1.0,  "a": []}',
               '123e4567-e89b-12d3-a456-426614174000', 5, 1),
              (2, 0, false, 0, 0, 1e34, 1.17549435e-38, -1.7976931348623157e308, '', '', '', '', '', '', 0, 0, '9999-12-31', '00:00',
               '1000-01-01', '2026-10-25 01:30:00.5', 1901, 's', '', 'null', null, null, null);
            insert into `odd values` (id) values (3);
            insert into lines_of values (1, 'twice'), (1, 'twice'), (null, null);
            insert into prices values (1, 1.5, '{"b": 1,  "a": 2}', '2026-01-01 12:00'), (2, 2.675, null, null);
            insert into by_other_means values (1, '838:59:59', '', null), (2, '01:00', 'b', '0000-00-00'), (3, null, 'c', '2026-01-01')""";

    @Test
    void awkwardValuesArriveAndWhatDiffersIsCaught(@TempDir Path folder) {
        TestDatabase own = MariaDb.create("old").run(SCHEMA, ROWS);
        // Such settings of a server or a login must change no value, and hide no row.
        TestDatabase source =
                new TestDatabase(own.name(), own.url() + "&initSql=set time_zone = '-03:00', sql_select_limit = 2");
        TestDatabase target = TestDatabase.create("new");
        try (OwnService service =
                OwnService.start(folder, source.setting(), target.setting(), "db-scheduler.polling-interval=200ms")) {
            Api api = service.api();
            ok(api.send(api.request(
                    "POST", "/projects", "{\"name\": \"Maria\", \"code\": \"MARIA\", \"target\": \"postgresql\"}")));
            TestProject project = new TestProject(api, "MARIA", null);
            ok(project.upload("", new Api.Form().file("schema.sql", SCHEMA.getBytes(UTF_8))));
            TestRun run = new TestRun(project, source, target).inOneWave();
            run.accepting(
                    LossKind.COLLATION,
                    LossKind.TYPE_AS_TEXT,
                    LossKind.GENERATED_EXPRESSION,
                    LossKind.CHECK,
                    LossKind.INDEX);
            ok(run.write(
                    "prices",
                    "create table prices (id int primary key, price numeric(8, 2), doc jsonb, at timestamptz)"));
            ok(run.write(
                    "by_other_means",
                    "create table by_other_means (id int primary key, span interval, note text, day text)"));

            run.run(1);
            assertThat(run.unfinished(1))
                    .satisfiesExactlyInAnyOrder(
                            failure -> assertThat(failure)
                                    .contains(
                                            "prices validateData: The values differ in the column price.",
                                            "accept the loss decimalPlaces",
                                            "(id) = (2) has other values"),
                            failure -> assertThat(failure)
                                    .contains("by_other_means migrateData: The source's column span"));

            assertThat(target.column("""
                    select concat_ws('|', tiny, flag, big, medium, trim_scale(amount), single, wide, code::text, note, body, old,
                        fixed, raw, one, bits, day, clock, wall, moment, yr, size, tags::text, doc, ident, hidden, twice, "select")
                    from "odd values" order by id""")).containsExactly("""
                    -128|t|18446744073709551615|16777215|-0.000000000000000000000000000001|1.6777216e+07|0.10000000000000002| a|\
                    tab\there \\N 😀 |a\r\nb|é€|\\x610000|\\x005cff|t|\\x0801|1500-02-28|23:59:59.999999|2026-03-29 02:30:00.000001|\
                    2026-10-25 00:30:00.5|2155|m|a,b|{"b": 1.0,  "a": []}|123e4567-e89b-12d3-a456-426614174000|5|2|1""", """
                    0|f|0|0|10000000000000000000000000000000000|1.1754944e-38|-1.7976931348623157e+308|||||\\x000000|\\x|f|\\x0000|\
                    9999-12-31|00:00:00|1000-01-01 00:00:00|2026-10-25 01:30:00.5|1901|s||null|4""", "6");
            assertThat(target.value("select at at time zone 'UTC' from prices where id = 1"))
                    .isEqualTo("2026-01-01 12:00:00");

            run.accepting(LossKind.DECIMAL_PLACES);
            target.run("""
                    insert into by_other_means values (1, '838:59:59', null, null), (2, '01:00', 'b', '0000-00-00')""");
            ok(project.complete("migrateData", "by_other_means"));
            ok(project.post("/waves/1/retry"));
            run.settled(1);
            assertThat(run.unfinished(1))
                    .singleElement()
                    .asString()
                    .contains(
                            "by_other_means validateData: The source has 3 rows, and the target 2. The values differ in the column note.",
                            "(id) = (1) has other values",
                            "(id) = (3) is missing on the target");

            target.run(
                    "update by_other_means set note = '' where id = 1; insert into by_other_means values (3, null, 'c', '2026-01-01')");
            ok(project.post("/waves/1/retry"));
            assertThat(run.settled(1).get("state").asString())
                    .as(() -> run.unfinished(1).toString())
                    .isEqualTo("done");
            assertThat(run.log("lines_of")).anyMatch(line -> line.startsWith("Both have 3 rows"));
        }
    }

    @Test
    void aProjectTakesItsCatalogFromTheConnection(@TempDir Path folder) {
        TestDatabase source = MariaDb.create("old").run("""
        create table `order` (id int primary key);
        create table `order lines` (id int primary key, of_order int references `order` (id));
        insert into `order` values (1); insert into `order lines` values (7, 1)""");
        TestDatabase target = TestDatabase.create("new");
        try (OwnService service =
                OwnService.start(folder, source.setting(), target.setting(), "db-scheduler.polling-interval=200ms")) {
            Api api = service.api();
            ok(api.send(api.request(
                    "POST", "/projects", "{\"name\": \"Maria\", \"code\": \"LIVE\", \"target\": \"postgresql\"}")));
            TestProject project = new TestProject(api, "LIVE", null);
            ok(project.send("PUT", "/catalog", "{'connection': 'old'}"));
            TestRun run = new TestRun(project, source, target).inOneWave().accepting(LossKind.values());

            run.run(1);

            assertThat(run.unfinished(1)).isEmpty();
            assertThat(target.value("select id from " + source.value("select database()") + ".\"order lines\""))
                    .isEqualTo("7");
        }
    }
}
