package io.waveplan.intake;

import java.util.Set;

/** What operating systems and version control leave among a user's files. */
final class Clutter {
    private static final Set<String> NAMES = Set.of("__MACOSX", ".DS_Store", ".git", ".locks");

    private Clutter() {}

    static boolean isClutter(String fileName) {
        return fileName.startsWith("._") || NAMES.contains(fileName);
    }

    static boolean isInPath(String path) {
        for (String part : path.split("/", -1)) {
            if (isClutter(part)) {
                return true;
            }
        }
        return false;
    }
}
