package io.waveplan.intake.sql;

import static java.util.Objects.requireNonNull;

import io.waveplan.estate.Phase;
import io.waveplan.intake.names.NameRole;
import io.waveplan.intake.names.Spelling;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Scans one definition: first what is particular to its kind, such as a trigger's table, and then each token once, by
 * the first of four readers that knows it.
 */
final class DefinitionScanner {
    private static final Words<Boolean> READABLE_LANGUAGES = Words.setOf("sql plpgsql c internal");
    private static final Words<NameRole> SUPPORT_OPTIONS = new Words<NameRole>()
            .put(
                    NameRole.ROUTINE,
                    "sfunc finalfunc combinefunc serialfunc deserialfunc msfunc minvfunc mfinalfunc subtype_diff canonical")
            .put(NameRole.TYPE, "stype mstype subtype");

    private final Tokens tokens;
    private final Uses uses;
    private final Frames frames;
    private final Queries queries;
    private final Declared declared;
    private final Commands commands;
    private final Calls calls;

    private DefinitionScanner(Tokens tokens, Uses uses, boolean ofTable, boolean changesRows) {
        this.tokens = tokens;
        this.uses = uses;
        this.calls = new Calls(tokens, uses, ofTable);
        this.frames = new Frames(tokens, uses, calls);
        this.queries = new Queries(tokens, uses, frames, changesRows);
        this.declared = new Declared(tokens, uses, frames);
        this.commands = new Commands(tokens, uses, declared);
    }

    private static DefinitionScanner ofStatements(Tokens tokens, Uses uses) {
        return new DefinitionScanner(tokens, uses, false, true);
    }

    /** Without a header, the tokens are a query or a routine's body. */
    static Scan scan(Tokens tokens, @Nullable Header header, Scope scope) {
        Uses uses = new Uses(tokens.dialect);
        if (header == null) {
            ofStatements(tokens, uses).readFrom(0);
            return uses.finish(scope.searchPath());
        }
        boolean ofTable = (header.kind().isTable() && !isFromQuery(tokens, header)) || header.kind() == Kind.TYPE;
        boolean changesRows =
                !ofTable && header.kind() != Kind.INDEX && header.kind().type().phase() != Phase.VIEW;
        DefinitionScanner scanner = new DefinitionScanner(tokens, uses, ofTable, changesRows);
        scanner.readFrom(scanner.heading(header));
        int path = header.kind().isRoutine() && tokens.dialect == Dialect.POSTGRESQL
                ? tokens.find(header.end(), Token.SEARCH_PATH)
                : -1;
        boolean ownPath = tokens.is(path, Token.SEARCH_PATH) && !tokens.is(path + 1, Token.FROM);
        return uses.finish((ownPath ? scope.withPathAt(tokens, path + 1) : scope).searchPath());
    }

    private static boolean isFromQuery(Tokens tokens, Header header) {
        return !header.alters()
                && tokens.isAny(
                        tokens.find(header.end(), Token.AS) + 1, Token.SELECT, Token.SEL, Token.WITH, Token.OPEN_PAREN);
    }

    private void readFrom(int start) {
        int at = start;
        while (at < tokens.size()) {
            int next = declared.readListItem(at);
            next = next > at ? next : queries.read(at);
            next = next > at ? next : declared.read(at);
            next = next > at ? next : commands.read(at);
            at = next > at ? next : calls.read(at);
        }
        frames.finish();
        if (tokens.is(tokens.size() - 1, Token.UNCLOSED)) {
            uses.doubt(Doubt.UNCLOSED);
        } else if (!tokens.isBalanced()) {
            uses.doubt(Doubt.UNBALANCED);
        }
    }

