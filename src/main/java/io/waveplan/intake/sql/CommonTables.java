package io.waveplan.intake.sql;

import io.waveplan.intake.names.Spelling;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The common table expressions that are in scope. Each hides a table of its name until its statement ends. */
final class CommonTables {
    private final Map<String, Entry> inScope = new HashMap<>();

    /**
     * One common table expression.
     *
     * @param visibleFrom the position before which its name may still mean a table, as within its own query
     * @param usesBefore how many uses were found before its query
     */
    record Entry(int visibleFrom, int usesBefore, @Nullable Entry hidden) {}

    /** Reads {@code name [(columns)] AS [MATERIALIZED] (}, and gives the position of that parenthesis; else the start. */
    int declare(Tokens tokens, int start, Frame frame, int usesBefore) {
        int as = tokens.skipParentheses(start + 1);
        int open = tokens.skip(as + 1, Token.NOT, Token.MATERIALIZED);
        if (!tokens.isName(start) || !tokens.is(as, Token.AS) || !tokens.is(open, Token.OPEN_PAREN)) {
            return start;
        }
        String name = Spelling.key(tokens.text(start));
        boolean recursive = frame.recursive || tokens.dialect == Dialect.TSQL;
        inScope.put(name, new Entry(recursive ? start : tokens.after(open), usesBefore, inScope.get(name)));
        if (frame.commonTables.isEmpty()) {
            frame.commonTables = new ArrayList<>();
        }
        frame.commonTables.add(name);
        return open;
    }

    @Nullable
    Entry find(Dotted name) {
        return inScope.isEmpty() || !name.isSimple() ? null : inScope.get(name.lastKey());
    }

    void forget(Frame frame) {
        frame.commonTables.forEach(name -> inScope.computeIfPresent(name, (same, entry) -> entry.hidden));
    }
}
