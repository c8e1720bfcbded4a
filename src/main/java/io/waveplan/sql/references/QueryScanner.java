package io.waveplan.sql.references;

import io.waveplan.sql.lexer.SqlDialect;
import io.waveplan.sql.lexer.Token;
import io.waveplan.sql.lexer.Tokens;
import io.waveplan.sql.lexer.WordTable;
import io.waveplan.sql.names.NameRole;
import io.waveplan.sql.statements.QualifiedName;

/**
 * Finds the tables that queries read and write. It knows only where a table can stand, which is why a column or an
 * alias makes no edge.
 */
final class QueryScanner {
    /** What follows UPDATE or DELETE where that is no statement. */
    private static final WordTable<Boolean> NO_TARGETS = WordTable.setOf("cascade restrict no nowait skip rows");

    private final Tokens tokens;
    private final ReferenceCollector references;

    /** A table, view or index changes no rows: there, "update" is a column or part of a foreign key. */
    private final boolean changesRows;

    private final QueryStack stack;

    QueryScanner(Tokens tokens, ReferenceCollector references, QueryStack stack, boolean changesRows) {
        this.stack = stack;
        this.changesRows = changesRows;
        this.tokens = tokens;
        this.references = references;
    }

    /** Reads what starts at a position, and gives the position after it; the same one if it is no part of a query. */
    int read(int at) {
        Token token = tokens.at(at);
        if (frame().expectsTable && token != Token.OPEN_PAREN) {
            if (token == Token.LATERAL || token == Token.ONLY) {
                return at + 1;
            }
            frame().expectsTable = false;
            boolean isStatement = Abbreviations.isAbbreviatedVerb(tokens, at)
                    || (token == Token.MERGE && tokens.dialect == SqlDialect.TSQL);
            if ((token.isName() && !isStatement) || token == Token.VARIABLE) {
                return stack.tableReference(at);
            }
        }
        if ((frame().awaitsFrom && token.isWord() && isWholeColumn(at))
                || AmbiguousKeywords.isColumn(tokens, at, frame().verb != null || !changesRows)) {
            return at + 1;
        }
        return switch (token) {
            case WORD, QUOTED, OTHER, STRING -> at;
            case OPEN_PAREN -> stack.open(at);
            case CLOSE_PAREN -> stack.close(at);
            case COMMA -> {
                frame().expectsTable = frame().inFrom;
                yield frame().inWith ? stack.commonTable(at + 1) : at + 1;
            }
            case WITH -> with(at);
            case SELECT -> select(at);
            case PERFORM -> tokens.dialect.mayBe(SqlDialect.POSTGRESQL) ? select(at) : at;
            case SEL -> Abbreviations.isAbbreviatedVerb(tokens, at) ? select(at) : at;
            case INSERT -> insert(at);
            case INS -> Abbreviations.isAbbreviatedVerb(tokens, at) ? insert(at) : at;
            case UPDATE -> change(at, ReferenceVerb.UPDATE);
            case UPD -> Abbreviations.isAbbreviatedVerb(tokens, at) ? change(at, ReferenceVerb.UPDATE) : at;
            case DELETE -> change(at, ReferenceVerb.DELETE);
            case DEL -> Abbreviations.isAbbreviatedVerb(tokens, at) ? change(at, ReferenceVerb.DELETE) : at;
            case MERGE ->
                tokens.is(at + 1, Token.INTO)
                                || tokens.dialect == SqlDialect.TSQL
                                || (tokens.dialect == SqlDialect.TERADATA
                                        && Abbreviations.canStartStatement(tokens, at))
                        ? merge(at)
                        : at;
            case ABORT ->
                tokens.dialect == SqlDialect.TERADATA && Abbreviations.canStartStatement(tokens, at) ? select(at) : at;
            case SEMICOLON -> {
                stack.endStatement();
                // In a view, it ends a function of Oracle's WITH, which common table expressions may follow.
                yield !changesRows && tokens.dialect == SqlDialect.PLSQL ? with(at) : at;
            }
            case FROM -> from(at);
            case JOIN -> frame().inFrom || frame().verb != null ? expectTable(at) : at;
            case APPLY -> tokens.isAny(at - 1, Token.CROSS, Token.OUTER) ? expectTable(at) : at;
            case USING -> using(at);
            case INTO -> into(at);
            default -> endClause(token, at);
        };
    }

