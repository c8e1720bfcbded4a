package io.waveplan.sql.references;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.waveplan.sql.lexer.DialectTrait;
import io.waveplan.sql.lexer.SqlDialect;
import io.waveplan.sql.lexer.Token;
import io.waveplan.sql.lexer.Tokens;
import io.waveplan.sql.lexer.WordTable;
import io.waveplan.sql.names.Identifiers;
import io.waveplan.sql.names.NameRole;
import io.waveplan.sql.statements.QualifiedName;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds the tables that queries read and write. It knows only where a table can stand, which is why a column or an
 * alias makes no reference. It keeps a stack of its own, with one frame for each open parenthesis, so no depth overflows.
 */
final class QueryScanner {
    /** What follows UPDATE or DELETE where that is no statement. */
    private static final WordTable<Boolean> NO_TARGETS = WordTable.setOf("cascade restrict no nowait skip rows");

    private static final WordTable<Boolean> HINTS =
            WordTable.setOf("nolock readuncommitted updlock rowlock tablock tablockx holdlock readpast xlock index");

    /** The functions whose first argument is a table. */
    private static final WordTable<Boolean> FUNCTIONS_OF_TABLES =
            WordTable.setOf("changetable containstable freetexttable semantickeyphrasetable semanticsimilaritytable");

    /** The last word of what a handler is declared for, which its statement follows. */
    private static final WordTable<Boolean> CONDITIONS = WordTable.setOf("sqlexception sqlwarning");

    /** What may stand between a verb and its table. */
    private static final WordTable<Boolean> MODIFIERS =
            WordTable.setOf("ignore low_priority high_priority delayed quick overwrite");

    /** {@code FINAL TABLE (INSERT …)}. */
    private static final WordTable<Boolean> CHANGED_ROWS = WordTable.setOf("final new old");

    private final Tokens tokens;
    private final SqlDialect dialect;
    private final ReferenceCollector references;
    private final CallScanner calls;

    /** A table, view or index changes no rows: there, "update" is a column or part of a foreign key. */
    private final boolean changesRows;

    private final Map<String, CommonTableExpression> commonTables = new HashMap<>();
    private final Deque<QueryFrame> outer = new ArrayDeque<>();
    private QueryFrame frame = new QueryFrame(-1);

    QueryScanner(Tokens tokens, ReferenceCollector references, CallScanner calls, boolean changesRows) {
        this.tokens = tokens;
        this.dialect = tokens.dialect();
        this.references = references;
        this.calls = calls;
        this.changesRows = changesRows;
    }

