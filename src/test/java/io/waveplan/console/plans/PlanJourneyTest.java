package io.waveplan.console.plans;

import static io.waveplan.testing.TestEstate.estate;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.waveplan.testing.Api;
import io.waveplan.testing.BrowserTest;
import io.waveplan.testing.Plans;
import io.waveplan.testing.TestEstate;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;
import org.openqa.selenium.Rectangle;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.jdbc.core.simple.JdbcClient;

class PlanJourneyTest extends BrowserTest {
    private static final String MARKUP = "<img src=x onerror=alert>";
    private static final String EXPRESSION = "</title></script>__*{7*7}__&amp;#?";

    @TempDir
    Path folder;

    @Test
    void theSampleLeadsToEveryView() {
        open("/");
        browser.click("Try the sample");
        browser.shows("h1", "retail-sample.jsonl");
        browser.shows(".figures", "288");
        assertThat(browser.texts(".map .box")).hasSize(6);
        browser.find(".map .box.kind-view").sendKeys(Keys.SHIFT);
        assertThat(browser.texts(".map .box.faded")).singleElement().asString().contains("4 · Functions");

        browser.click("1 needed object that no wave deploys");
        browser.click("Treasury.dbo.FxRate");
        browser.shows("h2", "Why it is in no wave");

        browser.click("Cycles");
        browser.shows(".cycles", "Retail.hr.Employee");
        assertThat(browser.texts(".arrow.deferred")).hasSize(2);
        browser.click("Cycle 2");
        browser.shows("h2", "1 need to add afterwards");

        browser.click("Overview");
        browser.find(".map .box.kind-etl").sendKeys(Keys.ENTER);
        browser.shows("h2", "22 objects, in deployment order");

        browser.click("Objects");
        browser.type("name", "nextreceipt\n");
        browser.shows("h2", "1 object");
        browser.click("Retail.sales.fn_NextReceiptCode");
        browser.shows(".reasons", "Retail.sales.Payment");
        browser.shows(".drawing .box", "Retail.sales.Payment");
    }

    @Test
    void filesArePlannedWithAPriorityWhoseMatchesShowFirst() throws IOException {
        open("/");
        choose(
                "shop.jsonl",
                estate().table("hr.pay")
                        .view("hr.v_pay")
                        .needs("hr.pay")
                        .table("crm.lead")
                        .jsonLines());
        browser.type("prioritize", "hr.*");
        browser.shows(".pattern output", "Matches 2 objects hr.pay, hr.v_pay");
        browser.find(".pattern + .pattern input").sendKeys("no,thing");
        browser.shows(".pattern output", "Matches nothing");

        browser.type("minSize", "90");
        browser.click("Make the plan");
        browser.shows(".field:has([name=minSize]) .error", "minSize is 90");
        browser.wasRefusedWith(400);

        browser.type("minSize", "1\n");
        browser.shows("h1", "shop.jsonl");
        browser.shows(".map .box", "1 · Priority");
        browser.shows("details", "'no,thing' matches no planned object");
        await().untilAsserted(() -> assertThat(api.get("/waves").json().findValuesAsString("input"))
                .as("the run that was made for the matches is gone")
                .containsOnlyOnce("shop.jsonl"));
    }

    @Test
    void aBadFileIsNamedBesideTheFilesAndCanBeReplaced() throws IOException {
        open("/");
        choose("bad.jsonl", estate().table("t").jsonLines().strip() + "\n{\"id\": ");
        browser.click("Make the plan");
        browser.shows(".files .error", "bad.jsonl");

        Path scripts = Files.createDirectories(folder.resolve("scripts/tables"));
        Files.writeString(scripts.resolve("t.sql"), "create table t (a int);");
        drop(scripts.getParent());
        browser.shows(".drop output", "scripts/tables/t.sql");
        browser.click("Make the plan");
        browser.shows(".notice", "Nothing.");

        browser.click("Plans");
        browser.shows(".runs tr", "Failed");
        browser.click("scripts/tables/t.sql");
        browser.click("Delete this plan");
        browser.driver().switchTo().alert().accept();
        browser.shows("h1", "Plan a migration");
        assertThat(browser.texts(".runs a")).doesNotContain("scripts/tables/t.sql");
    }

    @Test
    void progressShowsUntilThePlanDoes(@Autowired JdbcClient jdbc) {
        String id = run(estate().table("t").form());
        jdbc.sql("update runs set status = 'running', step = 'reading', units_read = 1200 where id = ?")
                .param(id)
                .update();
        open("/console/plans/" + id + "/waves");
        browser.shows("#progress [aria-current]", "1,200 objects");

        jdbc.sql("update runs set step = 'planning' where id = ?").param(id).update();
        browser.shows("#progress [aria-current]", "Cutting the waves");

        jdbc.sql("update runs set status = 'succeeded' where id = ?").param(id).update();
        browser.shows("h2", "1 wave");
    }

