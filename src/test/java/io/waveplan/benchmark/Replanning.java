package io.waveplan.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.waveplan.testing.Api;
import io.waveplan.testing.Growth;
import io.waveplan.testing.Shape;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import tools.jackson.databind.JsonNode;

/** Times explaining and re-planning, beside planning the same estate. */
record Replanning(Api api, Estates estates) {
    private static final int ADDED = 200;

    void run() throws IOException {
        Table table = new Table(
                "Explaining and re-planning",
                "Objects",
                "Plan",
                "Explanation",
                "Re-plan",
                "Diff",
                "Moved by a re-plan",
                "Moved by a fresh plan");
        for (int size : List.of(3_000, 35_000)) {
            Path project = estates.project(Shape.WAREHOUSE, size);
            Path grown = estates.rewritten(
                    size,
                    "grown",
                    (estate, target) ->
                            EstateFiles.project(Growth.of(estate, ADDED, ADDED / 5, new Random(size)), target));
            JsonNode earlier = plan(project, "").json();
            String basedOn = ", 'basedOn': '" + earlier.get("id").asString() + "'";
            String run = "/waves/" + earlier.get("id").asString();
            String fresh = plan(grown, "").header("Location") + "/diff?against="
                    + earlier.get("id").asString();
            Random random = new Random(1);
            JsonNode objects = earlier.get("objects");
            double[] medians = Timing.medians(
                    () -> plan(grown, ""),
                    () -> get(run + "/explain?object="
                            + URLEncoder.encode(
                                    objects.get(random.nextInt(objects.size()))
                                            .get("id")
                                            .asString(),
                                    UTF_8)),
                    () -> plan(grown, basedOn),
                    () -> get(fresh));
            table.row(
                    size,
                    Table.millis(medians[0]),
                    share(medians[1], medians[0]),
                    share(medians[2], medians[0]),
                    share(medians[3], medians[0]),
                    plan(grown, basedOn).json().at("/changes/summary/moved").asInt(),
                    get(fresh).json().at("/summary/moved").asInt());
        }
    }

    private Api.Answer plan(Path input, String more) {
        return Speed.expect(201, api.sendAndWait(api.post("{'projectPath': '" + input + "'" + more + "}")));
    }

    private Api.Answer get(String path) {
        return Speed.expect(200, api.get(path));
    }

    private static String share(double millis, double ofPlan) {
        return String.format(Locale.ROOT, "%s (%.3f)", Table.millis(millis), millis / ofPlan);
    }
}
