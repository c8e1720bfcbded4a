package io.waveplan.projects;

import static io.waveplan.projects.ProjectApiTest.chain;
import static io.waveplan.testing.TestProject.ok;
import static org.assertj.core.api.Assertions.assertThat;

import io.waveplan.testing.Api.Answer;
import io.waveplan.testing.OwnService;
import io.waveplan.testing.Postgres;
import io.waveplan.testing.TestProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import tools.jackson.databind.JsonNode;

/** Roles and workspaces, and what a restart keeps. */
class ProjectAccessTest {
    @Test
    void rolesAndWorkspacesHoldAndARestartKeepsEverything(@TempDir Path folder) throws IOException {
        Path registry = Files.createDirectories(folder.resolve("unbound/registry"));
        for (JsonNode entry :
                chain().etl("job", "job.dtsx").view("w").needs("ghost").entries()) {
            Files.writeString(registry.resolve(entry.get("id").asString() + ".json"), entry.toString());
        }
        String[] settings = Stream.of(
                        Stream.of("waveplan.project-roots=" + registry.getParent()),
                        key("reader", "viewer", "red"),
                        key("ann", "planner", "red"),
                        key("bob", "planner", "red"),
                        key("blue", "planner", "blue"),
                        key("boss", "admin", "red"))
                .flatMap(Function.identity())
                .toArray(String[]::new);
        TestProject ann;
        List<JsonNode> before;
        try (OwnService service = OwnService.start(folder, settings)) {
            ann = TestProject.create(service.api().with(secretOf("ann")));
            TestProject reader = ann.through(service.api().with(secretOf("reader")));
            TestProject bob = ann.through(service.api().with(secretOf("bob")));
            TestProject blue = ann.through(service.api().with(secretOf("blue")));
            TestProject boss = ann.through(service.api().with(secretOf("boss")));
            boss.load(registry.getParent());
            ann.generate(", 'addEdges': [{'from': 'p', 'to': 'job'}]");
            ann.approveAndStart(1);
            ok(ann.transition("begin", "t"));
            String takeOver = "{'status': 'begin', 'ids': ['t'], 'takeOver': true}";

            assertThat(List.of(
                            blue.send("GET", "", ""),
                            blue.send("GET", "/history", ""),
                            blue.send("GET", "/objects", ""),
                            blue.transition("begin", "v"),
                            blue.post("/sync"),
                            blue.upload("", chain().form()),
                            blue.send("DELETE", "?confirm=true", "")))
                    .extracting(Answer::outcome)
                    .containsOnly("404 project-not-found");
            assertThat(blue.api().get("/projects").json().get("total").asInt()).isZero();
            assertThat(ann.send("PATCH", "", "{'workspace': 'blue'}").outcome()).isEqualTo("404 workspace-not-found");
            assertThat(List.of(
                            reader.transition("begin", "v"),
                            bob.post("/transitions", takeOver),
                            ann.send("DELETE", "?confirm=true", "")))
                    .extracting(Answer::outcome)
                    .containsOnly("403 forbidden");
            assertThat(ann.post("/sync").outcome()).isEqualTo("403 path-outside-roots");
            assertThat(bob.as("key:ann").transition("release", "t").status()).isEqualTo(400);
            assertThat(ok(boss.post("/transitions", takeOver))
                            .at("/items/0/owner")
                            .asString())
                    .isEqualTo("key:boss");

            ok(bob.as("boss").transition("begin", "v"));
            assertThat(reader.get("/history").at("/items/0/actor").asString()).isEqualTo("boss (key:bob)");
            assertThat(ann.as("boss").transition("release", "v").outcome()).isEqualTo("409 already-claimed");
            assertThat(bob.as("boss").transition("release", "t").outcome()).isEqualTo("409 already-claimed");
            ok(boss.fail("convert", "t"));
            ok(ann.transition("skip", "job"));
            ok(ann.transition("unskip", "job"));
            ok(ann.transition("waive", "w", "ghost"));
            ok(ann.transition("exclude", "p"));
            ok(ann.send("PATCH", "/waves/3", "{'owner': 'sales', 'plannedEnd': '2099-01-01'}"));
            ann.addWave("By hand", "job");
            before = allOf(reader);
        }

        try (OwnService service = OwnService.start(folder, settings)) {
            assertThat(allOf(ann.through(service.api().with(secretOf("reader")))))
                    .isEqualTo(before);
        }
    }

    @Test
    void aConnectionIsReadWithinTheScopeAndOnlyInItsWorkspace(@TempDir Path folder) {
        String url = Postgres.newDatabase();
        JdbcClient.create(new DriverManagerDataSource(url)).sql("""
                create schema hr; create table hr.staff (id int primary key);
                create table orders (seller int references hr.staff); create view sold as select * from orders
                """).update();
        Stream<String> bound =
                Stream.of("waveplan.connections.shop.url=" + url, "waveplan.workspaces.red.connections=shop");
        String[] settings = Stream.of(bound, key("ann", "planner", "red"), key("blue", "planner", "blue"))
                .flatMap(Function.identity())
                .toArray(String[]::new);
        try (OwnService service = OwnService.start(folder, settings)) {
            TestProject project = TestProject.create(service.api().with(secretOf("ann")));
            TestProject other = TestProject.create(service.api().with(secretOf("blue")));
            ok(project.send("PATCH", "", "{'scope': {'schemas': ['public']}}"));

            ok(project.send("PUT", "/catalog", "{'connection': 'shop'}"));

            assertThat(project.stateOf("hr.staff")).isEqualTo("excluded");
            assertThat(project.object("public.orders").get("blockedBy").findValuesAsString("id"))
                    .contains("hr.staff");
            assertThat(other.send("PUT", "/catalog", "{'connection': 'shop'}").outcome())
                    .isEqualTo("400 connection-not-found");
        }
    }

    private static List<JsonNode> allOf(TestProject project) {
        return Stream.of("", "/waves", "/objects", "/history", "/object?id=t")
                .map(project::get)
                .toList();
    }

    private static Stream<String> key(String name, String role, String workspace) {
        return Stream.of("key=" + secretOf(name), "role=" + role, "workspaces=" + workspace)
                .map(("waveplan.access.keys." + name + ".")::concat);
    }

    private static String secretOf(String name) {
        return name.repeat(16);
    }
}
