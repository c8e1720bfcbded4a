package io.waveplan.released;

import static io.waveplan.testing.TestProject.ok;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import io.waveplan.testing.Api;
import io.waveplan.testing.Api.Form;
import io.waveplan.testing.ChatEndpoint;
import io.waveplan.testing.Jar;
import io.waveplan.testing.Plans;
import io.waveplan.testing.TestDatabase;
import io.waveplan.testing.TestProject;
import io.waveplan.testing.TestRun;
import java.io.IOException;
import java.net.URLEncoder;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import tools.jackson.databind.JsonNode;

/**
 * Has a released jar fill a data folder, and keeps it with that jar's answers for {@link ReleasedDataTest}. The arguments
 * are the jar, an empty folder to work in, whose path is stored in the data, and the folder to write.
 */
public final class ReleasedDataRecorder {
    private static final String REGISTRY = """
            {"id":"dbo","source":{"objectType":"schema","name":"dbo"}}
            {"id":"customer","source":{"objectType":"table","schema":"dbo","name":"Customer"},"files":{"source":{"path":"customer.sql"},"converted":{"path":"converted.sql"}},"codeStatus":{"conversion":{"status":"completed"}}}
            {"id":"order","source":{"objectType":"table","schema":"dbo","name":"Order"},"dependencies":{"dependsOn":[{"id":"customer","relationTypes":["FOREIGN KEY"]}]}}
            {"id":"log","source":{"objectType":"table","schema":"dbo","name":"Log"}}
            {"id":"archive","inScope":false,"source":{"objectType":"table","schema":"dbo","name":"Archive"}}
            {"id":"rate","isMissing":true,"source":{"objectType":"table","schema":"dbo","name":"Rate"}}
            {"id":"sales","source":{"objectType":"view","schema":"dbo","name":"Sales"},"dependencies":{"dependsOn":[{"id":"order"},{"id":"rate"}]}}
            {"id":"errors","source":{"objectType":"view","schema":"dbo","name":"Errors"},"dependencies":{"dependsOn":[{"id":"log"}]}}
            {"id":"purge","source":{"objectType":"procedure","schema":"dbo","name":"Purge"}}
            {"id":"load","kind":"etl","source":{"platform":"ssis"},"files":{"source":{"path":"etl/Load.dtsx"}},"parts":[{"id":"run","dependencies":{"dependsOn":[{"id":"order","relationTypes":["INSERT"]}]},"target":{"path":"etl/Load/Load.sql","format":"snowflakeSQL"}}]}
            """;
    private static final String SCRIPT = """
            create view dbo.Rates as select top 1 1 as rate
            go
            create view dbo.Prices as select rate from dbo.Rates
            go
            """;

    private final Api api;
    private final List<String> runs = new ArrayList<>();
    private final Map<String, JsonNode> answers = new LinkedHashMap<>();
    private final Map<String, String> csvExports = new LinkedHashMap<>();

    private ReleasedDataRecorder(Api api) {
        this.api = api;
    }

    public static void main(String[] arguments) throws IOException {
        Path work = Files.createDirectories(Path.of(arguments[1]));
        Path out = Files.createDirectories(Path.of(arguments[2]));
        Path retail = Files.createDirectories(work.resolve("retail"));
        Files.writeString(retail.resolve("registry.jsonl"), REGISTRY);
        Files.writeString(retail.resolve("customer.sql"), "create table dbo.Customer (Name nvarchar(9)) -- Åsa");
        Files.writeString(retail.resolve("converted.sql"), "create table dbo.Customer (Name varchar(9))");
        TestDatabase source = TestDatabase.create("old").run(ReleasedData.SHOP_SOURCE);
        TestDatabase target = TestDatabase.create("new");

        try (ChatEndpoint model = new ChatEndpoint();
                Jar.Service service =
                        new Jar(Path.of(arguments[0]), work).serve(List.of(), settings(model, source, target))) {
            String key = Files.readString(work.resolve("data/admin.key")).strip();
            ReleasedData data = new ReleasedDataRecorder(service.api().with(key)).record(key, model, source, target);
            Plans.JSON.writeValue(out.resolve(ReleasedData.FILE), data);
        }
        Files.copy(work.resolve("data/admin.key"), out.resolve("admin.key"));
        JdbcClient.create(new DriverManagerDataSource("jdbc:sqlite:" + work.resolve("data/waveplan.db")))
                .sql("vacuum into ?")
                .param(out.resolve("waveplan.db").toString())
                .update();
    }

    /** With one thread, a translation that stalls keeps all later jobs in the queue. */
    private static String[] settings(ChatEndpoint model, TestDatabase source, TestDatabase target) {
        Stream<String> own = Stream.of(
                source.setting(),
                target.setting(),
                "waveplan.access.required=true",
                "db-scheduler.threads=1",
                "db-scheduler.scheduler-name=released");
        return Stream.concat(own, model.settings().stream()).map("--"::concat).toArray(String[]::new);
    }

