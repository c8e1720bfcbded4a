package io.waveplan.intake;

import static java.util.Objects.requireNonNull;

import io.waveplan.estate.InvalidInputException;
import io.waveplan.estate.InvalidInputException.InputFault;
import io.waveplan.estate.Unit;
import io.waveplan.intake.dbt.DbtManifestReader;
import io.waveplan.intake.format.FormatReader;
import io.waveplan.intake.format.ReadContext;
import io.waveplan.intake.format.ReadResult;
import io.waveplan.intake.format.TextSummary;
import io.waveplan.intake.format.UnusedFiles;
import io.waveplan.intake.input.ArchiveReader;
import io.waveplan.intake.input.Input;
import io.waveplan.intake.input.InputEncoding;
import io.waveplan.intake.input.InputFile;
import io.waveplan.intake.input.InputLimits;
import io.waveplan.intake.registry.RegistryReader;
import io.waveplan.intake.scripts.ScriptReader;
import io.waveplan.intake.snowconvert.SnowConvertReader;
import io.waveplan.intake.tables.TableReader;
import io.waveplan.sql.lexer.SqlDialect;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/**
 * Reads an input in one pass. An archive can't be searched first, so every format collects its own files, and at the
 * end the first format that found any decides, with its estate or with its error. Tables add sizes to any format.
 * Scripts give way to every format that states needs, but not to a mere table of objects.
 */
public final class EstateReader {
    private final UnusedFiles unused = new UnusedFiles();
    private final RegistryReader registry;
    private final TableReader tables;
    private final ScriptReader scripts;
    private final List<FormatReader> readers;
    private final Map<FormatReader, InvalidInputException> failures = new HashMap<>();
    private final Map<FormatReader, List<String>> acceptedFiles = new HashMap<>();
    private final ArchiveReader archives;
    private final InputLimits.MemoryMeter meter;
    private int fileCount;

    private EstateReader(Input input, ReadContext context) {
        this.registry = new RegistryReader(context, unused);
        this.tables = new TableReader(context, unused);
        this.scripts = new ScriptReader(input, context);
        // A file goes to the first of these that accepts it, and the first that finds objects decides.
        this.readers = List.of(
                registry, new SnowConvertReader(context, unused), new DbtManifestReader(context), scripts, tables);
        this.meter = context.limits().meter();
        this.archives = new ArchiveReader(context.limits(), this::route);
    }

    /**
     * Reads the estate that an input holds.
     *
     * @param progress told the number of units read so far; it may throw to stop the reading
     * @throws InvalidInputException if the input is bad, or holds no object to plan
     */
    public static ReadResult read(Input input, InputLimits limits, IntConsumer progress) throws IOException {
        return read(input, ReadOptions.NONE, limits, progress);
    }

