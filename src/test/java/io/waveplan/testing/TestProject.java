package io.waveplan.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.waveplan.testing.Api.Answer;
import java.net.URLEncoder;
import java.net.http.HttpRequest;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import tools.jackson.databind.JsonNode;

/** A project on a running service. Bodies are JSON with single quotes. */
public record TestProject(Api api, String code, String user) {
    private static final AtomicInteger MADE = new AtomicInteger();

    /** A new project from SQL Server to Snowflake, whose cutover is in 100 days. */
    public static TestProject create(Api api) {
        TestProject project = new TestProject(api, "P-" + MADE.incrementAndGet(), null);
        String body =
                "{'name': 'A project', 'code': '%s', 'source': 'SQL Server', 'target': 'snowflake', 'cutoverDate': '%s'}"
                        .formatted(project.code, LocalDate.now(ZoneOffset.UTC).plusDays(100));
        ok(api.send(api.request("POST", "/projects", body.replace('\'', '"'))));
        return project;
    }

    public static TestProject of(Api api, TestEstate estate) {
        TestProject project = create(api);
        project.load(estate);
        return project;
    }

    public static TestProject generated(Api api, TestEstate estate) {
        TestProject project = of(api, estate);
        project.generate("");
        return project;
    }

    @CanIgnoreReturnValue
    public static JsonNode ok(Answer answer) {
        assertThat(answer.status()).as(() -> new String(answer.body(), UTF_8)).isBetween(200, 299);
        return answer.json();
    }

    public static List<String> texts(JsonNode list) {
        return list.valueStream().map(JsonNode::asString).toList();
    }

    public static List<String> ids(JsonNode list) {
        return list.valueStream().map(item -> item.get("id").asString()).toList();
    }

    public static String quoted(List<String> ids) {
        return Plans.JSON.writeValueAsString(ids);
    }

    public static String where(String condition) {
        return "?where=" + URLEncoder.encode(condition, UTF_8);
    }

    public TestProject as(String other) {
        return new TestProject(api, code, other);
    }

    public TestProject through(Api other) {
        return new TestProject(other, code, user);
    }

    /** A request whose path follows the project's own. Two single quotes in the body stand for one. */
    public HttpRequest.Builder request(String method, String path, String body) {
        HttpRequest.Builder request = api.request(
                method, "/projects/" + code + path, body.replace('\'', '"').replace("\"\"", "'"));
        return user == null ? request : request.header("Waveplan-User", user);
    }

    public Answer send(String method, String path, String body) {
        return api.send(request(method, path, body));
    }

    public Answer post(String path) {
        return post(path, "");
    }

    public Answer post(String path, String body) {
        return send("POST", path, body);
    }

    public JsonNode get(String path) {
        return ok(send("GET", path, ""));
    }

    public String etag() {
        return send("GET", "", "").header("ETag");
    }

    /** The items of all pages. */
    public List<JsonNode> all(String path) {
        List<JsonNode> items = new ArrayList<>();
        for (JsonNode page = get(path);
                ;
                page = get(page.get("next").asString().substring(("/projects/" + code).length()))) {
            page.get("items").forEach(items::add);
            if (page.get("next").isNull()) {
                return items;
            }
        }
    }

    public Answer upload(String query, Api.Form form) {
        return api.send(api.request("PUT", "/projects/" + code + "/catalog" + query, form));
    }

    @CanIgnoreReturnValue
    public JsonNode load(TestEstate estate) {
        return ok(upload("", estate.form()));
    }

    @CanIgnoreReturnValue
    public JsonNode load(Path path) {
        return ok(send("PUT", "/catalog", "{'projectPath': '" + path + "'}"));
    }

    /** Takes more fields, each after a comma. */
    @CanIgnoreReturnValue
    public JsonNode generate(String options) {
        return ok(post("/waves/generate", "{'confirm': true" + options + "}"));
    }

    public JsonNode wave(int number) {
        return get("/waves/" + number);
    }

    /** Each wave as {@code 2: a b}. */
    public List<String> waves() {
        return all("/waves").stream()
                .map(wave -> (wave.get("number") + ": " + String.join(" ", texts(wave.get("objects")))).strip())
                .toList();
    }

    @CanIgnoreReturnValue
    public JsonNode addWave(String name, String... ids) {
        return ok(post("/waves", "{'name': '%s', 'objects': %s}".formatted(name, quoted(List.of(ids)))));
    }

    public Answer move(String id, int to, boolean cascade) {
        return post("/moves", "{'ids': ['%s'], 'toWave': %d, 'cascade': %s}".formatted(id, to, cascade));
    }

    public void approve(int... waves) {
        Arrays.stream(waves).forEach(wave -> ok(post("/waves/" + wave + "/approve")));
    }

    public void approveAndStart(int wave) {
        approve(wave);
        ok(post("/waves/" + wave + "/start"));
    }

    public JsonNode object(String id) {
        return get("/object?id=" + URLEncoder.encode(id, UTF_8));
    }

    public String stateOf(String id) {
        return object(id).get("state").asString();
    }

    public String stateOf(int wave) {
        return wave(wave).get("state").asString();
    }

    public List<String> next() {
        return ids(get("/objects/next").get("items"));
    }

    public Answer transition(String status, String... ids) {
        return post(
                "/transitions",
                "{'status': '%s', 'reason': 'As agreed', 'ids': %s}".formatted(status, quoted(List.of(ids))));
    }

    public Answer complete(String task, String... ids) {
        return post(
                "/transitions",
                "{'status': 'advance', 'task': '%s', 'outcome': 'completed', 'ids': %s}"
                        .formatted(task, quoted(List.of(ids))));
    }

    public Answer fail(String task, String id) {
        return post(
                "/transitions",
                "{'status': 'advance', 'task': '%s', 'outcome': 'failed', 'error': 'No room', 'ids': ['%s']}"
                        .formatted(task, id));
    }

    public void finish(String... ids) {
        for (String id : ids) {
            for (JsonNode task = object(id).get("task"); !task.isNull(); ) {
                task = ok(complete(task.asString(), id)).at("/items/0/task");
            }
        }
    }
}
