package io.waveplan.intake.sql;

import static java.util.Objects.requireNonNull;

import io.waveplan.intake.names.NameRole;
import io.waveplan.intake.names.Spelling;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * The statements that are open at a place in the text, one for each depth of parentheses, and the names in their lists
 * of tables: which are objects, and which are aliases or common table expressions. The stack is its own, so no depth
 * overflows it.
 */
final class Frames {
    private static final Words<Boolean> HINTS =
            Words.setOf("nolock readuncommitted updlock rowlock tablock tablockx holdlock readpast xlock index");

    /** T-SQL's functions whose first argument is a table. */
    private static final Words<Boolean> ON_TABLES =
            Words.setOf("changetable containstable freetexttable semantickeyphrasetable semanticsimilaritytable");

    private final Tokens tokens;
    private final Uses uses;
    private final Calls calls;
    private final CommonTables commonTables = new CommonTables();
    private final Deque<Frame> outer = new ArrayDeque<>();
    private Frame frame = new Frame(-1);

    Frames(Tokens tokens, Uses uses, Calls calls) {
        this.calls = calls;
        this.tokens = tokens;
        this.uses = uses;
    }

    Frame innermost() {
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
        Frame inner = new Frame(at);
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
        int next = commonTables.declare(tokens, at, frame, uses.count());
        if (next > at) {
            uses.declare(tokens, at);
        }
        return next;
    }

    /** Reads one item of a list of tables. */
    int source(int at) {
        if (tokens.is(at, Token.VARIABLE)) {
            return alias(at + 1, null);
        }
        Dotted name = Dotted.at(tokens, at);
        if (tokens.is(name.end(), Token.OPEN_PAREN) && !tokens.isIn(name.end() + 1, HINTS)) {
            calls.function(name);
            // CHANGETABLE has a word before its table.
            int table = name.end() + (tokens.is(at, "changetable") ? 2 : 1);
            if (tokens.dialect == Dialect.TSQL && tokens.isIn(at, ON_TABLES) && tokens.isName(table)) {
                table(Dotted.at(tokens, table), Verb.SELECT, table);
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
            table(name, Verb.SELECT, at);
        }
        return next;
    }

    int alias(int from, @Nullable Dotted table) {
        int at = tokens.skip(from, Token.AS);
        boolean plain = tokens.at(at).isPlainName() && !Abbreviations.isOne(tokens, at);
        if (!tokens.isName(at) || !(plain || at > from || isTarget(frame, at))) {
            return from;
        }
        uses.declare(tokens, at);
        findTarget(at, table);
        return at + 1;
    }

    private boolean isTarget(Frame owner, int word) {
        Dotted target = owner.target;
        return target != null && target.isSimple() && target.lastKey().equals(Spelling.key(tokens.text(word)));
    }

    /** Whether the word, by which an item of the list of tables goes, is what its UPDATE or DELETE changes. */
    private boolean findTarget(int word, @Nullable Dotted table) {
        // The joins of an UPDATE may be in parentheses.
        Frame owner = frame.verb == null && frame.derived ? requireNonNull(outer.peek()) : frame;
        if (!isTarget(owner, word)) {
            return false;
        }
        owner.targetFound = true;
        if (table != null) {
            table(table, requireNonNull(owner.verb), word);
        }
        return true;
    }

    void table(Dotted name, Verb verb, int at) {
        CommonTables.Entry common = commonTables.find(name);
        if (common == null) {
            uses.need(name, NameRole.RELATION, verb);
        } else if (verb != Verb.SELECT && tokens.dialect == Dialect.TSQL) {
            uses.alsoUse(common.usesBefore(), verb);
        } else if (verb != Verb.SELECT || at < common.visibleFrom()) {
            uses.mayNeed(name, NameRole.RELATION, verb);
        }
    }
}
