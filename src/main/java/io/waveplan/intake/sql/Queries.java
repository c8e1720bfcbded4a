package io.waveplan.intake.sql;

import static java.util.Objects.requireNonNull;

import io.waveplan.intake.names.NameRole;
import io.waveplan.intake.names.Spelling;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * Finds the tables that queries read and write. It knows only where a table can stand, which is why a column or an
 * alias makes no edge. Parentheses are frames on a stack of its own.
 */
final class Queries {
    private static final Words<Boolean> HINTS =
            Words.setOf("nolock readuncommitted updlock rowlock tablock tablockx holdlock readpast xlock index");

    /** What follows UPDATE or DELETE where that is no statement. */
    private static final Words<Boolean> NO_TARGETS = Words.setOf("cascade restrict no nowait skip statistics rows");

    private final Tokens tokens;
    private final Uses uses;

    /** A table's definition changes no rows: there, "update" is a column or part of a foreign key. */
    private final boolean ofTable;

    private final CommonTables commonTables = new CommonTables();
    private final Deque<Frame> outer = new ArrayDeque<>();
    private Frame frame = new Frame(-1);

    Queries(Tokens tokens, Uses uses, boolean ofTable) {
        this.ofTable = ofTable;
        this.tokens = tokens;
        this.uses = uses;
    }

    Frame frame() {
        return frame;
    }

    /** Reads what starts at a position, and gives the position after it; the same one if it is no part of a query. */
    int read(int at) {
        Token token = tokens.at(at);
        if (frame.expectsTable && token != Token.OPEN_PAREN) {
            if (token == Token.LATERAL || token == Token.ONLY) {
                return at + 1;
            }
            frame.expectsTable = false;
            if ((token.isName() && !isAbbreviation(at)) || token == Token.VARIABLE) {
                return source(at);
            }
        }
        if (frame.awaitsFrom && token.isWord() && isWholeColumn(at)) {
            return at + 1;
        }
        return switch (token) {
            case WORD, QUOTED, OTHER, STRING -> at;
            case OPEN_PAREN -> open(at);
            case CLOSE_PAREN -> close(at);
            case COMMA -> {
                frame.expectsTable = frame.inFrom;
                yield frame.inWith ? commonTable(at + 1) : at + 1;
            }
            case WITH -> with(at);
            case SELECT -> select(at);
            case PERFORM -> tokens.dialect.mayBe(Dialect.POSTGRESQL) ? select(at) : at;
            case SEL -> isAbbreviation(at) ? select(at) : at;
            case INSERT -> insert(at);
            case INS -> isAbbreviation(at) ? insert(at) : at;
            case UPDATE -> change(at, Verb.UPDATE);
            case UPD -> isAbbreviation(at) ? change(at, Verb.UPDATE) : at;
            case DELETE -> change(at, Verb.DELETE);
            case DEL -> isAbbreviation(at) ? change(at, Verb.DELETE) : at;
            case MERGE -> tokens.is(at + 1, Token.INTO) || tokens.dialect == Dialect.TSQL ? merge(at) : at;
            case FROM -> from(at);
            case JOIN -> frame.inFrom || frame.verb != null ? expectTable(at) : at;
            case APPLY -> tokens.isAny(at - 1, Token.CROSS, Token.OUTER) ? expectTable(at) : at;
            case USING -> using(at);
            case INTO -> into(at);
            default -> endClause(token, at);
        };
    }

    /** Where a word is no keyword, whichever it looks like. */
    private boolean isWholeColumn(int at) {
        return tokens.isAny(at + 1, Token.COMMA, Token.FROM)
                && tokens.isAny(at - 1, Token.COMMA, Token.AS, Token.SELECT);
    }

    /** Ends the statements that are still open. */
    void finish() {
        endStatement();
        while (!outer.isEmpty()) {
            frame = outer.pop();
            endStatement();
        }
    }

