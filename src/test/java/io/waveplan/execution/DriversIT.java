package io.waveplan.execution;

import static org.assertj.core.api.Assertions.assertThat;

import io.waveplan.testing.Finished;
import io.waveplan.testing.Packed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The image's own command, on the built jar. */
class DriversIT {
    @Test
    void aDriversCopyOfALibraryDoesNotReplaceTheServices(@TempDir Path drivers) throws IOException {
        Files.write(
                drivers.resolve("driver.jar"),
                new Packed()
                        .add("picocli/CommandLine.class", "another version")
                        .add("org/slf4j/LoggerFactory.class", "another version")
                        .zip());
        String entryPoint = StringUtils.substringAfter(Files.readString(Path.of("Dockerfile")), "ENTRYPOINT");
        List<String> command = Stream.concat(
                        Stream.of(StringUtils.substringsBetween(entryPoint, "\"", "\"")), Stream.of("plan", "--help"))
                .map(word -> word.equals("java")
                        ? Path.of(System.getProperty("java.home"), "bin", word).toString()
                        : word.replace("/app/", "target/").replace("/drivers", drivers.toString()))
                .toList();

        Finished run = Finished.run(new ProcessBuilder(command));

        assertThat(run.out()).as(run.err()).contains("--large-table-rows");
    }
}
