package io.waveplan.console.projects;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.waveplan.testing.Api;
import io.waveplan.testing.BrowserTest;
import io.waveplan.testing.TestProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;
import tools.jackson.databind.JsonNode;

/** The main journeys through a project, in Chromium. */
class ProjectJourneysTest extends BrowserTest {
    /** An id with a comma, and a name that would be markup. */
    private static final String REPORT = "f(int,int)";

    private static final String REPORT_NAME = "dbo.<img src=x>";

    private static final String TABLE = unit("orders", "table", "orders", "");
    private static final String VIEW = unit("totals", "view", "totals", "orders");
    private static final String ESTATE = TABLE + VIEW + unit(REPORT, "view", "<img src=x>", "totals");

    @TempDir
    Path folder;

    private final String code =
            "P" + UUID.randomUUID().toString().substring(0, 8).toUpperCase(Locale.ROOT);

    @Test
    void aProjectIsMadeInFourStepsAndNoErrorLosesWhatWasTyped() throws IOException {
        call("POST", "", "{\"name\": \"Taken\", \"code\": \"" + code + "\"}");
        open("/console/projects");
        browser.click("New project");
        browser.type("name", "Café " + code);
        assertThat(value("code")).isEqualTo("CAFE-" + code);
        browser.type("code", code + "\n");
        browser.shows(".field:has(#code) .error", "Another project has the code");
        browser.wasRefusedWith(409);
        assertThat(value("name")).isEqualTo("Café " + code);
        browser.type("code", code + "-2\n");

        browser.shows(".steps [aria-current]", "Connect or upload");
        browser.click("Load and continue");
        browser.shows(".field:has(.drop) .error", "at least one file");
        browser.wasRefusedWith(400);
        browser.find("[name=registry]")
                .sendKeys(Path.of("examples/retail/registry.jsonl").toRealPath().toString());
        browser.click("Load and continue");

        browser.shows(".steps [aria-current]", "Scope");
        browser.find("[name=whole][value=false]").click();
        browser.find("[name=schemas][value=ref]").click();
        browser.click("Continue");

        browser.shows(".steps [aria-current]", "Plan");
        browser.type("prioritize", "*Country");
        browser.shows(".pattern output", "Retail.ref.Country");
        browser.type("minSize", "90");
        browser.click("Generate the waves");
        browser.shows(".field .error", "The smallest size is 90");
        browser.wasRefusedWith(400);
        browser.type("minSize", "5\n");

        browser.shows(".waves", "Priority");
        JsonNode project = api.get("/projects/" + code + "-2").json();
        assertThat(project.at("/scope/schemas").toString()).isEqualTo("[\"ref\"]");
        assertThat(browser.texts(".waves tbody tr"))
                .hasSize(project.get("waves").asInt());
    }

    @Test
    void aMoveShowsItsImpactFirstAndTheCascadeKeepsTheOrder() {
        planned(ESTATE);
        page("/waves/new");
        browser.type("name", "Last\n");
        browser.shows(".empty", "no objects");
        browser.click("Add objects");
        tick("totals");
        browser.click("Show the impact");
        browser.shows(".preview", "leaves 1 need out of order");
        browser.shows(".preview .info", REPORT_NAME);
        assertThat(members(4)).isEmpty();

        browser.click("Move 2 objects");
        browser.shows("[role=status]", "Moved 2 objects.");
        assertThat(members(4)).containsExactly("totals", REPORT);

        page("/waves/4");
        tick(REPORT);
        choose("toWave", "3");
        browser.click("Show the impact");
        browser.click("Move only 1, out of order");
        browser.shows("[role=status]", "Moved 1 object.");
        page("");
        browser.shows(".notice.bad", "The order is broken in wave 3.");

        page("/waves/4/edit");
        confirm("Delete the wave");
        browser.shows(".notice.info", "1 object is in no wave");
        browser.click("Settings");
        confirm("Delete the project");
        browser.shows("h1", "Projects");
        assertThat(api.get("/projects/" + code).status()).isEqualTo(404);
    }

