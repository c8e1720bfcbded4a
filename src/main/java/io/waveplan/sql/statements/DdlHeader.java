package io.waveplan.sql.statements;

import static java.util.Objects.requireNonNull;

import io.waveplan.estate.Name;
import io.waveplan.sql.lexer.DialectTrait;
import io.waveplan.sql.lexer.Token;
import io.waveplan.sql.lexer.Tokens;
import io.waveplan.sql.lexer.WordTable;
import io.waveplan.sql.names.Identifiers;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * The start of a statement that creates or alters an object.
 *
 * @param name null for an index without one
 * @param end the position after the name
 * @param alters whether it adds to an object that is created elsewhere
 */
public record DdlHeader(ObjectKind kind, @Nullable QualifiedName name, int end, boolean alters, boolean temporary) {
    private static final WordTable<Boolean> MODIFIERS = WordTable.setOf("""
            or replace refresh alter editionable noneditionable editioning force noforce no global local private temp temporary volatile
            unlogged set multiset recursive secure transient unique clustered nonclustered columnstore bitmap spatial primary
            xml selective fulltext vector hash join public materialized foreign external constraint event sharded duplicated
            readable writable web immutable blockchain shared error ignore online""");

    /** In tokens, with a host that is an address without quotes, and with the clause after it. */
    private static final int LONGEST_DEFINER = 20;

    /** Whether the word can follow Teradata's REPLACE. */
    public static boolean isReplaceable(Token token) {
        return switch (token) {
            case VIEW, RECURSIVE, MACRO, PROCEDURE, FUNCTION, TRIGGER -> true;
            default -> false;
        };
    }

    /** The position of the word that says what a statement creates. */
    public static int kindPosition(Tokens tokens, int start) {
        int at = tokens.skip(start, Token.CREATE);
        // CREATE TYPE 2 UNIQUE INDEX.
        at = tokens.is(at, Token.TYPE)
                        && tokens.isSymbol(at + 1, '2')
                        && tokens.isAny(at + 2, Token.UNIQUE, Token.INDEX)
                ? at + 2
                : at;
        while (tokens.isIn(at, MODIFIERS) && !isEvent(tokens, at)) {
            at++;
        }
        return KindPhrase.lastWord(tokens, skipOwnerClauses(tokens, at));
    }

    /** Skips {@code ALGORITHM = MERGE DEFINER = 'ann'@'%' SQL SECURITY INVOKER}, and AGGREGATE before FUNCTION. */
    private static int skipOwnerClauses(Tokens tokens, int from) {
        int at = tokens.is(from + 1, Token.EQUALS) && tokens.is(from, "algorithm") ? from + 3 : from;
        if (tokens.is(at + 1, Token.EQUALS) && tokens.is(at, "definer")) {
            int limit = at + LONGEST_DEFINER;
            at += 3;
            while (at < limit && !mayFollowDefiner(tokens.at(at)) && !isEvent(tokens, at)) {
                at++;
            }
        }
        at = tokens.isPhrase(at, "sql", "security") ? at + 3 : at;
        return tokens.is(at, Token.AGGREGATE) && tokens.is(at + 1, Token.FUNCTION) ? at + 1 : at;
    }

    private static boolean isEvent(Tokens tokens, int word) {
        return tokens.dialect().has(DialectTrait.SCHEDULED_EVENTS) && tokens.is(word, "event");
    }

    public static boolean isOfPlannedKind(Tokens tokens) {
        return kindAt(tokens, kindPosition(tokens, 0)) != null;
    }

    public static @Nullable DdlHeader of(Tokens tokens) {
        return at(tokens, 0);
    }

    /** Null if no object of a planned kind is named here. */
    public static @Nullable DdlHeader at(Tokens tokens, int start) {
        int word = kindPosition(tokens, start);
        ObjectKind kind = kindAt(tokens, word);
        if (kind == null) {
            return null;
        }
        int at = word
                + (kind == ObjectKind.TYPE_BODY || kind == ObjectKind.PACKAGE_BODY || kind == ObjectKind.DB_LINK
                        ? 2
                        : 1);
        at = tokens.is(at, "concurrently") || (kind == ObjectKind.SCHEMA && tokens.is(at, "authorization"))
                ? at + 1
                : at;
        at = tokens.skip(at, Token.IF, Token.NOT, Token.EXISTS, Token.ONLY);
        if (kind == ObjectKind.TABLE
                && tokens.is(word - 1, "error")
                && tokens.is(at, Token.FOR)
                && tokens.isName(at + 1)) {
            return new DdlHeader(kind, errorTableOf(QualifiedName.at(tokens, at + 1), at), at, false, false);
        }
        if (kind == ObjectKind.EXTERNAL_TABLE
                && tokens.is(at, Token.STRING)
                && tokens.dialect().mayHave(DialectTrait.TRANSIENT_EXTERNAL_TABLES)) {
            return new DdlHeader(kind, QualifiedName.at(tokens, at), at + 1, false, true);
        }
        if (!tokens.isName(at)) {
            boolean unnamed = kind == ObjectKind.INDEX && tokens.isAny(at, Token.ON, Token.OPEN_PAREN, Token.ALL);
            return unnamed ? new DdlHeader(kind, null, at, false, false) : null;
        }
        if (isComputedName(tokens, at)) {
            return null;
        }
        QualifiedName name = QualifiedName.at(tokens, at);
        if (kind == ObjectKind.SYNONYM && name.isSimple() && tokens.is(word - 1, "public")) {
            name = new QualifiedName(List.of(tokens.text(word - 1), name.parts().get(0)), "", name.end());
        }
        // T-SQL's ALTER of a view or routine gives the whole of it again.
        boolean alters = tokens.is(start, Token.ALTER)
                && !(start == 0
                        && isRedefinable(tokens.at(word))
                        && tokens.is(tokens.find(name.end(), Token.AS), Token.AS));
        boolean tableType = kind == ObjectKind.TYPE
                && tokens.is(name.end() + 1, Token.TABLE)
                && tokens.is(name.end() + 2, Token.OPEN_PAREN);
        return new DdlHeader(
                tableType ? ObjectKind.TABLE_TYPE : kind,
                name,
                name.end(),
                alters,
                isTemporary(tokens, start, word, name));
    }

