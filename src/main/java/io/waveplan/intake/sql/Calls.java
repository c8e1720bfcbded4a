package io.waveplan.intake.sql;

import io.waveplan.intake.names.NameRole;
import io.waveplan.intake.names.Spelling;
import java.util.Set;

/** Finds the routines, packages and sequences that statements and expressions name, and the SQL that is built as it runs. */
final class Calls {
    private static final Set<String> RUN_TEXT = Set.of(
            "sp_executesql",
            "sp_msforeachdb",
            "sp_msforeachtable",
            "sysexecsql",
            "dblink",
            "dblink_exec",
            "openquery",
            "openrowset",
            "query_to_xml",
            "exec_ddl_statement");
    private static final Set<String> SEQUENCE_WORDS = Set.of("nextval", "currval", "setval");
    private static final Set<String> COLLECTION_METHODS = Set.of("extend", "delete", "trim");
    private static final Set<String> XML_METHODS = Set.of("value", "nodes", "query", "exist", "modify");

    private final Tokens tokens;
    private final Uses uses;
    private final boolean ofTable;

    /** In a table's definition, the clause that holds the expression. */
    private Verb verb;

    Calls(Tokens tokens, Uses uses, boolean ofTable) {
        this.tokens = tokens;
        this.uses = uses;
        this.ofTable = ofTable;
        this.verb = ofTable ? Verb.DEFAULT : Verb.CALL;
    }

    void function(Dotted name) {
        String last = name.lastKey();
        noteRunText(name, last);
        if (name.isSimple() || !XML_METHODS.contains(last) || name.parts().size() == 2) {
            uses.mayNeed(name, NameRole.ROUTINE, verb);
        }
    }

    private void noteRunText(Dotted routine, String last) {
        if (RUN_TEXT.contains(last)
                || (last.equals("parse") && routine.name().schema().equalsIgnoreCase("dbms_sql"))) {
            uses.doubt(Doubt.DYNAMIC_SQL);
        }
    }

    /** Reads what starts at a position, and gives the position after it. */
    int read(int at) {
        Token token = tokens.at(at);
        switch (token) {
            case EXEC, EXECUTE -> {
                return execute(at);
            }
            case CALL -> {
                if (tokens.at(at + 1).isPlainName() && tokens.dialect != Dialect.TSQL && isCalled(at + 1)) {
                    return procedure(at + 1);
                }
            }
            case OPEN -> {
                int query = tokens.isName(at + 1) ? Dotted.at(tokens, at + 1).end() : at;
                if (tokens.dialect == Dialect.PLSQL
                        && tokens.is(query, Token.FOR)
                        && !tokens.isAny(query + 1, Token.SELECT, Token.WITH, Token.OPEN_PAREN)) {
                    uses.doubt(Doubt.DYNAMIC_SQL);
                }
            }
            case PREPARE -> {
                if (tokens.is(at + 2, Token.FROM)) {
                    uses.doubt(Doubt.DYNAMIC_SQL);
                }
            }
            case NEXT -> {
                if (tokens.is(at + 1, Token.VALUE) && tokens.is(at + 2, Token.FOR) && tokens.isName(at + 3)) {
                    return sequence(Dotted.at(tokens, at + 3));
                }
            }
            case DEFAULT, CHECK -> verb = !ofTable ? verb : token == Token.CHECK ? Verb.CHECK : Verb.DEFAULT;
            case RETURN -> {
                return at + 1;
            }
            case STRING -> nameInString(at);
            default -> {}
        }
        return token.isName() ? name(at) : at + 1;
    }

    private boolean isCalled(int name) {
        return tokens.isAny(Dotted.at(tokens, name).end(), Token.OPEN_PAREN, Token.SEMICOLON, Token.END_OF_TEXT);
    }

    private int execute(int at) {
        int name = tokens.is(at + 1, Token.VARIABLE) && tokens.is(at + 2, Token.EQUALS) ? at + 3 : at + 1;
        if (tokens.isAny(name, Token.FUNCTION, Token.PROCEDURE) && tokens.isName(name + 1)) {
            return procedure(name + 1);
        }
        if (tokens.isAny(name, Token.AS, Token.ON, Token.TO, Token.COMMA)) {
            return name;
        }
        if (tokens.isName(name) && !tokens.is(name, Token.IMMEDIATE) && tokens.dialect != Dialect.POSTGRESQL) {
            return procedure(name);
        }
        uses.doubt(Doubt.DYNAMIC_SQL);
        return name;
    }

    private int procedure(int at) {
        Dotted name = Dotted.at(tokens, at);
        noteRunText(name, name.lastKey());
        uses.need(name, NameRole.ROUTINE, Verb.CALL);
        return name.end();
    }

    private int sequence(Dotted name) {
        uses.need(name, NameRole.SEQUENCE, ofTable ? Verb.DEFAULT : Verb.SEQUENCE);
        return name.end();
    }

