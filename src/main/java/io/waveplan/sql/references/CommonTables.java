package io.waveplan.sql.references;

import io.waveplan.sql.lexer.SqlDialect;
import io.waveplan.sql.lexer.Token;
import io.waveplan.sql.lexer.Tokens;
import io.waveplan.sql.names.Identifiers;
import io.waveplan.sql.statements.QualifiedName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The common table expressions that are in scope. Each hides a table of its name until its statement ends. */
final class CommonTables {
    private final Map<String, CommonTableExpression> inScope = new HashMap<>();

    /**
     * One common table expression.
     *
     * @param visibleFrom the position before which its name may still mean a table, as within its own query
     * @param usesBefore how many uses were found before its query
     */
    record CommonTableExpression(
            int visibleFrom, int usesBefore, @Nullable CommonTableExpression hidden) {}

    /** Reads {@code name [(columns)] AS [MATERIALIZED] (}, and gives the position of that parenthesis; else the start. */
    int declare(Tokens tokens, int start, QueryFrame frame, int usesBefore) {
        int as = tokens.skipParentheses(start + 1);
        int open = tokens.skip(as + 1, Token.NOT, Token.MATERIALIZED);
        if (!tokens.isName(start) || !tokens.is(as, Token.AS) || !tokens.is(open, Token.OPEN_PAREN)) {
            return start;
        }
        String name = Identifiers.key(tokens.text(start));
        boolean recursive = frame.recursive || tokens.dialect == SqlDialect.TSQL;
        inScope.put(
                name, new CommonTableExpression(recursive ? start : tokens.after(open), usesBefore, inScope.get(name)));
        if (frame.commonTables.isEmpty()) {
            frame.commonTables = new ArrayList<>();
        }
        frame.commonTables.add(name);
        return open;
    }

    @Nullable
    CommonTableExpression find(QualifiedName name) {
        return inScope.isEmpty() || !name.isSimple() ? null : inScope.get(name.lastKey());
    }

    void forget(QueryFrame frame) {
        frame.commonTables.forEach(name -> inScope.computeIfPresent(name, (same, entry) -> entry.hidden));
    }
}
