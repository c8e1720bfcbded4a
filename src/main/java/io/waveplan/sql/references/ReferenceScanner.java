package io.waveplan.sql.references;

import static java.util.Objects.requireNonNull;

import io.waveplan.estate.Phase;
import io.waveplan.sql.lexer.DialectTrait;
import io.waveplan.sql.lexer.SqlDialect;
import io.waveplan.sql.lexer.Token;
import io.waveplan.sql.lexer.Tokens;
import io.waveplan.sql.lexer.WordTable;
import io.waveplan.sql.names.Identifiers;
import io.waveplan.sql.names.NameRole;
import io.waveplan.sql.statements.DdlHeader;
import io.waveplan.sql.statements.NameScope;
import io.waveplan.sql.statements.ObjectKind;
import io.waveplan.sql.statements.QualifiedName;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Scans one definition: first what is particular to its kind, such as a trigger's table, and then each token once, by
 * the first of the scanners that knows it.
 */
public final class ReferenceScanner {
    private static final WordTable<Boolean> READABLE_LANGUAGES = WordTable.setOf("sql plpgsql nzplsql c internal");
    private static final WordTable<NameRole> SUPPORT_OPTIONS = new WordTable<NameRole>()
            .put(
                    NameRole.ROUTINE,
                    "sfunc finalfunc combinefunc serialfunc deserialfunc msfunc minvfunc mfinalfunc subtype_diff canonical")
            .put(NameRole.TYPE, "stype mstype subtype");

    private final Tokens tokens;
    private final ReferenceCollector references;

    private final QueryScanner queries;
    private final DeclarationScanner declarations;
    private final CommandScanner commands;
    private final CallScanner calls;
    private final CloudClauseScanner clauses;
    private final TransferScanner transfers;

    private ReferenceScanner(Tokens tokens, ReferenceCollector references, boolean ofTable, boolean changesRows) {
        this.tokens = tokens;
        this.references = references;
        this.clauses = new CloudClauseScanner(tokens, references);
        this.calls = new CallScanner(tokens, references, ofTable);

        this.queries = new QueryScanner(tokens, references, calls, changesRows);
        this.declarations = new DeclarationScanner(tokens, references, queries);
        this.commands = new CommandScanner(tokens, references, declarations);
        this.transfers = new TransferScanner(tokens, commands, calls.dynamicSql);
    }

    private static ReferenceScanner ofStatements(Tokens tokens, ReferenceCollector references) {
        return new ReferenceScanner(tokens, references, false, true);
    }

    /**
     * Scans the text of one object, in time linear in its length. No text makes it fail.
     *
     * @param definition a whole CREATE statement, the same without that word, or only a query or a routine's body
     */
    public static ScanResult scan(String definition, SqlDialect dialect, NameScope scope) {
        Tokens tokens = Tokens.of(definition, dialect);
        return scan(tokens, DdlHeader.of(tokens), scope);
    }

    /** Without a header, the tokens are a query or a routine's body. */
    public static ScanResult scan(Tokens tokens, @Nullable DdlHeader header, NameScope scope) {
        ReferenceCollector references = new ReferenceCollector(tokens);
        if (header == null) {
            ofStatements(tokens, references).readFrom(0);
            return references.finish(scope);
        }
        boolean ofTable = (header.kind().isTable() && !isFromQuery(tokens, header)) || header.kind() == ObjectKind.TYPE;
        boolean changesRows = !ofTable
                && header.kind() != ObjectKind.INDEX
                && header.kind().type().phase() != Phase.VIEW;
        ReferenceScanner scanner = new ReferenceScanner(tokens, references, ofTable, changesRows);
        int body = scanner.readHeader(header);
        // A schema can't wait for a tag that it holds.
        scanner.clauses.readBetween(header.kind().type().isContainer() ? body : header.end(), body);
        scanner.readFrom(body);
        int path = header.kind().isRoutine() && tokens.dialect().has(DialectTrait.ROUTINE_SEARCH_PATHS)
                ? tokens.find(header.end(), Token.SEARCH_PATH)
                : -1;
        boolean ownPath = tokens.is(path, Token.SEARCH_PATH) && !tokens.is(path + 1, Token.FROM);
        return references.finish(
                (ownPath ? scope.withPathAt(tokens, path + 1) : scopeOf(header, scope, tokens.dialect())));
    }

