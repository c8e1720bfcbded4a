package io.waveplan.platform;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import javax.sql.DataSource;
import org.springframework.boot.autoconfigure.AbstractDependsOnBeanFactoryPostProcessor;
import org.springframework.stereotype.Component;

/** The folder of the embedded database. A new one is for its owner alone, as object names are confidential. */
@Component
final class DataFolder {
    private final Path realPath;

    DataFolder(Settings settings) throws IOException {
        Path folder = Path.of(settings.dataDir());
        if (!Files.isDirectory(folder)) {
            Files.createDirectories(folder);
            if (folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
                Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
            }
        }
        this.realPath = folder.toRealPath();
    }

    boolean contains(Path real) {
        return real.startsWith(realPath);
    }

    /** SQLite creates its file, but not the folder. */
    @Component
    static final class BeforeDataSource extends AbstractDependsOnBeanFactoryPostProcessor {
        BeforeDataSource() {
            super(DataSource.class, DataFolder.class);
        }
    }
}
