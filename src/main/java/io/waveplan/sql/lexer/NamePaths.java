package io.waveplan.sql.lexer;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/** Takes apart a qualified name that one token holds. */
final class NamePaths {

    private static final String TERM = "(?:'[^'\\r\\n]*+'|\"[^\"\\r\\n]*+\"|:?[\\w.]++|\\$\\{[\\w.]++})";
    private static final Pattern TERMS = Pattern.compile(TERM);

    /** Strings and parameters in parentheses, joined by {@code ||} or by CONCAT. */
    static final Pattern JOINED = Pattern.compile(
            "(?i)\\s*+\\(\\s*+(?:T(?:\\s*+\\|\\|\\s*+T)++|concat\\s*+\\(\\s*+T(?:\\s*+,\\s*+T)++\\s*+\\))\\s*+\\)"
                    .replace("T", TERM));

    private NamePaths() {}

    /** The name that such terms give, in which each parameter is a placeholder. */
    static String join(String expression) {
        return TERMS.matcher(expression.replaceFirst("(?i)^concat\\s*+\\(", ""))
                .results()
                .map(MatchResult::group)
                .map(term -> switch (term.charAt(0)) {
                    case '\'', '"' -> term.substring(1, term.length() - 1);
                    case '$' -> term;
                    default -> "${" + StringUtils.stripStart(term, ":") + "}";
                })
                .collect(Collectors.joining());
    }

    /** Splits at the dots outside double quotes and a template's braces. */
    static List<String> split(String path) {
        List<String> parts = new ArrayList<>(3);
        boolean quoted = false;
        boolean braced = false;
        int start = 0;
        for (int at = 0; at < path.length(); at++) {
            char letter = path.charAt(at);
            quoted ^= letter == '"';
            braced = letter == '{' || (braced && letter != '}');
            if (letter == '.' && !quoted && !braced && at > 0 && at < path.length() - 1) {
                parts.add(path.substring(start, at));
                start = at + 1;
            }
        }
        parts.add(path.substring(start));
        return parts;
    }

    /** A part keeps its backticks only where it could be mistaken without them. */
    static List<String> inBackticks(String quoted) {
        return split(quoted.substring(1, quoted.length() - 1)).stream()
                .map(part ->
                        part.isEmpty() || StringUtils.containsAny(part, " .,;#()[]\"/\\") ? "`" + part + "`" : part)
                .toList();
    }
}
