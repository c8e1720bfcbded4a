package io.waveplan.sql.references;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the statements in the string literals of JavaScript, Python, Java or Scala. */
final class EmbeddedSql {

    private static final Pattern STATEMENT =
            Pattern.compile("(?i)\\s*+(?:select|with|insert|update|delete|merge|truncate|call|create|copy)\\s");

    private static final Pattern INTERPOLATION = Pattern.compile("\\$?\\{[^{}]*+}");

    /** What joins two literals: nothing, a plus, or a simple value between two. */
    private static final Pattern JOINT = Pattern.compile("[\\s\\\\]*+(?:\\+\\s*+([\\w.()\\[\\]]++\\s*+\\+\\s*+)?)?f?");

    private static final Pattern PLUS = Pattern.compile("\\s*+\\+");

    private final String code;
    private final List<String> statements = new ArrayList<>();
    private final StringBuilder text = new StringBuilder();
    private int lastEnd;

    private EmbeddedSql(String code) {
        this.code = code;
    }

    /** Each has a {@link TextValue#GAP} for a part that the code fills in. */
    static List<String> in(String code) {
        EmbeddedSql found = new EmbeddedSql(code);
        int at = 0;
        while (at < code.length()) {
            at = found.read(at);
        }
        found.endText();
        return found.statements;
    }

    private int read(int at) {
        char first = code.charAt(at);
        if (first == '#' || code.startsWith("//", at)) {
            return after("\n", at);
        }
        if (code.startsWith("/*", at)) {
            return after("*/", at + 2);
        }
        return first == '\'' || first == '"' || first == '`' ? literal(at, first) : at + 1;
    }

    private int after(String end, int from) {
        int at = code.indexOf(end, from);
        return at < 0 ? code.length() : at + end.length();
    }

    private int literal(int open, char first) {
        Matcher joint = JOINT.matcher(code).region(lastEnd, open);
        if (!joint.matches()) {
            endText();
        } else if (joint.group(1) != null) {
            text.append(TextValue.GAP);
        }
        String one = String.valueOf(first);
        String quote = code.startsWith(one.repeat(3), open) ? one.repeat(3) : one;
        // A quote in a regular expression spoils no more than its line.
        boolean ofOneLine = quote.length() == 1 && first != '`';
        int at = open + quote.length();
        for (; at < code.length() && !code.startsWith(quote, at) && !(ofOneLine && code.charAt(at) == '\n'); at++) {
            boolean escaped = code.charAt(at) == '\\' && at + 1 < code.length();
            char letter = code.charAt(escaped ? ++at : at);
            text.append(escaped && "nrt".indexOf(letter) >= 0 ? '\n' : letter);
        }
        lastEnd = Math.min(code.length(), at + quote.length());
        return lastEnd;
    }

    private void endText() {
        if (STATEMENT.matcher(text).lookingAt()) {
            String gap = String.valueOf(TextValue.GAP);
            boolean goesOn = PLUS.matcher(code).region(lastEnd, code.length()).lookingAt();
            statements.add(INTERPOLATION.matcher(text).replaceAll(gap) + (goesOn ? gap : ""));
        }
        text.setLength(0);
    }
}
