package io.waveplan.scai;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import io.waveplan.estate.InvalidInputException;
import io.waveplan.intake.Limits;
import io.waveplan.intake.registry.WholeEntries;
import io.waveplan.scai.WriteBackException.Reason;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.lang3.exception.ExceptionUtils;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * One write-back: a draft beside each file that changes, and then a rename of each. A unit's file is the one that holds
 * its id, so no id ever becomes a path. Closing removes the drafts that are left.
 */
final class Update implements AutoCloseable {
    private static final Limits.OfEntry LIMITS = Limits.DEFAULT.entry();
    private static final int FLUSHES_AT_ONCE = 32;

    private final Map<String, UnitState> states;
    private final Set<String> unseen;
    private final Queue<Path> drafted = new ArrayDeque<>();
    private int waves;
    private int scopes;
    private int statuses;
    private int unchanged;

    Update(Map<String, UnitState> states) {
        this.states = states;
        this.unseen = new HashSet<>(states.keySet());
    }

    void prepare(Path file) throws IOException {
        if (!Files.isRegularFile(file, NOFOLLOW_LINKS)) {
            throw broken(file + ": it is a link or a special file. Replace it with a copy.");
        }
        try (InputStream content = Files.newInputStream(file, NOFOLLOW_LINKS)) {
            byte[] bytes = EntryText.bytesOf(content, file.toString(), LIMITS);
            List<String> ids = WholeEntries.idsIn(bytes, file.toString(), LIMITS);
            if (ids.size() != 1 || !(EntryText.read(bytes) instanceof ObjectNode document)) {
                throw broken(file + ": SCAI keeps one unit in each file, and this is a list. Give each its own file.");
            }
            UnitState state = states.get(ids.get(0));
            if (state != null) {
                unseen.remove(ids.get(0));
                change(file, document, state);
            }
        } catch (InvalidInputException e) {
            throw broken(e.getMessage());
        } catch (JacksonException e) {
            throw broken("%s: it is no sound entry (%s). Correct the file.".formatted(file, e.getOriginalMessage()));
        }
    }

    RegistryFolder.Result commit() throws IOException {
        flushDrafts();
        int changed = drafted.size();
        while (!drafted.isEmpty()) {
            Path file = drafted.element();
            try {
                Files.move(draftOf(file), file, StandardCopyOption.ATOMIC_MOVE);
            } catch (IOException e) {
                throw new WriteBackException(
                        Reason.NOT_WRITABLE,
                        "%s can't be replaced (%s). %d of %d files were updated, and all are whole. Mend that, and update again."
                                .formatted(file, ExceptionUtils.getMessage(e), changed - drafted.size(), changed),
                        e);
            }
            drafted.remove();
        }
        return new RegistryFolder.Result(
                changed,
                waves,
                scopes,
                statuses,
                unchanged,
                unseen.stream().sorted().toList());
    }

    @Override
    public void close() throws IOException {
        for (Path file : drafted) {
            Files.deleteIfExists(draftOf(file));
        }
    }

    /**
     * Without this a power cut could leave a rename without its text, and one broken file stops SCAI. Flushes that
     * wait side by side share the disk's round trips.
     */
    private void flushDrafts() throws IOException {
        ExecutorService threads = Executors.newFixedThreadPool(FLUSHES_AT_ONCE);
        try {
            CompletableFuture.allOf(drafted.stream()
                            .map(file -> CompletableFuture.runAsync(
                                    () -> Uncheck.accept(Update::flush, draftOf(file)), threads))
                            .toArray(CompletableFuture<?>[]::new))
                    .join();
        } catch (CompletionException e) {
            throw new IOException(ExceptionUtils.getRootCauseMessage(e), e);
        } finally {
            threads.shutdown();
        }
    }

    private static void flush(Path draft) throws IOException {
        try (FileChannel channel = FileChannel.open(draft)) {
            channel.force(false);
        }
    }

    private void change(Path file, ObjectNode before, UnitState state) throws IOException {
        ObjectNode after = before.deepCopy();
        state.recordIn(after);
        if (after.equals(before)) {
            unchanged++;
            return;
        }
        waves += differIn(before, after, "planning");
        scopes += differIn(before, after, "inScope");
        statuses += differIn(before, after, "codeStatus", "cloudStatus", "parts");
        drafted.add(file);
        writeDraft(file, EntryText.write(after));
    }

    private static int differIn(JsonNode before, JsonNode after, String... keys) {
        return Stream.of(keys).allMatch(key -> before.path(key).equals(after.path(key))) ? 0 : 1;
    }

    private static void writeDraft(Path file, byte[] text) throws IOException {
        Path draft = draftOf(file);
        Set<PosixFilePermission> permissions = Files.getPosixFilePermissions(file);
        // One that a crash has left. Under the lock it is nobody's.
        Files.deleteIfExists(draft);
        try (FileChannel channel =
                FileChannel.open(draft, Set.of(CREATE_NEW, WRITE), PosixFilePermissions.asFileAttribute(permissions))) {
            Channels.newOutputStream(channel).write(text);
        }
        // The umask may have taken some away.
        Files.setPosixFilePermissions(draft, permissions);
        Ownership.copy(file, draft);
    }

    private static Path draftOf(Path file) {
        return file.resolveSibling(file.getFileName() + ".tmp");
    }

    private static WriteBackException broken(String cause) {
        return new WriteBackException(Reason.BROKEN_FILE, cause + " Nothing was written to the registry.");
    }
}
