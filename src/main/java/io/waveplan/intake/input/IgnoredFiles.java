package io.waveplan.intake.input;

import java.util.Set;

/** What operating systems, Excel, version control and package managers leave among a user's files. */
final class IgnoredFiles {
    private static final Set<String> NAMES =
            Set.of("__MACOSX", ".DS_Store", ".git", ".locks", "dbt_packages", "node_modules");

    private IgnoredFiles() {}

    static boolean isIgnored(String fileName) {
        return fileName.startsWith("._") || fileName.startsWith("~$") || NAMES.contains(fileName);
    }

    static boolean isAnyPartIgnored(String path) {
        for (String part : path.split("/", -1)) {
            if (isIgnored(part)) {
                return true;
            }
        }
        return false;
    }
}
