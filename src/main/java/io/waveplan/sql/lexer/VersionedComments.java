package io.waveplan.sql.lexer;

import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Comments that start with {@code /*!} or {@code /*M!} and a version, whose text a server of that version runs. */
final class VersionedComments {
    /** No server has a version of all nines, which dump tools use for commands to the client. */
    static final Pattern OPENER = Pattern.compile("/\\*M?!(?!99999)(?:\\d{5,6})?");

    private static final Pattern IN_GAP =
            Pattern.compile("(?<opener>" + OPENER + ")|(?<closer>\\*/)|(?s:/\\*.*?(?:\\*/|\\z))|(?:#|--)[^\\r\\n]*+");

    private VersionedComments() {}

    /**
     * A statement may start or end within such a comment. This blanks the marks whose partners lie outside it, so that its
     * text runs by itself. Whole comments stay, as they may hold what only some servers know.
     */
    static void balance(Tokens statement, char[] text) {
        Matcher marks = IN_GAP.matcher(new String(text));
        int openerStart = 0;
        int openerEnd = 0;
        for (int at = 1; at < statement.size(); at++) {
            marks.region(statement.endOf(at - 1), statement.startOf(at));
            while (marks.regionEnd() - marks.regionStart() > 1 && marks.find()) {
                if (marks.start("opener") >= 0) {
                    openerStart = marks.start();
                    openerEnd = marks.end();
                } else if (marks.start("closer") >= 0) {
                    if (openerStart == openerEnd) {
                        Arrays.fill(text, marks.start(), marks.end(), ' ');
                    }
                    openerStart = openerEnd;
                }
            }
        }
        Arrays.fill(text, openerStart, openerEnd, ' ');
    }
}