    /** PostgreSQL names a sequence or a table in a string: {@code nextval('s')}, {@code 't'::regclass}. */
    private void nameInString(int at) {
        boolean cast = tokens.is(at + 1, Token.DOUBLE_COLON);
        int open = tokens.is(at - 2, Token.OPEN_PAREN) ? at - 2 : at - 1;
        boolean sequence = tokens.is(open, Token.OPEN_PAREN)
                && tokens.isName(open - 1)
                && (cast || tokens.isAny(at + 1, Token.CLOSE_PAREN, Token.COMMA))
                && SEQUENCE_WORDS.contains(Spelling.key(tokens.text(open - 1)));
        boolean relation = cast
                && tokens.isName(at + 2)
                && Dotted.at(tokens, at + 2).lastKey().equals("regclass");
        Dotted name = sequence || relation ? Dotted.inString(tokens, at) : null;
        if (name != null && sequence) {
            sequence(name);
        } else if (name != null) {
            uses.need(name, NameRole.ANY_OBJECT, Verb.REFERENCE);
        }
    }

    private int name(int at) {
        int end = at + 1;
        while (tokens.is(end, Token.DOT) && tokens.at(end + 1).isWord()) {
            end += 2;
        }
        // Most names are columns, and aren't worth taking apart.
        boolean matters = switch (tokens.at(end)) {
            case OPEN_PAREN, DOT, PERCENT, AT_SIGN -> true;
            case DOUBLE_COLON -> tokens.dialect == Dialect.TSQL;
            case SEMICOLON -> tokens.dialect.mayBe(Dialect.PLSQL) && (end > at + 1 || isBareCall(at));
            default -> tokens.dialect.mayBe(Dialect.PLSQL) && end > at + 1;
        };
        if (!matters) {
            return end;
        }
        Dotted name = Dotted.at(tokens, at);
        if (!tokens.is(at - 1, Token.DOT)) {
            use(name, at);
        }
        return name.end();
    }

    /** PL/SQL calls a routine without arguments by its bare name. */
    private boolean isBareCall(int at) {
        return (startsStatement(at) || tokens.isAny(at - 1, Token.ASSIGN, Token.RETURN));
    }

    private void use(Dotted name, int at) {
        int end = name.end();
        boolean called = tokens.is(end, Token.OPEN_PAREN) && !isOuterJoinMark(end);
        if (tokens.is(end, Token.PERCENT)) {
            Declared.anchoredType(tokens, name, uses);
        } else if (tokens.is(end, Token.DOUBLE_COLON) && tokens.dialect == Dialect.TSQL) {
            // A static method of a type.
            uses.mayNeed(name, NameRole.TYPE, Verb.TYPE);
        } else if (tokens.is(end, Token.SEMICOLON) && name.parts().size() == 1) {
            uses.mayNeed(name, NameRole.ROUTINE, verb);
        } else if (tokens.dialect.mayBe(Dialect.PLSQL) && name.parts().size() > 1) {
            member(name, at, called);
        } else if (called && (tokens.dialect != Dialect.TSQL || !name.isSimple())) {
            // T-SQL's own functions are the only scalar ones that go without a schema.
            function(name);
        }
    }

    /** In PL/SQL, {@code a.b.c} may start with a package, or with a schema and a package. */
    private void member(Dotted name, int at, boolean called) {
        String first = name.firstKey();
        if (first.equals("self") || first.equals("new") || first.equals("old")) {
            return;
        }
        if (!called && SEQUENCE_WORDS.contains(name.lastKey())) {
            sequence(name.withoutLast());
            return;
        }
        boolean statement = tokens.dialect == Dialect.PLSQL
                && startsStatement(at)
                && tokens.is(tokens.skipParentheses(name.end()), Token.SEMICOLON);
        if (name.parts().size() > 2) {
            uses.mayNeed(name.prefix(2), NameRole.MEMBER, called || statement ? verb : Verb.REFERENCE);
        }
        if (statement && name.parts().size() == 2 && !COLLECTION_METHODS.contains(name.lastKey())) {
            uses.need(name, NameRole.ROUTINE, verb);
        } else if (!called && !statement) {
            uses.mayNeed(name.prefix(3), NameRole.MEMBER, Verb.REFERENCE);
        }
        if (called || statement) {
            function(name.prefix(3));
        }
    }

    private boolean isOuterJoinMark(int open) {
        return tokens.isSymbol(open + 1, '+') && tokens.is(open + 2, Token.CLOSE_PAREN);
    }

    private boolean startsStatement(int at) {
        return tokens.isAny(at - 1, Token.SEMICOLON, Token.BEGIN, Token.THEN, Token.ELSE, Token.LOOP, Token.DIRECTIVE);
    }
}
