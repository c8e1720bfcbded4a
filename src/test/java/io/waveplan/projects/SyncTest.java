package io.waveplan.projects;

import static io.waveplan.testing.TestEstate.estate;
import static io.waveplan.testing.TestProject.ok;
import static io.waveplan.testing.TestProject.where;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.waveplan.testing.Api.Answer;
import io.waveplan.testing.Plans;
import io.waveplan.testing.Reference;
import io.waveplan.testing.ServiceTest;
import io.waveplan.testing.TestEstate;
import io.waveplan.testing.TestProject;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

@EnabledOnOs(OS.LINUX)
class SyncTest extends ServiceTest {
    private static final Pattern NAMED = Pattern.compile(
            "/planning/wave(Rank)?|/inScope"
                    + "|/(codeStatus/(conversion|stabilization|etlSeed|etlValidate)|cloudStatus/deployment)/(status|updatedAt)");

    @Test
    void changesOnlyTheNamedFieldsAndWaitsForTheLock() throws Exception {
        Path folder = Files.createTempDirectory(ROOT, "redshift");
        PathUtils.copyDirectory(Reference.data("scai-redshift"), folder);
        Path registry = folder.resolve("registry");
        // All of this project is deployed, so one view is set back.
        Path view = registry.resolve("156b6732-be9d-45c5-8c28-e90ebb0b5836.json");
        ObjectNode entry = (ObjectNode) Plans.JSON.readTree(view);
        entry.withObject("/cloudStatus/deployment").put("status", "pending");
        Plans.JSON.writeValue(view, entry);
        Map<String, String> before = fieldsIn(registry);
        TestProject project = TestProject.create(api);
        project.load(folder);
        project.generate(", 'maxSize': 5");
        String deployed = project.get("/objects/next" + where("project.task = 'deploy'"))
                .at("/items/0/id")
                .asString();
        String excluded = project.get("/objects" + where("project.task = 'verify'"))
                .at("/items/0/id")
                .asString();
        ok(project.complete("deploy", deployed));
        ok(project.transition("exclude", excluded));
        ok(project.post("/sync?dryRun=true"));

        Path lock = Files.createDirectories(registry.resolve(".locks")).resolve("registry.lock");
        Process holder = new ProcessBuilder("flock", lock.toString(), "sh", "-c", "echo; cat").start();
        CompletableFuture<Answer> sync;
        try (OutputStream held = holder.getOutputStream()) {
            assertThat(holder.getInputStream().read()).isEqualTo('\n');
            sync = api.sendAsync(project.request("POST", "/sync", ""));
            awaitTheWaitForTheLock();
            assertThat(sync).isNotDone();
            assertThat(fieldsIn(registry)).isEqualTo(before);
        }

        assertThat(ok(sync.join()).get("statusesChanged").asInt()).isOne();
        Map<String, String> after = fieldsIn(registry);
        assertThat(Stream.concat(before.keySet().stream(), after.keySet().stream())
                        .filter(field -> !Objects.equals(before.get(field), after.get(field))))
                .isNotEmpty()
                .allMatch(field ->
                        NAMED.matcher(field.substring(field.indexOf('/'))).matches());
        assertThat(after)
                .containsEntry(deployed + "/cloudStatus/deployment/status", "completed")
                .containsEntry(excluded + "/inScope", "false");
        project.all("/objects" + where("inScope IS TRUE"))
                .forEach(object -> assertThat(after)
                        .containsEntry(
                                object.get("id").asString() + "/planning/wave",
                                object.get("wave").asString()));
        assertThat(project.get("/history").at("/items/0/action").asString()).isEqualTo("sync");
        assertThat(ok(project.post("/sync")).get("changed").asInt()).isZero();
    }

    @Test
    void needsARegistryOnTheServer() {
        assertThat(TestProject.generated(api, estate().table("t")).post("/sync").outcome())
                .isEqualTo("409 no-registry");
    }