    @Test
    void aStaleFormIsRefusedAndSavingKeepsDerivedDatesDerived() {
        planned(ESTATE);
        page("/waves/1/edit");
        browser.type("owner", "Sales");
        call("PATCH", "/" + code + "/waves/1", "{\"owner\": \"Finance\"}");
        browser.click("Save");
        browser.shows(".error", "this page is out of date");
        browser.shows(".error", "Finance");
        browser.wasRefusedWith(412);
        assertThat(value("owner")).isEqualTo("Sales");

        page("/waves/1/edit");
        browser.type("owner", "Sales\n");
        browser.shows(".facts", "Sales");
        call("PATCH", "/" + code, "{\"cutoverDate\": null}");
        assertThat(api.get("/projects/" + code + "/waves/1")
                        .json()
                        .get("plannedEnd")
                        .isNull())
                .isTrue();
    }

    @Test
    void aWaveIsApprovedStartedAndWorkedThroughAndItsDebtReturns() {
        planned(ESTATE);
        page("/waves/2");
        confirm("Approve up to here");
        browser.shows("[role=status]", "The waves are approved.");
        page("/waves/1");
        confirm("Withdraw");
        browser.shows("[role=status]", "withdrawn");
        page("");
        confirm("Approve all drafts");
        browser.shows(".waves tr:nth-child(3)", "Approved");
        page("/waves/1");
        confirm("Withdraw");
        browser.click("Approve");
        browser.shows("[role=status]", "approved");
        confirm("Start");
        browser.shows("header .badge", "Running");

        browser.click("Edit");
        browser.type("owner", "Sales\n");
        browser.shows(".facts", "Sales");

        page("/work");
        browser.find("#mine summary").click();
        browser.type("user", "Zoë\n");
        browser.shows("#mine summary", "Zoë (local)");
        browser.find("[name=ids]").sendKeys(Keys.SPACE, Keys.ENTER);
        browser.driver().switchTo().activeElement().sendKeys(Keys.TAB, Keys.ENTER);
        browser.shows("#mine", "dbo.orders");
        tick("orders");
        choose("step", "failed");
        browser.type("error", "out of space\n");
        browser.shows("#mine .badge", "Failed");

        browser.click("dbo.orders");
        browser.shows(".notice.bad", "out of space");
        browser.click("Retry");
        browser.shows("[role=status]", "Cleared the failure");
        browser.click("Complete: Convert");
        browser.shows(".steps [aria-current]", "Deploy");
        browser.click("Skip it");
        browser.find("#skip").sendKeys("No sign-off", Keys.TAB, Keys.ENTER);
        browser.shows("header .badge", "Skipped");

        page("/timeline");
        browser.shows(".timeline", "Ran ");
        page("/debt");
        browser.shows(".debt", "Holds up 2 objects");
        confirm("Return to the pool");
        browser.shows(".empty", "No debt");
        browser.click("History");
        browser.shows(".changes li", "Convert failed for dbo.orders: out of space");
        browser.shows(".changes li", "Zoë (local)");
    }

    @Test
    void whatStandsInTheWayIsUntickedAtOnceAndAnAdminTakesAClaimOver() {
        planned(unit("limits", "table", "maxSize", "") + TABLE);
        TestProject project = new TestProject(api, code, "ann");
        TestProject.ok(project.transition("begin", "limits"));
        page("/waves/1");
        browser.find("[data-all]").click();
        choose("step", "begin");
        browser.click("Apply");
        browser.shows(".error", "dbo.maxSize is claimed by ann (local), since ");
        browser.shows(".error", " UTC. Ask them to release it, or an admin to take it over.");
        browser.wasRefusedWith(409);
        browser.click("Untick the 1 in the way");
        browser.click("Apply");
        browser.shows("[role=status]", "Claimed 1 object.");

        tick("orders");
        choose("step", "completed");
        choose("task", "migrateData");
        browser.click("Apply");
        browser.shows(".error", "is at the task Convert, not Migrate data.");
        browser.wasRefusedWith(409);

        browser.click("dbo.maxSize");
        confirm("Take it over");
        browser.shows("main", "Claimed by you");
    }

    @Test
    void aTranslationCountsWhatIsConvertedAndLeadsOnToTheRun() {
        planned(TABLE + unit("items", "table", "items", ""));
        call("PATCH", "/" + code, "{\"target\": \"postgresql\"}");
        call("PUT", "/" + code + "/object/translation?id=orders", "{\"sql\": \"create table dbo.orders (id int)\"}");
        page("/waves/1");
        browser.click("Translate…");
        browser.click("Dry run");
        browser.click("Translate wave 1");
        browser.shows("#resting .meter", "Objects converted\n1 of 2");

        browser.click("Wave 1");
        browser.click("Approve");
        browser.click("Run…");
        browser.shows("#again h2", "Run the wave");
    }

