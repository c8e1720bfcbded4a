package io.waveplan.intake;

import static java.util.Objects.requireNonNull;

import io.waveplan.estate.InvalidInputException;
import io.waveplan.estate.InvalidInputException.Code;
import io.waveplan.estate.Unit;
import io.waveplan.intake.dbt.ManifestReader;
import io.waveplan.intake.registry.RegistryReader;
import io.waveplan.intake.snowconvert.ReportReader;
import io.waveplan.intake.sql.ScriptReader;
import io.waveplan.intake.tables.TableReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
public final class Intake {
    private final UnusedFiles unused = new UnusedFiles();
    private final RegistryReader registry;
    private final TableReader tables;
    private final ScriptReader scripts;
    private final List<FormatReader> readers;
    private final Map<FormatReader, InvalidInputException> failures = new HashMap<>();
    private final Map<FormatReader, List<String>> claimed = new HashMap<>();
    private final Archives archives;
    private final Limits.Meter meter;
    private int fileCount;

    private Intake(ReadContext context) {
        this.registry = new RegistryReader(context, unused);
        this.tables = new TableReader(context, unused);
        this.scripts = new ScriptReader(context);
        this.readers =
                List.of(registry, new ReportReader(context, unused), new ManifestReader(context), scripts, tables);
        this.meter = context.limits().meter();
        this.archives = new Archives(context.limits(), this::route);
    }

    /**
     * Reads the estate that an input holds.
     *
     * @param progress told the number of units read so far; it may throw to stop the reading
     * @throws InvalidInputException if the input is bad, or holds no object to plan
     */
    public static Reading read(Input input, Limits limits, IntConsumer progress) throws IOException {
        ExecutorService workers =
                Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors());
        try {
            Intake intake = new Intake(new ReadContext(limits, workers, progress));
            input.forEachFile(intake::route);
            return intake.finish();
        } finally {
            workers.shutdownNow();
        }
    }

    private void route(InputFile file) throws IOException {
        meter.stillReading();
        file.reportTo(meter);
        for (FormatReader reader : readers) {
            if (reader.accepts(file)) {
                fileCount++;
                read(reader, file);
                return;
            }
        }
        if (!archives.unpack(file)) {
            fileCount++;
            if (file.isGiven() && !registry.holds(file)) {
                unused.add(file.name(), "it is of no known format.");
            }
        }
    }

    private void read(FormatReader reader, InputFile file) throws IOException {
        boolean unbeatable = reader.equals(registry);
        if (!reader.equals(scripts) && !reader.equals(tables)) {
            scripts.standDown();
        }
        if (!unbeatable && !reader.equals(tables) && (file.isGiven() || !reader.equals(scripts))) {
            claimed.computeIfAbsent(reader, first -> new ArrayList<>()).add(file.name());
        }
        if (failures.containsKey(reader)) {
            return;
        }
        try {
            reader.read(file);
        } catch (InvalidInputException e) {
            if (unbeatable || e.code() == Code.LIMIT_EXCEEDED) {
                throw e;
            }
            failures.put(reader, e);
        }
        if (reader.equals(tables) && (tables.statesNeeds() || failures.containsKey(tables))) {
            scripts.standDown();
        }
    }

    private Reading finish() {
        return firstOf(FormatReader::finish)
                .or(() -> firstOf(FormatReader::finishAlone))
                .orElseThrow(this::nothingFound);
    }

    private Optional<Reading> firstOf(Function<FormatReader, Optional<Reading>> step) {
        for (FormatReader reader : readers) {
            InvalidInputException failure = failures.get(reader);
            if (failure != null) {
                throw failure;
            }
            Optional<Reading> reading = step.apply(reader);
            if (reading.isPresent()) {
                return Optional.of(complete(requireObjects(reading.get()), reader));
            }
        }
        return Optional.empty();
    }

    private Reading complete(Reading found, FormatReader winner) {
        Reading reading = winner.equals(tables) ? found : tables.addSizesTo(found);
        registry.reportLeftovers();
        claimed.remove(winner);
        String outranked = "the input was read as " + reading.format() + ".";
        claimed.values().forEach(names -> names.forEach(name -> unused.add(name, outranked)));
        unused.forget(name -> registry.isWithinProject(StringUtils.substringBeforeLast(name, "/")));
        return reading.withWarnings(reading.rows().warnings()).withWarnings(unused.sentences());
    }

    private InvalidInputException nothingFound() {
        String where = fileCount == 0 ? "as the input is empty" : "in the input's " + fileCount + " file(s)";
        String lookedFor = readers.stream().map(FormatReader::lookedFor).collect(Collectors.joining("; "));
        List<String> sentences = new ArrayList<>(List.of("Found no objects " + where + "."));
        sentences.addAll(scripts.problems());
        sentences.addAll(unused.sentences());
        sentences.add("Looked for, alone or in a zip, tar or tar.gz: " + lookedFor + ".");
        return InvalidInputException.of(Code.NO_OBJECTS, String.join(" ", sentences));
    }

    private static Reading requireObjects(Reading reading) {
        List<Unit> units = reading.estate().units();
        if (units.stream().anyMatch(Unit::isPlanned)) {
            return reading;
        }
        Map<String, Long> reasons = units.stream()
                .collect(Collectors.groupingBy(
                        unit -> requireNonNull(unit.exclusion()).word(), TreeMap::new, Collectors.counting()));
        throw InvalidInputException.of(
                Code.NO_OBJECTS,
                "Found no objects to plan: every unit is excluded %s. Bring at least one into scope."
                        .formatted(reasons));
    }
}