    private int endClause(Token token, int at) {
        switch (token) {
            case SEMICOLON, BEGIN, DECLARE, IF, WHILE, EXEC, EXECUTE, FETCH, CREATE, ALTER, DROP, GRANT, REVOKE ->
                endStatement();
            case LOOP -> {
                if (!tokens.is(at + 1, Token.JOIN)) {
                    endStatement();
                }
            }
            case PRINT, RAISERROR, RETURN, OPEN, CLOSE, TRUNCATE, ASSIGN -> {
                if (tokens.dialect == Dialect.TSQL) {
                    endStatement();
                }
                // An expression of PL/pgSQL is a query without its SELECT: "RETURN count(*) FROM orders".
                frame.awaitsFrom |=
                        tokens.dialect == Dialect.POSTGRESQL && (token == Token.RETURN || token == Token.ASSIGN);
            }
            case OUTPUT -> {
                frame.insertsInto |= frame.verb != null && tokens.dialect == Dialect.TSQL;
                frame.endList();
            }
            case WHERE,
                    GROUP,
                    ORDER,
                    HAVING,
                    UNION,
                    EXCEPT,
                    INTERSECT,
                    MINUS,
                    SET,
                    VALUES,
                    RETURNING,
                    LIMIT,
                    OFFSET,
                    WINDOW,
                    QUALIFY,
                    CONNECT,
                    OPTION,
                    DO -> frame.endList();
            case FOR -> frame.inFrom &= tokens.is(at + 1, "system_time");
            default -> {}
        }
        return at;
    }

    private void endStatement() {
        if (frame.target != null && !frame.targetFound) {
            table(frame.target, requireNonNull(frame.verb), frame.target.end());
        }
        commonTables.forget(frame);
        frame.reset();
    }

    /** T-SQL needs no semicolon, so a second verb starts a new statement. */
    private void begin(Verb verb) {
        if (frame.verb != null) {
            endStatement();
        }
        frame.verb = verb;
        frame.inWith = false;
    }

    private int open(int at) {
        Frame inner = new Frame(at);
        inner.derived = inner.inFrom = inner.expectsTable = frame.expectsTable;
        inner.cast = tokens.is(at - 1, Token.CAST);
        frame.expectsTable = false;
        outer.push(frame);
        frame = inner;
        return at + 1;
    }

    private int close(int at) {
        if (outer.isEmpty()) {
            return at + 1;
        }
        boolean derived = frame.derived;
        endStatement();
        frame = outer.pop();
        return derived ? alias(at + 1, null) : at + 1;
    }

    private int with(int at) {
        int name = tokens.skip(at + 1, Token.RECURSIVE);
        frame.recursive = name > at + 1;
        int next = tokens.is(name, "xmlnamespaces") ? name + 1 : commonTable(name);
        if (next > name) {
            frame.inWith = true;
            frame.endList();
        }
        return next;
    }

    private int commonTable(int at) {
        int next = commonTables.declare(tokens, at, frame, uses.count());
        if (next > at) {
            uses.declare(tokens, at);
        }
        return next;
    }

    private int select(int at) {
        boolean continues =
                tokens.isAny(at - 1, Token.UNION, Token.ALL, Token.EXCEPT, Token.INTERSECT, Token.MINUS, Token.DISTINCT)
                        || (frame.verb == Verb.INSERT && !frame.selected);
        if (!continues) {
            begin(Verb.SELECT);
        }
        frame.endList();
        frame.selected = frame.awaitsFrom = true;
        frame.inWith = frame.insertsInto = false;
        return at + 1;
    }

    private int insert(int at) {
        int name = skipTop(at + 1);
        if (ofTable
                || tokens.isAny(name, Token.OPEN_PAREN, Token.VALUES)
                || (frame.verb == Verb.MERGE && tokens.is(at - 1, Token.THEN))) {
            return at + 1;
        }
        begin(Verb.INSERT);
        frame.insertsInto = tokens.is(name, Token.ALL) || (tokens.is(name, "first") && tokens.is(name + 1, Token.WHEN));
        return frame.insertsInto ? name + 1 : target(tokens.skip(name, Token.INTO), Verb.INSERT);
    }

    private int merge(int at) {
        int name = tokens.skip(skipTop(at + 1), Token.INTO, Token.ONLY);
        if (!tokens.isName(name) && !tokens.is(name, Token.VARIABLE)) {
            return at + 1;
        }
        begin(Verb.MERGE);
        return target(name, Verb.MERGE);
    }

    private int target(int at, Verb verb) {
        if (!tokens.isName(at)) {
            return at;
        }
        Dotted name = Dotted.at(tokens, at);
        table(name, verb, at);
        return alias(name.end(), null);
    }

