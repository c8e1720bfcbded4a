package io.waveplan.console.projects;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.waveplan.testing.Api;
import io.waveplan.testing.OwnService;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The console words refusals and problems for a page, and offers what the model allows. */
class ProblemWordingTest {
    private static final String SHOP = "/console/projects/SHOP";

    @TempDir
    static Path folder;

    private static OwnService service;
    private static Api api;

    @BeforeAll
    static void start() throws IOException {
        Path root = Files.createDirectory(folder.resolve("shop"));
        Files.writeString(root.resolve("objects.csv"), "name,type\norders,table\ntotals,view\nnightly,etl\n");
        Files.writeString(root.resolve("needs.csv"), "name,referenced_name\ntotals,orders\n");
        service = OwnService.start(folder, "waveplan.project-roots=" + folder);
        api = service.api();
        call("POST", "", "{'name': 'The shop', 'code': 'SHOP'}");
        call("PUT", "/SHOP/catalog", "{'projectPath': 'shop'}");
        call("POST", "/SHOP/waves/generate", "{'ordering': 'none'}");
        call("POST", "/SHOP/waves/1/approve", "{}");
        call("POST", "/SHOP/waves/1/start", "{}");
        call("POST", "/SHOP/transitions", "{'status': 'skip', 'ids': ['orders'], 'reason': 'Later'}");
        call(
                "POST",
                "/SHOP/transitions",
                "{'status': 'advance', 'ids': ['nightly'], 'task': 'convert', 'outcome': 'completed'}");
    }

    @AfterAll
    static void stop() {
        service.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            /steps?step=begin | No object is ticked. Tick at least one.
            /steps?step=begin&ids=minSize | The catalog has no object 'minSize'.
            /steps?step=begin&ids=orders | orders is skipped. Return it to the pool first.
            /steps?step=begin&ids=totals | totals is held up by something skipped. Return that to the pool first.
            /steps?step=skip&ids=nightly | Skipping needs a reason. Say why the object is left behind.
            /steps?step=completed&task=etlSeed&ids=nightly | nightly is at the task Stabilize, not Seed. Report that one.
            /moves?toWave=0&cascade=false&ids=orders&ids=totals | orders is in wave 1, which has started. Skip it and return it to the pool to take it out. Nothing was changed; 1 more stand in the way.
            /waves?name=A&plannedStart=soon | The start is 'soon', which is no date. Write it as 2027-03-31.
            /waves?name=A&plannedStart=2030-02-02&plannedEnd=2030-01-01 | The end 2030-01-01 is before the start 2030-02-02. Change one of them.
            /plan?maxSize=0 | The largest size is 0. Use a size of 1 or more.
            /plan?minSize=9&maxSize=8 | The smallest size is 9, which is above the largest size 8. Lower the smallest size or raise the largest size.
            X/waves/1/start | You have no project 'SHOPX'. It may be deleted, or in another workspace.
            """)
    void aSentenceNamesLabelsAndButtonsInPlaceOfFieldsAndCalls(String form, String sentence) {
        Api.Answer answer = api.send(api.request(SHOP + form).POST(HttpRequest.BodyPublishers.noBody()));

        assertThat(answer.json().get("detail").asString()).isEqualTo(sentence);
    }

    @Test
    void theHistoryNamesTransitionsAndTasksAsThePagesDo() {
        assertThat(html("/history"))
                .contains("Skipped orders: Later", "Convert completed for nightly.", "Started wave 1.");
    }

    @Test
    void etlThatNoRegistryCallsUnconvertedCanBeStabilized() {
        assertThat(html("/object?id=nightly")).contains("Complete: Stabilize").doesNotContain("It is unconverted");
    }

    private static String html(String page) {
        return new String(api.get(SHOP + page).body(), UTF_8);
    }

    private static void call(String method, String path, String json) {
        assertThat(api.send(api.request(method, "/projects" + path, json.replace('\'', '"')))
                        .status())
                .isBetween(200, 201);
    }
}
