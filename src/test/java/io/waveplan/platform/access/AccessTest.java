package io.waveplan.platform.access;

import static io.waveplan.testing.PlanAssert.assertThatPlan;
import static io.waveplan.testing.TestEstate.estate;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.nimbusds.jose.JOSEException;
import io.waveplan.testing.Api;
import io.waveplan.testing.Api.Answer;
import io.waveplan.testing.OwnService;
import io.waveplan.testing.Packed;
import io.waveplan.testing.Shop;
import io.waveplan.testing.TestProject;
import jakarta.servlet.ServletException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.security.oauth2.server.resource.autoconfigure.OAuth2ResourceServerProperties;
import org.springframework.boot.web.server.autoconfigure.ServerProperties;
import org.springframework.mock.env.MockEnvironment;
import org.springframework.mock.web.MockFilterChain;
import org.springframework.mock.web.MockHttpServletRequest;
import org.springframework.mock.web.MockHttpServletResponse;
import org.springframework.security.oauth2.jwt.JwtDecoder;
import org.springframework.security.oauth2.jwt.JwtException;
import tools.jackson.databind.JsonNode;

/** A service with keys, an issuer and two workspaces. Blue's root lies inside red's, and red's in an unbound one. */
class AccessTest {
    private static final String PORTAL = "https://portal.example";

    @TempDir
    static Path folder;

    private static MockIssuer issuer;
    private static OwnService service;
    private static Api nobody;

    @BeforeAll
    static void start() throws IOException, JOSEException {
        issuer = new MockIssuer();
        new Packed()
                .add("shared.jsonl", estate().table("shared").jsonLines())
                .add("red/red.jsonl", estate().table("red").jsonLines())
                .add("red/blue/blue.jsonl", estate().table("blue").jsonLines())
                .writeTo(folder);
        List<String> settings = new ArrayList<>(List.of(
                "waveplan.project-roots=" + folder + ",.",
                "waveplan.workspaces.red.project-roots=" + folder.resolve("red"),
                "waveplan.workspaces.blue.project-roots=" + folder.resolve("red/blue"),
                "waveplan.access.allowed-origins=" + PORTAL,
                "waveplan.access.roles-claim=realm.roles",
                "waveplan.access.keys.admin.sha256=" + DigestUtils.sha256Hex(keyOf("admin")),
                "waveplan.access.keys.admin.role=admin",
                "spring.security.oauth2.resourceserver.jwt.issuer-uri=" + issuer.address(),
                "spring.security.oauth2.resourceserver.jwt.audiences=" + MockIssuer.AUDIENCE));
        for (String key :
                List.of("red planner red", "blue planner blue", "both planner red,blue", "reader viewer red")) {
            String[] words = key.split(" ", -1);
            String prefix = "waveplan.access.keys." + words[0];
            settings.addAll(List.of(
                    prefix + ".key=" + keyOf(words[0]),
                    prefix + ".role=" + words[1],
                    prefix + ".workspaces=" + words[2]));
        }
        service = OwnService.start(folder, settings.toArray(String[]::new));
        nobody = service.api();
    }

