package io.waveplan.cli;

import io.waveplan.analysis.PlanReport;
import io.waveplan.planning.InvalidOptionException;
import java.io.BufferedOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.exc.JacksonIOException;

/** Where the command line puts a plan. The file appears whole or not at all. */
final class PlanFile {
    private static final DateTimeFormatter NAME = DateTimeFormatter.ofPattern(
                    "'waves_analysis_'yyyyMMdd_HHmmss'.json'", Locale.ROOT)
            .withZone(ZoneOffset.UTC);
    private static final Set<String> PARTS_OF_PROJECT = Set.of("registry", ".scai");

    private final Path folder;
    private final @Nullable Path chosen;

    private PlanFile(Path folder, @Nullable Path chosen) {
        this.folder = folder;
        this.chosen = chosen;
    }

    /** A new file in the {@code assessment} folder of the project that an input belongs to. */
    static PlanFile inProject(Path input) {
        Path project = input.toAbsolutePath().normalize();
        while (project.getParent() != null
                && (!Files.isDirectory(project) || PARTS_OF_PROJECT.contains(String.valueOf(project.getFileName())))) {
            project = project.getParent();
        }
        return new PlanFile(project.resolve("assessment"), null);
    }

    /** The file that the user chose, which is replaced unless it is an input. */
    static PlanFile at(Path output, List<Path> inputs) throws IOException {
        Path file = output.toAbsolutePath().normalize();
        Path folder = file.getParent();
        if (folder == null || (Files.exists(file) && !Files.isRegularFile(file))) {
            throw new InvalidOptionException(
                    "output", "--output is %s, which is no regular file. Name a file.".formatted(output));
        }
        for (Path input : inputs) {
            if (Files.exists(file) && Files.exists(input) && Files.isSameFile(file, input)) {
                throw new InvalidOptionException(
                        "output", "--output is %s, which is the input. Name another file.".formatted(output));
            }
        }
        if (String.valueOf(folder.getFileName()).equals("registry")) {
            throw new InvalidOptionException(
                    "output",
                    "--output is %s, where it would be taken for a registry entry. Name another folder."
                            .formatted(output));
        }
        return new PlanFile(folder, file);
    }

    /** Writes the plan, and returns its absolute path. */
    Path write(PlanReport report) throws IOException {
        Path draft = folder.resolve(".waveplan-" + report.id() + ".tmp");
        try {
            if (!Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
            try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(draft), 64 * 1024)) {
                report.writeTo(out);
            }
            Path file = chosen != null ? chosen : claimName(report.metadata().generatedAt());
            return Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException | JacksonIOException e) {
            draft.toFile().delete();
            throw new IOException(
                    "The plan can't be written to %s (%s). Choose another place with --output."
                            .formatted(folder, ExceptionUtils.getRootCauseMessage(e)),
                    e);
        }
    }

    /** Takes the first free second, as readers find the newest plan by its name. */
    private Path claimName(Instant generatedAt) throws IOException {
        for (Instant time = generatedAt; ; time = time.plusSeconds(1)) {
            File file = folder.resolve(NAME.format(time)).toFile();
            if (file.createNewFile()) {
                return file.toPath();
            }
        }
    }
}
