package io.waveplan.sql.references;

import static java.util.Objects.requireNonNull;

import io.waveplan.sql.lexer.SqlDialect;
import io.waveplan.sql.lexer.Token;
import io.waveplan.sql.lexer.Tokens;
import io.waveplan.sql.lexer.WordTable;
import io.waveplan.sql.names.Identifiers;
import io.waveplan.sql.names.NameRole;
import io.waveplan.sql.statements.QualifiedName;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * The statements that are open at a place in the text, one for each depth of parentheses, and the names in their lists
 * of tables: which are objects, and which are aliases or common table expressions. The stack is its own, so no depth
 * overflows it.
 */
final class QueryStack {
    private static final WordTable<Boolean> HINTS =
            WordTable.setOf("nolock readuncommitted updlock rowlock tablock tablockx holdlock readpast xlock index");

    /** T-SQL's functions whose first argument is a table. */
    private static final WordTable<Boolean> ON_TABLES =
            WordTable.setOf("changetable containstable freetexttable semantickeyphrasetable semanticsimilaritytable");

    private final Tokens tokens;
    private final ReferenceCollector references;
    private final CallScanner calls;
    private final CommonTables commonTables = new CommonTables();
    private final Deque<QueryFrame> outer = new ArrayDeque<>();
    private QueryFrame frame = new QueryFrame(-1);

    QueryStack(Tokens tokens, ReferenceCollector references, CallScanner calls) {
        this.calls = calls;
        this.tokens = tokens;
        this.references = references;
    }

    QueryFrame innermost() {
        return frame;
    }

    /** Ends the statements that are still open. */
    void finish() {
        endStatement();
        while (!outer.isEmpty()) {
            frame = outer.pop();
            endStatement();
        }
    }

    void endStatement() {
        if (frame.target != null && !frame.targetFound) {
            table(frame.target, requireNonNull(frame.verb), frame.target.end());
        }
        commonTables.forget(frame);
        frame.reset();
    }

    int open(int at) {
        QueryFrame inner = new QueryFrame(at);
        inner.derived = inner.inFrom = inner.expectsTable = frame.expectsTable;
        // PL/SQL calls a supertype's method as "(self AS shape).area".
        inner.cast = tokens.is(at - 1, Token.CAST)
                || (tokens.is(at + 2, Token.AS) && tokens.is(tokens.after(at), Token.DOT));
        frame.expectsTable = false;
        outer.push(frame);
        frame = inner;
        return at + 1;
    }

    int close(int at) {
        if (outer.isEmpty()) {
            return at + 1;
        }
        boolean derived = frame.derived;
        endStatement();
        frame = outer.pop();
        return derived ? alias(at + 1, null) : at + 1;
    }

    int commonTable(int at) {
        int next = commonTables.declare(tokens, at, frame, references.count());
        if (next > at) {
            references.declare(tokens, at);
        }
        return next;
    }

    /** Reads one item of a list of tables. */
    int tableReference(int at) {
        if (tokens.is(at, Token.VARIABLE)) {
            return alias(at + 1, null);
        }
        QualifiedName name = QualifiedName.at(tokens, at);
        if (tokens.is(name.end(), Token.OPEN_PAREN) && !tokens.isIn(name.end() + 1, HINTS)) {
            calls.function(name);
            // CHANGETABLE has a word before its table.
            int table = name.end() + (tokens.is(at, "changetable") ? 2 : 1);
            if (tokens.dialect == SqlDialect.TSQL && tokens.isIn(at, ON_TABLES) && tokens.isName(table)) {
                table(QualifiedName.at(tokens, table), ReferenceVerb.SELECT, table);
            }
            // The arguments are read as any others, and an alias may follow them.
            int next = open(name.end());
            frame.derived = true;
            return next;
        }
        if (tokens.is(name.end(), Token.FROM) && tokens.is(at, "rows")) {
            return name.end() + 1;
        }
        int next = alias(name.end(), name);
        // Without an alias, a table goes by its last part.
        if (!(next > name.end() ? isTarget(frame, next - 1) : findTarget(name.end() - 1, name))) {
            table(name, ReferenceVerb.SELECT, at);
        }
        return next;
    }

    int alias(int from, @Nullable QualifiedName table) {
        int at = tokens.skip(from, Token.AS);
        boolean plain = tokens.at(at).isPlainName() && !Abbreviations.isAbbreviatedVerb(tokens, at);
        if (!tokens.isName(at) || !(plain || at > from || isTarget(frame, at))) {
            return from;
        }
        references.declare(tokens, at);
        findTarget(at, table);
        return at + 1;
    }

    private boolean isTarget(QueryFrame owner, int word) {
        QualifiedName target = owner.target;
        return target != null && target.isSimple() && target.lastKey().equals(Identifiers.key(tokens.text(word)));
    }

    /** Whether the word, by which an item of the list of tables goes, is what its UPDATE or DELETE changes. */
    private boolean findTarget(int word, @Nullable QualifiedName table) {
        // The joins of an UPDATE may be in parentheses.
        QueryFrame owner = frame.verb == null && frame.derived ? requireNonNull(outer.peek()) : frame;
        if (!isTarget(owner, word)) {
            return false;
        }
        owner.targetFound = true;
        if (table != null) {
            table(table, requireNonNull(owner.verb), word);
        }
        return true;
    }

    void table(QualifiedName name, ReferenceVerb verb, int at) {
        CommonTables.CommonTableExpression common = commonTables.find(name);
        if (common == null) {
            references.add(name, NameRole.RELATION, verb);
        } else if (verb != ReferenceVerb.SELECT && tokens.dialect == SqlDialect.TSQL) {
            references.addVerbToFirstTable(common.usesBefore(), verb);
        } else if (verb != ReferenceVerb.SELECT || at < common.visibleFrom()) {
            references.addPossible(name, NameRole.RELATION, verb);
        }
    }
}