    /** Reads what follows the name, and gives the position from which the general readers go on. */
    private int heading(Header header) {
        int at = header.end();
        Dotted name = header.name();
        if (name != null && name.lastKey().indexOf('\uFFFD') >= 0) {
            uses.doubt(Doubt.ENCODING);
        }
        if (tokens.is(at, Token.WRAPPED)) {
            uses.doubt(Doubt.FOREIGN_BODY);
            return tokens.size();
        }
        if (!header.alters() && needsMore(header.kind()) && isCutOff(at)) {
            uses.doubt(Doubt.CUT_OFF);
        }
        return switch (header.kind()) {
            case DATABASE, SCHEMA, SEQUENCE, DB_LINK -> tokens.size();
            case TABLE, EXTERNAL_TABLE, TABLE_TYPE -> header.alters() ? at : table(at);
            case VIEW, MATERIALIZED_VIEW, JOIN_INDEX -> view(header);
            case INDEX -> onTable(header, Verb.INDEX);
            case TRIGGER -> trigger(header);
            case SYNONYM -> synonym(at);
            case TYPE -> header.alters() ? at : type(at);
            case FUNCTION, PROCEDURE, MACRO -> routine(at);
            case PACKAGE, PACKAGE_BODY, TYPE_BODY -> at;
        };
    }

    private static boolean needsMore(Kind kind) {
        return kind != Kind.DATABASE && kind != Kind.SCHEMA && kind != Kind.SEQUENCE && kind != Kind.TYPE;
    }

    private boolean isCutOff(int afterName) {
        int last = tokens.size() - (tokens.is(tokens.size() - 1, Token.SEMICOLON) ? 2 : 1);
        return last < afterName
                || tokens.isAny(
                        last,
                        Token.FROM,
                        Token.JOIN,
                        Token.SELECT,
                        Token.WHERE,
                        Token.AND,
                        Token.COMMA,
                        Token.DOT,
                        Token.BEGIN);
    }

    private int table(int at) {
        if (tokens.is(at, Token.FOR)) {
            // Teradata's error table has the columns of the table that it is for.
            return commands.table(at + 1, Verb.LIKE);
        }
        int next = tokens.find(at, Token.OPEN_PAREN, Token.AS, Token.OF);
        if (tokens.is(next, Token.OF) && next == at) {
            return declared.type(next + 1);
        }
        if (tokens.is(next, Token.AS) && tokens.at(next + 1).isPlainName() && !tokens.is(next + 1, Token.SEL)) {
            // Teradata copies a table's definition so. SQL Server's graph tables are "AS EDGE".
            return tokens.dialect == Dialect.TSQL ? next + 2 : commands.table(next + 1, Verb.LIKE);
        }
        declared.columnsAt(tokens.is(next, Token.AS) && tokens.is(next + 1, Token.TABLE) ? next + 2 : next);
        return at;
    }

    private int view(Header header) {
        if (tokens.is(Header.kindWord(tokens, 0) - 1, Token.RECURSIVE)) {
            uses.create(requireNonNull(header.name()), true);
        }
        if (tokens.is(header.end(), Token.OF)) {
            declared.type(header.end() + 1);
        }
        return tokens.find(header.end(), Token.AS) + 1;
    }

    private int onTable(Header header, Verb verb) {
        Dotted table = header.table(tokens);
        if (table == null) {
            return tokens.find(header.end(), Token.ON) + 1;
        }
        uses.need(table, NameRole.RELATION, verb);
        return table.end();
    }

