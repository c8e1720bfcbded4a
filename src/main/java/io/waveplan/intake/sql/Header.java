package io.waveplan.intake.sql;

import static java.util.Objects.requireNonNull;

import io.waveplan.estate.Name;
import io.waveplan.intake.names.Spelling;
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
record Header(Kind kind, @Nullable Dotted name, int end, boolean alters, boolean temporary) {
    private static final Words<Boolean> MODIFIERS = Words.setOf("""
            or replace alter editionable noneditionable editioning force noforce no global local private temp temporary volatile
            unlogged set multiset recursive secure transient unique clustered nonclustered columnstore bitmap spatial primary
            xml selective fulltext vector hash join public materialized foreign external constraint event sharded duplicated
            immutable blockchain shared error""");

    /** Whether the word can follow Teradata's REPLACE. */
    static boolean isReplaceable(Token token) {
        return switch (token) {
            case VIEW, RECURSIVE, MACRO, PROCEDURE, FUNCTION, TRIGGER -> true;
            default -> false;
        };
    }

    /** The position of the word that says what a statement creates. */
    static int kindWord(Tokens tokens, int start) {
        int at = tokens.skip(start, Token.CREATE);
        while (tokens.isIn(at, MODIFIERS)) {
            at++;
        }
        return at;
    }

    static boolean isOfPlannedKind(Tokens tokens) {
        return kindAt(tokens, kindWord(tokens, 0)) != null;
    }

    static @Nullable Header of(Tokens tokens) {
        return at(tokens, 0);
    }

    /** Null if no object of a planned kind is named here. */
    static @Nullable Header at(Tokens tokens, int start) {
        int word = kindWord(tokens, start);
        Kind kind = kindAt(tokens, word);
        if (kind == null) {
            return null;
        }
        int at = word + (kind == Kind.TYPE_BODY || kind == Kind.PACKAGE_BODY || kind == Kind.DB_LINK ? 2 : 1);
        at = tokens.is(at, "concurrently") || (kind == Kind.SCHEMA && tokens.is(at, "authorization")) ? at + 1 : at;
        at = tokens.skip(at, Token.IF, Token.NOT, Token.EXISTS, Token.ONLY);
        if (kind == Kind.TABLE && tokens.is(word - 1, "error") && tokens.is(at, Token.FOR) && tokens.isName(at + 1)) {
            return new Header(kind, errorTableOf(Dotted.at(tokens, at + 1), at), at, false, false);
        }
        if (!tokens.isName(at)) {
            boolean unnamed = kind == Kind.INDEX && tokens.isAny(at, Token.ON, Token.OPEN_PAREN, Token.ALL);
            return unnamed ? new Header(kind, null, at, false, false) : null;
        }
        Dotted name = Dotted.at(tokens, at);
        if (kind == Kind.SYNONYM && name.isSimple() && tokens.is(word - 1, "public")) {
            name = new Dotted(List.of(tokens.text(word - 1), name.parts().get(0)), "", name.end());
        }
        // T-SQL's ALTER of a view or routine gives the whole of it again.
        boolean alters = tokens.is(start, Token.ALTER)
                && !(isRedefinable(tokens.at(word)) && tokens.is(tokens.find(name.end(), Token.AS), Token.AS));
        boolean tableType = kind == Kind.TYPE
                && tokens.is(name.end() + 1, Token.TABLE)
                && tokens.is(name.end() + 2, Token.OPEN_PAREN);
        return new Header(
                tableType ? Kind.TABLE_TYPE : kind, name, name.end(), alters, isTemporary(tokens, start, word, name));
    }

    /** The name that Teradata gives an error table that has none. */
    private static Dotted errorTableOf(Dotted table, int end) {
        List<String> parts = new ArrayList<>(table.parts());
        parts.add("ET_" + Spelling.bare(parts.remove(parts.size() - 1)));
        return new Dotted(parts, "", end);
    }

    /** The full name of the object. An index or trigger is in the schema of its table. */
    Name objectName(Tokens statement, Scope scope) {
        Dotted table = table(statement);
        Name written = name == null ? Name.of(indexName(statement, table)) : name.name();
        return switch (kind) {
            case DATABASE -> Name.of(written.simple());
            case SCHEMA ->
                Name.of(written.schema().isEmpty() ? scope.database() : written.schema(), "", written.simple());
            case DB_LINK -> Name.of(String.join(".", requireNonNull(name).parts()));
            default ->
                scope.place(
                        table == null || !written.schema().isEmpty()
                                ? written
                                : Name.of(table.name().database(), table.name().schema(), written.simple()));
        };
    }

