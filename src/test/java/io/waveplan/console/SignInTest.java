package io.waveplan.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.waveplan.testing.Api;
import io.waveplan.testing.Api.Answer;
import io.waveplan.testing.Browser;
import io.waveplan.testing.OwnService;
import io.waveplan.testing.TestEstate;
import java.net.http.HttpRequest;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Two replicas on one database. Only the first knows the key of the viewer. */
class SignInTest {
    private static final String PLANNER = "the-key-of-the-planner";
    private static final String VIEWER = "the-key-of-the-viewer";

    @TempDir
    static Path folder;

    private static OwnService first;
    private static OwnService second;

    @BeforeAll
    static void start() {
        String key = "waveplan.access.keys.lead.key=" + PLANNER;
        String role = "waveplan.access.keys.lead.role=planner";
        first = OwnService.start(
                folder,
                key,
                role,
                "waveplan.access.keys.guest.key=" + VIEWER,
                "waveplan.access.keys.guest.workspaces=other");
        second = OwnService.start(folder, key, role);
    }

    @AfterAll
    static void stop() {
        second.close();
        first.close();
    }

    @Test
    void aPersonSignsInAndOut() {
        Browser browser = Browser.get();
        browser.open(first.api().request("/").build().uri().toString());
        browser.type("key", "a wrong key\n");
        browser.shows(".field .error", "no valid key");
        browser.wasRefusedWith(400);
        browser.type("key", PLANNER + "\n");
        browser.shows("h1", "Plan a migration");
        browser.shows(".masthead", "lead");
        browser.click("Sign out");
        browser.shows("h1", "Sign in");

        browser.open(first.api().request("/console/plans/gone").build().uri().toString());
        browser.type("key", PLANNER + "\n");
        browser.shows("main", "This plan has been deleted");
        browser.wasRefusedWith(404);
        browser.finish();
    }

    @Test
    void aSignInHoldsOnEveryReplicaUntilItEnds() {
        String cookie = cookieOf(PLANNER);
        assertThat(get(second, "/", cookie).status()).isEqualTo(200);

        second.api().send(form(second, "/console/sign-out", "").header("Cookie", cookie));
        assertThat(get(first, "/", cookie).status()).isEqualTo(401);

        String old = cookieOf(PLANNER);
        first.jdbc()
                .sql("update sign_ins set ends_at = ?")
                .param(System.currentTimeMillis())
                .update();
        assertThat(get(first, "/", old).status()).isEqualTo(401);
    }

    @Test
    void aSignInEndsWithItsKey() {
        String cookie = cookieOf(VIEWER);

        assertThat(get(first, "/", cookie).status()).isEqualTo(200);
        assertThat(get(second, "/", cookie).status()).isEqualTo(401);
    }

    @Test
    void theCookieHidesTheKeyAndOpensNoCallOfTheApi() {
        assertThat(signIn(PLANNER, "/").header("Set-Cookie"))
                .contains("HttpOnly", "SameSite=Lax")
                .doesNotContain(PLANNER);
        assertThat(get(first, "/waves", cookieOf(PLANNER)).outcome()).isEqualTo("401 unauthorized");
    }

    @Test
    void aViewerChangesNothing() {
        Answer answer = first.api().send(form(first, "/console/sample", "").header("Cookie", cookieOf(VIEWER)));

        assertThat(answer.outcome()).isEqualTo("403 forbidden");
    }

    @Test
    void anotherWorkspacesPlanIsNotThere() {
        Api lead = first.api().with(PLANNER);
        String id = lead.sendAndWait(lead.post(TestEstate.estate().table("t").form()))
                .text("id");
        String guest = cookieOf(VIEWER);

        for (String page :
                List.of("", "/object?id=t", "/matches?pattern=t", "/compare", "/plan.json", "/export?format=html")) {
            assertThat(get(first, "/console/plans/" + id + page, cookieOf(PLANNER))
                            .status())
                    .isEqualTo(200);
            assertThat(get(first, "/console/plans/" + id + page, guest).outcome())
                    .isEqualTo("404 run-not-found");
        }
        assertThat(get(first, "/", guest).body())
                .asString(UTF_8)
                .contains("No runs yet")
                .doesNotContain(id, "Make the plan");
    }

    @ParameterizedTest
    @CsvSource({"Sec-Fetch-Site,cross-site", "Sec-Fetch-Site,same-site", "Origin,https://other.example", "Origin,null"})
    void aFormOfAnotherSiteIsRefused(String header, String value) {
        for (String path : List.of("/console/sample", "/%63onsole/sample", "/console/sign-in")) {
            HttpRequest.Builder form = form(first, path, "key=" + PLANNER)
                    .header("Cookie", cookieOf(PLANNER))
                    .header(header, value);

            assertThat(first.api().send(form).outcome()).isEqualTo("403 origin-not-allowed");
        }
    }

    @Test
    void aSharedLinkOpensAfterSigningIn() {
        Answer asked =
                first.api().send(first.api().request("/console/plans?page=2").header("Accept", "text/html"));

        assertThat(asked.header("Location")).isEqualTo("/console/sign-in?next=%2Fconsole%2Fplans%3Fpage%3D2");
        assertThat(signIn(PLANNER, "%2Fconsole%2Fplans%3Fpage%3D2").header("Location"))
                .isEqualTo("/console/plans?page=2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"//other.example", "https://other.example", "/%5Cother.example"})
    void signingInLeadsToNoOtherSite(String next) {
        assertThat(signIn(PLANNER, next).header("Location")).isEqualTo("/");
    }

    private static String cookieOf(String key) {
        return StringUtils.substringBefore(signIn(key, "/").header("Set-Cookie"), ';');
    }

    private static Answer signIn(String key, String next) {
        return first.api().send(form(first, "/console/sign-in", "key=" + key + "&next=" + next));
    }

    private static Answer get(OwnService replica, String path, String cookie) {
        return replica.api().send(replica.api().request(path).header("Cookie", cookie));
    }

    private static HttpRequest.Builder form(OwnService replica, String path, String fields) {
        return replica.api()
                .request(path)
                .header("Content-Type", "application/x-www-form-urlencoded")
                .POST(HttpRequest.BodyPublishers.ofString(fields));
    }
}