    private static NameScope scopeOf(DdlHeader header, NameScope session, SqlDialect dialect) {
        QualifiedName name = header.name();
        boolean own = dialect.has(DialectTrait.NAMES_RESOLVE_IN_OWN_SCHEMA)
                && header.kind().type().phase() != Phase.TABLE;
        if (!own || name == null || name.name().schema().isEmpty()) {
            return session;
        }
        return new NameScope(
                session.database(),
                Stream.concat(Stream.of(name.name().schema()), session.searchPath().stream())
                        .distinct()
                        .toList());
    }

    private static boolean isFromQuery(Tokens tokens, DdlHeader header) {
        int start = skipStorage(tokens, header.end(), Token.AS, Token.SELECT);
        return !header.alters()
                && (tokens.is(start, Token.SELECT)
                        || tokens.isAny(start + 1, Token.SELECT, Token.FROM, Token.SEL, Token.WITH, Token.OPEN_PAREN));
    }

    /** Finds one of the tokens, but not the AS of {@code STORED AS ORC} or {@code NULL DEFINED AS ''}. */
    private static int skipStorage(Tokens tokens, int from, Token... any) {
        int at = tokens.find(from, any);
        while (at > from && tokens.is(at, Token.AS) && (tokens.is(at - 1, "stored") || tokens.is(at - 1, "defined"))) {
            at = tokens.find(at + 1, any);
        }
        return at;
    }

    private void readFrom(int start) {
        int at = start;
        while (at < tokens.size()) {
            int next = declarations.readListItem(at);
            next = next > at ? next : clauses.read(at);
            next = next > at ? next : transfers.read(at);
            next = next > at ? next : queries.read(at);
            next = next > at ? next : declarations.read(at);
            next = next > at ? next : commands.read(at);
            at = next > at ? next : calls.read(at);
        }
        queries.finish();
        new ExtensionClauseScanner(tokens, references).readAll();
        calls.dynamicSql.texts().forEach(this::readDynamic);
        if (tokens.is(tokens.size() - 1, Token.UNCLOSED)) {
            references.addDoubt(ScanDoubt.UNCLOSED);
        } else if (!tokens.isBalanced()) {
            references.addDoubt(ScanDoubt.UNBALANCED);
        }
    }

    /** After a USE, the names are those of another database. */
    private void readDynamic(String text) {
        Tokens statements = Tokens.of(text, tokens.dialect());
        boolean elsewhere = statements.is(0, Token.USE);
        if (elsewhere || (text.indexOf(TextValue.GAP) >= 0 && DynamicSqlScanner.hasUnknownPart(statements))) {
            references.addDoubt(ScanDoubt.DYNAMIC_SQL);
        }
        if (!elsewhere) {
            references.addDynamic(() -> ofStatements(statements, references).readFrom(0));
        }
    }

