package io.waveplan.platform.storage;

import io.waveplan.platform.ServiceSettings;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import javax.sql.DataSource;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.autoconfigure.AbstractDependsOnBeanFactoryPostProcessor;
import org.springframework.stereotype.Component;

/** The folder of the embedded database. A new one is for its owner alone, as object names are confidential. */
@Component
public final class DataFolder {
    private final Path realPath;

    DataFolder(ServiceSettings settings, @Value("${spring.datasource.url}") String databaseUrl) throws IOException {
        Path folder = Path.of(settings.dataDir());
        if (!Files.isDirectory(folder)) {
            Files.createDirectories(folder);
            if (supportsPosixPermissions(folder)) {
                Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
            }
        }
        this.realPath = folder.toRealPath();
        if (databaseUrl.startsWith("jdbc:sqlite:") && supportsPosixPermissions(folder)) {
            // The folder may be the operator's own. SQLite gives its other files the mode of this one.
            File database = folder.resolve("waveplan.db").toFile();
            database.createNewFile();
            Files.setPosixFilePermissions(database.toPath(), PosixFilePermissions.fromString("rw-------"));
        }
    }

    public boolean contains(Path real) {
        return real.startsWith(realPath);
    }

    public Path resolve(String fileName) {
        return realPath.resolve(fileName);
    }

    /** Writes a file that nobody but its owner can read at any moment, and waits until it is on the disk. */
    public static void writeSecret(Path file, String secret) throws IOException {
        Files.deleteIfExists(file);
        if (supportsPosixPermissions(file)) {
            Files.createFile(file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
        }
        Files.writeString(file, secret, StandardOpenOption.CREATE, StandardOpenOption.SYNC);
    }

    private static boolean supportsPosixPermissions(Path path) {
        return path.getFileSystem().supportedFileAttributeViews().contains("posix");
    }

    /** SQLite creates its file, but not the folder. */
    @Component
    static final class BeforeDataSource extends AbstractDependsOnBeanFactoryPostProcessor {
        BeforeDataSource() {
            super(DataSource.class, DataFolder.class);
        }
    }
}
