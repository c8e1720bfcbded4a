package io.waveplan.console.projects;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.waveplan.testing.Api;
import io.waveplan.testing.OwnService;
import java.net.http.HttpRequest;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** The pages hold to the API's roles and workspaces, and long lists come in pages. */
class PageAccessTest {
    private static final String SHOP = "/console/projects/SHOP";

    @TempDir
    static Path folder;

    private static OwnService service;
    private static Api planner;
    private static Api viewer;
    private static Api stranger;

    @BeforeAll
    static void start() {
        service = OwnService.start(
                folder,
                "waveplan.access.keys.lead.key=the-key-of-the-planner",
                "waveplan.access.keys.lead.role=planner",
                "waveplan.access.keys.guest.key=the-key-of-the-viewer",
                "waveplan.access.keys.other.key=the-key-of-the-stranger",
                "waveplan.access.keys.other.role=planner",
                "waveplan.access.keys.other.workspaces=elsewhere",
                "waveplan.workspaces.default.project-roots=examples");
        planner = service.api().with("the-key-of-the-planner");
        viewer = service.api().with("the-key-of-the-viewer");
        stranger = service.api().with("the-key-of-the-stranger");
        call("POST", "", "{\"name\": \"The shop\", \"code\": \"SHOP\", \"cutoverDate\": \"2999-01-01\"}");
        call("PUT", "/SHOP/catalog", "{\"projectPath\": \"retail\"}");
        call("POST", "/SHOP/waves/generate", "{\"maxSize\": 5}");
        call("POST", "/SHOP/waves/1/approve", "{}");
        call("POST", "/SHOP/waves/1/start", "{}");
        call("POST", "/SHOP/transitions", "{\"status\": \"skip\", \"ids\": [\"retail\"], \"reason\": \"Later\"}");
    }

