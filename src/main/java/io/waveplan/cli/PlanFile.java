package io.waveplan.cli;

import io.waveplan.report.PlanPipeline;
import io.waveplan.report.explain.Explainer;
import io.waveplan.report.export.ExportFormat;
import io.waveplan.report.sections.PlanReport;
import io.waveplan.report.sections.PlanSections;
import io.waveplan.report.sections.ReportJson;
import io.waveplan.report.view.PlanView;
import java.io.BufferedOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.exc.JacksonIOException;

/** Where the command line puts a plan. The file appears whole or not at all. */
final class PlanFile {
    private static final DateTimeFormatter NAME = DateTimeFormatter.ofPattern(
                    "'waves_analysis_'yyyyMMdd_HHmmss'.json'", Locale.ROOT)
            .withZone(ZoneOffset.UTC);
    private static final Pattern NAMED = Pattern.compile("waves_analysis_\\d{8}_\\d{6}\\.json");
    private static final Set<String> PARTS_OF_PROJECT = Set.of("registry", ".scai");

    /** Extensions that promise a format which isn't written. JSON under such a name would not open. */
    private static final Set<String> UNSUPPORTED_EXTENSIONS = Set.of(
            "htm", "xls", "xlsb", "xlsm", "ods", "tsv", "pdf", "doc", "docx", "pptx", "md", "xml", "yaml", "yml",
            "parquet", "zip", "gz");

    private final Path folder;
    private final @Nullable Path chosen;

    /** Null for JSON. */
    private final @Nullable ExportFormat format;

    private PlanFile(Path folder, @Nullable Path chosen, @Nullable ExportFormat format) {
        this.folder = folder;
        this.chosen = chosen;
        this.format = format;
    }

    /** A new file in the {@code assessment} folder of the project that an input belongs to. */
    static PlanFile inProject(Path input) {
        Path project = input.toAbsolutePath().normalize();
        while (project.getParent() != null
                && (!Files.isDirectory(project) || PARTS_OF_PROJECT.contains(String.valueOf(project.getFileName())))) {
            project = project.getParent();
        }
        return new PlanFile(project.resolve("assessment"), null, null);
    }

    /** The file that the user chose, which is replaced unless it is an input. */
    static PlanFile at(Path output, List<Path> inputs) throws IOException {
        Path file = output.toAbsolutePath().normalize();
        Path folder = file.getParent();
        if (folder == null || (Files.exists(file) && !Files.isRegularFile(file))) {
            throw new UsageException("--output is %s, which is no regular file. Name a file.", output);
        }
        ExportFormat format = formatOf(output);
        for (Path input : inputs) {
            if (Files.exists(file) && Files.exists(input) && Files.isSameFile(file, input)) {
                throw new UsageException("--output is %s, which is the input. Name another file.", output);
            }
            if (contains(input, file) && !(format == null ? ReportJson.isReport(file) : format.isExport(file))) {
                throw new UsageException(
                        "--output is %s, which lies in the input and is no earlier plan. Name another file, or remove it.",
                        output);
            }
        }
        if (String.valueOf(folder.getFileName()).equals("registry")) {
            throw new UsageException(
                    "--output is %s, where it would be taken for a registry entry. Name another folder.", output);
        }
        return new PlanFile(folder, file, format);
    }

    private static @Nullable ExportFormat formatOf(Path output) {
        String extension = StringUtils.substringAfterLast(String.valueOf(output.getFileName()), '.')
                .toLowerCase(Locale.ROOT);
        if (UNSUPPORTED_EXTENSIONS.contains(extension)) {
            throw new UsageException(
                    "--output is %s, but Waveplan writes no .%s files. End the name in .json, .csv, .xlsx or .html.",
                    output, extension);
        }
        return ExportFormat.named(extension).orElse(null);
    }

    private static boolean contains(Path folder, Path file) throws IOException {
        return Files.exists(file)
                && Files.isDirectory(folder)
                && file.toRealPath().startsWith(folder.toRealPath());
    }

    /** The last plan that was written to this folder under its own name. */
    Path newest() throws IOException {
        try (Stream<Path> files = Files.isDirectory(folder) ? Files.list(folder) : Stream.of()) {
            return files.filter(file ->
                            NAMED.matcher(String.valueOf(file.getFileName())).matches())
                    .max(Comparator.naturalOrder())
                    .orElseThrow(() -> new UsageException(
                            "%s holds no plan. Make one with the command plan, or name one with --plan.", folder));
        }
    }

    /** Writes the plan, and returns its absolute path. */
    Path write(PlanPipeline.PlanAndReport result) throws IOException {
        PlanReport report = result.report();
        Path draft = folder.resolve(".waveplan-" + report.id() + ".tmp");
        try {
            if (!Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
            try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(draft), 64 * 1024)) {
                if (format == null) {
                    ReportJson.write(report, out);
                } else {
                    PlanSections sections = PlanSections.of(report);
                    format.write(sections, () -> PlanView.of(sections, new Explainer(result.plan())), out);
                }
            }
            Path file =
                    chosen != null ? chosen : createUniqueFile(report.metadata().generatedAt());
            return Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException | UncheckedIOException | JacksonIOException e) {
            draft.toFile().delete();
            throw new IOException(
                    "The plan can't be written to %s (%s). Choose another place with --output."
                            .formatted(folder, ExceptionUtils.getRootCauseMessage(e)),
                    e);
        }
    }

    /** Takes the first free second, as readers find the newest plan by its name. */
    private Path createUniqueFile(Instant generatedAt) throws IOException {
        for (Instant time = generatedAt; ; time = time.plusSeconds(1)) {
            File file = folder.resolve(NAME.format(time)).toFile();
            if (file.createNewFile()) {
                return file.toPath();
            }
        }
    }
}
