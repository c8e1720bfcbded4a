package io.waveplan.intake;

import java.util.Set;

/** What operating systems, Excel, version control and package managers leave among a user's files. */
final class Clutter {
    private static final Set<String> NAMES =
            Set.of("__MACOSX", ".DS_Store", ".git", ".locks", "dbt_packages", "node_modules");

    private Clutter() {}

    static boolean isClutter(String fileName) {
        return fileName.startsWith("._") || fileName.startsWith("~$") || NAMES.contains(fileName);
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
