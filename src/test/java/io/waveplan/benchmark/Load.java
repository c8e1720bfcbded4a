package io.waveplan.benchmark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.waveplan.testing.Api;
import io.waveplan.testing.Jar;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import tools.jackson.databind.JsonNode;

/** Many clients at once, and a small run behind large ones. It fails if a run is lost or any answer is a 5xx. */
record Load(Jar jar, Estates estates) {
    private static final int CLIENTS = 32;
    private static final int RUNS = 1_000;
    private static final int LARGE_SIZE = 350_000;

    /** More than the service has workers. */
    private static final int LARGE_RUNS = 8;

    void run() throws IOException {
        Path small = estates.jsonLines(30);
        Path large = estates.jsonLines(LARGE_SIZE);
        Api.Form upload = new Api.Form().file("small.jsonl", Files.readAllBytes(small));
        Table table = new Table("Load", "Scenario", "All done in", "Median small run", "Slowest small run");
        try (Jar.Service service = jar.serve(
                List.of("-Xmx2g"), "--waveplan.project-roots=" + estates.folder(), "--waveplan.data-dir=load")) {
            manyClients(service.api(), upload, table);
            behindLargeRuns(service.api(), upload, large, table);
        }
    }

    private static void manyClients(Api api, Api.Form upload, Table table) throws IOException {
        List<Double> millis = new ArrayList<>();
        ExecutorService clients = Executors.newFixedThreadPool(CLIENTS);
        try {
            double total = Timing.once(() -> Stream.generate(
                            () -> CompletableFuture.supplyAsync(() -> plan(api, upload), clients))
                    .limit(RUNS)
                    .toList()
                    .forEach(run -> millis.add(run.join())));
            row(table, "%d clients, %d runs".formatted(CLIENTS, RUNS), total, millis);
        } finally {
            clients.shutdownNow();
        }
        JsonNode listed = api.get("/waves?limit=" + RUNS).json();
        assertThat(listed.get("total").asInt()).isEqualTo(RUNS);
        assertThat(listed.findValuesAsString("status")).containsOnly("succeeded");
    }

    private static void behindLargeRuns(Api api, Api.Form upload, Path large, Table table) throws IOException {
        List<Double> millis = new ArrayList<>();
        double total = Timing.once(() -> {
            List<String> larges = Stream.generate(
                            () -> api.send(api.post("{'projectPath': '" + large + "'}"))
                                            .header("Location") + "/sections/statistics")
                    .limit(LARGE_RUNS)
                    .toList();
            millis.add(plan(api, upload));
            assertThat(larges)
                    .as("large runs, when the first small one is done")
                    .allMatch(run -> api.get(run).status() == 202);
            for (String run : larges) {
                await().pollInterval(Duration.ofMillis(250))
                        .atMost(Duration.ofMinutes(10))
                        .until(() -> {
                            millis.add(plan(api, upload));
                            return api.get(run).status() != 202;
                        });
                assertThat(api.get(run).outcome()).isEqualTo("200");
            }
        });
        row(table, "Behind %d runs of %d objects".formatted(LARGE_RUNS, LARGE_SIZE), total, millis);
    }

    private static double plan(Api api, Api.Form upload) {
        return Uncheck.get(() -> Timing.once(
                () -> assertThat(api.sendAndWait(api.post(upload)).outcome()).isEqualTo("201")));
    }

    private static void row(Table table, String scenario, double total, List<Double> millis) {
        double median =
                Timing.median(millis.stream().mapToDouble(Double::doubleValue).toArray());
        table.row(scenario, Table.millis(total), Table.millis(median), Table.millis(Collections.max(millis)));
    }
}