    @Test
    void anExcludedNeedBlocksUntilItIsWaived() {
        planned(ESTATE);
        page("/objects?q=ORDERS");
        assertThat(browser.texts("tbody tr")).hasSize(1);
        tick("orders");
        choose("step", "exclude");
        browser.click("Apply");
        browser.shows("tbody .badge", "Excluded");

        page("/object?id=totals");
        browser.shows("header .badge", "Blocked");
        confirm("Waive what is missing or excluded");
        browser.shows("header .badge", "Ready");
        browser.click("Take back the waiver");
        browser.shows("header .badge", "Blocked");
    }

    @Test
    void reloadingAndRegeneratingShowTheirResultBeforeItIsKept() throws IOException {
        planned(ESTATE);
        Path changed = Files.writeString(
                folder.resolve("registry.jsonl"),
                TABLE + VIEW + unit("a", "table", "a", "") + unit("b", "table", "b", ""));
        page("/catalog");
        browser.find("[name=registry]").sendKeys(changed.toString());
        browser.click("Show what changes");
        browser.shows(".preview .info", "2 objects");
        browser.shows(".preview .warn", "1 object");
        assertThat(members(3)).containsExactly(REPORT);
        browser.click("Load this catalog");
        browser.shows(".notice.info", "2 objects are in no wave");

        browser.click("Regenerate");
        browser.click("Preview the drafts");
        browser.shows(".preview h3", "2 drafts with 4 objects, in place of 3 drafts");
        browser.type("maxSize", "70");
        assertThat(browser.texts(".preview button")).isEmpty();
        browser.click("Preview the drafts");
        browser.click("Replace 3 drafts");
        browser.shows("[role=status]", "generated");
        assertThat(members(1)).containsExactlyInAnyOrder("a", "b", "orders");
    }

    @Test
    void anEtlUnitShowsItsPackageAndAnOverdueProjectItsFlag() {
        planned("""
                {"id": "load", "kind": "etl", "source": {"objectType": "other", "name": "Load", "platform": "ssis"}, \
                "parts": [{"id": "flow", "target": {"format": "snowflakeSQL", "path": "out/Load/Load.sql"}}]}
                """);
        page("/object?id=load");
        browser.shows("#etl dd", "out/Load");
        browser.shows("#etl li", "out/Load/Load.sql");

        call("PATCH", "/" + code, "{\"cutoverDate\": \"2020-01-01\", \"code\": \"0" + code + "\"}");
        open("/console/projects");
        browser.shows(".project:has([href$='" + code + "']) .badge.bad", "Overdue");
    }

    private static String unit(String id, String type, String name, String need) {
        return """
                {"id": "%s", "kind": "databaseObject", "source": {"objectType": "%s", "schema": "dbo", "name": "%s"}, \
                "dependencies": {"dependsOn": [%s]}}
                """.formatted(id, type, name, need.isEmpty() ? "" : "{\"id\": \"" + need + "\"}");
    }

    private void planned(String registry) {
        call("POST", "", "{\"name\": \"Shop\", \"code\": \"" + code + "\", \"cutoverDate\": \"2999-01-01\"}");
        Api.Form files = new Api.Form().file("registry.jsonl", registry.getBytes(UTF_8));
        assertThat(api.send(api.request("PUT", "/projects/" + code + "/catalog", files))
                        .status())
                .isEqualTo(200);
        call("POST", "/" + code + "/waves/generate", "{}");
    }

    private void call(String method, String path, String json) {
        assertThat(api.send(api.request(method, "/projects" + path, json)).status())
                .isBetween(200, 201);
    }

    private List<String> members(int wave) {
        return api.get("/projects/" + code + "/waves/" + wave)
                .json()
                .get("objects")
                .valueStream()
                .map(JsonNode::asString)
                .toList();
    }

    private void page(String path) {
        open("/console/projects/" + code + path);
    }

    private String value(String field) {
        return browser.find("[name=" + field + "]").getDomProperty("value");
    }

    private void tick(String id) {
        browser.find("[name=ids][value='" + id + "']").click();
    }

    private void choose(String field, String value) {
        browser.find("[name=" + field + "] [value='" + value + "']").click();
    }

    private void confirm(String button) {
        browser.click(button);
        browser.driver().switchTo().alert().accept();
    }
}