    /** The events in a trigger's heading look like statements, and its transition tables like tables. */
    private int trigger(Header header) {
        int start = onTable(header, Verb.TRIGGER);
        boolean eventsFollow = tokens.is(start, Token.AFTER)
                || tokens.is(start, "instead")
                || (tokens.is(start, Token.FOR) && !tokens.is(start + 1, "each"));
        if (tokens.dialect == Dialect.TSQL || (tokens.dialect == Dialect.COMMON && eventsFollow)) {
            int body = bodyAfter(start);
            if (isExternal(body)) {
                uses.doubt(Doubt.FOREIGN_BODY);
            }
            return body;
        }
        int at = start;
        for (; tokens.at(at).isPlainName() || tokens.isAny(at, Token.TABLE, Token.AS, Token.FOR); at++) {
            boolean row =
                    tokens.isAny(at - 1, Token.AS, Token.TABLE) || tokens.is(at - 1, "new") || tokens.is(at - 1, "old");
            if (tokens.is(at - 1, "follows") || tokens.is(at - 1, "precedes")) {
                commands.possible(at, Verb.REFERENCE);
            } else if (row && tokens.isName(at)) {
                uses.declare(tokens, at);
                uses.create(Dotted.at(tokens, at), true);
            }
        }
        return at;
    }

    private int synonym(int at) {
        uses.needAt(tokens, tokens.find(at, Token.FOR) + 1, NameRole.ANY_OBJECT, Verb.SYNONYM);
        return tokens.size();
    }

    private int type(int at) {
        int under = tokens.find(at, Token.UNDER, Token.AS, Token.IS, Token.FROM);
        if (tokens.is(under + 2, Token.OPEN_PAREN) && (tokens.is(under + 1, "enum") || tokens.is(under + 1, "range"))) {
            supportOptions(under + 2);
            return tokens.size();
        }
        boolean domain = tokens.is(Header.kindWord(tokens, 0), Token.DOMAIN);
        int next = domain
                ? declared.type(tokens.skip(at, Token.AS))
                : tokens.isAny(under, Token.UNDER, Token.FROM) ? declared.type(under + 1) : under + 1;
        declared.columnsAt(next);
        return next;
    }

    private int routine(int at) {
        if (tokens.is(Header.kindWord(tokens, 0), Token.AGGREGATE)) {
            supportOptions(at);
            supportOptions(tokens.after(at));
        }
        declared.headingAt(at);
        int body = bodyAfter(at);
        int language = tokens.find(at, Token.LANGUAGE, Token.BEGIN, Token.SEMICOLON) + 1;
        String named = !tokens.is(language - 1, Token.LANGUAGE) || tokens.dialect == Dialect.TSQL
                ? "sql"
                : tokens.is(language, Token.STRING)
                        ? tokens.string(language)
                        : tokens.isName(language) ? Spelling.key(tokens.text(language)) : "sql";
        if (!READABLE_LANGUAGES.contains(named)
                || isExternal(body)
                || isExternal(tokens.find(at, Token.EXTERNAL, Token.AS, Token.IS, Token.BEGIN))) {
            uses.doubt(Doubt.FOREIGN_BODY);
        } else if (tokens.is(body, Token.STRING)
                && named.toLowerCase(Locale.ROOT).endsWith("sql")) {
            ofStatements(Tokens.of(tokens.string(body), tokens.dialect), uses).readFrom(0);
        }
        return at;
    }

    private boolean isExternal(int at) {
        return tokens.is(at, Token.EXTERNAL) && tokens.is(at + 1, "name");
    }

    /** Where a routine's body starts. {@code EXECUTE AS OWNER} has an AS of its own. */
    private int bodyAfter(int from) {
        int as = tokens.find(from, Token.AS, Token.IS, Token.BEGIN);
        return (tokens.isAny(as - 1, Token.EXEC, Token.EXECUTE) ? tokens.find(as + 1, Token.AS) : as) + 1;
    }

    /** Reads the options of an aggregate or a range, such as {@code (sfunc = f, stype = t)}. */
    private void supportOptions(int open) {
        for (int at = open + 1; at < tokens.skipParentheses(open); at++) {
            NameRole role = tokens.lookUp(at, SUPPORT_OPTIONS);
            if (role != null && tokens.is(at + 1, Token.EQUALS) && tokens.isName(at + 2)) {
                uses.mayNeed(Dotted.at(tokens, at + 2), role, role == NameRole.TYPE ? Verb.TYPE : Verb.CALL);
            }
        }
    }
}
