package io.waveplan.sql.references;

import io.waveplan.sql.ddl.Renaming;
import io.waveplan.sql.lexer.DialectTrait;
import io.waveplan.sql.lexer.Token;
import io.waveplan.sql.lexer.Tokens;
import io.waveplan.sql.lexer.WordTable;
import io.waveplan.sql.names.Identifiers;
import io.waveplan.sql.names.NameRole;
import io.waveplan.sql.statements.QualifiedName;
import java.util.HashSet;
import java.util.Set;

/** Finds the routines, packages and sequences that statements and expressions name, and the SQL that is built as it runs. */
final class CallScanner {
    /** Their SQL runs on another server, or once for each of some objects. */
    private static final Set<String> DYNAMIC_SQL_ROUTINES =
            Set.of("sp_msforeachdb", "sp_msforeachtable", "dblink", "dblink_exec", "openquery", "openrowset");

    /** They run their first argument. */
    private static final Set<String> SQL_RUNNERS =
            Set.of("sp_executesql", "sysexecsql", "query_to_xml", "exec_ddl_statement");

    private static final Set<String> SEQUENCE_WORDS = Set.of("nextval", "currval", "setval");
    private static final WordTable<Boolean> SEQUENCE_FUNCTIONS = WordTable.setOf("nextval lastval setval");
    private static final Set<String> COLLECTION_METHODS = Set.of("extend", "delete", "trim");
    private static final Set<String> XML_METHODS = Set.of("value", "nodes", "query", "exist", "modify");

    private final Tokens tokens;
    private final ReferenceCollector references;
    private final boolean ofTable;
    private final Set<String> preparedStatements = new HashSet<>();

    final DynamicSqlScanner dynamicSql;

    /** In a table's definition, the clause that holds the expression. */
    private ReferenceVerb verb;

    CallScanner(Tokens tokens, ReferenceCollector references, boolean ofTable) {
        this.tokens = tokens;
        this.references = references;
        this.ofTable = ofTable;
        this.dynamicSql = new DynamicSqlScanner(tokens, references);
        this.verb = ofTable ? ReferenceVerb.DEFAULT : ReferenceVerb.CALL;
    }

    void function(QualifiedName name) {
        String last = name.lastKey();
        noteDynamicSql(name, last);
        if (name.isSimple() || !XML_METHODS.contains(last) || name.parts().size() == 2) {
            references.addPossible(name, NameRole.ROUTINE, verb);
        }
    }