    static ReadResult read(Input files, ReadOptions options, InputLimits limits, IntConsumer progress)
            throws IOException {
        InputEncoding encoding = new InputEncoding(options.encoding());
        Input input = encoding.applyTo(files);
        Set<SqlDialect> given =
                options.dialect() == null ? Set.of() : Set.of(options.dialect().sqlDialect());
        ExecutorService workers =
                Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors());
        try {
            EstateReader reader = new EstateReader(input, new ReadContext(limits, workers, progress, given));
            input.forEachFile(reader::route);
            return describeText(reader.finish(), options, encoding.firstFileByCodePage());
        } finally {
            workers.shutdownNow();
        }
    }

    private static ReadResult describeText(ReadResult result, ReadOptions options, Map<String, String> fileByCodePage) {
        List<String> recognised = fileByCodePage.entrySet().stream()
                .filter(codePage -> options.encoding() == null)
                .map(codePage ->
                        "Text that isn't UTF-8, as in %s, was taken for %s. If names look wrong, give the option encoding."
                                .formatted(codePage.getValue(), codePage.getKey()))
                .toList();
        TextSummary text = result.text();
        return result.withWarnings(recognised)
                .with(new TextSummary(
                        options.dialect() == null ? text.dialect() : options.dialect(),
                        text.filesByDialect(),
                        List.copyOf(fileByCodePage.keySet())));
    }

    private void route(InputFile file) throws IOException {
        meter.stillReading();
        file.setMeter(meter);
        for (FormatReader reader : readers) {
            if (reader.accepts(file)) {
                fileCount++;
                read(reader, file);
                return;
            }
        }
        if (!archives.unpack(file)) {
            fileCount++;
            if (file.isGiven() && !registry.isUndecided(file)) {
                unused.add(file.name(), "it is of no known format.");
            }
        }
    }

    private void read(FormatReader reader, InputFile file) throws IOException {
        boolean failsAtOnce = reader.equals(registry);
        if (!reader.equals(scripts) && !reader.equals(tables)) {
            scripts.discardScripts();
        }
        if (!failsAtOnce && !reader.equals(tables) && (file.isGiven() || !reader.equals(scripts))) {
            acceptedFiles.computeIfAbsent(reader, first -> new ArrayList<>()).add(file.name());
        }
        if (failures.containsKey(reader)) {
            return;
        }
        try {
            reader.read(file);
        } catch (InvalidInputException e) {
            if (failsAtOnce || e.code() == InputFault.LIMIT_EXCEEDED) {
                throw e;
            }
            failures.put(reader, e);
        }
        if (reader.equals(tables) && (tables.statesNeeds() || failures.containsKey(tables))) {
            scripts.discardScripts();
        }
    }

    private ReadResult finish() {
        return firstOf(FormatReader::finish)
                .or(() -> firstOf(FormatReader::finishAsLastResort))
                .orElseThrow(this::nothingFound);
    }

    private Optional<ReadResult> firstOf(Function<FormatReader, Optional<ReadResult>> step) {
        for (FormatReader reader : readers) {
            InvalidInputException failure = failures.get(reader);
            if (failure != null) {
                throw failure;
            }
            Optional<ReadResult> result = step.apply(reader);
            if (result.isPresent()) {
                return Optional.of(complete(requireObjects(result.get()), reader));
            }
        }
        return Optional.empty();
    }

    private ReadResult complete(ReadResult found, FormatReader winner) {
        ReadResult result = winner.equals(tables) ? found : tables.addSizesTo(found);
        registry.reportUndecided();
        acceptedFiles.remove(winner);
        String outranked = "the input was read as " + result.format() + ".";
        acceptedFiles.values().forEach(names -> names.forEach(name -> unused.add(name, outranked)));
        unused.removeIf(name -> registry.isWithinProject(StringUtils.substringBeforeLast(name, "/")));
        return result.withWarnings(result.rows().warnings()).withWarnings(unused.warnings());
    }

    private InvalidInputException nothingFound() {
        String where = fileCount == 0 ? "as the input is empty" : "in the input's " + fileCount + " file(s)";
        String lookedFor = readers.stream().map(FormatReader::description).collect(Collectors.joining("; "));
        List<String> sentences = new ArrayList<>(List.of("Found no objects " + where + "."));
        sentences.addAll(scripts.problems());
        sentences.addAll(unused.warnings());
        sentences.add("Looked for, alone or in a zip, tar or tar.gz: " + lookedFor + ".");
        return InvalidInputException.of(InputFault.NO_OBJECTS, String.join(" ", sentences));
    }

    private static ReadResult requireObjects(ReadResult result) {
        List<Unit> units = result.estate().units();
        if (units.stream().anyMatch(Unit::isPlanned)) {
            return result;
        }
        Map<String, Long> reasons = units.stream()
                .collect(Collectors.groupingBy(
                        unit -> requireNonNull(unit.exclusion()).word(), TreeMap::new, Collectors.counting()));
        throw InvalidInputException.of(
                InputFault.NO_OBJECTS,
                "Found no objects to plan: every unit is excluded %s. Bring at least one into scope."
                        .formatted(reasons));
    }
}
