package io.waveplan.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.waveplan.testing.Api;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** Times the console's pages and the report of a large plan, beside downloading that plan's JSON. */
record ConsolePages(Api api) {

    void run(Path estate) throws IOException {
        String earlier = plan("{'projectPath': '" + estate + "', 'maxSize': 70}")
                .get("id")
                .asString();
        // Compiles the templates, so that the first page below pays for its plan alone.
        size("/console/plans/" + earlier);
        JsonNode plan = plan("{'estateOf': '" + earlier + "'}");
        String home = "/console/plans/" + plan.get("id").asString();
        double first = Timing.once(() -> size(home));

        Map<String, String> pages = new LinkedHashMap<>();
        pages.put("The plan's JSON", home + "/plan.json");
        pages.put("Overview", home);
        pages.put("100 waves", home + "/waves");
        pages.put("A wave", home + "/waves/" + plan.get("partitions").size() / 2);
        pages.put("A search", home + "/objects?name=7");
        pages.put(
                "An object", home + "/object?id=" + plan.at("/objects/1000/id").asString());
        pages.put("Cycles", home + "/cycles");
        pages.put("Blockers", home + "/blockers");
        pages.put("What a pattern matches", home + "/matches?pattern=*7*");
        pages.put("A comparison", home + "/compare?against=" + earlier);
        pages.put("The report", home + "/export?format=html");

        Table table = new Table(
                "The console, with %,d objects in %d waves"
                        .formatted(
                                plan.get("objects").size(),
                                plan.get("partitions").size()),
                "Page",
                "Time",
                "Kilobytes");
        table.row("The first page of a plan", Table.millis(first), size(home) / 1000);
        for (Map.Entry<String, String> page : pages.entrySet()) {
            double millis = Timing.medians(() -> size(page.getValue()))[0];
            table.row(page.getKey(), Table.millis(millis), size(page.getValue()) / 1000);
        }
    }

    private JsonNode plan(String request) {
        Api.Answer answer = api.sendAndWait(api.post(request));
        assertThat(answer.status()).isEqualTo(201);
        return answer.json();
    }

    @CanIgnoreReturnValue
    private int size(String path) {
        Api.Answer answer = api.get(path);
        assertThat(answer.status()).as(path).isEqualTo(200);
        return answer.body().length;
    }
}
