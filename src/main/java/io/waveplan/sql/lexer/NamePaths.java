package io.waveplan.sql.lexer;

import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** Takes apart a qualified name that one token holds. */
final class NamePaths {

    private NamePaths() {}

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