    private int change(int at, Verb verb) {
        int name = tokens.skip(skipTop(at + 1), Token.FROM, Token.ONLY);
        boolean hasTarget = (tokens.isName(name) && (!tokens.isIn(name, NO_TARGETS) || tokens.is(name + 1, Token.DOT)))
                || tokens.is(name, Token.VARIABLE);
        boolean isClause = tokens.is(at - 1, Token.FOR)
                || tokens.is(at - 1, "key")
                || (frame.verb == Verb.MERGE && tokens.is(at - 1, Token.THEN));
        if (!hasTarget || isClause || ofTable) {
            frame.endList();
            return at + 1;
        }
        begin(verb);
        frame.awaitsFrom = true;
        if (tokens.is(name, Token.VARIABLE)) {
            return name + 1;
        }
        Dotted target = Dotted.at(tokens, name);
        int next = alias(target.end(), null);
        frame.target = target;
        // Teradata lists further tables after the one that it deletes from.
        frame.inFrom = verb == Verb.DELETE && tokens.is(next, Token.COMMA);
        return next;
    }

    private int from(int at) {
        boolean compares = tokens.is(at - 1, Token.DISTINCT) && tokens.isAny(at - 2, Token.IS, Token.NOT);
        if (!frame.awaitsFrom || compares) {
            return at + 1;
        }
        frame.awaitsFrom = false;
        return expectTable(at);
    }

    private int using(int at) {
        if (frame.verb == Verb.MERGE && !frame.selected) {
            frame.selected = frame.expectsTable = true;
        } else if (frame.verb == Verb.DELETE && !frame.inFrom) {
            expectTable(at);
        }
        return at + 1;
    }

    private int expectTable(int at) {
        frame.inFrom = frame.expectsTable = true;
        return at + 1;
    }

    /** Outside T-SQL, SELECT … INTO fills variables, unless it says that it makes a temporary table. */
    private int into(int at) {
        frame.endList();
        if (frame.insertsInto) {
            return target(at + 1, Verb.INSERT);
        }
        int name = tokens.skip(at + 1, Token.TEMPORARY, Token.TABLE);
        if (frame.selected && tokens.isName(name) && (name > at + 1 || tokens.dialect == Dialect.TSQL)) {
            Dotted table = Dotted.at(tokens, name);
            uses.create(table, tokens.is(at + 1, Token.TEMPORARY));
            uses.need(table, NameRole.RELATION, Verb.INSERT);
            return table.end();
        }
        return at + 1;
    }

    /** Reads one item of a list of tables. */
    private int source(int at) {
        if (tokens.is(at, Token.VARIABLE)) {
            return alias(at + 1, null);
        }
        Dotted name = Dotted.at(tokens, at);
        if (tokens.is(name.end(), Token.OPEN_PAREN) && !tokens.isIn(name.end() + 1, HINTS)) {
            Calls.function(name, Verb.CALL, uses);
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

    private int alias(int from, @Nullable Dotted table) {
        int at = tokens.skip(from, Token.AS);
        boolean plain = tokens.at(at).isPlainName() && !isAbbreviation(at);
        if (!tokens.isName(at) || !(plain || at > from || isTarget(frame, at))) {
            return from;
        }
        uses.declare(tokens, at);
        findTarget(at, table);
        return at + 1;
    }

    private void table(Dotted name, Verb verb, int at) {
        CommonTables.Entry common = commonTables.find(name);
        if (common == null) {
            uses.need(name, NameRole.RELATION, verb);
        } else if (verb != Verb.SELECT && tokens.dialect == Dialect.TSQL) {
            uses.alsoUse(common.usesBefore(), verb);
        } else if (verb != Verb.SELECT || at < common.visibleFrom()) {
            uses.mayNeed(name, NameRole.RELATION, verb);
        }
    }

    private int skipTop(int at) {
        boolean top = tokens.is(at, Token.TOP) && tokens.is(at + 1, Token.OPEN_PAREN);
        int next = top ? tokens.after(at + 1) : at;
        return top && tokens.is(next, "percent") ? next + 1 : next;
    }

    /** Whether the word is Teradata's SEL, INS, UPD or DEL, rather than a name. */
    private boolean isAbbreviation(int at) {
        Token token = tokens.at(at);
        if (!tokens.dialect.mayBe(Dialect.TERADATA)
                || tokens.isAny(at + 1, Token.DOT, Token.COMMA, Token.CLOSE_PAREN, Token.EQUALS)) {
            return false;
        }
        if (token == Token.SEL) {
            return !tokens.isAny(at + 1, Token.FROM, Token.ON, Token.WHERE, Token.SEMICOLON, Token.END_OF_TEXT);
        }
        return (token == Token.INS || token == Token.UPD || token == Token.DEL)
                && tokens.isAny(
                        at - 1,
                        Token.SEMICOLON,
                        Token.OPEN_PAREN,
                        Token.BEGIN,
                        Token.THEN,
                        Token.ELSE,
                        Token.DO,
                        Token.LOOP,
                        Token.END_OF_TEXT);
    }
}
