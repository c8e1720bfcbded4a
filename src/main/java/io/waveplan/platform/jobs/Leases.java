package io.waveplan.platform.jobs;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.commons.io.file.PathUtils;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.sql.init.dependency.DependsOnDatabaseInitialization;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Gives the leases of work that changes other systems.
 *
 * <p>SQLite has one writer at a time, so a long write holds up every renewal. But all who use its file are on one
 * machine, where a lock on a file beside it says for certain whether a worker lives. So there a lease is also such a
 * lock, and lasts for as long as that does.
 */
@Component
@DependsOnDatabaseInitialization
public final class Leases implements AutoCloseable {
    /** There is one channel, as closing any would give up all of the process's locks on the file. */
    private final @Nullable FileChannel locks;

    Leases(JdbcClient jdbc, @Value("${spring.datasource.url}") String databaseUrl) throws IOException {
        String database = databaseUrl.startsWith("jdbc:sqlite:")
                ? jdbc.sql("select file from pragma_database_list where name = 'main'")
                        .query(String.class)
                        .single()
                : "";
        this.locks = database.isEmpty() ? null : openBeside(Path.of(database));
    }

    /** Like SQLite's own files it has the database's mode, as whoever can open it could hold a lock and so stall a wave. */
    private static FileChannel openBeside(Path database) throws IOException {
        Path file = Path.of(database + "-leases");
        Set<OpenOption> options = Set.of(StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        return PathUtils.isPosix(database)
                ? FileChannel.open(
                        file, options, PosixFilePermissions.asFileAttribute(Files.getPosixFilePermissions(database)))
                : FileChannel.open(file, options);
    }

    /** As {@link Lease#acquire}, for the work that has this name. */
    public <T> Optional<Lease<T>> acquire(
            String name, Supplier<Optional<T>> acquisition, Function<T, Optional<T>> renewal) {
        if (locks == null) {
            return Lease.acquire(acquisition, renewal);
        }
        FileLock lock = tryLock(locks, name);
        if (lock == null) {
            return Optional.empty();
        }
        Optional<Lease<T>> lease = Optional.empty();
        try {
            lease = Lease.acquire(acquisition, renewal, System::nanoTime, lock);
            return lease;
        } finally {
            if (lease.isEmpty()) {
                Uncheck.run(lock::release);
            }
        }
    }

    @Override
    public void close() throws IOException {
        if (locks != null) {
            locks.close();
        }
    }

    /** Each name has a byte of its own. A lock may lie past the end, so the file stays empty. */
    private static @Nullable FileLock tryLock(FileChannel file, String name) {
        try {
            return file.tryLock(UUID.nameUUIDFromBytes(name.getBytes(UTF_8)).getMostSignificantBits() >>> 2, 1, false);
        } catch (OverlappingFileLockException e) {
            return null;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
