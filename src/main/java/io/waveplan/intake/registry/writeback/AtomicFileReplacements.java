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

/** Replaces files by a temporary file beside each, and then a rename of each. Closing removes those that are left. */
final class AtomicFileReplacements implements AutoCloseable {
    private static final int FLUSHES_AT_ONCE = 32;

    private final Queue<Path> pending = new ArrayDeque<>();

    void add(Path file, ObjectNode document) throws IOException {
        pending.add(file);
        writeTemporary(file, EntryJson.write(document));
    }

    void commit() throws IOException {
        flushTemporaries();
        int changed = pending.size();
        while (!pending.isEmpty()) {
            Path file = pending.element();
            try {
                Files.move(temporaryOf(file), file, StandardCopyOption.ATOMIC_MOVE);
            } catch (IOException e) {
                throw new WriteBackException(
                        WriteBackFault.NOT_WRITABLE,
                        "%s can't be replaced (%s). %d of %d files were updated, and all are whole. Mend that, and update again."
                                .formatted(file, ExceptionUtils.getMessage(e), changed - pending.size(), changed),
                        e);
            }
            pending.remove();
        }
    }

    @Override
    public void close() throws IOException {
        for (Path file : pending) {
            Files.deleteIfExists(temporaryOf(file));
        }
    }

    /**
     * Without this a power cut could leave a rename without its text, and one broken file stops SCAI. Flushes that
     * wait side by side share the disk's round trips.
     */
    private void flushTemporaries() throws IOException {
        ExecutorService threads = Executors.newFixedThreadPool(FLUSHES_AT_ONCE);
        try {
            CompletableFuture.allOf(pending.stream()
                            .map(file -> CompletableFuture.runAsync(
                                    () -> Uncheck.accept(AtomicFileReplacements::flush, temporaryOf(file)), threads))
                            .toArray(CompletableFuture<?>[]::new))
                    .join();
        } catch (CompletionException e) {
            throw new IOException(ExceptionUtils.getRootCauseMessage(e), e);
        } finally {
            threads.shutdown();
        }
    }

    private static void flush(Path temporary) throws IOException {
        try (FileChannel channel = FileChannel.open(temporary)) {
            channel.force(false);
        }
    }

    private static void writeTemporary(Path file, byte[] text) throws IOException {
        Path temporary = temporaryOf(file);
        Set<PosixFilePermission> permissions = Files.getPosixFilePermissions(file);
        // One that a crash has left. Under the lock it is nobody's.
        Files.deleteIfExists(temporary);
        try (FileChannel channel = FileChannel.open(
                temporary, Set.of(CREATE_NEW, WRITE), PosixFilePermissions.asFileAttribute(permissions))) {
            Channels.newOutputStream(channel).write(text);
        }
        // The umask may have taken some away.
        Files.setPosixFilePermissions(temporary, permissions);
        FileOwnership.copy(file, temporary);
    }

    private static Path temporaryOf(Path file) {
        return file.resolveSibling(file.getFileName() + ".tmp");
    }
}
