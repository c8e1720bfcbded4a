package io.waveplan.platform.connections;

import static org.assertj.core.api.Assertions.assertThat;

import io.waveplan.testing.Api;
import io.waveplan.testing.Api.Answer;
import io.waveplan.testing.OwnService;
import io.waveplan.testing.Postgres;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import tools.jackson.databind.JsonNode;

class ConnectionApiTest {
    private static final String RETAIL = "retail-key-0123456789abcdef0123456789abcdef";
    private static final String BANK = "bank-key-0123456789abcdef0123456789abcdef";
    private static final String ADMIN = "admin-key-0123456789abcdef0123456789abcdef";

    private static OwnService service;

    @BeforeAll
    static void start(@TempDir Path folder) {
        String url = Postgres.newDatabase();
        JdbcClient.create(new DriverManagerDataSource(url)).sql("""
                create schema hr; create table hr.staff (id int primary key);
                create table orders (seller int references hr.staff); create view sold as select * from orders
                """).update();
        service = OwnService.start(
                folder,
                "waveplan.connections.shop.url=" + url,
                "waveplan.connections.spare.url=" + url,
                "waveplan.workspaces.retail.connections=shop",
                "waveplan.access.keys.retail.key=" + RETAIL,
                "waveplan.access.keys.retail.role=planner",
                "waveplan.access.keys.retail.workspaces=retail",
                "waveplan.access.keys.bank.key=" + BANK,
                "waveplan.access.keys.bank.role=planner",
                "waveplan.access.keys.bank.workspaces=bank",
                "waveplan.access.keys.admin.key=" + ADMIN,
                "waveplan.access.keys.admin.role=admin");
    }

    @AfterAll
    static void stop() {
        service.close();
    }

    @Test
    void plansTheScopeOfAConnection() {
        Answer plan = plan(RETAIL, "{'connection': 'shop', 'scope': {'schemas': ['public']}}");

        assertThat(plan.outcome()).isEqualTo("201");
        assertThat(plan.json().get("objects").findValuesAsString("id"))
                .containsExactlyInAnyOrder("public.orders", "public.sold");
        assertThat(plan.json().at("/excludedEdges/byReason/outOfScope").asInt()).isEqualTo(1);
        assertThat(service.api().with(RETAIL).get("/waves").json().findValuesAsString("input"))
                .contains("shop (public)");
    }

    @Test
    void theOpenApiDocumentListsTheTargets() {
        JsonNode target = service.api()
                .with(ADMIN)
                .get("/v3/api-docs")
                .json()
                .at("/components/schemas/Project/properties/target");

        assertThat(target.get("type")).map(JsonNode::asString).containsExactly("string", "null");
        assertThat(target.get("enum"))
                .map(JsonNode::asString)
                .containsExactly("snowflake", "bigquery", "cloudera", "postgresql");
        assertThat(target.get("description").asString()).isEqualTo("The system that is moved to.");
    }

    @Test
    void aConnectionIsForItsWorkspaceAndAnUnboundOneForAdmins() {
        assertThat(listed(RETAIL, "")).containsExactly("shop");
        assertThat(listed(BANK, "")).isEmpty();
        assertThat(listed(ADMIN, "")).containsExactly("shop", "spare");
        assertThat(listed(ADMIN, "?workspace=bank")).containsExactly("spare");
        assertThat(plan(BANK, "{'connection': 'shop'}").outcome()).isEqualTo("400 connection-not-found");
        assertThat(plan(RETAIL, "{'connection': 'spare'}").outcome()).isEqualTo("400 connection-not-found");
        assertThat(plan(ADMIN, "{'connection': 'spare'}").outcome()).isEqualTo("201");
    }

    @Test
    void aBadRequestIsRefusedAtOnce() {
        assertThat(plan(RETAIL, "{'scope': {}}").outcome()).isEqualTo("400 invalid-option");
        assertThat(plan(RETAIL, "{'connection': 'shop', 'projectPath': '.'}").outcome())
                .isEqualTo("400 invalid-option");
        assertThat(plan(RETAIL, "{'connection': 'shop', 'scope': {'schemas': [null]}}")
                        .outcome())
                .isEqualTo("400 invalid-option");
        assertThat(plan(RETAIL, "{'connection': 'shop', 'scope': {'schema': 'hr'}}")
                        .outcome())
                .isEqualTo("400 unknown-option");
        assertThat(plan(RETAIL, "{'connection': 'shop', 'scope': 'hr'}").text("detail"))
                .startsWith("scope must be an object");
        assertThat(plan(RETAIL, "{'connection': 'shop', 'scope': {'schemas': [1]}}")
                        .text("detail"))
                .startsWith("scope.schemas must be a string");
    }

    @Test
    void theScopeIsPartOfARepeatedRequest() {
        Answer first = planOnce("['hr', 'public']");

        assertThat(planOnce("['public', 'hr']").text("id")).isEqualTo(first.text("id"));
        assertThat(planOnce("['hr']").outcome()).isEqualTo("422 idempotency-key-reused");
    }

    private static Answer planOnce(String schemas) {
        Api api = service.api().with(RETAIL);
        return api.sendAndWait(api.post("{'connection': 'shop', 'scope': {'schemas': " + schemas + "}}")
                .header("Idempotency-Key", "once"));
    }

    private static Answer plan(String key, String request) {
        Api api = service.api().with(key);
        return api.sendAndWait(api.post(request));
    }

    private static List<String> listed(String key, String query) {
        return service.api().with(key).get("/connections" + query).json().findValuesAsString("name");
    }
}
