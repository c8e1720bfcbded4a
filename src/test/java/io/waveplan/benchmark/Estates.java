package io.waveplan.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import io.waveplan.estate.Estate;
import io.waveplan.intake.EstateReader;
import io.waveplan.intake.input.InputLimits;
import io.waveplan.testing.Finished;
import io.waveplan.testing.Packed;
import io.waveplan.testing.Plans;
import io.waveplan.testing.Shape;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.UUID;
import org.apache.commons.io.function.IOConsumer;

/**
 * The benchmark's inputs. Each is written once, and kept for later runs.
 *
 * @param generator a program that writes SCAI projects; null for {@link Shape}'s own
 */
record Estates(Path folder, Path generator) {

    @FunctionalInterface
    interface Writer {
        void write(Estate estate, Path target) throws IOException;
    }

    /** A SCAI project, with one file a unit. */
    Path project(Shape shape, int size) throws IOException {
        String word = shape.name().toLowerCase(Locale.ROOT);
        return kept(word + "-" + size, target -> {
            if (generator == null) {
                EstateFiles.project(shape.estate(size, size), target);
            } else {
                Finished run = Finished.run(new ProcessBuilder(
                        generator.toString(), String.valueOf(size), target.toString(), "--shape", word));
                assertThat(run.exitCode()).as(run.err()).isZero();
            }
        });
    }

    Path zip(int size) throws IOException {
        Path project = project(Shape.WAREHOUSE, size);
        return kept(
                project.getFileName() + ".zip",
                target -> Files.write(target, Packed.folder(project).zip()));
    }

    Path jsonLines(int size) throws IOException {
        return kept("warehouse-" + size + ".jsonl", target -> {
            try (var out = Files.newBufferedWriter(target);
                    DirectoryStream<Path> entries = Files.newDirectoryStream(
                            project(Shape.WAREHOUSE, size).resolve("registry"))) {
                for (Path entry : entries) {
                    out.append(Plans.JSON.readTree(entry).toString()).append('\n');
                }
            }
        });
    }

    /** The warehouse of the given size in another format. */
    Path rewritten(int size, String name, Writer writer) throws IOException {
        return kept("warehouse-" + size + "-" + name, target -> writer.write(read(jsonLines(size)), target));
    }

    static Estate read(Path input) throws IOException {
        return EstateReader.read(Plans.onDisk(input), InputLimits.DEFAULT, count -> {})
                .estate();
    }

    private Path kept(String name, IOConsumer<Path> writer) throws IOException {
        Path target = folder.resolve(name);
        if (!Files.exists(target)) {
            Path draft = folder.resolve(UUID.randomUUID() + "-" + name);
            writer.accept(draft);
            Files.move(draft, target);
        }
        return target;
    }
}
