package io.waveplan.intake.registry.writeback;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;

/** Keeps a registry its owner's, so that SCAI can go on writing after another user, such as root, has. */
final class FileOwnership {
    private FileOwnership() {}

    /** Gives a new file the group and the owner of another, as far as this user may. */
    static void copy(Path model, Path created) throws IOException {
        PosixFileAttributes wanted = Files.readAttributes(model, PosixFileAttributes.class);
        PosixFileAttributeView view = Files.getFileAttributeView(created, PosixFileAttributeView.class, NOFOLLOW_LINKS);
        try {
            view.setGroup(wanted.group());
            view.setOwner(wanted.owner());
        } catch (FileSystemException e) {
            // Only root may give a file away. It stays this user's, as with any editor.
        }
    }
}
