package io.waveplan.intake.catalog;

import static io.waveplan.intake.catalog.Catalogs.needs;
import static io.waveplan.intake.catalog.Catalogs.objects;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.waveplan.estate.Estate;
import io.waveplan.intake.format.ReadResult;
import io.waveplan.planning.Planner;
import io.waveplan.planning.plan.Plan;
import io.waveplan.testing.Inputs;
import io.waveplan.testing.MariaDb;
import io.waveplan.testing.Plans;
import io.waveplan.testing.TestDatabase;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The catalog and the dump of a real MariaDB. */
class MariaDbCatalogTest {
    private static TestDatabase ferries() {
        return MariaDb.create("ferries").run(Catalogs.script("ferries"));
    }

    private static ReadResult read(String url, String... schemas) {
        return Catalogs.read("mariadb", url, List.of(), List.of(schemas));
    }

    private static Estate dumpOf(TestDatabase database) throws IOException {
        return Inputs.read(Inputs.found(Inputs.files("dump.sql", MariaDb.dump(database))))
                .estate();
    }

    /** Without the database's name, and the quotes that a dump puts around every name. */
    private static List<String> plain(List<String> lines) {
        return lines.stream()
                .map(line -> line.replace("`", "").replaceAll("test\\d+\\.?", ""))
                .sorted()
                .toList();
    }

    @Test
    void theDumpAndTheCatalogGiveTheSameGraph() throws IOException {
        TestDatabase database = ferries();

        Estate live = read(database.url() + "&initSql=set sql_select_limit = 2, sql_mode = 'ANSI_QUOTES'")
                .estate();

        Estate dump = dumpOf(database);
        assertThat(plain(objects(live)))
                .hasSize(14)
                .isEqualTo(plain(objects(dump)))
                .noneMatch(line -> line.contains("flagged"));
        assertThat(plain(needs(live)))
                .isEqualTo(plain(needs(dump)))
                .containsExactly(
                        "booked > bookings [TRIGGER]",
                        "booked > note [CALL]",
                        "bookings > crossings [FOREIGN KEY]",
                        "bookings > ticket_numbers [DEFAULT]",
                        "busy > loads [SELECT]",
                        "cancel > bookings [DELETE]",
                        "cancel > note [CALL]",
                        "crossings > port list [FOREIGN KEY]",
                        "crossings > ships [FOREIGN KEY]",
                        "loads > crossings [SELECT]",
                        "loads > seats_sold [CALL]",
                        "loads > ships [SELECT]",
                        "note > audit [INSERT]",
                        "seats_sold > bookings [SELECT]",
                        "tidy > audit [DELETE]");
        assertThat(Catalogs.unit(live, database.value("select database()") + ".audit")
                        .volume()
                        .rows())
                .isZero();
    }

    @Test
    void theDumpAndTheCatalogEachLoadInTheOrderOfTheirPlan() throws IOException {
        TestDatabase database = ferries();
        String name = database.value("select database()");
        Estate live = read(database.url()).estate();
        TestDatabase server = new TestDatabase("server", database.url().replace(name, ""));

        for (Estate estate : List.of(dumpOf(database), live)) {
            server.run("drop database " + name);
            Plan plan = Planner.plan(estate, Plans.options(1, 4, List.of(), null));
            for (int object : plan.order()) {
                (plan.graph().unit(object).type().isContainer() ? server : database)
                        .run(plan.graph().unit(object).definition().sql());
            }

            Estate rebuilt = read(database.url()).estate();
            assertThat(objects(rebuilt)).isEqualTo(objects(live));
            assertThat(needs(rebuilt)).isEqualTo(needs(live));
        }
    }

    @Test
    void theScopeIsTheDatabaseOfTheUrlUnlessItNamesOthers() {
        TestDatabase other =
                MariaDb.create("other").run("create table `a?``:name` (id int); create table unused (id int)");
        String otherName = other.value("select database()");
        TestDatabase own = MariaDb.create("own").run("create view v as select * from " + otherName + ".`a?``:name`");
        String url = own.url().replace("jdbc:mariadb:", "jdbc:mysql:") + "&permitMysqlScheme";

        assertThat(plain(objects(
                        Catalogs.read("mysql", url, List.of(), List.of()).estate())))
                .containsExactly(" SCHEMA", "a?:name TABLE outOfScope", "v VIEW");
        assertThat(plain(objects(read(url, otherName).estate())))
                .containsExactly(" SCHEMA", "a?:name TABLE", "unused TABLE");
        assertThatThrownBy(() -> read(url, "nowhere")).hasMessageContaining("reaches none that is spelled so");
    }

    @Test
    void triggersKeepTheOrderInWhichTheyFire() {
        TestDatabase database = MariaDb.create("ordered").run("""
                create table t (id int);
                create trigger a before insert on t for each row set new.id = 1;
                create trigger b before insert on t for each row precedes a set new.id = 2""");

        assertThat(plain(needs(read(database.url()).estate())))
                .containsExactly("a > b [REFERENCE]", "a > t [TRIGGER]", "b > t [TRIGGER]");
    }

    @Test
    void whatALoginMayNotSeeIsFlaggedOrWarnedOf() {
        TestDatabase database = ferries();
        String name = database.value("select database()");
        database.run(
                "create user %1$s@'127.0.0.1'; grant select, execute on %1$s.* to %1$s@'127.0.0.1'".formatted(name));
        String url = database.url().replace("user=root", "user=" + name);

        ReadResult reading = read(url);

        assertThat(plain(objects(reading.estate())))
                .contains("busy VIEW flagged", "cancel PROCEDURE flagged", "ships TABLE");
        assertThat(reading.warnings()).anyMatch(warning -> warning.contains("may lack TRIGGER on " + name));
        database.run(
                "grant show view, trigger, event on %1$s.* to %1$s@'127.0.0.1'; grant select on mysql.proc to %1$s@'127.0.0.1'"
                        .formatted(name));
        assertThat(objects(read(url).estate()))
                .isEqualTo(objects(read(database.url()).estate()));
        assertThat(read(url).warnings()).noneMatch(warning -> warning.contains("may lack"));
    }
}
