package io.waveplan.intake.scripts;

import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** The order in which scripts run, as far as their paths tell: {@code V2__orders.sql} before {@code V10__items.sql}. */
final class FileOrder {
    private static final Pattern NUMBER = Pattern.compile("\\d++");
    private static final int WIDEST_NUMBER = 24;

    private static final Pattern MIGRATION = Pattern.compile(
            "(?:^|/)(?:(?:V\\d[\\d._]*__|20\\d\\d[-_]?[01]\\d[-_]?[0-3]\\d)[^/]*+$|(?i:migrations?|migrate)/)|[/._]up\\.sql$");

    private FileOrder() {}

    /** Whether the file is named as a migration tool wants it, or after its day. Other numbered scripts often end by cleaning up. */
    static boolean isMigration(String path) {
        return MIGRATION.matcher(path).find() && !UndoScripts.isNamedAsOne(path);
    }

    /** The path with its numbers at one width, which sorts in the order of running. The "1" of "1.1" comes before it. */
    static String sortKey(String path) {
        String stem = path.lastIndexOf('.') > path.lastIndexOf('/') ? StringUtils.substringBeforeLast(path, ".") : path;
        return NUMBER.matcher(stem.replace("__", "\t"))
                        .replaceAll(number -> StringUtils.leftPad(number.group(), WIDEST_NUMBER, '0'))
                + '\0'
                + path;
    }

    /** Whether one of two files surely runs after the other: they are the same, or first differ in a number. */
    static boolean areInSequence(String path, String other) {
        if (path.equals(other)) {
            return true;
        }
        String one = sortKey(path);
        String two = sortKey(other);
        int at = StringUtils.indexOfDifference(one, two);
        return (at < Math.min(one.length(), two.length()) && isDigit(one, at) && isDigit(two, at))
                || continuesNumber(one, at)
                || continuesNumber(two, at);
    }

    private static boolean continuesNumber(String key, int at) {
        return isDigit(key, at - 1) && isDigit(key, at + 1) && (key.charAt(at) == '.' || key.charAt(at) == '_');
    }

    private static boolean isDigit(String text, int at) {
        return at >= 0 && at < text.length() && Character.isDigit(text.charAt(at));
    }
}