    /** Reads what follows the name, and gives the position from which the general scanners go on. */
    private int readHeader(DdlHeader header) {
        int at = header.end();
        QualifiedName name = header.name();
        if (name != null && name.lastKey().indexOf('\uFFFD') >= 0) {
            references.addDoubt(ScanDoubt.ENCODING);
        }
        if (tokens.is(at, Token.WRAPPED)) {
            references.addDoubt(ScanDoubt.NON_SQL_BODY);
            return tokens.size();
        }
        if (!header.alters() && needsBody(header.kind()) && !isFilledLater(header.kind()) && isTruncated(at)) {
            references.addDoubt(ScanDoubt.TRUNCATED);
        }
        int copied = header.alters() || header.kind().type().isContainer() ? at : copyOf(header);
        if (copied > at) {
            return copied;
        }
        return switch (header.kind()) {
            case DATABASE, SCHEMA, SEQUENCE, DB_LINK -> tokens.size();
            case TABLE, EXTERNAL_TABLE, TABLE_TYPE -> header.alters() ? at : table(at);
            case VIEW, MATERIALIZED_VIEW, JOIN_INDEX -> header.alters() ? at : view(header);
            case INDEX -> onTable(header, ReferenceVerb.INDEX);
            case TRIGGER -> trigger(header);
            case EVENT -> tokens.find(at, Token.DO) + 1;
            case POLICY -> policy(header);
            case RULE -> onTable(header, ReferenceVerb.RULE);
            case STATISTICS -> statistics(at);
            case STAGE, FILE_FORMAT, TAG -> tokens.size();
            case DYNAMIC_TABLE, PIPE, MODEL -> header.alters() ? at : tokens.find(at, Token.AS) + 1;
            case ALERT, MASKING_POLICY, ROW_ACCESS_POLICY, AGGREGATION_POLICY, PROJECTION_POLICY -> at;
            case SEMANTIC_VIEW -> header.alters() ? tokens.size() : clauses.semanticView(at);
            case STREAM -> clauses.stream(at);
            case TASK -> clauses.task(at);
            case SYNONYM -> synonym(at);
            case TYPE -> header.alters() ? at : type(at);
            case FUNCTION, PROCEDURE, MACRO -> routine(at);
            case VOLUME -> tokens.size();
            case VARIABLE -> declarations.type(at);
            case PACKAGE -> header.alters() ? member(at) : at;
            case PACKAGE_BODY, TYPE_BODY -> at;
        };
    }

    /** Reads the name of what the object is a clone or an empty copy of, and gives the position after it. */
    private int copyOf(DdlHeader header) {
        int at = header.end();
        int word = tokens.skipPhrase(tokens.skipPhrase(at, "shallow"), "deep");
        boolean table = header.kind().isTable();
        int original = tokens.isPhrase(word, "as", "clone", "of")
                ? word + 3
                : tokens.is(word, "clone")
                                || (table
                                        && tokens.is(word, Token.COPY)
                                        && !tokens.is(word + 1, "grants")
                                        && !tokens.is(word + 1, "tags"))
                        ? word + 1
                        : -1;
        if (tokens.isName(original)) {
            return references.addAt(
                    tokens, original, table ? NameRole.RELATION : header.kind().role(), ReferenceVerb.CLONE);
        }
        int model = tokens.is(at, Token.LIKE) ? at + 1 : tokens.skipPhrase(at, "for", "exchange", "with", "table");
        // LIKE PARQUET '/file' takes the columns from a file.
        boolean ofFile =
                tokens.is(model + 1, Token.STRING) || (tokens.is(model, "file") && tokens.is(model + 2, Token.STRING));
        return table && model > at && !ofFile ? commands.table(model, ReferenceVerb.LIKE) : at;
    }

    private static boolean needsBody(ObjectKind kind) {
        return kind != ObjectKind.DATABASE
                && kind != ObjectKind.SCHEMA
                && kind != ObjectKind.SEQUENCE
                && kind != ObjectKind.STAGE
                && kind != ObjectKind.FILE_FORMAT
                && kind != ObjectKind.TAG
                && kind != ObjectKind.TYPE;
    }

    /** A module gets its members from ALTER statements, and a streaming table its columns from a flow. */
    private boolean isFilledLater(ObjectKind kind) {
        return kind == ObjectKind.VOLUME
                || tokens.is(DdlHeader.kindPosition(tokens, 0), "module")
                || (kind == ObjectKind.TABLE
                        && tokens.dialect().has(DialectTrait.PIPELINE_TABLES)
                        && !tokens.contains(Token.AS));
    }

