package io.waveplan.console.projects;

import static org.assertj.core.api.Assertions.assertThat;

import io.waveplan.testing.Browser;
import io.waveplan.testing.OwnService;
import io.waveplan.testing.TestDatabase;
import io.waveplan.testing.TestProject;
import io.waveplan.testing.TestRun;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** A wave is run from one real database into another, in Chromium. */
class RunJourneyTest {
    @TempDir
    Path folder;

    @Test
    @SuppressWarnings("try") // The gate only has to be held.
    void aWaveIsRehearsedRunMendedAndWatchedToItsEnd() throws SQLException {
        Browser browser = Browser.get();
        TestDatabase source = TestDatabase.create("old").run(TestDatabase.GATE, """
                create table orders (id bigint primary key check (gate(id, 2)));
                insert into orders values (1), (2), (3);
                create view totals as select count(*) from orders;
                create table taken (id int);
                create table kept (id int)""");
        TestDatabase target = TestDatabase.create("new").run("create table taken (id int); create table kept (id int)");
        try (OwnService service = OwnService.start(folder, source.setting(), target.setting())) {
            TestRun run = TestRun.of(service.api(), source, target).inOneWave();
            String project = service.api()
                    .request("/console/projects/" + run.project().code())
                    .build()
                    .uri()
                    .toString();

            browser.open(project + "/objects?q=totals");
            browser.click("public.totals");
            browser.click("SQL and log");
            browser.type("sql", "create view public.totals as select nothing from public.orders");
            browser.click("Save");
            browser.shows("[role=status]", "saved");

            browser.open(project + "/waves/1");
            browser.click("Run…");
            browser.click("Dry run");
            browser.shows(".field:has(#target) .error", "Choose a connection");
            browser.wasRefusedWith(400);
            browser.find("#source [value=old]").click();
            browser.find("#target [value=new]").click();
            browser.click("Dry run");
            browser.shows(".preview", "Copy of rows");
            assertThat(target.value("select to_regclass('orders')")).isNull();

            try (Connection gate = target.shutGate()) {
                browser.click("Run wave 1");
                target.awaitAtGate(1);
                browser.shows("#working", "Migrate data");
                browser.shows(".failures", "3 objects failed");
                browser.driver()
                        .executeScript(
                                "window.realFetch = fetch; window.fetch = async () => new Response('', {status: 502})");
                browser.shows("#out-of-contact", "lost contact");
                browser.driver().executeScript("window.fetch = realFetch");
                browser.eventually(
                        () -> assertThat(browser.texts("#out-of-contact")).isEmpty());

                // The page is renewed under the button, which has to keep the focus.
                browser.find("#working [formaction$=stop]").sendKeys(Keys.SHIFT);
                target.run("drop table taken");
                TestProject.ok(run.project().transition("retry", "public.taken"));
                browser.shows(".failures", "2 objects failed");
                browser.driver().switchTo().activeElement().sendKeys(Keys.ENTER);
                browser.driver().switchTo().alert().accept();
                browser.shows("#resting header .badge", "Stopped");
            }
            browser.click("Retry all 2");
            browser.driver().switchTo().alert().accept();
            browser.shows("#resting header .badge", "Failed");
            browser.find(".failures [href*='kept&from']").click();
            browser.find("#skip:focus").sendKeys("It is there already", Keys.TAB, Keys.ENTER);
            browser.shows("#resting .badge", "1 skipped");
            browser.shows("#resting .failures", "\"nothing\" does not exist");
            browser.shows("#resting .facts", target.value("select current_database()"));

            browser.click("SQL and log");
            browser.shows("#log", "select nothing");
            browser.type("sql", "create view public.totals as select 0");
            String id = browser.find("[name=id]").getDomProperty("value");
            run.write(id, "create view public.totals as select 1");
            browser.click("Save");
            browser.shows(".field .error", "has changed since");
            browser.wasRefusedWith(412);
            browser.driver().navigate().refresh();
            // The run is refused after the SQL is saved, and the same form can be sent again.
            source.run("create table late ()");
            browser.type("sql", "create view public.totals as select 5::numeric as sum");
            browser.click("Save and retry");
            browser.shows("#sql .error", "The SQL is saved, but");
            browser.wasRefusedWith(409);
            source.run("drop table late");
            browser.type("sql", "create view public.totals as\nselect sum(id) from public.orders");
            browser.click("Retry");
            browser.shows("#resting header .badge", "Done");
            assertThat(target.value("select * from totals")).isEqualTo("6");

            browser.click("public.totals");
            browser.type("sql", "create view public.totals as select max(id) from public.orders");
            browser.click("Save and deploy again");
            browser.driver().switchTo().alert().accept();
            browser.shows("[role=status]", "deploys it again");
            browser.shows("#resting header .badge", "Done");
            assertThat(target.value("select * from totals")).isEqualTo("3");
            browser.finish();
        }
    }
}
