package io.waveplan.intake.registry;

import io.waveplan.intake.format.ReadResult;
import io.waveplan.intake.input.Input;
import io.waveplan.intake.input.InputFile;
import io.waveplan.intake.input.InputLimits;
import io.waveplan.intake.input.UnpackingHandler;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.Function;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Reads once more the entries that an estate was made of, this time with every field. */
public final class FullEntryReader<T> {
    private static final ObjectReader TREES = JsonMapper.builder()
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .disable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build()
            .readerFor(ObjectNode.class);

    private final EntryFinder finder = new EntryFinder(file -> {});
    private final Set<String> ids = new HashSet<>();
    private final Set<String> locations;
    private final InputLimits limits;
    private final ParallelEntryParser<ObjectNode, Map.Entry<String, T>> entries;

    /**
     * One entry.
     *
     * @param project what the names of the files start with that the entry's paths lead to
     */
    public record FullEntry(String id, ObjectNode document, String project) {}

    private FullEntryReader(
            ReadResult result,
            InputLimits limits,
            Executor workers,
            Function<FullEntry, T> mapper,
            Consumer<T> consumer) {
        this.locations = Set.copyOf(result.locations());
        this.limits = limits;
        this.entries = new ParallelEntryParser<>(
                workers,
                new EntryFileParser<>(limits.entry(), (json, file) -> json.tree(TREES)),
                (document, file) -> {
                    FullEntry whole = fullEntryOf(document, file);
                    return Map.entry(whole.id, mapper.apply(whole));
                },
                entry -> {
                    if (ids.add(entry.getKey())) {
                        consumer.accept(entry.getValue());
                    }
                });
    }

    /**
     * Hands over each entry once, given what was read from the same input. Another format has none.
     *
     * @param mapper keeps what is wanted of an entry, on any thread
     * @param consumer is given that on the calling thread
     */
    public static <T> void read(
            Input input, ReadResult result, InputLimits limits, Function<FullEntry, T> mapper, Consumer<T> consumer)
            throws IOException {
        if (!result.format().equals(RegistryReader.FORMAT)) {
            return;
        }
        ExecutorService workers =
                Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors());
        try {
            new FullEntryReader<>(result, limits, workers, mapper, consumer).read(input);
        } finally {
            workers.shutdownNow();
        }
    }

    /** The ids of the entries in one file, which is refused for whatever would fail a plan. */
    public static List<String> idsIn(byte[] content, String file, InputLimits.EntryLimits limits) throws IOException {
        List<String> ids = new ArrayList<>();
        EntryFileParser.forPlanning(limits)
                .parse(content, file, 0, entry -> ids.add(entry.unit().id()));
        return ids;
    }

    private void read(Input input) throws IOException {
        input.forEachFile(new UnpackingHandler(limits, this::readIfEntries));
        read(finder.releaseLikely());
        entries.drain();
        if (ids.isEmpty()) {
            read(finder.releaseAll());
            entries.drain();
        }
    }

    private boolean readIfEntries(InputFile file) throws IOException {
        boolean accepted = finder.accepts(file);
        if (accepted) {
            read(List.of(file));
        }
        return accepted;
    }

    private void read(List<InputFile> files) throws IOException {
        for (InputFile file : files) {
            if (locations.contains(EntryFinder.locationOf(file))) {
                entries.read(file);
            }
        }
    }

    private static FullEntry fullEntryOf(ObjectNode document, InputFile file) {
        String project = EntryFinder.isInRegistry(file)
                ? EntryFinder.projectOf(file.folder())
                : file.name().substring(0, file.name().lastIndexOf('/') + 1);
        return new FullEntry(document.path("id").asString(""), document, project);
    }
}
