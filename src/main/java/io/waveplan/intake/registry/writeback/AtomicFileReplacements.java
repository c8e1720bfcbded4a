package io.waveplan.intake.registry.writeback;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import io.waveplan.intake.registry.writeback.WriteBackException.WriteBackFault;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.lang3.exception.ExceptionUtils;
import tools.jackson.databind.node.ObjectNode;

/** The new texts of files: a draft beside each, and then a rename of each. Closing removes the drafts that are left. */
final class AtomicFileReplacements implements AutoCloseable {
    private static final int FLUSHES_AT_ONCE = 32;

    private final Queue<Path> drafted = new ArrayDeque<>();

    void add(Path file, ObjectNode document) throws IOException {
        drafted.add(file);
        writeDraft(file, EntryJson.write(document));
    }

    void commit() throws IOException {
        flushDrafts();
        int changed = drafted.size();
        while (!drafted.isEmpty()) {
            Path file = drafted.element();
            try {
                Files.move(draftOf(file), file, StandardCopyOption.ATOMIC_MOVE);
            } catch (IOException e) {
                throw new WriteBackException(
                        WriteBackFault.NOT_WRITABLE,
                        "%s can't be replaced (%s). %d of %d files were updated, and all are whole. Mend that, and update again."
                                .formatted(file, ExceptionUtils.getMessage(e), changed - drafted.size(), changed),
                        e);
            }
            drafted.remove();
        }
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
                                    () -> Uncheck.accept(AtomicFileReplacements::flush, draftOf(file)), threads))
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
        FileOwnership.copy(file, draft);
    }

    private static Path draftOf(Path file) {
        return file.resolveSibling(file.getFileName() + ".tmp");
    }
}
