package io.waveplan.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import io.waveplan.testing.Jar;
import io.waveplan.testing.TestDatabase;
import io.waveplan.testing.TestRun;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import tools.jackson.databind.JsonNode;

/**
 * Times the run of a wave with one table, beside piping psql's COPY between the same two databases. The run is timed from
 * its request to its end, so it also deploys the table and compares the checksums of both sides.
 */
final class CopySpeed {
    private static final int ROWS = 5_000_000;
    private static final int ROUNDS = 3;

    private static final String TABLE = """
            create table orders (id bigint %s, customer integer, placed timestamptz, total numeric(12, 2), paid boolean, note text)""";

    private static final String FILL = """
            insert into orders select n, n %% 100000, timestamptz '2026-01-01' + n * interval '1 second', n %% 99999 / 100.0,
                n %% 3 = 0, md5(n::text) from generate_series(1, %d) n""".formatted(ROWS);

    private CopySpeed() {}

    static void run(Jar jar) throws IOException {
        TestDatabase source = TestDatabase.create("from");
        TestDatabase target = TestDatabase.create("to");
        Table table = new Table("Copying", "Rows", "Key", "A run", "Of that, comparing", "psql to psql", "Over psql");
        try (Jar.Service service = jar.serve(List.of("-Xmx256m"), "--" + source.setting(), "--" + target.setting())) {
            for (String key : List.of("", "primary key")) {
                source.run("drop table if exists orders", TABLE.formatted(key), FILL, "vacuum analyze orders");
                double[] runs = new double[ROUNDS];
                double[] comparisons = new double[ROUNDS];
                double[] pipes = new double[ROUNDS];
                for (int round = 0; round < ROUNDS; round++) {
                    TestRun move = TestRun.of(service.api(), source, target).inOneWave();
                    target.run("drop table if exists orders", "checkpoint");
                    runs[round] = Timing.once(() -> move.runToItsEnd(1));
                    comparisons[round] = comparingTime(move);
                    target.run("drop table orders", TABLE.formatted(key), "checkpoint");
                    pipes[round] = Timing.once(() -> pipe(source, target));
                    assertThat(target.value("select count(*) from orders")).isEqualTo(String.valueOf(ROWS));
                }
                double run = Timing.median(runs);
                double pipe = Timing.median(pipes);
                table.row(
                        ROWS,
                        key.isEmpty() ? "none" : key,
                        Table.millis(run),
                        Table.millis(Timing.median(comparisons)),
                        Table.millis(pipe),
                        Table.times(run / pipe));
            }
        }
    }

    /** From the log's last line of the copy to the one that says that the checksums are equal. */
    private static double comparingTime(TestRun move) {
        List<JsonNode> log = move.project().all("/object/log?id=public.orders");
        return Duration.between(
                        timeOf(log, "Copied 5,000,000 rows"),
                        timeOf(log, "Both have 5,000,000 rows, with equal checksums"))
                .toMillis();
    }

    private static Instant timeOf(List<JsonNode> log, String start) {
        return log.stream()
                .filter(line -> line.get("text").asString().startsWith(start))
                .map(line -> Instant.parse(line.get("at").asString()))
                .findFirst()
                .orElseThrow();
    }

    private static void pipe(TestDatabase source, TestDatabase target) throws IOException {
        ProcessBuilder.startPipeline(
                        List.of(psql(source, "copy orders to stdout"), psql(target, "copy orders from stdin")))
                .forEach(process -> process.onExit().join());
    }

    private static ProcessBuilder psql(TestDatabase database, String sql) {
        return new ProcessBuilder("psql", "-Xq", "-d", database.url().substring("jdbc:".length()), "-c", sql)
                .redirectError(ProcessBuilder.Redirect.INHERIT);
    }
}
