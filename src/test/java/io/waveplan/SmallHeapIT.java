package io.waveplan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.waveplan.testing.Api;
import io.waveplan.testing.Api.Answer;
import io.waveplan.testing.Jar;
import io.waveplan.testing.Shop;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The service under -Xmx512m. Java ends the process at the first OutOfMemoryError, so none can pass unseen. */
class SmallHeapIT {
    @TempDir
    Path folder;

    @Test
    void workWaitsOrIsRefusedBeforeTheHeapRunsOut() throws IOException {
        String megabyte = "x".repeat(1 << 20);
        write(
                "string.json.gz",
                602,
                at -> at == 0 ? "{\"id\": \"a\", \"source\": {\"name\": \"" : at <= 600 ? megabyte : "\"}}");
        write("names.jsonl.gz", 6_000, at -> entry(at, megabyte.substring(0, 100_000)));
        write("huge.jsonl.gz", 600_000, at -> entry(at, ""));
        write("large.jsonl.gz", 200_000, at -> entry(at, ""));

        try (Jar.Service service = new Jar(folder).serve(List.of("-Xmx512m", "-XX:+ExitOnOutOfMemoryError"))) {
            Api api = service.api();
            Function<String, String> submit = file ->
                    api.send(api.post("{'projectPath': '" + file + "'}")).header("Location") + "/sections/statistics";
            List<String> runs = Stream.of(
                            "large.jsonl.gz", "large.jsonl.gz", "string.json.gz", "huge.jsonl.gz", "names.jsonl.gz")
                    .map(submit)
                    .toList();
            assertThat(api.sendAndWait(api.post(Shop.form())).status()).isEqualTo(201);

            List<Answer> answers = runs.stream().map(api::poll).toList();

            assertThat(answers)
                    .extracting(Answer::outcome)
                    .containsExactly("200", "200", "422 limit-exceeded", "422 out-of-memory", "422 out-of-memory");
            assertThat(answers.get(3).text("detail")).contains("MiB is too small", "more for each 100,000 objects");
        }
    }

    private static String entry(int number, String padding) {
        return "{\"id\": \"o" + number + "\", \"source\": {\"objectType\": \"table\", \"name\": \"o" + number + padding
                + "\"}}\n";
    }

    private void write(String name, int pieces, IntFunction<String> piece) throws IOException {
        try (OutputStream out =
                new BufferedOutputStream(new GZIPOutputStream(Files.newOutputStream(folder.resolve(name))))) {
            for (int at = 0; at < pieces; at++) {
                out.write(piece.apply(at).getBytes(UTF_8));
            }
        }
    }
}