    private QueryFrame frame() {
        return stack.innermost();
    }

    /** Where a word is no keyword, whichever it looks like. */
    private boolean isWholeColumn(int at) {
        return tokens.isAny(at + 1, Token.COMMA, Token.FROM)
                && tokens.isAny(at - 1, Token.COMMA, Token.AS, Token.SELECT);
    }

    private int endClause(Token token, int at) {
        switch (token) {
            case BEGIN, DECLARE, WHILE, EXEC, EXECUTE, FETCH, CREATE, ALTER, DROP, GRANT, REVOKE ->
                stack.endStatement();
            case LOOP -> {
                if (!tokens.is(at + 1, Token.JOIN)) {
                    stack.endStatement();
                }
            }
            case PRINT, RAISERROR, RETURN, OPEN, CLOSE, TRUNCATE, ASSIGN, IF -> {
                if (tokens.dialect == SqlDialect.TSQL || token == Token.IF) {
                    stack.endStatement();
                }
                // An expression of PL/pgSQL is a query without its SELECT: "RETURN count(*) FROM orders".
                frame().awaitsFrom |= tokens.dialect == SqlDialect.POSTGRESQL
                        && tokens.isAny(at, Token.RETURN, Token.ASSIGN, Token.IF);
            }
            case OUTPUT -> {
                frame().insertsInto |= frame().verb != null && tokens.dialect == SqlDialect.TSQL;
                frame().endList();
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
                    DO -> frame().endList();
            case FOR -> frame().inFrom &= tokens.is(at + 1, "system_time");
            default -> {}
        }
        return at;
    }

    /** T-SQL needs no semicolon, so a second verb starts a new statement. */
    private void begin(ReferenceVerb verb) {
        if (frame().verb != null) {
            stack.endStatement();
        }
        frame().verb = verb;
        frame().inWith = false;
    }

    private int with(int at) {
        int name = tokens.skip(at + 1, Token.RECURSIVE);
        frame().recursive = name > at + 1;
        int next = tokens.is(name, "xmlnamespaces") ? name + 1 : stack.commonTable(name);
        if (next > name) {
            frame().inWith = true;
            frame().endList();
        }
        return next;
    }

    private int select(int at) {
        boolean continues =
                tokens.isAny(at - 1, Token.UNION, Token.ALL, Token.EXCEPT, Token.INTERSECT, Token.MINUS, Token.DISTINCT)
                        || (frame().verb == ReferenceVerb.INSERT && !frame().selected);
        if (!continues) {
            begin(ReferenceVerb.SELECT);
        }
        frame().endList();
        frame().selected = frame().awaitsFrom = true;
        frame().inWith = frame().insertsInto = false;
        return at + 1;
    }

    private int insert(int at) {
        int name = skipTop(at + 1);
        if (!changesRows
                || tokens.isAny(name, Token.OPEN_PAREN, Token.VALUES)
                || (frame().verb == ReferenceVerb.MERGE && tokens.is(at - 1, Token.THEN))) {
            return at + 1;
        }
        begin(ReferenceVerb.INSERT);
        frame().insertsInto =
                tokens.is(name, Token.ALL) || (tokens.is(name, "first") && tokens.is(name + 1, Token.WHEN));
        return frame().insertsInto ? name + 1 : target(tokens.skip(name, Token.INTO), ReferenceVerb.INSERT);
    }

    private int merge(int at) {
        int name = tokens.skip(skipTop(at + 1), Token.INTO, Token.ONLY);
        if (!tokens.isName(name) && !tokens.is(name, Token.VARIABLE)) {
            return at + 1;
        }
        begin(ReferenceVerb.MERGE);
        return target(name, ReferenceVerb.MERGE);
    }

    private int target(int at, ReferenceVerb verb) {
        if (!tokens.isName(at)) {
            return at;
        }
        QualifiedName name = QualifiedName.at(tokens, at);
        stack.table(name, verb, at);
        return stack.alias(name.end(), null);
    }

    private int change(int at, ReferenceVerb verb) {
        if (tokens.is(at + 1, "statistics") && tokens.isName(at + 2) && tokens.dialect == SqlDialect.TSQL) {
            stack.endStatement();
            return references.addAt(tokens, at + 2, NameRole.RELATION, ReferenceVerb.REFERENCE);
        }
        int name = tokens.skip(skipTop(at + 1), Token.FROM, Token.ONLY);
        boolean hasTarget = (tokens.isName(name) && (!tokens.isIn(name, NO_TARGETS) || tokens.is(name + 1, Token.DOT)))
                || tokens.is(name, Token.VARIABLE);
        boolean isClause = tokens.is(at - 1, Token.FOR)
                || tokens.is(at - 1, "key")
                || (frame().verb == ReferenceVerb.MERGE && tokens.is(at - 1, Token.THEN));
        if (!hasTarget || isClause || !changesRows) {
            frame().endList();
            return at + 1;
        }
        begin(verb);
        frame().awaitsFrom = true;
        if (tokens.is(name, Token.VARIABLE)) {
            return name + 1;
        }
        QualifiedName target = QualifiedName.at(tokens, name);
        int next = stack.alias(target.end(), null);
        frame().target = target;
        // Teradata lists further tables after the one that it deletes from.
        frame().inFrom = verb == ReferenceVerb.DELETE && tokens.is(next, Token.COMMA);
        return next;
    }

    private int from(int at) {
        boolean compares = tokens.is(at - 1, Token.DISTINCT) && tokens.isAny(at - 2, Token.IS, Token.NOT);
        if (!frame().awaitsFrom || compares) {
            return at + 1;
        }
        frame().awaitsFrom = false;
        return expectTable(at);
    }

    private int using(int at) {
        if (frame().verb == ReferenceVerb.MERGE && !frame().selected) {
            frame().selected = frame().expectsTable = true;
        } else if (frame().verb == ReferenceVerb.DELETE && !frame().inFrom) {
            expectTable(at);
        }
        return at + 1;
    }

    private int expectTable(int at) {
        frame().inFrom = frame().expectsTable = true;
        return at + 1;
    }

    /** Outside T-SQL, SELECT … INTO fills variables, unless it says that it makes a temporary table. */
    private int into(int at) {
        frame().endList();
        // Oracle's LOG ERRORS INTO names the table for the rows that fail.
        if (frame().insertsInto || (tokens.is(at - 1, "errors") && tokens.is(at - 2, "log"))) {
            return target(at + 1, ReferenceVerb.INSERT);
        }
        int name = tokens.skip(at + 1, Token.TEMPORARY, Token.TABLE);
        if (frame().selected && tokens.isName(name) && (name > at + 1 || tokens.dialect == SqlDialect.TSQL)) {
            QualifiedName table = QualifiedName.at(tokens, name);
            references.declareTable(table, tokens.is(at + 1, Token.TEMPORARY));
            references.add(table, NameRole.RELATION, ReferenceVerb.INSERT);
            return table.end();
        }
        return at + 1;
    }

    private int skipTop(int at) {
        boolean top = tokens.is(at, Token.TOP) && tokens.is(at + 1, Token.OPEN_PAREN);
        int next = top ? tokens.after(at + 1) : at;
        return top && tokens.is(next, "percent") ? next + 1 : next;
    }
}