    /** Reads what starts at a position, and gives the position after it; the same one if it is no part of a query. */
    int read(int at) {
        Token token = tokens.at(at);
        if (frame.expectsTable && token != Token.OPEN_PAREN) {
            if (token == Token.LATERAL || token == Token.ONLY || isStream(at)) {
                return at + 1;
            }
            if (tokens.is(at + 1, Token.TABLE) && tokens.isIn(at, CHANGED_ROWS)) {
                return at + 2;
            }
            frame.expectsTable = false;
            boolean isStatement = isAbbreviatedVerb(at)
                    || (token == Token.MERGE && dialect.has(DialectTrait.RESERVED_STATEMENT_KEYWORDS));
            if ((token.isName() && !isStatement) || token == Token.VARIABLE) {
                return tableReference(at);
            }
        }
        if ((frame.awaitsFrom && token.isWord() && isWholeColumn(at))
                || isColumn(at, frame.verb != null || !changesRows)) {
            return at + 1;
        }
        return switch (token) {
            case QUOTED, OTHER, STRING -> at;
            case WORD -> frame.inFrom ? wordInTableList(at) : at;
            case OPEN_PAREN -> open(at);
            case CLOSE_PAREN -> close(at);
            case COMMA -> {
                frame.expectsTable = frame.inFrom;
                yield frame.inWith ? commonTable(at + 1) : at + 1;
            }
            case WITH -> with(at);
            case SELECT -> select(at);
            case PERFORM -> dialect.mayHave(DialectTrait.PERFORM_STATEMENT) ? select(at) : at;
            case SEL -> isAbbreviatedVerb(at) ? select(at) : at;
            case INSERT -> insert(at);
            case REPLACE -> startsReplace(at) ? insert(at) : at;
            case ON -> {
                frame.expectsTable = frame.ofOperator;
                yield frame.ofOperator ? at + 1 : at;
            }
            case TABLE -> isTableArgument(at) ? target(at + 1, ReferenceVerb.SELECT) : at;
            case INDEX -> frame.inFrom && tokens.is(at + 1, Token.FOR) ? afterIndexHint(at) : at;
            case INS -> isAbbreviatedVerb(at) ? insert(at) : at;
            case UPDATE -> updateOrDelete(at, ReferenceVerb.UPDATE);
            case UPD -> isAbbreviatedVerb(at) ? updateOrDelete(at, ReferenceVerb.UPDATE) : at;
            case DELETE -> updateOrDelete(at, ReferenceVerb.DELETE);
            case DEL -> isAbbreviatedVerb(at) ? updateOrDelete(at, ReferenceVerb.DELETE) : at;
            case MERGE -> startsMerge(at) ? merge(at) : at;
            case ABORT -> dialect.has(DialectTrait.ABORT_STATEMENT) && canStartStatement(at) ? select(at) : at;
            case SEMICOLON -> {
                endStatement();
                // In a view, it ends a function of Oracle's WITH, which common table expressions may follow.
                yield !changesRows && dialect.has(DialectTrait.ROUTINES_IN_WITH_CLAUSE) ? with(at) : at;
            }
            case FROM -> from(at);
            case JOIN -> frame.inFrom || frame.verb != null ? expectTable(at) : at;
            case APPLY -> tokens.isAny(at - 1, Token.CROSS, Token.OUTER) ? expectTable(at) : at;
            case USING -> using(at);
            case INTO -> into(at);
            default -> endClause(token, at);
        };
    }

    /** The position of the innermost parenthesis that is open; -1 if none is. */
    int openParenthesis() {
        return frame.open;
    }

    boolean isInQuery() {
        return frame.verb != null;
    }

    boolean isInTableList() {
        return frame.inFrom;
    }

    boolean isInCast() {
        return frame.cast;
    }

    /** Where a word is no keyword, whichever it looks like. */
    private boolean isWholeColumn(int at) {
        return tokens.isAny(at + 1, Token.COMMA, Token.FROM)
                && tokens.isAny(at - 1, Token.COMMA, Token.AS, Token.SELECT);
    }

