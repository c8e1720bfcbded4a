package io.waveplan.intake.registry;

import io.waveplan.intake.Input;
import io.waveplan.intake.InputFile;
import io.waveplan.intake.Limits;
import io.waveplan.intake.Reading;
import io.waveplan.intake.Unpacking;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Reads once more the entries that an estate was made of, this time with every field. */
public final class WholeEntries {
    private static final ObjectReader TREES = JsonMapper.builder()
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .disable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build()
            .readerFor(ObjectNode.class);

    private final EntryFinder finder = new EntryFinder(file -> {});
    private final Set<String> ids = new HashSet<>();
    private final Set<String> locations;
    private final Limits limits;
    private final EntryFiles<ObjectNode> parser;
    private final Consumer<Whole> entries;

    /**
     * One entry.
     *
     * @param project what the names of the files start with that the entry's paths lead to
     */
    public record Whole(String id, ObjectNode document, String project) {}

    private WholeEntries(Reading reading, Limits limits, Consumer<Whole> entries) {
        this.locations = Set.copyOf(reading.locations());
        this.limits = limits;
        this.parser = new EntryFiles<>(limits.entry(), (json, file) -> json.tree(TREES));
        this.entries = entries;
    }

    /** Hands over each entry once, given what was read from the same input. Another format has none. */
    public static void read(Input input, Reading reading, Limits limits, Consumer<Whole> entries) throws IOException {
        if (reading.format().equals(RegistryReader.FORMAT)) {
            new WholeEntries(reading, limits, entries).read(input);
        }
    }

    /** The ids of the entries in one file, which is refused for whatever would fail a plan. */
    public static List<String> idsIn(byte[] content, String file, Limits.OfEntry limits) throws IOException {
        List<String> ids = new ArrayList<>();
        EntryFiles.forPlanning(limits)
                .parse(content, file, 0, entry -> ids.add(entry.unit().id()));
        return ids;
    }

    private void read(Input input) throws IOException {
        input.forEachFile(new Unpacking(limits, this::take));
        read(finder.releaseLikely());
        if (ids.isEmpty()) {
            read(finder.releaseAll());
        }
    }

    private boolean take(InputFile file) throws IOException {
        boolean accepted = finder.accepts(file);
        if (accepted) {
            read(List.of(file));
        }
        return accepted;
    }

    private void read(List<InputFile> files) throws IOException {
        for (InputFile file : files) {
            if (locations.contains(EntryFinder.locationOf(file))) {
                try (InputStream content = file.open()) {
                    parser.parse(content, file.name(), 0, document -> handOver(document, file));
                }
            }
        }
    }

    private void handOver(ObjectNode document, InputFile file) {
        String id = document.path("id").asString("");
        if (ids.add(id)) {
            String project = EntryFinder.isInRegistry(file)
                    ? EntryFinder.projectOf(file.folder())
                    : file.name().substring(0, file.name().lastIndexOf('/') + 1);
            entries.accept(new Whole(id, document, project));
        }
    }
}
