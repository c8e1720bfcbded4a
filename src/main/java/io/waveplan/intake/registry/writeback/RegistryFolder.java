package io.waveplan.intake.registry.writeback;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import io.waveplan.intake.registry.documents.UnitState;
import io.waveplan.intake.registry.writeback.WriteBackException.WriteBackFault;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOBiConsumer;
import org.apache.commons.lang3.exception.ExceptionUtils;
import tools.jackson.databind.node.ObjectNode;

/** A SCAI registry on disk, which waves and progress can be written back to. */
public final class RegistryFolder {
    /** How long to wait for SCAI's lock, where the caller has no better idea. */
    public static final Duration LOCK_TIMEOUT = Duration.ofSeconds(30);

    private final Path folder;

    /**
     * What an update did, in units.
     *
     * @param changed those whose files were written; the next three say how many of them changed in each way
     * @param unchanged those whose files needed no change
     * @param unknownIds those that no file holds, in order
     * @param unwrittenDeployments those whose deployment has no field to go into, in order
     * @param outOfScope those that got a wave, but that the registry has out of scope, in order
     */
    public record WriteBackResult(
            int changed,
            int wavesChanged,
            int scopesChanged,
            int statusesChanged,
            int unchanged,
            List<String> unknownIds,
            List<String> unwrittenDeployments,
            List<String> outOfScope) {}

    private RegistryFolder(Path folder) {
        this.folder = folder;
    }

    /**
     * Finds the one registry among some paths, each of which may be a project or its registry folder.
     *
     * @param allowed whether a real path may be written to
     * @throws WriteBackException if there is none, or several, or this system can't take its lock
     */
    public static RegistryFolder find(List<Path> paths, Predicate<Path> allowed) {
        List<Path> found = new ArrayList<>();
        for (Path path : paths) {
            List<Path> places = path.toAbsolutePath().normalize().endsWith("registry")
                    ? List.of(path, path.resolve("registry"), path.resolve(".scai/registry"))
                    : List.of(path.resolve("registry"), path.resolve(".scai/registry"));
            for (Path place : places) {
                try {
                    Path real = Files.isDirectory(place) ? place.toRealPath() : null;
                    if (real != null
                            && allowed.test(real)
                            && !found.contains(real)
                            && !filesOf(real).isEmpty()) {
                        found.add(real);
                    }
                } catch (IOException e) {
                    throw notWritable(place, e);
                }
            }
        }
        if (found.size() != 1) {
            throw new WriteBackException(
                    WriteBackFault.NO_REGISTRY,
                    found.isEmpty()
                            ? "There is no SCAI registry to update in %s. Give the folder of a project, with registry/<id>.json; an archive or a file can't be updated."
                                    .formatted(paths)
                            : "There are several SCAI registries, %s. Give the one to update.".formatted(found));
        }
        RegistryLock.load();
        return new RegistryFolder(found.get(0));
    }

    public Path path() {
        return folder;
    }

    /**
     * Writes the states of units, by id, under SCAI's lock. Every file is read again, and none is replaced until all
     * are known to be sound and all new texts are on the disk.
     *
     * @param states asked once the lock is held, so that whoever has waited for it writes nothing older than it finds
     * @throws WriteBackException if that can't be done
     */
    @SuppressWarnings("try") // The lock only has to be held.
    public WriteBackResult update(Supplier<Map<String, UnitState>> states, Duration timeout) {
        try (RegistryLock lock = RegistryLock.take(folder, timeout);
                AtomicFileReplacements replacements = new AtomicFileReplacements()) {
            WriteBackResult result = compare(states.get(), replacements::add);
            replacements.commit();
            return result;
        } catch (IOException e) {
            throw notWritable(folder, e);
        }
    }

    /** What an update would do now. It writes nothing, not even the lock's file. */
    public WriteBackResult preview(Map<String, UnitState> states) {
        try {
            return compare(states, (file, changed) -> {});
        } catch (IOException e) {
            throw notWritable(folder, e);
        }
    }

    private WriteBackResult compare(Map<String, UnitState> states, IOBiConsumer<Path, ObjectNode> changes)
            throws IOException {
        EntryUpdates update = new EntryUpdates(states, changes);
        for (Path file : filesOf(folder)) {
            update.update(file);
        }
        return update.result();
    }

    private static List<Path> filesOf(Path folder) throws IOException {
        try (Stream<Path> children = Files.list(folder)) {
            return children.filter(RegistryFolder::isEntryFile).sorted().toList();
        }
    }

    private static boolean isEntryFile(Path path) {
        String name = String.valueOf(path.getFileName());
        return name.toLowerCase(Locale.ROOT).endsWith(".json")
                && !name.startsWith("._")
                && !Files.isDirectory(path, NOFOLLOW_LINKS);
    }

    private static WriteBackException notWritable(Path folder, IOException cause) {
        return new WriteBackException(
                WriteBackFault.NOT_WRITABLE,
                "The registry %s can't be updated (%s), and is as it was. Check this user's access and the free space."
                        .formatted(folder, ExceptionUtils.getMessage(cause)),
                cause);
    }
}
