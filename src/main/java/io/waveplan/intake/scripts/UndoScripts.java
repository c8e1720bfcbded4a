package io.waveplan.intake.scripts;

import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds the files that take a migration back, and so don't run. A name alone proves nothing: the migration has to be there. */
final class UndoScripts {
    private static final Pattern FLYWAY = Pattern.compile("([VU])(\\d[\\d._]*?)__.*+");
    private static final Pattern UNDO = Pattern.compile("(?:(.*)([._-]))?(?:down|undo|rollback)");
    private static final Pattern DO = Pattern.compile("(.*)[._-](?:up|do)");
    private static final Pattern NUMBER = Pattern.compile("\\d++");

    /** What stands beside a plain {@code down.sql} or {@code rollback.sql}. */
    private static final List<String> DO_NAMES =
            List.of("up", "do", "migration", "migrate", "deploy", "apply", "upgrade", "install", "forward", "change");

    private final Set<String> versions = new HashSet<>();
    private final Set<String> names = new HashSet<>();
    private final Set<String> namesInFolders = new HashSet<>();

    private UndoScripts(Collection<String> files) {
        for (String file : files) {
            Matcher flyway = FLYWAY.matcher(file.substring(folderOf(file).length()));
            if (flyway.matches() && flyway.group(1).equals("V")) {
                versions.add(flyway.group(2).replace('_', '.'));
            }
            String stem = stemOf(file);
            if (!isUndoStem(stem)) {
                Matcher forward = DO.matcher(stem);
                names.add(forward.matches() ? forward.group(1) : stem);
                namesInFolders.add(folderOf(file) + stem);
                namesInFolders.add(folderOf(file) + numberOf(stem));
            }
        }
    }

    static Set<String> among(Collection<String> files) {
        if (files.stream().noneMatch(UndoScripts::isNamedAsOne)) {
            return Set.of();
        }
        UndoScripts scripts = new UndoScripts(files);
        return files.stream().filter(scripts::undoesAnother).collect(Collectors.toSet());
    }

    /** Without its migration such a file is read, but what it drops stays. */
    static boolean isNamedAsOne(String file) {
        Matcher flyway = FLYWAY.matcher(file.substring(folderOf(file).length()));
        return flyway.matches() ? flyway.group(1).equals("U") : isUndoStem(stemOf(file));
    }

    /** The pattern backtracks through the whole name, so the ending is tested first. */
    private static boolean isUndoStem(String stem) {
        return (stem.endsWith("down") || stem.endsWith("undo") || stem.endsWith("rollback"))
                && UNDO.matcher(stem).matches();
    }

    private boolean undoesAnother(String file) {
        Matcher flyway = FLYWAY.matcher(file.substring(folderOf(file).length()));
        if (flyway.matches()) {
            return flyway.group(1).equals("U")
                    && versions.contains(flyway.group(2).replace('_', '.'));
        }
        Matcher undo = UNDO.matcher(stemOf(file));
        if (!undo.matches()) {
            return false;
        }
        String name = undo.group(1);
        if (name == null) {
            return DO_NAMES.stream().anyMatch(each -> namesInFolders.contains(folderOf(file) + each));
        }
        // In 002_drill_down the last word may be part of the name. In 002_drop.down and 002_rollback it can't.
        String number = numberOf(name);
        boolean dotted = undo.group(2).equals(".");
        return (names.contains(name) && (dotted || !number.isEmpty()))
                || (!number.isEmpty()
                        && (dotted || number.equals(name))
                        && namesInFolders.contains(folderOf(file) + number));
    }

    private static String stemOf(String file) {
        String name = file.substring(folderOf(file).length());
        return name.substring(0, name.contains(".") ? name.lastIndexOf('.') : name.length())
                .toLowerCase(Locale.ROOT);
    }

    private static String folderOf(String file) {
        return file.substring(0, file.lastIndexOf('/') + 1);
    }

    private static String numberOf(String stem) {
        Matcher number = NUMBER.matcher(stem);
        return number.lookingAt() ? number.group() : "";
    }
}