    private boolean isTruncated(int afterName) {
        int last = tokens.size() - (tokens.is(tokens.size() - 1, Token.SEMICOLON) ? 2 : 1);
        boolean needsNoColumns = tokens.isPhrase(DdlHeader.kindPosition(tokens, 0) - 1, "event", "table");
        return (last < afterName && !needsNoColumns)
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
        if (tokens.is(DdlHeader.kindPosition(tokens, 0), "nickname")) {
            // What it is for lies on another server.
            return tokens.size();
        }
        if (tokens.is(at, Token.FOR)) {
            // Teradata's error table has the columns of the table that it is for.
            return commands.table(at + 1, ReferenceVerb.LIKE);
        }
        int next = skipStorage(tokens, at, Token.OPEN_PAREN, Token.SELECT, Token.AS, Token.OF);
        if (tokens.is(next, Token.OF) && next == at) {
            return declarations.type(next + 1);
        }
        if (tokens.is(next, Token.AS) && tokens.at(next + 1).isPlainName() && !tokens.is(next + 1, Token.SEL)) {
            // Teradata copies a table's definition so. SQL Server's graph tables are "AS EDGE".
            return tokens.dialect().has(DialectTrait.GRAPH_TABLES)
                    ? next + 2
                    : commands.table(next + 1, ReferenceVerb.LIKE);
        }
        declarations.columnsAt(tokens.is(next, Token.AS) && tokens.is(next + 1, Token.TABLE) ? next + 2 : next);
        return at;
    }

    private int view(DdlHeader header) {
        if (tokens.is(DdlHeader.kindPosition(tokens, 0) - 1, Token.RECURSIVE)) {
            references.declareTable(requireNonNull(header.name()), true);
        }
        if (tokens.is(header.end(), Token.OF)) {
            declarations.type(header.end() + 1);
        }
        if (tokens.is(tokens.find(header.end(), Token.ON, Token.AS) + 1, "prebuilt")) {
            references.addPossible(requireNonNull(header.name()), NameRole.TABLE, ReferenceVerb.PREBUILT);
        }
        return skipStorage(tokens, header.end(), Token.AS) + 1;
    }

    private int onTable(DdlHeader header, ReferenceVerb verb) {
        QualifiedName table = header.table(tokens);
        if (table == null) {
            return tokens.find(header.end(), Token.ON) + 1;
        }
        references.add(table, NameRole.RELATION, verb);
        return table.end();
    }

    /** Its command looks like a statement, and its roles like objects. */
    private int policy(DdlHeader header) {
        int at = onTable(header, ReferenceVerb.POLICY);
        return tokens.dialect().has(DialectTrait.ALIASES_AND_MODULES) ? at : tokens.find(at, Token.OPEN_PAREN);
    }

    private int statistics(int at) {
        references.addAt(tokens, tokens.find(at, Token.FROM) + 1, NameRole.RELATION, ReferenceVerb.SELECT);
        return tokens.find(at, Token.ON) + 1;
    }

    /** The events in a trigger's header look like statements, and its transition tables like tables. */
    private int trigger(DdlHeader header) {
        int start = onTable(header, ReferenceVerb.TRIGGER);
        boolean eventsFollow = tokens.is(start, Token.AFTER)
                || tokens.is(start, "instead")
                || (tokens.is(start, Token.FOR) && !tokens.is(start + 1, "each"));
        if (tokens.dialect().has(DialectTrait.TRIGGER_EVENTS_AFTER_TABLE)
                || (tokens.dialect().isGeneric() && eventsFollow)) {
            int body = bodyAfter(start);
            if (isExternal(body)) {
                references.addDoubt(ScanDoubt.NON_SQL_BODY);
            }
            return body;
        }
        int at = start;
        for (; tokens.at(at).isPlainName() || tokens.isAny(at, Token.TABLE, Token.AS, Token.FOR); at++) {
            if (tokens.dialect().has(DialectTrait.ANY_STATEMENT_AS_BODY) && tokens.isPhrase(at - 2, "each", "row")) {
                boolean ordered = tokens.is(at, "follows") || tokens.is(at, "precedes");
                return ordered ? commands.possibleObject(at + 1, ReferenceVerb.REFERENCE) : at;
            }
            boolean row =
                    tokens.isAny(at - 1, Token.AS, Token.TABLE) || tokens.is(at - 1, "new") || tokens.is(at - 1, "old");
            if (tokens.is(at - 1, "follows") || tokens.is(at - 1, "precedes")) {
                commands.possibleObject(at, ReferenceVerb.REFERENCE);
            } else if (row && tokens.isName(at)) {
                references.declare(tokens, at);
                references.declareTable(QualifiedName.at(tokens, at), true);
            }
        }
        return at;
    }