    @AfterAll
    static void stop() {
        service.close();
        issuer.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"/waves", "/waves/any/export?format=csv", "/actuator", "/actuator/prometheus", "/nowhere"})
    void aCallNeedsAKey(String path) {
        for (Api stranger : List.of(nobody, as("unknown"), nobody.with(DigestUtils.sha256Hex(keyOf("admin"))))) {
            Answer refused = stranger.get(path);
            assertThat(refused.outcome()).isEqualTo("401 unauthorized");
            assertThat(refused.header("WWW-Authenticate")).isEqualTo("Bearer");
        }
    }

    @Test
    void healthAndSwaggerUiNeedNone() {
        assertThat(List.of(
                        "/actuator/health",
                        "/actuator/health/liveness",
                        "/actuator/health/readiness",
                        "/swagger-ui/index.html",
                        "/swagger-ui/swagger-initializer.js",
                        "/v3/api-docs/swagger-config"))
                .allMatch(path -> nobody.get(path).status() == 200);
        assertThat(nobody.get("/v3/api-docs")
                        .json()
                        .at("/components/securitySchemes/bearer/scheme")
                        .asString())
                .isEqualTo("bearer");
        assertThat(folder.resolve("data/admin.key")).doesNotExist();
    }

    @Test
    void aWrongKeyDoesNotCloseAPublicAddress() {
        assertThat(as("unknown").get("/actuator/health").status()).isEqualTo(200);
    }

    @Test
    void theKeyHeaderTakesNoTokenAndYieldsToABearer() throws JOSEException {
        String token = issuer.token("'realm': {'roles': ['admin']}");
        Api stranger = as("unknown");

        assertThat(nobody.send(nobody.request("/waves").header("X-API-Key", token))
                        .status())
                .isEqualTo(401);
        assertThat(stranger.send(stranger.request("/waves").header("X-API-Key", keyOf("admin")))
                        .status())
                .isEqualTo(401);
    }

    @Test
    void anIssuerThatDoesNotAnswerIsNotAWrongToken() throws IOException, ServletException {
        OAuth2ResourceServerProperties oidc = new OAuth2ResourceServerProperties();
        oidc.getJwt().setAudiences(List.of(MockIssuer.AUDIENCE));
        JwtDecoder silent = token -> {
            throw new JwtException("No answer");
        };
        Authenticator authenticator = new Authenticator(
                service.context().getBean(AccessSettings.class),
                new ServerProperties(),
                Optional.of(silent),
                oidc,
                null,
                new MockEnvironment());
        MockHttpServletRequest request = new MockHttpServletRequest("GET", "/waves");
        request.addHeader("Authorization", "Bearer a-token");
        MockHttpServletResponse response = new MockHttpServletResponse();
        MockFilterChain rest = new MockFilterChain();

        SecurityConfiguration.bearerTokenFilter(authenticator, null).doFilter(request, response, rest);

        assertThat(response.getStatus()).isEqualTo(503);
        assertThat(response.getContentAsString()).contains("issuer-unavailable");
        assertThat(rest.getRequest()).isNull();
    }

    @Test
    void aViewerReadsButDoesNotChange() {
        String plan = plan(as("red"), "red.jsonl").header("Location");

        assertThat(nobody.send(nobody.request(plan).header("X-API-Key", keyOf("reader")))
                        .status())
                .isEqualTo(200);
        assertThat(as("reader").delete(plan).outcome()).isEqualTo("403 forbidden");
        assertThat(plan(as("reader"), "red.jsonl").outcome()).isEqualTo("403 forbidden");
        assertThat(as("red").delete(plan).status()).isEqualTo(204);
    }

    @Test
    void anotherWorkspacesRunDoesNotExist() {
        Answer plan = plan(as("red"), "red.jsonl");
        String address = plan.header("Location");

        for (String call : List.of("", "/sections/objects", "/objects", "/export?format=csv")) {
            assertThat(as("blue").get(address + call).outcome()).isEqualTo("404 run-not-found");
            assertThat(as("both").get(address + call).status()).isEqualTo(200);
            assertThat(as("admin").get(address + call).status()).isEqualTo(200);
        }
        assertThat(as("blue").delete(address).outcome()).isEqualTo("404 run-not-found");
        JsonNode listed = as("blue").get("/waves").json();
        assertThat(listed.findValuesAsString("workspace"))
                .doesNotContain("red")
                .hasSize(listed.get("total").asInt());
        assertThat(as("red").get("/waves").json().findValuesAsString("id")).contains(plan.text("id"));
    }

    @Test
    void aRunGoesOnlyToAWorkspaceOfItsCaller() {
        Api both = as("both");
        Function<String, Answer> upload =
                workspace -> both.sendAndWait(both.post(Shop.form().field("workspace", workspace)));

        assertThat(upload.apply("").outcome()).isEqualTo("400 invalid-option");
        assertThat(upload.apply("green").outcome()).isEqualTo("404 workspace-not-found");
        assertThat(as("blue").get(upload.apply("blue").header("Location")).status())
                .isEqualTo(200);
    }

    @Test
    void aRootIsForItsWorkspaceAndAnUnboundOneForAdmins() throws IOException {
        assertThatPlan(plan(as("red"), ".").json()).deploysExactly("red");
        assertThatPlan(plan(as("blue"), ".").json()).deploysExactly("blue");
        assertThatPlan(plan(as("admin"), ".").json()).deploysExactly("shared");
        for (Object path : List.of("blue", "blue/absent", folder.resolve("shared.jsonl"))) {
            assertThat(plan(as("red"), path).outcome()).isEqualTo("400 path-outside-roots");
        }
        Path link = Files.createSymbolicLink(folder.resolve("red/link.jsonl"), folder.resolve("red/blue/blue.jsonl"));
        assertThat(plan(as("red"), ".").outcome()).isEqualTo("422 unreadable-path");
        Files.delete(link);
    }

    @Test
    void theServicesOwnSettingsAreNoInput() throws IOException {
        ProjectRoots roots = service.context().getBean(ProjectRoots.class);
        Path working = Path.of("").toRealPath();

        assertThat(Stream.of("application.yaml", "config/application-prod.properties", "objects.csv"))
                .filteredOn(name -> roots.allows(working.resolve(name), new WorkspaceScope("red", true)))
                .containsExactly("objects.csv");
    }

    @Test
    void anIdempotencyKeyIsItsCallersOwn() {
        assertThat(Stream.of("red", "both")
                        .map(AccessTest::as)
                        .map(api -> api.send(api.post(Shop.form().field("workspace", "red"))
                                        .header("Idempotency-Key", "1"))
                                .text("id")))
                .doesNotHaveDuplicates();
    }

    @Test
    void aTokensClaimsGiveItsRoleAndWorkspaces() throws JOSEException {
        Api planner =
                nobody.with(issuer.token("'realm': {'roles': ['other', 'viewer', 'PLANNER']}, 'workspaces': 'blue'"));
        Api withoutWorkspace = nobody.with(issuer.token("'realm': {'roles': ['viewer']}"));

        Answer plan = plan(planner, ".");

        assertThatPlan(plan.json()).deploysExactly("blue");
        assertThat(withoutWorkspace.get(plan.header("Location")).status()).isEqualTo(404);
        assertThat(nobody.with(issuer.token("'workspaces': 'blue'"))
                        .get("/waves")
                        .status())
                .isEqualTo(403);
    }

    @Test
    void aClaimInAProjectBelongsToTheTokensSubject() throws JOSEException {
        String planner = "'realm': {'roles': ['planner']}, 'workspaces': 'blue', 'sub': ";
        TestProject first = TestProject.generated(nobody.with(issuer.token(planner + "'first'")), estate().table("t"));
        TestProject second = first.through(nobody.with(issuer.token(planner + "'second'")));

        TestProject.ok(first.transition("begin", "t"));

        Answer refused = second.as("first").transition("release", "t");
        assertThat(refused.outcome()).isEqualTo("409 already-claimed");
        assertThat(refused.text("detail")).contains("first");
        assertThat(first.through(as("red")).send("GET", "", "").outcome()).isEqualTo("404 project-not-found");
        TestProject.ok(first.transition("release", "t"));
    }

    @Test
    void aTokenThatIsExpiredOrNotForThisServiceIsRefused() throws IOException, JOSEException {
        String admin = "'realm': {'roles': ['admin']}";
        assertThat(nobody.with(issuer.token(admin)).get("/waves").status()).isEqualTo(200);

        try (MockIssuer other = new MockIssuer()) {
            for (String token : List.of(
                    issuer.token(admin + ", 'exp': 1000"),
                    issuer.token(admin + ", 'aud': 'another-service'"),
                    issuer.token(admin + ", 'iss': '" + other.address() + "'"),
                    other.token(admin + ", 'iss': '" + issuer.address() + "'"))) {
                assertThat(nobody.with(token).get("/waves").outcome()).isEqualTo("401 unauthorized");
            }
        }
    }

    @Test
    void anIssuerWithoutAnAudienceStopsTheStart() {
        assertThatThrownBy(() -> new OidcTokenVerifier(token -> null, new OAuth2ResourceServerProperties(), null))
                .hasMessageContaining("jwt.audiences");
    }

    @Test
    void onlyAConfiguredOriginGetsCors() {
        Answer answer = as("red").send(as("red").request("/waves").header("Origin", PORTAL));

        assertThat(nobody.send(nobody.preflight(PORTAL)).header("Access-Control-Allow-Origin"))
                .isEqualTo(PORTAL);
        assertThat(answer.header("Access-Control-Expose-Headers")).contains("Location");
        assertThat(nobody.send(nobody.preflight("https://other.example")).status())
                .isEqualTo(403);
    }

    private static Answer plan(Api api, Object path) {
        return api.sendAndWait(api.post("{'projectPath': '" + path + "'}"));
    }

    private static Api as(String name) {
        return nobody.with(keyOf(name));
    }

    private static String keyOf(String name) {
        return "the-test-key-of-" + name;
    }
}