    @Test
    void otherOptionsGiveAPlanThatIsComparedWithTheLast() {
        Api.Form form =
                estate().table("a").table("b").view("v").needs("a").table("old").form();
        open("/console/plans/" + run(form.field("prioritize", "v").field("exclude", "old")));
        browser.click("Change options");
        browser.shows(".pattern output", "Matches 1 object");
        browser.find("[name=prioritize]").clear();
        browser.find("[name=repair]").click();
        browser.click("Plan and compare");

        browser.shows(".comparison tr", "Goes first\tv\tNothing in particular");
        browser.shows(".comparison tr", "Objects\t3\tThe same");
        assertThat(browser.texts(".moves tbody tr")).isNotEmpty();

        browser.click("Change options");
        browser.find("[name=steer]").click();
        browser.click("Plan and compare");
        browser.shows("section:has(> ul)", "old in wave 1");
    }

    @Test
    void namesThatLookLikeMarkupStayTextInTheConsoleAndTheReport() throws IOException {
        TestEstate estate =
                estate().table(MARKUP).needs(EXPRESSION).table(EXPRESSION).needs(MARKUP, "<b>gone");
        String home = "/console/plans/" + run(estate.form().field("prioritize", "<img*"));
        for (String page : List.of("", "/waves", "/waves/1", "/objects", "/cycles", "/cycles/1", "/options")) {
            open(home + page);
            browser.shows("main", page.isEmpty() ? "<b>gone" : MARKUP);
            assertThat(browser.texts("img, b")).as(page).isEmpty();
        }
        browser.click("Objects");
        browser.click(EXPRESSION);
        browser.shows("h2", EXPRESSION);
        assertThat(browser.driver().getTitle()).startsWith(EXPRESSION);

        browser.open(report(home));
        browser.shows(".blockers", "<b>gone");
        browser.find("#search input").sendKeys("onerror");
        browser.shows("#search td", MARKUP);
        browser.find("#search td a").click();
        browser.shows("article:target h2", MARKUP);
        assertThat(browser.texts("img, b")).isEmpty();
    }

    @Test
    void theReportOpensFromAFileAndLoadsNothing() throws IOException {
        browser.open(report("/console/plans/"
                + api.sendAndWait(api.post("{'projectPath': '" + Plans.SAMPLE + "'}"))
                        .text("id")));

        assertThat(browser.find(".figures").getCssValue("display")).isEqualTo("grid");
        assertThat(browser.texts(".chapters tbody tr")).hasSize(288);
        browser.find(".map .box.kind-etl").sendKeys(Keys.ENTER);
        browser.shows("details[open] td", "LoadPayroll.dtsx");
        browser.driver().navigate().refresh();
        browser.shows("details[open] td", "LoadPayroll.dtsx");
        assertThat(browser.driver().executeScript("""
                        return [...document.querySelectorAll('[href], [src]')].map(link => link.getAttribute('href'))
                            .filter(href => !href?.startsWith('#') || !document.getElementById(href.slice(1)))"""))
                .as("links that lead nowhere, or out of the file")
                .isEqualTo(List.of());
    }

    @Test
    void aLargePlanIsPagedAndFitsAPhone() {
        String home = "/console/plans/"
                + run(estate().table("hub").many(249, "view", "v", "hub").form().field("maxSize", "2"));
        browser.driver()
                .executeCdpCommand(
                        "Emulation.setDeviceMetricsOverride",
                        Map.of("width", 380, "height", 800, "deviceScaleFactor", 1, "mobile", false));
        try {
            for (String page : List.of("", "/waves", "/waves/1", "/object?id=hub", "/compare", "/objects?type=VIEW")) {
                open(home + page);
                assertThat((Long) browser.driver().executeScript("return document.documentElement.scrollWidth"))
                        .as(page)
                        .isLessThanOrEqualTo(380);
            }
            browser.click("Next");
            browser.shows(".pager", "101–200 of 249");
        } finally {
            browser.driver().executeCdpCommand("Emulation.clearDeviceMetricsOverride", Map.of());
        }
    }

    private String run(Api.Form form) {
        Api.Answer answer = api.sendAndWait(api.post(form));
        assertThat(answer.status()).isEqualTo(201);
        return answer.text("id");
    }

    private void choose(String name, String content) throws IOException {
        browser.find("[type=file]")
                .sendKeys(Files.writeString(folder.resolve(name), content).toString());
    }

    private void drop(Path path) {
        Rectangle zone = browser.find(".drop").getRect();
        Map<String, Object> data =
                Map.of("items", List.of(), "files", List.of(path.toString()), "dragOperationsMask", 1);
        for (String type : List.of("dragEnter", "dragOver", "drop")) {
            browser.driver()
                    .executeCdpCommand(
                            "Input.dispatchDragEvent",
                            Map.of("type", type, "x", zone.x + 20, "y", zone.y + 20, "data", data));
        }
    }

    private String report(String home) throws IOException {
        return Files.write(
                        folder.resolve("report.html"),
                        api.get(home + "/export?format=html").body())
                .toUri()
                .toString();
    }
}