    @AfterAll
    static void stop() {
        service.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "/waves/2", "/objects", "/work", "/debt", "/object?id=retail"})
    void onlyAPlannerIsOfferedChanges(String page) {
        assertThat(html(planner, SHOP + page)).contains("<button").containsPattern("formaction|/steps");
        assertThat(html(viewer, SHOP + page))
                .doesNotContain("formaction", "name=\"step\"", "type=\"checkbox\"", "/identity");
    }

    @ParameterizedTest
    @ValueSource(strings = {"/identity", "/catalog", "/scope", "/plan", "/waves/new", "/waves/2/edit"})
    void aPageThatIsOnlyAFormIsNotForAViewer(String page) {
        assertThat(html(planner, SHOP + page)).contains("name=\"version\"");
        assertThat(viewer.get(SHOP + page).outcome()).isEqualTo("403 forbidden");
    }

    @Test
    void neitherAViewerNorAnotherWorkspaceChangesAnything() {
        assertThat(post(viewer, "/waves/2/approve").outcome()).isEqualTo("403 forbidden");
        assertThat(post(stranger, "/waves/2/approve").outcome()).isEqualTo("404 project-not-found");
        assertThat(stranger.get(SHOP).outcome()).isEqualTo("404 project-not-found");
        assertThat(html(stranger, "/console/projects"))
                .doesNotContain("The shop")
                .contains("No projects yet");
    }

    @Test
    void progressDoesNotOutdateAFormButADecisionDoes() {
        String etag = StringUtils.substringBetween(html(planner, SHOP), "name=\"version\" value=\"&quot;", "&quot;");
        call("POST", "/SHOP/transitions", "{\"status\": \"begin\", \"ids\": [\"public.dateadd_udf\"]}");
        assertThat(planner.send(planner.request("PATCH", "/projects/SHOP", "{}").header("If-Match", etag))
                        .outcome())
                .isEqualTo("412 stale-etag");
        assertThat(post(planner, "/waves/3/owner?owner=Ann&version=" + etag).status())
                .isEqualTo(303);

        call("POST", "/SHOP/transitions", "{\"status\": \"release\", \"ids\": [\"public.dateadd_udf\"]}");
        Api.Answer late = post(planner, "/waves/3/owner?owner=Bob&version=" + etag);
        assertThat(late.outcome()).isEqualTo("412 stale-etag");
        assertThat(late.json().get("detail").asString()).contains("'Ann'");
    }

    @Test
    void reloadingAndRegeneratingStartFromWhatWasLastAskedFor() {
        String again = "/console/projects/AGAIN";
        call("POST", "", "{\"name\": \"Again\", \"code\": \"AGAIN\"}");
        call("PUT", "/AGAIN/catalog", "{\"projectPath\": \"retail\"}");
        call("POST", "/AGAIN/waves/generate", """
                {"maxSize": 33, "prioritize": ["*payroll*"], "ordering": "dependency",
                 "useCases": [{"name": "Stock", "patterns": ["supply.*"]}]}""");
        call("PATCH", "/AGAIN", "{\"name\": \"Renamed\"}");

        assertThat(html(planner, again + "/catalog")).contains("value=\"path\" checked", "value=\"retail\"");
        assertThat(html(planner, again + "/plan"))
                .contains("value=\"33\"", "value=\"*payroll*\"", "value=\"dependency\" checked", "1 use case");
        for (boolean steer : new boolean[] {true, false}) {
            planner.send(planner.request(again + "/plan?confirm=true&steer=" + steer)
                    .POST(HttpRequest.BodyPublishers.noBody()));
            assertThat(planner.get("/projects/AGAIN").json().at("/generatedWith/useCases"))
                    .hasSize(steer ? 1 : 0);
            assertThat(html(planner, again).contains("Stock: ")).isEqualTo(steer);
        }
    }

    @Test
    void thePlanFormKeepsNoSizeOrPatternThatItLeavesOut() {
        call("POST", "", "{\"name\": \"Anew\", \"code\": \"ANEW\"}");
        call("PUT", "/ANEW/catalog", "{\"projectPath\": \"retail\"}");
        call("POST", "/ANEW/waves/generate", "{\"prioritize\": [\"*payroll*\"]}");

        planner.send(planner.request("/console/projects/ANEW/plan?confirm=true&steer=true&maxSize=30")
                .POST(HttpRequest.BodyPublishers.noBody()));

        JsonNode options = planner.get("/projects/ANEW").json().get("generatedWith");
        assertThat(options.get("minSize").asInt()).isEqualTo(15);
        assertThat(options.get("prioritize")).isEmpty();
    }

    @Test
    void onlyAnAdminRunsAWaveOrWritesItsSql() {
        assertThat(html(planner, SHOP + "/waves/1")).doesNotContain("/run");
        assertThat(html(planner, SHOP + "/waves/1/run")).doesNotContain("<form class");
        assertThat(html(planner, SHOP + "/object/sql?id=ref")).doesNotContain("<textarea");
        assertThat(post(planner, "/waves/1/run?mode=run").outcome()).isEqualTo("403 forbidden");
    }

    @Test
    void aRefusalIsAPageForABrowser() {
        Api.Answer answer =
                planner.send(planner.request(SHOP + "/object?id=nothing").header("Accept", "text/html"));
        assertThat(answer.status()).isEqualTo(404);
        assertThat(new String(answer.body(), UTF_8)).contains("<h1>Nothing is here</h1>");
    }

    @Test
    void aConditionThatCantBeReadIsShownBesideItself() {
        assertThat(html(viewer, SHOP + "/objects?where=upper(kind)%3D1"))
                .contains("value=\"upper(kind)=1\"", "class=\"error\"");
    }

    @Test
    void thePagesOfAListHoldEachItemOnceAndKeepTheFilter() {
        long tables = planner.get("/projects/SHOP/objects?where=source.objectType%3D%27table%27")
                .json()
                .get("total")
                .asLong();
        assertThat(follow(
                        SHOP + "/objects?where=source.objectType+%3D+%27table%27",
                        "name=\"ids\"[^>]* value=\"([^\"]+)"))
                .doesNotHaveDuplicates()
                .hasSize((int) tables)
                .hasSizeGreaterThan(ProjectPageRequest.PAGE_SIZE);
        assertThat(follow(SHOP, "<td class=\"number muted\">(\\d+)"))
                .doesNotHaveDuplicates()
                .hasSize(planner.get("/projects/SHOP").json().get("waves").asInt())
                .hasSizeGreaterThan(ProjectPageRequest.PAGE_SIZE);
    }

    private static List<String> follow(String first, String item) {
        List<String> items = new ArrayList<>();
        for (String page = first; page != null; ) {
            String html = html(planner, page.replace("&amp;", "&"));
            Pattern.compile(item).matcher(html).results().forEach(found -> items.add(found.group(1)));
            page = StringUtils.substringBetween(html, "rel=\"next\" href=\"", "\"");
        }
        return items;
    }

    private static String html(Api as, String page) {
        Api.Answer answer = as.get(page);
        assertThat(answer.status()).isEqualTo(200);
        return new String(answer.body(), UTF_8);
    }

    private static Api.Answer post(Api as, String path) {
        return as.send(as.request(SHOP + path).POST(HttpRequest.BodyPublishers.noBody()));
    }

    private static void call(String method, String path, String json) {
        assertThat(planner.send(planner.request(method, "/projects" + path, json))
                        .status())
                .isBetween(200, 201);
    }
}
