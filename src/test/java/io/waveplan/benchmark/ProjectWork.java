package io.waveplan.benchmark;

import static io.waveplan.testing.TestProject.ok;
import static io.waveplan.testing.TestProject.where;
import static org.assertj.core.api.Assertions.assertThat;

import io.waveplan.projects.model.catalog.Task;
import io.waveplan.testing.Api;
import io.waveplan.testing.TestProject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/** Times a team's daily calls on a large project beside planning it. Each edit really changes the project. */
record ProjectWork(Api api) {
    private static final int WAVES_DONE = 20;
    private static final int PLANS = 5;

    void run(Path estate) throws IOException {
        TestProject project = TestProject.create(api);
        double[] slow = Timing.medians(
                () -> project.load(estate),
                () -> project.generate(project.get("").get("version").asInt() % 4 < 2 ? ", 'maxSize': 79" : ""));
        IntStream.rangeClosed(1, WAVES_DONE).forEach(wave -> finish(project, wave));
        List<JsonNode> waves = project.all("/waves?limit=1000");
        int last = waves.size();
        String moved = waves.get(last - 1).at("/objects/0").asString();
        String claimed = project.next().get(0);

        Map<String, Timing.Work> calls = new LinkedHashMap<>();
        AtomicInteger moves = new AtomicInteger();
        AtomicInteger transitions = new AtomicInteger();
        calls.put(
                "A move, with cascade",
                () -> assertThat(ok(project.move(moved, last - moves.incrementAndGet() % 2, true))
                                .get("moved"))
                        .isNotEmpty());
        calls.put(
                "A transition",
                () -> assertThat(ok(project.transition(
                                        transitions.incrementAndGet() % 2 == 0 ? "release" : "begin", claimed))
                                .get("items"))
                        .hasSize(1));
        calls.put("100 of `next`", () -> project.get("/objects/next"));
        calls.put(
                "100 of `next`, with `where`",
                () -> project.get("/objects/next" + where("source.objectType = 'table' AND planning.wave > 30")));
        calls.put("100 waves", () -> project.get("/waves"));
        double[] quick = Timing.medians(calls.values().toArray(Timing.Work[]::new));

        double[] whole = new double[PLANS];
        double[] planner = new double[PLANS];
        for (int round = 0; round < PLANS; round++) {
            long start = System.nanoTime();
            Api.Answer plan = api.sendAndWait(api.post("{'projectPath': '" + estate + "'}"));
            whole[round] = (System.nanoTime() - start) / 1e6;
            planner[round] = ok(plan).at("/metadata/timingsMs/plan").asDouble();
        }

        Table table = new Table(
                "A project of %,d objects in %d waves"
                        .formatted(project.get("").at("/progress/objects").asInt(), last),
                "Call",
                "Time",
                "Over `POST /waves`, " + Table.millis(Timing.median(whole)),
                "Over its planning step, " + Table.millis(Timing.median(planner)));
        BiConsumer<String, Double> row = (call, millis) -> table.row(
                call,
                Table.millis(millis),
                Table.times(millis / Timing.median(whole)),
                Table.times(millis / Timing.median(planner)));
        List<String> names = List.copyOf(calls.keySet());
        IntStream.range(0, quick.length).forEach(call -> row.accept(names.get(call), quick[call]));
        row.accept(
                "The first `where` on a path",
                Timing.once(() -> project.get("/objects" + where("source.schema = 'dbo'"))));
        row.accept("Loading the catalog again", slow[0]);
        row.accept("Generating", slow[1]);
    }

    private static void finish(TestProject project, int wave) {
        project.approveAndStart(wave);
        List<String> blocked = project.all("/objects" + where("planning.wave = " + wave)).stream()
                .filter(object -> object.get("blockedBy").findValuesAsString("reason").stream()
                        .anyMatch(Set.of("missing", "excluded")::contains))
                .map(object -> object.get("id").asString())
                .toList();
        if (!blocked.isEmpty()) {
            ok(project.transition("waive", blocked.toArray(String[]::new)));
        }
        for (Task task : Task.values()) {
            List<String> ids = TestProject.ids(project.get("/objects"
                            + where("planning.wave = %d AND project.task = '%s'".formatted(wave, task.word())))
                    .get("items"));
            if (!ids.isEmpty()) {
                ok(project.complete(task.word(), ids.toArray(String[]::new)));
            }
        }
    }
}
