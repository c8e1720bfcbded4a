package io.waveplan.intake.registry.writeback;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import io.waveplan.estate.InvalidInputException;
import io.waveplan.intake.input.InputLimits;
import io.waveplan.intake.registry.FullEntryReader;
import io.waveplan.intake.registry.documents.UnitState;
import io.waveplan.intake.registry.writeback.WriteBackException.WriteBackFault;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOBiConsumer;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Finds what states change in a registry's files. A unit's file is the one that holds its id, so no id becomes a path. */
final class EntryUpdates {
    private static final InputLimits.EntryLimits LIMITS = InputLimits.DEFAULT.entry();

    private final Map<String, UnitState> states;
    private final IOBiConsumer<Path, ObjectNode> changes;
    private final Set<String> unseen;
    private final Set<String> unwrittenDeployments = new TreeSet<>();
    private final Set<String> outOfScope = new TreeSet<>();
    private int changed;
    private int waves;
    private int scopes;
    private int statuses;
    private int unchanged;

    /** Takes what is given each file that changes, with its new document. */
    EntryUpdates(Map<String, UnitState> states, IOBiConsumer<Path, ObjectNode> changes) {
        this.states = states;
        this.changes = changes;
        this.unseen = new HashSet<>(states.keySet());
    }

    void update(Path file) throws IOException {
        if (!Files.isRegularFile(file, NOFOLLOW_LINKS)) {
            throw broken(file + ": it is a link or a special file. Replace it with a copy.");
        }
        try (InputStream content = Files.newInputStream(file, NOFOLLOW_LINKS)) {
            byte[] bytes = LIMITS.readAll(content, file.toString());
            List<String> ids = FullEntryReader.idsIn(bytes, file.toString(), LIMITS);
            if (ids.size() != 1 || !(EntryJson.read(bytes) instanceof ObjectNode document)) {
                throw broken(file + ": SCAI keeps one unit in each file, and this is a list. Give each its own file.");
            }
            UnitState state = states.get(ids.get(0));
            if (state != null) {
                unseen.remove(ids.get(0));
                change(file, ids.get(0), document, state);
            }
        } catch (InvalidInputException e) {
            throw broken(e.getMessage());
        } catch (JacksonException e) {
            throw broken("%s: it is no sound entry (%s). Correct the file.".formatted(file, e.getOriginalMessage()));
        }
    }

    RegistryFolder.WriteBackResult result() {
        return new RegistryFolder.WriteBackResult(
                changed,
                waves,
                scopes,
                statuses,
                unchanged,
                unseen.stream().sorted().toList(),
                List.copyOf(unwrittenDeployments),
                List.copyOf(outOfScope));
    }

    private void change(Path file, String id, ObjectNode before, UnitState state) throws IOException {
        ObjectNode after = before.deepCopy();
        state.recordIn(after);
        if (state.hasDeploymentBeyond(after)) {
            unwrittenDeployments.add(id);
        }
        if (state.wave() != null && !after.path("inScope").booleanValue(true)) {
            outOfScope.add(id);
        }
        if (after.equals(before)) {
            unchanged++;
            return;
        }
        waves += differIn(before, after, "planning");
        scopes += differIn(before, after, "inScope");
        statuses += differIn(before, after, "codeStatus", "cloudStatus", "parts");
        changed++;
        changes.accept(file, after);
    }

    private static int differIn(JsonNode before, JsonNode after, String... keys) {
        return Stream.of(keys).allMatch(key -> before.path(key).equals(after.path(key))) ? 0 : 1;
    }

    private static WriteBackException broken(String cause) {
        return new WriteBackException(WriteBackFault.BROKEN_FILE, cause + " Nothing was written to the registry.");
    }
}