    /** An index without a name gets the one that PostgreSQL gives an index on plain columns. */
    private String indexName(Tokens statement, @Nullable Dotted table) {
        StringJoiner words = new StringJoiner("_", "", "_idx").add(table == null ? "" : table.lastKey());
        int open = statement.find(end, Token.OPEN_PAREN);
        for (int at = open + 1; at < statement.after(open) - 1; at++) {
            if (statement.isName(at) && statement.isAny(at - 1, Token.OPEN_PAREN, Token.COMMA)) {
                words.add(Spelling.key(statement.text(at)));
            }
        }
        return words.toString();
    }

    static boolean isRedefinable(Token token) {
        return switch (token) {
            case VIEW, PROC, PROCEDURE, FUNCTION, TRIGGER -> true;
            default -> false;
        };
    }

    /** The table of an index or trigger; null if it has none, as a trigger on a database hasn't. */
    @Nullable
    Dotted table(Tokens tokens) {
        if (kind != Kind.INDEX && kind != Kind.TRIGGER) {
            return null;
        }
        int on = tokens.find(end, Token.ON);
        boolean nested = tokens.is(on + 1, "nested") && tokens.is(on + 2, Token.TABLE);
        int at = tokens.skip((nested ? tokens.find(on, Token.OF) : on) + 1, Token.ONLY, Token.TABLE);
        boolean onEvent = kind == Kind.TRIGGER && tokens.is(kindWord(tokens, 0) - 1, "event");
        boolean onCluster = tokens.dialect == Dialect.PLSQL && tokens.is(at, "cluster");
        if (!tokens.isName(at) || onEvent || onCluster || tokens.isAny(at, Token.DATABASE, Token.SCHEMA)) {
            return null;
        }
        Dotted table = Dotted.at(tokens, at);
        return table.lastKey().equals("schema") ? null : table;
    }

    /** A global temporary table of Oracle or Teradata is deployed like any other: only its rows are temporary. */
    private static boolean isTemporary(Tokens tokens, int start, int word, Dotted name) {
        boolean temporary = name.name().isTemporary()
                || (!name.isSimple() && name.firstKey().equals("pg_temp"));
        for (int at = start; at < word; at++) {
            temporary |= tokens.is(at, Token.TEMPORARY)
                    && (!tokens.is(at - 1, Token.GLOBAL) || tokens.dialect == Dialect.POSTGRESQL);
        }
        return temporary;
    }

    private static @Nullable Kind kindAt(Tokens tokens, int word) {
        Token before = tokens.at(word - 1);
        boolean body = tokens.is(word + 1, Token.BODY) && tokens.isName(word + 2);
        return switch (tokens.at(word)) {
            case TABLE -> before == Token.FOREIGN || before == Token.EXTERNAL ? Kind.EXTERNAL_TABLE : Kind.TABLE;
            case VIEW ->
                before != Token.MATERIALIZED
                        ? Kind.VIEW
                        : tokens.is(word + 1, "log") && tokens.is(word + 2, Token.ON) ? null : Kind.MATERIALIZED_VIEW;
            case INDEX -> before == Token.JOIN ? Kind.JOIN_INDEX : Kind.INDEX;
            case FUNCTION, AGGREGATE -> Kind.FUNCTION;
            case PROCEDURE, PROC -> Kind.PROCEDURE;
            case CT -> word == 0 ? Kind.TABLE : null;
            case CV -> word == 0 ? Kind.VIEW : null;
            case CM -> word == 0 ? Kind.MACRO : null;
            case MACRO -> Kind.MACRO;
            case TRIGGER -> Kind.TRIGGER;
            case SEQUENCE -> Kind.SEQUENCE;
            case SYNONYM -> Kind.SYNONYM;
            case TYPE, DOMAIN -> body ? Kind.TYPE_BODY : Kind.TYPE;
            case PACKAGE -> body ? Kind.PACKAGE_BODY : Kind.PACKAGE;
            case SCHEMA -> tokens.is(word - 1, "xml") ? null : Kind.SCHEMA;
            case DATABASE -> databaseKind(tokens, word + 1);
            default -> null;
        };
    }

    /** Teradata's databases qualify names as schemas do. SQL Server starts the names of other things with the word. */
    private static @Nullable Kind databaseKind(Tokens tokens, int next) {
        if (tokens.is(next, "link") && tokens.isName(next + 1)) {
            return Kind.DB_LINK;
        }
        if (tokens.is(next, "scoped") || tokens.is(next + 1, "specification") || tokens.is(next + 1, "key")) {
            return null;
        }
        return tokens.dialect == Dialect.TERADATA || tokens.is(next + 1, Token.FROM) ? Kind.SCHEMA : Kind.DATABASE;
    }
}
