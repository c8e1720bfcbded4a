package io.waveplan.intake.input;

import com.google.errorprone.annotations.MustBeClosed;
import io.waveplan.estate.InvalidInputException;
import io.waveplan.estate.InvalidInputException.InputFault;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;

/** Files and folders on disk. Of a SCAI project only the registry is walked: its other folders can be huge. */
public final class DiskInput implements Input {
    private static final List<String> REGISTRY_FOLDERS = List.of("registry", ".scai/registry");

    private final List<Path> paths;
    private final Predicate<Path> readable;

    /**
     * Takes the paths to read.
     *
     * @param readable whether a real path may be read. A folder that may not is passed over, and a link that leads
     *     to such a place fails the run
     */
    public DiskInput(List<Path> paths, Predicate<Path> readable) {
        this.paths = List.copyOf(paths);
        this.readable = readable;
    }

    @Override
    public void forEachFile(FileHandler handler) throws IOException {
        FolderWalk walk = new FolderWalk(handler);
        for (Path path : paths) {
            Path last = path.toAbsolutePath().normalize().getFileName();
            String name = last == null ? "" : last.toString();
            walk.visit(resolve(path, path.toString()), name, true);
        }
    }

    static InvalidInputException unreadable(String name, IOException cause) {
        String reason = cause instanceof NoSuchFileException
                ? "there is no such file or folder. Check the path."
                : cause instanceof AccessDeniedException
                        ? "permission to read it is denied. Give this user read access."
                        : "it can't be read (" + cause.getMessage() + ").";
        return InvalidInputException.inFile(InputFault.UNREADABLE_PATH, name, reason);
    }

    private Path resolve(Path path, String name) {
        try {
            Path real = path.toRealPath();
            if (readable.test(real)) {
                return real;
            }
        } catch (IOException e) {
            throw unreadable(name, e);
        }
        throw InvalidInputException.inFile(
                InputFault.UNREADABLE_PATH, name, "it leads outside the project roots. Replace the link with a copy.");
    }

    private final class FolderWalk {
        private final FileHandler handler;
        private final Set<Path> visitedFolders = new HashSet<>();

        FolderWalk(FileHandler handler) {
            this.handler = handler;
        }

        void visit(Path path, String name, boolean given) throws IOException {
            BasicFileAttributes attributes = attributes(path, name);
            if (attributes.isSymbolicLink()) {
                visit(resolve(path, name), name, given);
            } else if (attributes.isRegularFile()) {
                handler.handle(InputFile.onDisk(name, given, path, attributes.size()));
            } else if (attributes.isDirectory() && readable.test(path) && visitedFolders.add(path)) {
                visitFolder(path, name);
            }
        }

        private void visitFolder(Path folder, String name) throws IOException {
            boolean project = false;
            for (String registry : REGISTRY_FOLDERS) {
                if (Files.isDirectory(folder.resolve(registry))) {
                    String registryName = name + "/" + registry;
                    visit(resolve(folder.resolve(registry), registryName), registryName, false);
                    project |= holdsJson(folder.resolve(registry), registryName);
                }
            }
            try (DirectoryStream<Path> children = list(folder, name)) {
                for (Path child : children) {
                    String childName = child.getFileName().toString();
                    boolean wanted = !project || Files.isRegularFile(child, LinkOption.NOFOLLOW_LINKS);
                    String childPath = name + "/" + childName;
                    if (handler.wants(childPath, wanted) && !IgnoredFiles.isIgnored(childName)) {
                        visit(child, childPath, false);
                    }
                }
            }
        }

        private static boolean holdsJson(Path folder, String name) throws IOException {
            try (DirectoryStream<Path> children = list(folder, name)) {
                for (Path child : children) {
                    if (child.toString().toLowerCase(Locale.ROOT).endsWith(".json")) {
                        return true;
                    }
                }
                return false;
            }
        }

        private static BasicFileAttributes attributes(Path path, String name) {
            try {
                return Files.readAttributes(path, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
            } catch (IOException e) {
                throw unreadable(name, e);
            }
        }

        @MustBeClosed
        private static DirectoryStream<Path> list(Path folder, String name) {
            try {
                return Files.newDirectoryStream(folder);
            } catch (IOException e) {
                throw unreadable(name, e);
            }
        }
    }
}