    /** An IDENTIFIER clause that the lexer can't work out. A table of that name has a column and its type next. */
    private static boolean isComputedName(Tokens tokens, int at) {
        return tokens.dialect().has(DialectTrait.IDENTIFIER_CLAUSE)
                && !tokens.isStrict()
                && tokens.is(at, "identifier")
                && tokens.is(at + 1, Token.OPEN_PAREN)
                && !(tokens.at(at + 2).isWord() && tokens.at(at + 3).isWord());
    }

    /** The name that Teradata gives an error table that has none. */
    private static QualifiedName errorTableOf(QualifiedName table, int end) {
        List<String> parts = new ArrayList<>(table.parts());
        parts.add("ET_" + Identifiers.unquote(parts.remove(parts.size() - 1)));
        return new QualifiedName(parts, "", end);
    }

    /** The full name of the object. An index or trigger is in the schema of its table. */
    public Name objectName(Tokens statement, NameScope scope) {
        QualifiedName table = table(statement);
        Name written = name == null ? Name.of(indexName(statement, table)) : name.name();
        return switch (kind) {
            case DATABASE -> Name.of(written.simple());
            case SCHEMA ->
                Name.of(written.schema().isEmpty() ? scope.database() : written.schema(), "", written.simple());
            case DB_LINK -> Name.of(String.join(".", requireNonNull(name).parts()));
            default ->
                scope.qualify(
                        table == null || !written.schema().isEmpty()
                                ? written
                                : Name.of(table.name().database(), table.name().schema(), written.simple()));
        };
    }

    /** An index without a name gets the one that PostgreSQL gives it, or one like that where its columns come first. */
    private String indexName(Tokens statement, @Nullable QualifiedName table) {
        if (table != null && statement.is(end, Token.ON)) {
            return ChosenNames.ofIndex(statement, this, table, 0);
        }
        StringJoiner words = new StringJoiner("_", "", "_idx").add(table == null ? "" : table.lastKey());
        int open = statement.find(end, Token.OPEN_PAREN);
        for (int at = open + 1; at < statement.after(open) - 1; at++) {
            if (statement.isName(at) && statement.isAny(at - 1, Token.OPEN_PAREN, Token.COMMA)) {
                words.add(Identifiers.key(statement.text(at)));
            }
        }
        return words.toString();
    }

    static boolean mayFollowDefiner(Token kind) {
        return kind == Token.PACKAGE || isRedefinable(kind);
    }

    static boolean isRedefinable(Token token) {
        return switch (token) {
            case VIEW, PROC, PROCEDURE, FUNCTION, TRIGGER -> true;
            default -> false;
        };
    }

    /** The table of an index, trigger, policy or rule; null if it has none, as a trigger on a database hasn't. */
    public @Nullable QualifiedName table(Tokens tokens) {
        if (!kind.isOnTable()) {
            return null;
        }
        // A rule is created AS ON INSERT TO its table.
        int on = tokens.find(end, kind == ObjectKind.RULE && tokens.is(end, Token.AS) ? Token.TO : Token.ON);
        boolean nested = tokens.is(on + 1, "nested") && tokens.is(on + 2, Token.TABLE);
        int at = tokens.skip((nested ? tokens.find(on, Token.OF) : on) + 1, Token.ONLY, Token.TABLE);
        boolean onEvent = kind == ObjectKind.TRIGGER && tokens.is(kindPosition(tokens, 0) - 1, "event");
        boolean onCluster = tokens.dialect().has(DialectTrait.CLUSTER_INDEXES) && tokens.is(at, "cluster");
        if (!tokens.isName(at) || onEvent || onCluster || tokens.isAny(at, Token.DATABASE, Token.SCHEMA)) {
            return null;
        }
        QualifiedName table = QualifiedName.at(tokens, at);
        return table.lastKey().equals("schema") ? null : table;
    }