    @Test
    void aDryRunCountsWhatTheSyncThenChangesAndTouchesNothing() throws IOException {
        Path registry = registryOf(estate().table("t").view("v").needs("t").view("w"));
        TestProject project = generatedFrom(registry);
        ok(project.transition("exclude", "w"));
        ok(project.complete("convert", "t"));
        Map<String, String> before = fieldsIn(registry);

        JsonNode foretold = ok(project.post("/sync?dryRun=true"));

        assertThat(fieldsIn(registry)).isEqualTo(before);
        assertThat(registry.resolve(".locks")).doesNotExist();
        assertThat(foretold.get("changed").asInt()).isEqualTo(3);
        assertThat(ok(project.post("/sync"))).isEqualTo(foretold);
    }

    @Test
    void whatChangesWhileItWaitsForTheLockIsWrittenToo() throws Exception {
        Path registry = registryOf(estate().table("t").table("u"));
        TestProject project = generatedFrom(registry);
        Path lock = Files.createDirectories(registry.resolve(".locks")).resolve("registry.lock");
        Process holder = new ProcessBuilder("flock", lock.toString(), "sh", "-c", "echo; cat").start();
        CompletableFuture<Answer> sync;
        OutputStream held = holder.getOutputStream();
        try (held) {
            assertThat(holder.getInputStream().read()).isEqualTo('\n');
            sync = api.sendAsync(project.request("POST", "/sync", ""));
            awaitTheWaitForTheLock();
            assertThat(sync).isNotDone();
            project.addWave("Later", "u");
        }

        ok(sync.join());

        assertThat(fieldsIn(registry)).containsEntry("t/planning/wave", "1").containsEntry("u/planning/wave", "2");
    }

    @Test
    void saysWhereTheRegistryStillDiffers() throws IOException {
        Path registry = registryOf(estate().table("hr.staff")
                .etl("job", "job.dtsx")
                .with("{'files': {'source': {'path': 'job.dtsx'}, 'converted': {'path': 'out/job/job.sql'}}}"));
        TestProject project = generatedFrom(registry);
        ok(project.send("PATCH", "", "{'scope': {'schemas': ['sales']}}"));
        assertThat(ok(project.post("/sync")).get("warnings")).isEmpty();
        ok(project.send("PATCH", "", "{'scope': null}"));
        project.finish("job");

        assertThat(TestProject.texts(ok(project.post("/sync")).get("warnings")))
                .satisfiesExactly(
                        first -> assertThat(first).startsWith("The deployment of job.dtsx is not in the registry"),
                        second -> assertThat(second).startsWith("The registry has hr.staff out of scope"));
    }

    private static Path registryOf(TestEstate estate) throws IOException {
        Path registry =
                Files.createDirectory(Files.createTempDirectory(ROOT, "project").resolve("registry"));
        estate.entries()
                .forEach(entry ->
                        Plans.JSON.writeValue(registry.resolve(entry.get("id").asString() + ".json"), entry));
        return registry;
    }

    private TestProject generatedFrom(Path registry) {
        TestProject project = TestProject.create(api);
        project.load(registry);
        project.generate("");
        return project;
    }

    /** Every value of every entry, by id and path. */
    private static Map<String, String> fieldsIn(Path registry) throws IOException {
        Map<String, String> fields = new HashMap<>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(registry, "*.json")) {
            for (Path file : files) {
                String id = Plans.JSON.readTree(file).get("id").asString();
                try (JsonParser parser = Plans.JSON.createParser(file)) {
                    while (parser.nextToken() != null) {
                        if (parser.currentToken().isScalarValue()) {
                            fields.put(id + parser.streamReadContext().pathAsPointer(), parser.getString());
                        }
                    }
                }
            }
        }
        return fields;
    }

    /** The service runs in this process, and sleeps between its tries at the lock. */
    private static void awaitTheWaitForTheLock() {
        await().until(() -> Thread.getAllStackTraces().values().stream()
                .flatMap(Arrays::stream)
                .anyMatch(frame -> frame.getClassName().endsWith(".RegistryLock")
                        && frame.getMethodName().equals("pause")));
    }
}