    private int endClause(Token token, int at) {
        switch (token) {
            case BEGIN, DECLARE, WHILE, EXEC, EXECUTE, FETCH, CREATE, ALTER, DROP, GRANT, REVOKE -> endStatement();
            case LOOP -> {
                if (!tokens.is(at + 1, Token.JOIN)) {
                    endStatement();
                }
            }
            case PRINT, RAISERROR, RETURN, OPEN, CLOSE, TRUNCATE, ASSIGN, IF -> {
                if (dialect.has(DialectTrait.OPTIONAL_SEMICOLONS) || token == Token.IF) {
                    endStatement();
                }
                // An expression of PL/pgSQL is a query without its SELECT: "RETURN count(*) FROM orders".
                frame.awaitsFrom |= dialect.has(DialectTrait.EXPRESSIONS_ARE_QUERIES)
                        && tokens.isAny(at, Token.RETURN, Token.ASSIGN, Token.IF);
            }
            case OUTPUT -> {
                frame.insertsInto |= frame.verb != null && dialect.has(DialectTrait.OUTPUT_INTO);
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
                    WINDOW,
                    QUALIFY,
                    CONNECT,
                    OPTION,
                    DO -> frame.endList();
            case OFFSET -> frame.inFrom &= tokens.is(at - 1, Token.WITH);
            // The commas of a LATERAL VIEW part its columns.
            case VIEW -> frame.inFrom &= !tokens.is(at - 1, Token.LATERAL);
            case FOR -> frame.inFrom &= tokens.is(at + 1, "system_time") || tokens.is(at + 1, "business_time");
            default -> {}
        }
        return at;
    }

    /** Not every dialect needs a semicolon, so a second verb starts a new statement. */
    private void begin(ReferenceVerb verb) {
        if (frame.verb != null) {
            endStatement();
        }
        frame.verb = verb;
        frame.inWith = false;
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

    private int select(int at) {
        boolean continues =
                tokens.isAny(at - 1, Token.UNION, Token.ALL, Token.EXCEPT, Token.INTERSECT, Token.MINUS, Token.DISTINCT)
                        || tokens.isPhrase(at - 2, "by", "name")
                        || tokens.is(at - 1, "corresponding")
                        || (tokens.isSymbol(at - 1, '>') && tokens.isSymbol(at - 2, '|'))
                        || (frame.verb == ReferenceVerb.INSERT && !frame.selected);
        if (!continues && !frame.startsWithFrom) {
            begin(ReferenceVerb.SELECT);
        }
        frame.endList();
        frame.selected = frame.awaitsFrom = true;
        frame.inWith = frame.insertsInto = false;
        return at + 1;
    }

    private int insert(int at) {
        int name = skipModifiers(at + 1);
        if (!changesRows
                || tokens.isAny(name, Token.OPEN_PAREN, Token.VALUES)
                || (frame.verb == ReferenceVerb.MERGE && tokens.is(at - 1, Token.THEN))) {
            return at + 1;
        }
        if (frame.startsWithFrom) {
            frame.endList();
        } else {
            begin(ReferenceVerb.INSERT);
        }
        frame.insertsInto = tokens.is(name, Token.ALL) || (tokens.is(name, "first") && tokens.is(name + 1, Token.WHEN));
        int directory = tokens.skipPhrase(name, "local");
        if (tokens.is(directory, "directory") && tokens.is(directory + 1, Token.STRING)) {
            return directory + 1;
        }
        return frame.insertsInto ? name + 1 : target(tokens.skip(name, Token.INTO, Token.TABLE), ReferenceVerb.INSERT);
    }

    /** The words of {@code FORCE INDEX FOR ORDER BY (ix)} don't end the list of tables. */
    private int afterIndexHint(int at) {
        return tokens.skipParentheses(tokens.is(at + 2, Token.JOIN) ? at + 3 : at + 4);
    }

    private boolean startsReplace(int at) {
        if (dialect.has(DialectTrait.ANY_STATEMENT_AS_BODY) && frame.verb == null && tokens.isName(at + 1)) {
            return true;
        }
        return tokens.is(skipModifiers(at + 1), Token.INTO) && (frame.verb == null || canStartStatement(at));
    }

    /** {@code f(TABLE orders)}. */
    private boolean isTableArgument(int at) {
        return frame.derived
                && tokens.isName(at + 1)
                && (tokens.isAny(at - 1, Token.OPEN_PAREN, Token.COMMA) || tokens.isSymbol(at - 1, '>'));
    }

    /** A table may be called as a modifier is, but then no other name follows. */
    private int skipModifiers(int from) {
        int at = tokens.is(from, Token.OR) && tokens.is(from + 2, Token.INTO) ? from + 2 : skipTop(from);
        while (tokens.isIn(at, MODIFIERS)
                && (tokens.isName(at + 1) || tokens.isAny(at + 1, Token.INTO, Token.TABLE, Token.ALL, Token.FROM))) {
            at++;
        }
        return at;
    }

    private boolean startsMerge(int at) {
        return tokens.is(at + 1, Token.INTO)
                || (dialect.has(DialectTrait.MERGE_WITHOUT_INTO)
                        && (dialect.has(DialectTrait.RESERVED_STATEMENT_KEYWORDS) || canStartStatement(at)));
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
        table(name, verb, at);
        return alias(name.end(), null);
    }

    private int updateOrDelete(int at, ReferenceVerb verb) {
        if (tokens.is(at + 1, "statistics") && tokens.isName(at + 2) && dialect.has(DialectTrait.UPDATE_STATISTICS)) {
            endStatement();
            return references.addAt(tokens, at + 2, NameRole.RELATION, ReferenceVerb.REFERENCE);
        }
        int name = tokens.skip(skipModifiers(at + 1), Token.FROM, Token.ONLY);
        boolean hasTarget = (tokens.isName(name) && (!tokens.isIn(name, NO_TARGETS) || tokens.is(name + 1, Token.DOT)))
                || tokens.is(name, Token.VARIABLE);
        boolean isClause = tokens.is(at - 1, Token.FOR)
                || (tokens.is(at - 1, Token.ON) && !dialect.mayHave(DialectTrait.OPTIONAL_SEMICOLONS))
                || tokens.is(at - 1, "key")
                || (frame.verb == ReferenceVerb.MERGE && tokens.is(at - 1, Token.THEN));
        if (!hasTarget || isClause || !changesRows) {
            frame.endList();
            return at + 1;
        }
        begin(verb);
        frame.awaitsFrom = true;
        if (tokens.is(name, Token.VARIABLE)) {
            return name + 1;
        }
        QualifiedName target = QualifiedName.at(tokens, name);
        int next = alias(target.end(), null);
        frame.target = target;
        // Teradata lists further tables after the one that it deletes from.
        frame.inFrom = verb == ReferenceVerb.DELETE && tokens.is(next, Token.COMMA);
        if (dialect.has(DialectTrait.JOINS_IN_UPDATE)) {
            // After the first of a DELETE's targets come only more aliases.
            frame.inFrom = verb == ReferenceVerb.UPDATE;
        }
        return next;
    }

    private int from(int at) {
        boolean compares = tokens.is(at - 1, Token.DISTINCT) && tokens.isAny(at - 2, Token.IS, Token.NOT);
        if (startsQuery(at)) {
            frame.verb = requireNonNullElse(frame.verb, ReferenceVerb.SELECT);
            frame.startsWithFrom = true;
            frame.inWith = false;
        } else if (!frame.awaitsFrom || compares) {
            return at + 1;
        }
        frame.awaitsFrom = false;
        return expectTable(at);
    }

    /** Whether a FROM comes before its SELECT. */
    private boolean startsQuery(int at) {
        return dialect.has(DialectTrait.FROM_FIRST_QUERIES)
                && switch (tokens.at(at - 1)) {
                    case OPEN_PAREN -> !tokens.is(at - 2, "trim");
                    case CLOSE_PAREN -> frame.inWith;
                    case AS, SEMICOLON, END_OF_TEXT, UNION, ALL -> true;
                    default -> tokens.is(at - 1, "cdc") && frame.verb == null;
                };
    }

    /** {@code STREAM orders} and {@code STREAM(orders)}. */
    private boolean isStream(int at) {
        return dialect.has(DialectTrait.PIPELINE_TABLES)
                && tokens.is(at, "stream")
                && (tokens.is(at + 1, Token.OPEN_PAREN) || tokens.at(at + 1).isPlainName());
    }

    private int wordInTableList(int at) {
        // After SORT BY or CLUSTER BY, a comma is followed by a column.
        if (tokens.is(at, "by") && dialect.mayHave(DialectTrait.FROM_FIRST_QUERIES)) {
            frame.endList();
        }
        return tokens.is(at, "straight_join") ? expectTable(at) : at;
    }

    private int using(int at) {
        if (frame.verb == ReferenceVerb.MERGE && !frame.selected) {
            frame.selected = frame.expectsTable = true;
        } else if (frame.verb == ReferenceVerb.DELETE && !frame.inFrom) {
            expectTable(at);
        }
        return at + 1;
    }

    private int expectTable(int at) {
        frame.inFrom = frame.expectsTable = true;
        return at + 1;
    }

    /** In most dialects SELECT … INTO fills variables, unless it says that it makes a temporary table. */
    private int into(int at) {
        frame.endList();
        // Oracle's LOG ERRORS INTO names the table for the rows that fail.
        if (frame.insertsInto || (tokens.is(at - 1, "errors") && tokens.is(at - 2, "log"))) {
            return target(at + 1, ReferenceVerb.INSERT);
        }
        int name = tokens.skip(at + 1, Token.TEMPORARY, Token.TABLE);
        if (frame.selected
                && tokens.isName(name)
                && (name > at + 1 || dialect.has(DialectTrait.SELECT_INTO_CREATES_TABLE))) {
            QualifiedName table = QualifiedName.at(tokens, name);
            references.addBuilt(table, tokens.is(at + 1, Token.TEMPORARY));
            return table.end();
        }
        return at + 1;
    }

    private int skipTop(int at) {
        boolean top = tokens.is(at, Token.TOP) && tokens.is(at + 1, Token.OPEN_PAREN);
        int next = top ? tokens.after(at + 1) : at;
        return top && tokens.is(next, "percent") ? next + 1 : next;
    }

    /** Ends the statements that are still open. */
    void finish() {
        endStatement();
        while (!outer.isEmpty()) {
            frame = outer.pop();
            endStatement();
        }
    }

    private void endStatement() {
        if (frame.target != null && !frame.targetFound) {
            table(frame.target, requireNonNull(frame.verb), frame.target.end());
        }
        frame.commonTables.forEach(name -> commonTables.computeIfPresent(name, (same, table) -> table.hidden));
        frame.reset();
    }

    private int open(int at) {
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

    private int close(int at) {
        if (outer.isEmpty()) {
            return at + 1;
        }
        boolean derived = frame.derived;
        endStatement();
        frame = outer.pop();
        return derived ? alias(at + 1, null) : at + 1;
    }

    /** Reads one item of a list of tables. */
    private int tableReference(int at) {
        if (tokens.is(at, Token.VARIABLE)) {
            return alias(at + 1, null);
        }
        QualifiedName name = QualifiedName.at(tokens, at);
        if (tokens.is(at, Token.EXTERNAL) && tokens.is(at + 1, Token.STRING)) {
            return at + 2;
        }
        if (dialect.has(DialectTrait.ARRAY_PATHS_IN_FROM)) {
            int afterPath = references.arrayPaths.read(tokens, at, name, !outer.isEmpty());
            if (afterPath > at) {
                return alias(afterPath, null);
            }
        }
        if (tokens.is(name.end(), Token.OPEN_PAREN) && !tokens.isIn(name.end() + 1, HINTS)) {
            calls.function(name);
            // CHANGETABLE has a word before its table.
            int table = name.end() + (tokens.is(at, "changetable") ? 2 : 1);
            if (dialect.has(DialectTrait.TABLES_AS_ARGUMENTS)
                    && tokens.isIn(at, FUNCTIONS_OF_TABLES)
                    && tokens.isName(table)) {
                table(QualifiedName.at(tokens, table), ReferenceVerb.SELECT, table);
            }
            // The arguments are read as any others, and an alias may follow them.
            int next = open(name.end());
            frame.derived = true;
            frame.ofOperator = tokens.is(next, Token.ON);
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

    private int alias(int from, @Nullable QualifiedName table) {
        int at = tokens.skip(from, Token.AS);
        boolean plain = tokens.at(at).isPlainName() && !isAbbreviatedVerb(at) && !tokens.is(at, "straight_join");
        if (!tokens.isName(at) || !(plain || at > from || isTarget(frame, at))) {
            return from;
        }
        references.declare(tokens, at);
        references.arrayPaths.addAlias(tokens, at);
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

    private void table(QualifiedName name, ReferenceVerb verb, int at) {
        CommonTableExpression common =
                commonTables.isEmpty() || !name.isSimple() ? null : commonTables.get(name.lastKey());
        if (common == null) {
            references.add(name, NameRole.RELATION, verb);
        } else if (verb != ReferenceVerb.SELECT && dialect.has(DialectTrait.UPDATABLE_CTES)) {
            references.addVerbToFirstTable(common.referencesBefore(), verb);
        } else if (verb != ReferenceVerb.SELECT || at < common.visibleFrom()) {
            references.addPossible(name, NameRole.RELATION, verb);
        }
    }

    /** Reads {@code name [(columns)] AS [MATERIALIZED] (}, and gives the position of that parenthesis; else the start. */
    private int commonTable(int start) {
        int as = tokens.skipParentheses(start + 1);
        int open = tokens.skip(as + 1, Token.NOT, Token.MATERIALIZED);
        boolean withoutAs = dialect.has(DialectTrait.CTES_WITHOUT_AS)
                && tokens.isAny(start + 2, Token.SELECT, Token.WITH, Token.FROM);
        open = withoutAs ? start + 1 : open;
        if (!(withoutAs ? tokens.isName(start) : tokens.at(start).isWord())
                || !(withoutAs || tokens.is(as, Token.AS))
                || !tokens.is(open, Token.OPEN_PAREN)) {
            return start;
        }
        String name = Identifiers.key(tokens.text(start));
        int visibleFrom =
                frame.recursive || dialect.has(DialectTrait.IMPLICITLY_RECURSIVE_CTES) ? start : tokens.after(open);
        commonTables.put(name, new CommonTableExpression(visibleFrom, references.count(), commonTables.get(name)));
        if (frame.commonTables.isEmpty()) {
            frame.commonTables = new ArrayList<>();
        }
        frame.commonTables.add(name);
        references.declare(tokens, start);
        return open;
    }

    /**
     * Whether a word that would start a statement or clause is a column or function here.
     *
     * @param inExpression whether it is within a query, or a definition that holds no statements
     */
    private boolean isColumn(int at, boolean inExpression) {
        if (dialect.has(DialectTrait.RESERVED_STATEMENT_KEYWORDS)) {
            return false;
        }
        return switch (tokens.at(at)) {
            case INSERT, UPDATE, DELETE -> startsOperand(at) || lacksItsClause(at);
            case IF -> isOperand(at, inExpression) || (inExpression && tokens.is(at + 1, Token.OPEN_PAREN));
            // Teradata's BEGIN(period) is a function.
            case BEGIN -> isOperand(at, true) || (inExpression && tokens.is(at + 1, Token.OPEN_PAREN));
            case ALTER,
                    CALL,
                    CONNECT,
                    DECLARE,
                    DROP,
                    EXEC,
                    EXECUTE,
                    LOOP,
                    OPTION,
                    PERFORM,
                    REVOKE,
                    SET,
                    TRUNCATE,
                    WHILE -> isOperand(at, inExpression);
            default -> false;
        };
    }

    private boolean isOperand(int at, boolean inExpression) {
        return (inExpression && startsOperand(at))
                || (!dialect.mayHave(DialectTrait.PARENTHESIZED_STATEMENTS)
                        && tokens.isAny(at - 1, Token.OPEN_PAREN, Token.COMMA));
    }

    private boolean startsOperand(int at) {
        return switch (tokens.at(at - 1)) {
            case COMMA, SELECT, SEL, DISTINCT, WHERE, HAVING, AND, OR, NOT, WHEN, EQUALS, SET, RETURNING, AS ->
                !startsBody(at);
            default -> tokens.is(at - 1, "by");
        };
    }

    /** After AS comes an alias, or a routine's first statement. */
    private boolean startsBody(int at) {
        return tokens.is(at - 1, Token.AS) && !tokens.isAny(at + 1, Token.COMMA, Token.CLOSE_PAREN);
    }

    /** Whether an INSERT, DELETE or UPDATE lacks the INTO, FROM or SET that its dialect never leaves out. */
    private boolean lacksItsClause(int at) {
        if (!dialect.has(DialectTrait.STANDARD_DML_CLAUSES)
                || tokens.isAny(at - 1, Token.SEMICOLON, Token.BEGIN, Token.END_OF_TEXT)) {
            return false;
        }
        if (!tokens.is(at, Token.UPDATE)) {
            return !tokens.is(at + 1, tokens.is(at, Token.INSERT) ? Token.INTO : Token.FROM);
        }
        int table = tokens.skip(at + 1, Token.ONLY);
        if (!tokens.isName(table)) {
            return true;
        }
        int alias = tokens.skip(QualifiedName.at(tokens, table).end(), Token.OTHER, Token.AS);
        return !tokens.is(alias, Token.SET) && !tokens.is(alias + 1, Token.SET);
    }

    /** Whether SEL, INS, UPD or DEL starts a statement here. They are as likely to be aliases. */
    private boolean isAbbreviatedVerb(int at) {
        Token token = tokens.at(at);
        if (!dialect.mayHave(DialectTrait.ABBREVIATED_KEYWORDS)
                || tokens.isAny(at + 1, Token.DOT, Token.COMMA, Token.CLOSE_PAREN, Token.EQUALS)) {
            return false;
        }
        if (token == Token.SEL) {
            return !tokens.isAny(at + 1, Token.FROM, Token.ON, Token.WHERE, Token.SEMICOLON, Token.END_OF_TEXT);
        }
        return (token == Token.INS || token == Token.UPD || token == Token.DEL)
                && (canStartStatement(at) || tokens.isIn(at - 1, CONDITIONS));
    }

    /** Whether a statement can start at a position of a macro or procedure. */
    private boolean canStartStatement(int at) {
        return tokens.isAny(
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

    /**
     * A common table expression, which hides a table of its name until its statement ends.
     *
     * @param visibleFrom the position before which its name may still mean a table, as within its own query
     * @param referencesBefore how many references were found before its query
     * @param hidden the one of the same name in an outer statement
     */
    private record CommonTableExpression(
            int visibleFrom, int referencesBefore, @Nullable CommonTableExpression hidden) {}

    /** What is known of the statement at one depth of parentheses. */
    private static final class QueryFrame {
        /** SELECT, INSERT, UPDATE, DELETE or MERGE; null outside a query. */
        @Nullable
        ReferenceVerb verb;

        /** Whether a SELECT was seen, so that another, without UNION, starts a new statement. */
        boolean selected;

        /** Whether FROM would start a list of tables, as it doesn't in {@code EXTRACT(day FROM due)}. */
        boolean awaitsFrom;

        /** Whether its FROM came first, so that each SELECT and INSERT after that is part of it. */
        boolean startsWithFrom;

        boolean inFrom;
        boolean expectsTable;
        boolean inWith;
        boolean recursive;

        /** Whether INTO would name a table that gets rows. */
        boolean insertsInto;

        /** Whether the parentheses stand in a list of tables, so that an alias may follow them. */
        boolean derived;

        /** Whether they hold the inputs of a table operator, each after an ON. */
        boolean ofOperator;

        boolean cast;

        /** The position of the opening parenthesis. */
        final int open;

        /** What an UPDATE or DELETE changes. It may be an alias that the statement declares later. */
        @Nullable
        QualifiedName target;

        /** Whether the target is an alias, or is repeated in the list of tables. */
        boolean targetFound;

        /** The common table expressions that the statement has declared. */
        List<String> commonTables = List.of();

        QueryFrame(int open) {
            this.open = open;
        }

        void endList() {
            inFrom = false;
            expectsTable = false;
        }

        void reset() {
            endList();
            verb = null;
            target = null;
            commonTables = List.of();
            selected = startsWithFrom = awaitsFrom = inWith = recursive = insertsInto = targetFound = false;
        }
    }
}