    /** A global temporary table of Oracle or Teradata is deployed like any other: only its rows are temporary. */
    private static boolean isTemporary(Tokens tokens, int start, int word, QualifiedName name) {
        boolean ofPipeline = tokens.is(word - 1, "live") || tokens.is(word - 1, "streaming");
        if (ofPipeline
                || (tokens.dialect().has(DialectTrait.FUNCTIONS_ARE_CLASSES)
                        && tokens.isAny(word, Token.FUNCTION, Token.MACRO))) {
            return false;
        }
        boolean temporary =
                name.isDeclaredTemporary(tokens.dialect()) || name.name().isTemporary() || name.isInSessionSchema();
        for (int at = start; at < word; at++) {
            temporary |= tokens.is(at, Token.TEMPORARY)
                    && (!tokens.is(at - 1, Token.GLOBAL)
                            || tokens.dialect().has(DialectTrait.GLOBAL_TEMPORARY_ENDS_WITH_SESSION));
        }
        return temporary;
    }

    private static @Nullable ObjectKind kindAt(Tokens tokens, int word) {
        if (isEvent(tokens, word)) {
            return ObjectKind.EVENT;
        }
        ObjectKind further = KindPhrase.endingAt(tokens, word);
        if (further != null) {
            return further;
        }
        if (tokens.dialect().has(DialectTrait.CATALOGS_AND_VOLUMES) && tokens.is(word, "catalog")) {
            return ObjectKind.DATABASE;
        }
        Token before = tokens.at(word - 1);
        boolean body = tokens.is(word + 1, Token.BODY) && tokens.isName(word + 2);
        return switch (tokens.at(word)) {
            case TABLE ->
                before == Token.FOREIGN || before == Token.EXTERNAL || tokens.is(word - 1, "web")
                        ? ObjectKind.EXTERNAL_TABLE
                        : ObjectKind.TABLE;
            case VIEW ->
                before != Token.MATERIALIZED
                        ? ObjectKind.VIEW
                        : tokens.is(word + 1, "log") && tokens.is(word + 2, Token.ON)
                                ? null
                                : ObjectKind.MATERIALIZED_VIEW;
            case INDEX -> before == Token.JOIN ? ObjectKind.JOIN_INDEX : ObjectKind.INDEX;
            case FUNCTION, AGGREGATE -> ObjectKind.FUNCTION;
            case PROCEDURE, PROC -> ObjectKind.PROCEDURE;
            case CT -> word == 0 ? ObjectKind.TABLE : null;
            case CV -> word == 0 ? ObjectKind.VIEW : null;
            case CM -> word == 0 ? ObjectKind.MACRO : null;
            case MACRO -> ObjectKind.MACRO;
            case TRIGGER -> ObjectKind.TRIGGER;
            case SEQUENCE -> ObjectKind.SEQUENCE;
            case SYNONYM -> ObjectKind.SYNONYM;
            case TYPE, DOMAIN -> body ? ObjectKind.TYPE_BODY : ObjectKind.TYPE;
            case PACKAGE -> body ? ObjectKind.PACKAGE_BODY : ObjectKind.PACKAGE;
            case SCHEMA -> tokens.is(word - 1, "xml") ? null : ObjectKind.SCHEMA;
            case DATABASE -> databaseKind(tokens, word + 1);
            default ->
                tokens.dialect().mayHave(DialectTrait.POLICIES_RULES_AND_STATISTICS)
                        ? tableFeatureAt(tokens, word)
                        : null;
        };
    }

    /** T-SQL has rules and statistics of other forms, which are no objects of a plan. */
    private static @Nullable ObjectKind tableFeatureAt(Tokens tokens, int word) {
        boolean creates = tokens.is(0, Token.CREATE);
        if (tokens.is(word, "policy")) {
            return tokens.occursFrom(word, Token.ON) ? ObjectKind.POLICY : null;
        }
        if (tokens.is(word, "rule")) {
            return tokens.occursFrom(word, Token.ON) ? ObjectKind.RULE : null;
        }
        boolean named = !tokens.isAny(word + 1, Token.ON, Token.OPEN_PAREN);
        return tokens.is(word, "statistics") && named && (!creates || tokens.occursFrom(word, Token.FROM))
                ? ObjectKind.STATISTICS
                : null;
    }

    /** Teradata's databases qualify names as schemas do. SQL Server starts the names of other things with the word. */
    private static @Nullable ObjectKind databaseKind(Tokens tokens, int next) {
        if (tokens.is(next, "link") && tokens.isName(next + 1)) {
            return ObjectKind.DB_LINK;
        }
        if (tokens.is(next, "scoped") || tokens.is(next + 1, "specification") || tokens.is(next + 1, "key")) {
            return null;
        }
        return tokens.dialect().has(DialectTrait.DATABASES_ARE_SCHEMAS) || tokens.is(next + 1, Token.FROM)
                ? ObjectKind.SCHEMA
                : ObjectKind.DATABASE;
    }
}