    private void noteDynamicSql(QualifiedName routine, String last) {
        int argument = tokens.is(routine.end(), Token.OPEN_PAREN) ? routine.end() + 1 : routine.end();
        String database = Identifiers.key(routine.name().database());
        if (SQL_RUNNERS.contains(last) && (database.isEmpty() || database.equals("master") || database.equals("sys"))) {
            dynamicSql.runs(tokens.is(argument + 1, Token.EQUALS) ? argument + 2 : argument);
        } else if (last.equals("parse") && routine.name().schema().equalsIgnoreCase("dbms_sql")) {
            dynamicSql.runs(tokens.find(argument, Token.COMMA, Token.CLOSE_PAREN) + 1);
        } else if (SQL_RUNNERS.contains(last) || DYNAMIC_SQL_ROUTINES.contains(last)) {
            references.addDoubt(ScanDoubt.DYNAMIC_SQL);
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
                if (tokens.at(at + 1).isPlainName()
                        && !tokens.is(at - 1, Token.DECLARE)
                        && tokens.dialect().mayHave(DialectTrait.CALL_STATEMENT)
                        && isCalled(at + 1)) {
                    return procedure(at + 1);
                }
            }
            case OPEN -> {
                int query =
                        tokens.isName(at + 1) ? QualifiedName.at(tokens, at + 1).end() : at;
                if (tokens.dialect().has(DialectTrait.OPEN_FOR_STRING)
                        && tokens.is(query, Token.FOR)
                        && !tokens.isAny(query + 1, Token.SELECT, Token.WITH, Token.OPEN_PAREN)) {
                    dynamicSql.runs(query + 1);
                }
            }
            case PREPARE -> {
                if (tokens.is(at + 2, Token.FROM)) {
                    preparedStatements.add(Identifiers.key(tokens.text(at + 1)));
                    dynamicSql.runs(at + 3);
                }
            }
            case NEXT -> {
                if (tokens.is(at + 1, Token.VALUE) && tokens.is(at + 2, Token.FOR) && tokens.isName(at + 3)) {
                    return sequence(QualifiedName.at(tokens, at + 3));
                }
            }
            case DEFAULT, CHECK ->
                verb = !ofTable ? verb : token == Token.CHECK ? ReferenceVerb.CHECK : ReferenceVerb.DEFAULT;
            case RETURN -> {
                return at + 1;
            }
            case STRING -> nameInString(at);
            default -> {}
        }
        return token.isName() ? name(at) : at + 1;
    }

    private boolean isCalled(int name) {
        return tokens.isAny(QualifiedName.at(tokens, name).end(), Token.OPEN_PAREN, Token.SEMICOLON, Token.END_OF_TEXT);
    }

    private int execute(int at) {
        int name = tokens.is(at + 1, Token.VARIABLE) && tokens.is(at + 2, Token.EQUALS) ? at + 3 : at + 1;
        if (tokens.isAny(name, Token.FUNCTION, Token.PROCEDURE) && tokens.isName(name + 1)) {
            return procedure(name + 1);
        }
        if (tokens.isAny(name, Token.AS, Token.ON, Token.TO, Token.COMMA)) {
            return name;
        }
        if (tokens.isName(name) && preparedStatements.contains(Identifiers.key(tokens.text(name)))) {
            return name + 1;
        }
        if (tokens.isName(name)
                && !tokens.is(name, Token.IMMEDIATE)
                && (!tokens.dialect().has(DialectTrait.EXECUTE_RUNS_STRING)
                        || (tokens.dialect().has(DialectTrait.BEGIN_PROC_BODIES)
                                && !tokens.is(at - 1, Token.IN)
                                && isCalled(name)
                                && !tokens.is(name + 1, Token.SEMICOLON)))) {
            return procedure(name);
        }
        if (tokens.is(name, Token.VARIABLE)) {
            dynamicSql.calls(name);
        } else if (tokens.is(name, Token.OPEN_PAREN) && tokens.is(tokens.after(name), "at")) {
            references.addDoubt(ScanDoubt.DYNAMIC_SQL);
        } else {
            dynamicSql.runs(tokens.skip(name, Token.IMMEDIATE));
        }
        return name;
    }

    private int procedure(int at) {
        QualifiedName name = QualifiedName.at(tokens, at);
        noteDynamicSql(name, name.lastKey());
        if (Renaming.isProcedure(name.lastKey())) {
            Renaming.at(tokens, at).forEach(references::addRenaming);
        }
        references.add(name, NameRole.ROUTINE, ReferenceVerb.CALL);
        return name.end();
    }

    private int sequence(QualifiedName name) {
        references.add(name, NameRole.SEQUENCE, ofTable ? ReferenceVerb.DEFAULT : ReferenceVerb.SEQUENCE);
        return name.end();
    }

    /** PostgreSQL names a sequence or a table in a string: {@code nextval('s')}, {@code 't'::regclass}. */
    private void nameInString(int at) {
        boolean cast = tokens.is(at + 1, Token.DOUBLE_COLON);
        int open = tokens.is(at - 2, Token.OPEN_PAREN) ? at - 2 : at - 1;
        boolean sequence = tokens.is(open, Token.OPEN_PAREN)
                && tokens.isName(open - 1)
                && (cast || tokens.isAny(at + 1, Token.CLOSE_PAREN, Token.COMMA))
                && SEQUENCE_WORDS.contains(Identifiers.key(tokens.text(open - 1)));
        boolean relation = cast
                && tokens.isName(at + 2)
                && QualifiedName.at(tokens, at + 2).lastKey().equals("regclass");
        QualifiedName name = sequence || relation ? QualifiedName.inString(tokens, at) : null;
        if (name != null && sequence) {
            sequence(name);
        } else if (name != null) {
            references.add(name, NameRole.ANY_OBJECT, ReferenceVerb.REFERENCE);
        }
    }

    private int name(int at) {
        if (tokens.dialect().has(DialectTrait.SEQUENCE_FUNCTIONS)) {
            boolean function = tokens.is(at + 1, Token.OPEN_PAREN) && tokens.isIn(at, SEQUENCE_FUNCTIONS);
            int sequence = function ? at + 2 : tokens.skipPhrase(at, "previous", "value", "for");
            if (sequence > at && tokens.isName(sequence)) {
                // MySQL has no sequences, and scripts there define such functions themselves.
                references.addPossible(
                        QualifiedName.at(tokens, sequence),
                        NameRole.SEQUENCE,
                        ofTable ? ReferenceVerb.DEFAULT : ReferenceVerb.SEQUENCE);
            }
        }
        int end = at + 1;
        while (tokens.is(end, Token.DOT) && tokens.at(end + 1).isWord()) {
            end += 2;
        }
        // Most names are columns, and aren't worth taking apart.
        boolean matters = switch (tokens.at(end)) {
            case OPEN_PAREN, DOT, PERCENT, AT_SIGN -> true;
            case DOUBLE_COLON -> tokens.dialect().has(DialectTrait.STATIC_METHOD_CALLS);
            case SEMICOLON -> tokens.dialect().mayHave(DialectTrait.BARE_CALLS) && (end > at + 1 || isBareCall(at));
            default -> tokens.dialect().mayHave(DialectTrait.PACKAGES) && end > at + 1;
        };
        if (!matters) {
            return end;
        }
        QualifiedName name = QualifiedName.at(tokens, at);
        if (!tokens.is(at - 1, Token.DOT)) {
            addReference(name, at);
        }
        return name.end();
    }

    /** PL/SQL calls a routine without arguments by its bare name. */
    private boolean isBareCall(int at) {
        return startsStatement(at) || tokens.isAny(at - 1, Token.ASSIGN, Token.RETURN);
    }

    private void addReference(QualifiedName name, int at) {
        int end = name.end();
        boolean called = tokens.is(end, Token.OPEN_PAREN) && !isOuterJoinMark(end);
        if (tokens.is(end, Token.PERCENT)) {
            DeclarationScanner.anchoredType(tokens, name, references);
        } else if (tokens.is(end, Token.DOUBLE_COLON) && tokens.dialect().has(DialectTrait.STATIC_METHOD_CALLS)) {
            // A static method of a type.
            references.addPossible(name, NameRole.TYPE, ReferenceVerb.TYPE);
        } else if (tokens.is(end, Token.SEMICOLON) && name.parts().size() == 1) {
            references.addPossible(name, NameRole.ROUTINE, verb);
        } else if (tokens.dialect().mayHave(DialectTrait.PACKAGES)
                && name.parts().size() > 1) {
            member(name, at, called);
        } else if (called && (!tokens.dialect().has(DialectTrait.QUALIFIED_FUNCTION_CALLS) || !name.isSimple())) {
            // T-SQL's own functions are the only scalar ones that go without a schema.
            function(name);
        }
    }

    /** In PL/SQL, {@code a.b.c} may start with a package, or with a schema and a package. */
    private void member(QualifiedName name, int at, boolean called) {
        String first = name.firstKey();
        if (first.equals("self") || first.equals("new") || first.equals("old")) {
            return;
        }
        if (!called && SEQUENCE_WORDS.contains(name.lastKey())) {
            sequence(name.withoutLast());
            return;
        }
        boolean statement = tokens.dialect().has(DialectTrait.BARE_CALLS)
                && startsStatement(at)
                && tokens.is(tokens.skipParentheses(name.end()), Token.SEMICOLON);
        if (name.parts().size() > 2) {
            references.addPossible(
                    name.prefix(2), NameRole.MEMBER, called || statement ? verb : ReferenceVerb.REFERENCE);
        }
        if (statement && name.parts().size() == 2 && !COLLECTION_METHODS.contains(name.lastKey())) {
            references.add(name, NameRole.ROUTINE, verb);
        } else if (!called && !statement) {
            references.addPossible(name.prefix(3), NameRole.MEMBER, ReferenceVerb.REFERENCE);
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
