package io.waveplan.intake.registry.writeback;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import com.sun.jna.LastErrorException;
import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.Platform;
import io.waveplan.intake.registry.writeback.WriteBackException.WriteBackFault;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.apache.commons.io.function.IOConsumer;

/**
 * The flock(2) that SCAI takes on {@code .locks/registry.lock}. Java's own {@code FileLock} is an fcntl lock, which on
 * Linux neither sees this one nor is seen by it.
 */
final class RegistryLock implements AutoCloseable {
    private static final int O_RDONLY = 0;
    private static final int O_RDWR = 2;
    private static final int LOCK_EX = 2;
    private static final int LOCK_NB = 4;
    private static final int EWOULDBLOCK = Platform.isLinux() ? 11 : 35;
    private static final long POLL_MILLIS = 20;

    private final LibC libc;
    private final int descriptor;

    interface LibC extends Library {
        int open(String path, int flags) throws LastErrorException;

        int flock(int descriptor, int operation) throws LastErrorException;

        int close(int descriptor);
    }

    private RegistryLock(LibC libc, int descriptor) {
        this.libc = libc;
        this.descriptor = descriptor;
    }

    /** Takes the lock of a registry folder, and waits for it no longer than given. */
    static RegistryLock take(Path registry, Duration timeout) throws IOException {
        LibC libc = load();
        Path file = create(
                create(registry.resolve(".locks"), Files::createDirectory).resolve("registry.lock"), Files::createFile);
        try {
            // NFS grants the lock only on a file that is open for writing. Local file systems don't ask for that.
            RegistryLock lock =
                    new RegistryLock(libc, libc.open(file.toString(), Files.isWritable(file) ? O_RDWR : O_RDONLY));
            try {
                lock.await(file, timeout);
                return lock;
            } catch (RuntimeException e) {
                libc.close(lock.descriptor);
                throw e;
            }
        } catch (LastErrorException e) {
            throw new IOException(file + ": " + e.getMessage(), e);
        }
    }

    @Override
    public void close() {
        libc.close(descriptor);
    }

    /** Refuses a system on which no such lock can be taken. */
    static LibC load() {
        if (!Platform.isLinux() && !Platform.isMac()) {
            throw new WriteBackException(
                    WriteBackFault.NO_FLOCK,
                    "Waveplan takes SCAI's lock with flock(2), on Linux and macOS only. Update the registry from there.");
        }
        try {
            return Native.load(Platform.C_LIBRARY_NAME, LibC.class);
        } catch (LinkageError e) {
            throw new WriteBackException(
                    WriteBackFault.NO_FLOCK,
                    ("SCAI's lock needs flock(2), and the library that calls it can't be loaded (%s)."
                                    + " Name a folder that is writable and allows programs, as in java -Djna.tmpdir=FOLDER.")
                            .formatted(e.getMessage()),
                    e);
        }
    }

    private void await(Path file, Duration timeout) {
        long start = System.nanoTime();
        while (!tryLock(file)) {
            if (System.nanoTime() - start >= timeout.toNanos() || !pause()) {
                throw new WriteBackException(
                        WriteBackFault.LOCKED,
                        "Another program still holds %s after %d s, so nothing was written. Try again when SCAI is done."
                                .formatted(file, timeout.toSeconds()));
            }
        }
    }

    private boolean tryLock(Path file) {
        try {
            libc.flock(descriptor, LOCK_EX | LOCK_NB);
            return true;
        } catch (LastErrorException e) {
            if (e.getErrorCode() == EWOULDBLOCK) {
                return false;
            }
            throw new WriteBackException(
                    WriteBackFault.NO_FLOCK,
                    "The file system grants no flock(2) on %s (%s), so nothing was written. Move the project to a local disk."
                            .formatted(file, e.getMessage()),
                    e);
        }
    }

    private static boolean pause() {
        try {
            Thread.sleep(POLL_MILLIS);
            return true;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    private static Path create(Path path, IOConsumer<Path> creation) throws IOException {
        try {
            creation.accept(path);
            FileOwnership.copy(path.resolve("..").normalize(), path);
        } catch (FileAlreadyExistsException e) {
            if (!Files.isDirectory(path, NOFOLLOW_LINKS) && !Files.isRegularFile(path, NOFOLLOW_LINKS)) {
                throw new IOException(path + " is a link or a special file", e);
            }
        }
        return path;
    }
}
