package io.waveplan.sql.references;

import io.waveplan.sql.lexer.DialectTrait;
import io.waveplan.sql.lexer.Token;
import io.waveplan.sql.lexer.Tokens;
import io.waveplan.sql.names.Identifiers;
import io.waveplan.sql.statements.QualifiedName;
import java.util.HashSet;
import java.util.Set;

/**
 * Tells {@code b.lines} in {@code FROM baskets b, b.lines l} from a table in a schema. That is settled only at the end of
 * a definition, as a subquery in a select list comes before the alias that it uses.
 */
final class ArrayPaths {

    private final Set<String> aliases = new HashSet<>();
    private final Set<QualifiedName> candidates = new HashSet<>();

    /** Takes note of an item in a list of tables. Gives the position after it if it is surely a path, else its own. */
    int read(Tokens tokens, int at, QualifiedName name, boolean nested) {
        if (tokens.is(at, "unpivot") && tokens.isName(at + 1) && tokens.is(at - 1, Token.COMMA)) {
            return skipSteps(tokens, at + 2);
        }
        int end = skipSteps(tokens, name.end());
        if (end > name.end()) {
            return end;
        }
        // The first table of a statement has nothing before it to go through.
        if (!name.isSimple() && (nested || !tokens.is(at - 1, Token.FROM))) {
            candidates.add(name);
        }
        if (!tokens.is(end, Token.AS) && !tokens.at(end).isPlainName()) {
            aliases.add(name.lastKey());
        }
        return at;
    }

    void addAlias(Tokens tokens, int at) {
        if (tokens.dialect().has(DialectTrait.ARRAY_PATHS_IN_FROM)) {
            aliases.add(Identifiers.key(tokens.text(at)));
        }
    }

    /** Whether the name starts with an alias. A schema may be called the same, so it could still be a table. */
    boolean mayBePath(QualifiedName name) {
        return !candidates.isEmpty() && candidates.contains(name) && aliases.contains(name.firstKey());
    }

    /** Skips the likes of {@code [0].parts}. */
    private static int skipSteps(Tokens tokens, int from) {
        int at = from;
        while (tokens.is(at, Token.DOT)
                || (tokens.is(at, Token.OPEN_PAREN) && tokens.text(at).equals("["))) {
            at = tokens.is(at, Token.DOT) ? at + 2 : tokens.after(at);
        }
        return at;
    }
}
