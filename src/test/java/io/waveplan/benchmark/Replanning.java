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
record Replanning(Speed speed) {
    private static final int ADDED = 200;

    void run() throws IOException {
        Table table = new Table(
                "Explaining and re-planning",
                "Objects",
                "Through",
                "Plan",
                "Explanation",
                "Re-plan",
                "Diff",
                "Moved by a re-plan",
                "Moved by a fresh plan");
        for (int size : List.of(3_000, 35_000)) {
            Path project = speed.estates().project(Shape.WAREHOUSE, size);
            Path grown = speed.estates()
                    .rewritten(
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
            row(
                    table,
                    size,
                    "HTTP",
                    medians,
                    plan(grown, basedOn).json().at("/changes/summary/moved").asInt(),
                    get(fresh).json().at("/summary/moved").asInt());
            onTheCommandLine(
                    table, size, project, grown, objects.get(size / 2).get("id").asString());
        }
    }

    private void onTheCommandLine(Table table, int size, Path project, Path grown, String object) throws IOException {
        speed.commandLine("plan", project, "--output", "earlier.json");
        double[] medians = Timing.medians(
                () -> speed.commandLine("plan", grown, "--output", "fresh.json"),
                () -> speed.commandLine("explain", object, project, "--plan", "earlier.json"),
                () -> speed.commandLine("plan", grown, "--based-on", "earlier.json", "--output", "repaired.json"),
                () -> speed.commandLine("diff", "--against", "earlier.json", grown, "--plan", "fresh.json"));
        row(table, size, "Command line", medians, "", "");
    }

    /** Takes the times of a plan, an explanation, a re-plan and a diff. */
    private static void row(Table table, int size, String way, double[] millis, Object moved, Object movedAfresh) {
        table.row(
                size,
                way,
                Table.millis(millis[0]),
                share(millis[1], millis[0]),
                share(millis[2], millis[0]),
                share(millis[3], millis[0]),
                moved,
                movedAfresh);
    }

    private Api.Answer plan(Path input, String more) {
        return Speed.expect(
                201, speed.api().sendAndWait(speed.api().post("{'projectPath': '" + input + "'" + more + "}")));
    }

    private Api.Answer get(String path) {
        return Speed.expect(200, speed.api().get(path));
    }

    private static String share(double millis, double ofPlan) {
        return String.format(Locale.ROOT, "%s (%.3f)", Table.millis(millis), millis / ofPlan);
    }
}
