package io.waveplan.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;

/**
 * Real estates and an independent plan checker, which are kept beside the project because they aren't its own. A test
 * that uses them is skipped where they are absent, unless {@code reference.required} is set.
 */
public final class Reference {
    private static final Path ROOT = Path.of(System.getProperty("reference.dir", "../shared"))
            .toAbsolutePath()
            .normalize();

    private Reference() {}

    public static Path data(String name) {
        return require(ROOT.resolve("data").resolve(name));
    }

    /** Writes a synthetic estate: a project folder, or JSON Lines if the name ends in {@code .jsonl}. */
    public static Path makeEstate(int size, String shape, Path out) {
        run("make-estate", String.valueOf(size), out.toString(), "--shape", shape);
        return out;
    }

    /** Fails unless the checker finds every rule kept, and returns its figures. */
    public static JsonNode checkPlan(Path input, Path plan) {
        return Plans.JSON.readTree(run("check-plan", input.toString(), plan.toString()));
    }

    private static String run(String tool, String... arguments) {
        List<String> command = new ArrayList<>(
                List.of("python3", require(ROOT.resolve("tools").resolve(tool)).toString()));
        command.addAll(List.of(arguments));
        Finished finished = Finished.run(new ProcessBuilder(command));
        assertThat(finished.exitCode())
                .as("%s%n%s%s", command, finished.out(), finished.err())
                .isZero();
        return finished.out();
    }

    private static Path require(Path path) {
        if (Boolean.getBoolean("reference.required")) {
            assertThat(path).exists();
        }
        assumeTrue(Files.exists(path), () -> "Skipped: the reference data " + path + " is absent");
        return path;
    }
}
