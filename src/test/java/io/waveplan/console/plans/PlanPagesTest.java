package io.waveplan.console.plans;

import static io.waveplan.testing.PlanAssert.assertThatPlan;
import static io.waveplan.testing.TestEstate.estate;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.waveplan.testing.Api;
import io.waveplan.testing.ServiceTest;
import java.net.http.HttpRequest;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** What needs no browser. */
class PlanPagesTest extends ServiceTest {
    private String id;

    @BeforeEach
    void plan() {
        id = api.sendAndWait(api.post(estate().table("t").view("v").needs("t").form()))
                .text("id");
    }

    @ParameterizedTest
    @CsvSource({
        "/waves/0, 404 wave-not-found",
        "/waves/3, 404 wave-not-found",
        "/waves/x, 400 invalid-option",
        "/cycles/1, 404 cycle-not-found",
        "/object?id=nothing, 404 object-not-found",
        "/objects?finding=odd, 400 invalid-option",
        "/objects?type=odd, 400 invalid-option",
        "/compare?against=nothing, 404 run-not-found"
    })
    void aBadAddressNamesItsFault(String page, String outcome) {
        assertThat(api.get("/console/plans/" + id + page).outcome()).isEqualTo(outcome);
    }

    @ParameterizedTest
    @CsvSource({
        "/objects?page=2147483647, 2 objects",
        "/waves?page=-1, 2 waves",
        "/object?id=v&needs=2147483647, Why it is in wave 2",
        "/objects?name=zebra, No object matches",
        "/cycles, No cycles",
        "/blockers, No blockers",
        "/changes, made afresh"
    })
    void aPageWithNothingToListStillSaysSomething(String page, String words) {
        assertThat(new String(api.get("/console/plans/" + id + page).body(), UTF_8))
                .contains(words, "</html>");
    }

    @Test
    void aCheckedPlanShowsItsViolationsAndMoves() {
        String table = "wave,name\n2,t\n"
                + IntStream.range(0, 250).mapToObj(n -> "1,unknown" + n + "\n").collect(Collectors.joining())
                + "1,v\n";
        String checked =
                run(new Api.Form().check("<b>.csv", table.getBytes(UTF_8)).field("estateOf", id));

        assertThat(page(checked, "")).contains("251 violations in &lt;b&gt;.csv", "1 object moved");
        for (String view : List.of("/changes", "/export?format=html")) {
            assertThat(page(checked, view))
                    .contains("v in wave 1 needs t in wave 2.", "What moved, and why", "the first 200 of 251")
                    .doesNotContain("<b>");
        }
    }

    @Test
    void theReportOfARepairListsItsChanges() {
        String repaired = run(estate().table("t").table("young").form().field("basedOn", id));

        assertThat(page(repaired, "/export?format=html"))
                .contains("0 objects moved, 1 added and 1 removed", "<h2>Added</h2>", "from wave 2");
        assertThat(page(id, "/export?format=html")).doesNotContain("href=\"#changes\"");
    }

    @Test
    void aSplitCycleNamesAllItsWavesAndAUseCaseItsName() {
        String steered = run(estate().table("a")
                .needs("b")
                .table("b")
                .needs("a")
                .form()
                .field("useCases", "{\"name\": \"Billing\", \"patterns\": [\"a\"]}")
                .field("splitCycles", "true")
                .field("maxSize", "1"));

        assertThat(page(steered, "/cycles")).contains("waves 1–2");
        assertThat(page(steered, "")).contains("2 · Billing");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void changingOptionsKeepsAPinWhereItHasFollowedItsWave(boolean repair) {
        String pinned = run(estate().table("t")
                .table("old")
                .view("v")
                .form()
                .field("maxSize", "1")
                .field("pins", "{\"object\": \"v\", \"wave\": 3}"));
        String shrunk = run(estate().table("t").view("v").form().field("basedOn", pinned));

        assertThatPlan(withChangedOptions(shrunk, repair)).has("/metadata/parameters/pins/0/wave", "2");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void changingOptionsIsNotStoppedBySteeringThatHasLapsed(boolean repair) {
        String steered = run(estate().table("t")
                .table("old")
                .view("v")
                .needs("old")
                .form()
                .field("maxSize", "1")
                .field("pins", "[{\"object\": \"t\", \"wave\": 1}, {\"object\": \"old\", \"wave\": 2}]")
                .field("ignoreEdges", "{\"from\": \"v\", \"to\": \"old\"}")
                .field("addEdges", "[{\"from\": \"old\", \"to\": \"t\"}, {\"from\": \"v\", \"to\": \"t\"}]"));
        String shrunk = run(estate().table("t").view("v").form().field("basedOn", steered));

        JsonNode options = withChangedOptions(shrunk, repair).at("/metadata/parameters");

        // A repair keeps what has lapsed, for the day that its object is back.
        assertThat(options.get("pins")).hasSize(repair ? 2 : 1);
        assertThat(options.get("ignoreEdges")).hasSize(repair ? 1 : 0);
        assertThat(options.get("addEdges")).hasSize(repair ? 2 : 1);
    }

    private JsonNode withChangedOptions(String plan, boolean repair) {
        String next = api.send(api.request("/console/plans/" + plan + "/options")
                        .header("Content-Type", "application/x-www-form-urlencoded")
                        .POST(HttpRequest.BodyPublishers.ofString(
                                "minSize=1&maxSize=1&ordering=category&steer=true&repair=" + repair)))
                .header("Location");
        return api.poll("/waves/" + StringUtils.substringBetween(next, "/plans/", "/"))
                .json();
    }

    @Test
    void theFilesAreThoseOfTheApi() {
        String home = "/console/plans/" + id;

        assertThat(api.get(home + "/plan.json").body())
                .isEqualTo(api.get("/waves/" + id).body());
        for (String format : List.of("csv", "html")) {
            Api.Answer file = api.get(home + "/export?format=" + format);
            assertThat(file.header("Content-Disposition"))
                    .startsWith("attachment")
                    .contains("." + format);
            assertThat(file.body())
                    .isEqualTo(
                            api.get("/waves/" + id + "/export?format=" + format).body());
        }
    }

    private String run(Api.Form form) {
        Api.Answer answer = api.sendAndWait(api.post(form));
        assertThat(answer.status()).as(new String(answer.body(), UTF_8)).isEqualTo(201);
        return answer.text("id");
    }

    private String page(String run, String view) {
        return new String(api.get("/console/plans/" + run + view).body(), UTF_8);
    }
}