    private ReleasedData record(String key, ChatEndpoint model, TestDatabase source, TestDatabase target) {
        String steered = plan(ReleasedData.steeredRequest(api));
        String plain = plan(api.post("{'projectPath': 'retail'}"));
        plan(api.post("{'connection': 'old', 'scope': {'schemas': ['shop']}}"));
        plan(api.post(
                ReleasedData.smallEstate().view("new").needs("order").form().field("basedOn", steered)));
        plan(api.post(new Form()
                .check("edited.csv", "id,wave\nsales,1\norder,2\n".getBytes(UTF_8))
                .field("basedOn", plain)));
        plan(api.post(new Form().file("registry/broken.json", "{\"id\":".getBytes(UTF_8))));
        runs.forEach(this::recordRun);
        keep("/waves/" + plain + "/explain?object=sales");
        keep("/waves/" + steered + "/diff?against=" + plain);

        recordProject(workByHand());
        recordProject(runFirstWave(source, target));
        recordProject(translate(model));
        String cookie = api.send(api.request("/console/sign-in")
                        .header("Content-Type", "application/x-www-form-urlencoded")
                        .header("Sec-Fetch-Site", "same-origin")
                        .POST(HttpRequest.BodyPublishers.ofString("key=" + key)))
                .header("Set-Cookie")
                .replaceFirst(";.*", "");

        int asked = model.requests().size();
        model.usually(request -> ChatEndpoint.Answer.stalling());
        ok(projectOfViews("STALLED").post("/waves/1/translate", "{}"));
        await().until(() -> model.requests().size() > asked);
        List<String> queued = Stream.of(
                        api.post(ReleasedData.smallEstate().form().field("maxSize", "3")),
                        api.post("{'basedOn': '%s'}".formatted(steered)),
                        api.post("{'connection': 'old', 'scope': {'schemas': ['shop']}}"))
                .map(request -> api.send(request).text("id"))
                .toList();
        return new ReleasedData(Instant.now(), answers, csvExports, steered, queued, cookie);
    }

    private String plan(HttpRequest.Builder request) {
        String id = ok(api.send(request)).get("id").asString();
        api.poll("/waves/" + id);
        runs.add(id);
        return id;
    }

    private void recordRun(String id) {
        if (keep("/waves/" + id).has("partitions")) {
            keep("/waves/" + id + "/sections/statistics");
            keep("/waves/" + id + "/objects");
            csvExports.put(
                    id,
                    new String(api.get("/waves/" + id + "/export?format=csv").body(), UTF_8));
        }
    }

    private TestProject workByHand() {
        TestProject project = create("RETAIL", "SQL Server", "snowflake").as("ann");
        ok(project.send("PATCH", "", "{'description': 'By hand', 'scope': {'schemas': ['dbo']}}"));
        project.load(Path.of("retail"));
        project.generate(
                ", 'minSize': 1, 'maxSize': 4, 'ordering': 'category', 'prioritize': ['*Log', '*Order'],"
                        + " 'addEdges': [{'from': 'purge', 'to': 'log'}], 'ignoreEdges': [{'from': 'order', 'to': 'customer'}]");
        ok(project.send("PATCH", "/waves/1", "{'name': 'First', 'owner': 'ann', 'plannedEnd': '2099-01-31'}"));
        project.addWave("Last", "purge");
        project.approveAndStart(1);
        project.finish("dbo");
        ok(project.transition("begin", "order"));
        ok(project.complete("convert", "order"));
        ok(project.fail("deploy", "order"));
        ok(project.transition("skip", "log"));
        ok(project.transition("waive", "rate"));
        ok(project.transition("exclude", "load"));
        return project;
    }

    private TestProject runFirstWave(TestDatabase source, TestDatabase target) {
        TestProject project = create("SHOP", "PostgreSQL", "postgresql");
        ok(project.send("PUT", "/catalog", "{'connection': 'old'}"));
        project.addWave("Parents", "shop", "shop.customers", "shop.orders");
        project.addWave("The rest", "shop.orders_early", "shop.totals");
        project.approve(1, 2);
        new TestRun(project, source, target).runToItsEnd(1);
        keep("/projects/SHOP/waves/1/run");
        keep("/projects/SHOP/waves/1/run/objects");
        return project;
    }

    private TestProject translate(ChatEndpoint model) {
        TestProject project = projectOfViews("LEDGER");
        model.queue(ChatEndpoint.Answer.sql("create view DBO.RATES as select 1 as rate"));
        ok(project.send("PUT", "/object/translation?id=dbo.Prices", "{'sql': 'create view DBO.PRICES as select 2'}"));
        ok(project.post("/waves/1/translate", "{}"));
        await().until(() -> project.get("/waves/1/run").get("state").asString().equals("done"));
        keep("/projects/LEDGER/waves/1/run");
        return project;
    }

    private TestProject projectOfViews(String code) {
        TestProject project = create(code, "SQL Server", "snowflake");
        ok(project.upload("", new Form().file("views.sql", SCRIPT.getBytes(UTF_8))));
        project.generate(", 'ordering': 'none'");
        return project;
    }

    private TestProject create(String code, String source, String target) {
        String body = """
                {"name": "%s", "code": "%1$s", "source": "%s", "target": "%s", "cutoverDate": "2099-12-31"}""";
        ok(api.send(api.request("POST", "/projects", body.formatted(code, source, target))));
        return new TestProject(api, code, null);
    }

    private void recordProject(TestProject project) {
        String home = "/projects/" + project.code();
        Stream.of("", "/waves", "/history", "/objects/next", "/objects/debt").forEach(path -> keep(home + path));
        keep(home + "/objects" + TestProject.where("source.objectType = 'view'"));
        for (String id : TestProject.ids(keep(home + "/objects").get("items"))) {
            Stream.of("/object", "/object/log", "/object/translation")
                    .forEach(path -> keep(home + path + "?id=" + URLEncoder.encode(id, UTF_8)));
        }
    }

    private JsonNode keep(String path) {
        return answers.computeIfAbsent(path, unseen -> api.get(path).json());
    }
}
