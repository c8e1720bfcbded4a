package io.waveplan.waves;

import static io.waveplan.testing.TestEstate.estate;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.waveplan.testing.Api.Answer;
import io.waveplan.testing.Api.Form;
import io.waveplan.testing.Packed;
import io.waveplan.testing.Plans;
import io.waveplan.testing.ServiceTest;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BadRequestTest extends ServiceTest {
    @TempDir
    Path outside;

    @Test
    void theErrorPageIsAProblemToo() {
        Answer answer = api.send(api.request("/error").header("Accept", "text/html"));

        assertThat(answer.outcome()).isEqualTo("404 not-found");
        assertThat(answer.header("Content-Type")).isEqualTo("application/problem+json");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            'minSize': 90, 'maxSize': 80 | invalid-option    | minSize    | minSize is 90, which is above maxSize 80
            'maxSize': 0                 | invalid-option    | maxSize    | maxSize is 0
            'maxSize': 2.9               | invalid-option    | maxSize    | must be a whole number, but is '2.9'
            'maxSize': 'many'            | invalid-option    | maxSize    | must be a whole number, but is 'many'
            'maxSize': 99999999999       | invalid-option    | maxSize    | 99999999999
            'ordering': 'random'         | invalid-option    | ordering   | Use category, dependency, level or none
            'prioritize': [null]         | invalid-option    | prioritize | empty pattern
            'prioritize': [1]            | invalid-option    | prioritize | must be a string
            'max_size': 5                | unknown-option    | max_size   | maxEffortHours, maxSize
            'minSize': 1, 'minSize': 2   | malformed-request | ""         | minSize
            'minSize':                   | malformed-request | ""         | can't be read
            """)
    void aBadOptionIsRefusedAtOnce(String options, String code, String field, String detail) {
        String runs = api.get("/waves").text("total");

        Answer answer = api.send(api.post("{'projectPath': 'retail', " + options + "}"));

        assertProblem(answer, 400, code);
        assertThat(answer.text("field")).isEqualTo(field);
        assertThat(answer.text("detail")).contains(detail);
        assertThat(api.get("/waves").text("total")).isEqualTo(runs);
    }

    @Test
    void aBadFormIsRefusedAtOnce() {
        Supplier<Form> form = () -> new Form().file("a.json", "{}".getBytes(UTF_8));

        assertProblem(api.send(api.post(new Form().field("maxSize", "5"))), 400, "missing-input");
        assertProblem(api.send(api.post(form.get().field("maxsize", "5"))), 400, "unknown-option");
        assertProblem(api.send(api.post(form.get().field("maxSize", "5.5"))), 400, "invalid-option");
        assertProblem(
                api.send(api.post(form.get().field("maxSize", "5").field("maxSize", "6"))), 400, "invalid-option");
        assertProblem(
                api.send(api.post(form.get().field("maxSize", "5").field("options", "{}"))), 400, "invalid-option");
        assertProblem(api.send(api.post(form.get().field("options", "{\"size\": 5}"))), 400, "unknown-option");
        assertProblem(api.send(api.post(form.get().field("options", "null"))), 400, "invalid-option");
        assertProblem(
                api.send(api.post("text").setHeader("Content-Type", "multipart/form-data")), 400, "malformed-request");
    }

    @Test
    void theFrameworksOwnErrorsAreProblemsToo() {
        assertProblem(api.send(api.post("{}")), 400, "missing-input");
        assertProblem(api.send(api.post("")), 400, "malformed-request");
        assertProblem(api.send(api.post("[]")), 400, "malformed-request");
        assertProblem(api.send(api.post("{}").setHeader("Content-Type", "text/plain")), 415, "unsupported-media-type");
        assertProblem(api.get("/waves?limit=0"), 400, "invalid-option");
        assertProblem(api.get("/waves?limit=ten"), 400, "invalid-option");
        assertProblem(api.get("/waves/unknown"), 404, "run-not-found");
        assertProblem(api.get("/nowhere"), 404, "not-found");
        assertProblem(api.delete("/waves"), 405, "method-not-allowed");
        HttpRequest.Builder withQuery = api.post("{'projectPath': 'retail'}")
                .uri(api.request("/waves?maxSize=5").build().uri());
        assertProblem(api.send(withQuery), 400, "unknown-option");
    }

    @Test
    void aFolderThatIsNoProjectSaysWhatWasLookedFor() throws IOException {
        new Packed().add("notes/README.md", "nothing here").writeTo(ROOT);

        Answer answer = plan("notes");

        assertProblem(answer, 422, "no-objects");
        assertThat(answer.text("detail")).contains("registry/<id>.json");
        assertProblem(plan("no/such/folder"), 400, "path-not-found");
    }

    @Test
    void aProjectPathCannotLeaveTheRoots() throws IOException {
        Packed.registry("registry/", estate().table("secret")).writeTo(outside);
        Files.createSymbolicLink(ROOT.resolve("link"), outside);

        for (Object path : List.of(
                outside,
                outside.resolve("absent"),
                ROOT.relativize(outside),
                ROOT.resolve("link"),
                ROOT.resolve("link/absent"),
                ROOT.resolve("data"))) {
            assertProblem(plan(path), 400, "path-outside-roots");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"registry", "registry/secret.json"})
    void aLinkInsideAProjectCannotLeaveTheRoots(String linked) throws IOException {
        Packed.registry("registry/", estate().table("secret")).writeTo(outside);
        Path project = Files.createTempDirectory(ROOT, "project");
        Files.createDirectories(project.resolve(linked).getParent());
        Files.createSymbolicLink(project.resolve(linked), outside.resolve(linked));

        assertProblem(plan(project), 422, "unreadable-path");
    }

    @Test
    void aLinkThatStaysInsideTheRootsIsFollowed() throws IOException {
        Path project = Files.createTempDirectory(ROOT, "project");
        Files.createSymbolicLink(project.resolve("estate.jsonl"), Plans.SAMPLE.resolve("registry.jsonl"));
        Files.createSymbolicLink(project.resolve("loop"), project);

        assertThat(plan(project).status()).isEqualTo(201);
    }

    private Answer plan(Object path) {
        return api.sendAndWait(api.post("{'projectPath': '" + path + "'}"));
    }

    private static void assertProblem(Answer answer, int status, String code) {
        assertThat(answer.status() + " " + answer.text("code"))
                .as(answer.text("detail"))
                .isEqualTo(status + " " + code);
        assertThat(answer.header("Content-Type")).isEqualTo("application/problem+json");
    }
}