    /** Reads {@code ADD PROCEDURE p} or {@code PUBLISH FUNCTION f}, whose name is no call. */
    private int member(int at) {
        return tokens.isAny(at + 1, Token.PROCEDURE, Token.FUNCTION) ? routine(at + 3) : at + 3;
    }

    private int synonym(int at) {
        int target = tokens.find(at, Token.FOR) + 1;
        boolean saysKind = tokens.isAny(target, Token.TABLE, Token.SEQUENCE) || tokens.is(target, "module");
        references.addAt(
                tokens,
                saysKind && tokens.at(target + 1).isPlainName() ? target + 1 : target,
                NameRole.ANY_OBJECT,
                ReferenceVerb.SYNONYM);
        return tokens.size();
    }

    private int type(int at) {
        int under = tokens.find(at, Token.UNDER, Token.AS, Token.IS, Token.FROM);
        if (tokens.is(under + 2, Token.OPEN_PAREN) && (tokens.is(under + 1, "enum") || tokens.is(under + 1, "range"))) {
            supportOptions(under + 2);
            return tokens.size();
        }
        boolean domain = tokens.is(DdlHeader.kindPosition(tokens, 0), Token.DOMAIN);
        int next = domain
                ? declarations.type(tokens.skip(at, Token.AS))
                : tokens.isAny(under, Token.UNDER, Token.FROM) ? declarations.type(under + 1) : under + 1;
        declarations.columnsAt(next);
        return next;
    }

    private int routine(int at) {
        if (tokens.is(DdlHeader.kindPosition(tokens, 0), Token.AGGREGATE)) {
            supportOptions(at);
            supportOptions(tokens.after(at));
        }
        declarations.routineHeaderAt(at);
        int body = bodyAfter(at);
        int language = tokens.find(at, Token.LANGUAGE, Token.BEGIN, Token.SEMICOLON) + 1;
        String named = !tokens.is(language - 1, Token.LANGUAGE)
                        || tokens.dialect().has(DialectTrait.LANGUAGE_IS_SESSION_SETTING)
                ? "sql"
                : tokens.is(language, Token.STRING)
                        ? tokens.stringValue(language)
                        : tokens.isName(language) ? Identifiers.key(tokens.text(language)) : "sql";
        if (!READABLE_LANGUAGES.contains(named)
                || (tokens.is(body, Token.STRING)
                        && tokens.is(body - 1, Token.AS)
                        && tokens.dialect().has(DialectTrait.FUNCTIONS_ARE_CLASSES))
                || isExternal(body)
                || isExternal(tokens.find(at, Token.EXTERNAL, Token.AS, Token.IS, Token.BEGIN))) {
            references.addDoubt(ScanDoubt.NON_SQL_BODY);
            if (tokens.dialect().has(DialectTrait.SQL_IN_FOREIGN_BODIES)
                    && tokens.is(body, Token.STRING)
                    && tokens.is(DdlHeader.kindPosition(tokens, 0), Token.PROCEDURE)) {
                EmbeddedSql.in(tokens.stringValue(body)).forEach(this::readDynamic);
            }
        } else if (tokens.is(body, Token.STRING)
                && named.toLowerCase(Locale.ROOT).endsWith("sql")) {
            ofStatements(Tokens.of(tokens.stringValue(body), tokens.dialect()), references)
                    .readFrom(0);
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
                references.addPossible(
                        QualifiedName.at(tokens, at + 2),
                        role,
                        role == NameRole.TYPE ? ReferenceVerb.TYPE : ReferenceVerb.CALL);
            }
        }
    }
}
