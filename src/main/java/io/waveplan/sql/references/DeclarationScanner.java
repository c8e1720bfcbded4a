package io.waveplan.sql.references;

import io.waveplan.sql.lexer.DialectTrait;
import io.waveplan.sql.lexer.Token;
import io.waveplan.sql.lexer.Tokens;
import io.waveplan.sql.lexer.WordTable;
import io.waveplan.sql.names.NameRole;
import io.waveplan.sql.statements.QualifiedName;
import io.waveplan.sql.statements.RoutineSignature;
import java.util.BitSet;

/** Finds the types that columns, parameters, variables and casts name, and the names that a definition declares itself. */
final class DeclarationScanner {
    /** They are never looked for, so a table named "date" isn't needed by every column of that type. */
    static final WordTable<Boolean> BUILT_IN_TYPES = WordTable.setOf("""
            int integer smallint bigint tinyint byteint int2 int4 int8 serial bigserial number numeric decimal dec float real double
            money bit bool boolean char character nchar varchar varchar2 nvarchar nvarchar2 text ntext clob nclob blob bytea binary
            varbinary raw long image date time timestamp timestamptz datetime datetime2 interval period uuid uniqueidentifier xml json
            jsonb record trigger void name oid regclass pls_integer binary_integer exception sysname cursor refcursor""");

    private static final WordTable<Boolean> SEMI_STRUCTURED_TYPES =
            WordTable.setOf("string variant object array map vector file geography geometry resultset");

    private static final WordTable<Boolean> STATEMENTS = WordTable.setOf(
            "elsif elseif assert foreach forall pipe leave iterate until move release signal get analyze vacuum refresh copy collect locking let export show describe undrop");

    private final Tokens tokens;
    private final ReferenceCollector references;
    private final QueryScanner queries;

    /** The parentheses that hold columns, and those that hold parameters. */
    private final BitSet columnLists = new BitSet();

    private final BitSet parameterLists = new BitSet();
    private boolean inRoutineHeader;

    DeclarationScanner(Tokens tokens, ReferenceCollector references, QueryScanner queries) {
        this.tokens = tokens;
        this.references = references;
        this.queries = queries;
    }

    /** Reads {@code orders%ROWTYPE} or {@code orders.id%TYPE}. */
    static void anchoredType(Tokens tokens, QualifiedName name, ReferenceCollector references) {
        if (tokens.is(name.end() + 1, "rowtype")) {
            references.addPossible(name, NameRole.TYPE, ReferenceVerb.TYPE);
        } else if (tokens.is(name.end() + 1, Token.TYPE) && name.parts().size() > 1) {
            references.addPossible(name.withoutLast(), NameRole.TYPE, ReferenceVerb.TYPE);
        }
    }

    void columnsAt(int open) {
        columnLists.set(open);
    }

    /** Notes that a routine's header goes on at a position, with or without parameters. */
    void routineHeaderAt(int position) {
        parameterLists.set(position);
        inRoutineHeader = true;
    }

    /** Reads the column or parameter that starts at a position, whose name may be another dialect's keyword. */
    int readListItem(int at) {
        Token previous = tokens.at(at - 1);
        int open = queries.openParenthesis();
        if ((previous != Token.OPEN_PAREN && previous != Token.COMMA)
                || open < 0
                || !tokens.at(at).isWord()) {
            return at;
        }
        return parameterLists.get(open)
                ? parameter(at)
                : columnLists.get(open) && !queries.isInQuery() && !startsQuery(at) ? column(at) : at;
    }

    private boolean startsQuery(int at) {
        return tokens.isAny(at, Token.SELECT, Token.WITH);
    }

    /** Reads what starts at a position, and gives the position after it; the same one if it declares nothing. */
    int read(int at) {
        Token token = tokens.at(at);
        Token previous = tokens.at(at - 1);

        return switch (token) {
            case VARIABLE ->
                !queries.isInQuery() && (inRoutineHeader || previous == Token.DECLARE || previous == Token.COMMA)
                        ? variable(at)
                        : at;
            case DOUBLE_COLON -> tokens.dialect().has(DialectTrait.STATIC_METHOD_CALLS) ? at : type(at + 1);
            case AS, IS, BEGIN, SEMICOLON -> {
                inRoutineHeader &= queries.openParenthesis() >= 0 || tokens.is(at - 1, Token.VARIABLE);
                yield token == Token.AS && queries.isInCast() ? type(at + 1) : at;
            }
            case RETURNS -> type(tokens.skip(at + 1, Token.SETOF));
            case RETURN ->
                inRoutineHeader && tokens.dialect().mayHave(DialectTrait.DECLARATIVE_PARTS) ? type(at + 1) : at;
            case OF ->
                previous == Token.TYPE && tokens.dialect().has(DialectTrait.NO_USER_TYPES)
                        ? typeOfTable(at + 1)
                        : previous == Token.TABLE || previous == Token.CLOSE_PAREN || previous == Token.IS
                                ? ofType(at + 1)
                                : at;
            case TABLE, OBJECT, RECORD -> {
                if (tokens.is(at + 1, Token.OPEN_PAREN) && !queries.isInQuery() && !queries.isInTableList()) {
                    columnsAt(at + 1);
                    yield at + 1;
                }
                yield at;
            }
            case PROCEDURE, FUNCTION, CURSOR -> subprogram(at);
            case ADD ->
                tokens.is(0, Token.ALTER)
                        ? column(tokens.skip(at + 1, Token.COLUMN, Token.IF, Token.NOT, Token.EXISTS))
                        : at;
            case TYPE, SUBTYPE -> localType(at);
            // A type of Oracle may implement a function.
            case AGGREGATE, PIPELINED -> tokens.is(at + 1, Token.USING) ? type(at + 2) : at;
            default ->
                token.isPlainName() && !queries.isInQuery() && startsDeclaration(previous) ? localVariable(at) : at;
        };
    }

    private boolean startsDeclaration(Token previous) {
        return !tokens.dialect().has(DialectTrait.AT_SIGN_VARIABLES)
                && switch (previous) {
                    case SEMICOLON, DECLARE, DIRECTIVE, FOR -> true;
                    case IS, AS -> tokens.dialect().mayHave(DialectTrait.DECLARATIVE_PARTS);
                    default -> false;
                };
    }

    /** Two names in a row start no statement, so they are a variable and its type. */
    private int localVariable(int at) {
        if (tokens.is(at - 1, Token.FOR)) {
            if (tokens.is(at + 1, Token.IN)) {
                references.declare(tokens, at);
            }
            return at;
        }
        int type = tokens.skip(at + 1, Token.CONSTANT);
        if (!tokens.at(type).isPlainName() || tokens.isIn(at, STATEMENTS)) {
            return at;
        }
        references.declare(tokens, at);
        return type(type);
    }

    private int parameter(int at) {
        int type = RoutineSignature.typeStart(tokens, at);
        int name = tokens.skip(at, Token.IN, Token.OUT, Token.INOUT, Token.VARIADIC);
        if (name < type) {
            references.declareParameter(tokens, name);
        }
        if (name < type && tokens.is(type, Token.TABLE)) {
            references.declareTable(QualifiedName.at(tokens, name), true);
        }
        return type(type);
    }

    private int column(int at) {
        if (tokens.is(at, Token.LIKE) && tokens.isName(at + 1)) {
            return references.addAt(tokens, at + 1, NameRole.RELATION, ReferenceVerb.LIKE);
        }
        boolean startsKey = tokens.is(at + 1, "key") || tokens.is(at, "key") || tokens.is(at, Token.INDEX);
        if (startsKey || tokens.isAny(at + 1, Token.FUNCTION, Token.PROCEDURE)) {
            return at + 1;
        }
        if (tokens.is(at, Token.OPEN_PAREN)) {
            columnsAt(at);
        }
        return tokens.at(at).isWord() && !tokens.isAny(at, Token.CONSTRAINT, Token.CHECK, Token.DEFAULT)
                ? type(at + 1)
                : at;
    }

    private int variable(int at) {
        if (inRoutineHeader) {
            references.declareParameter(tokens, at);
        }
        int type = tokens.skip(at + 1, Token.AS);
        return tokens.at(type).isPlainName() ? type(type) : at + 1;
    }

    private int subprogram(int at) {
        if (!tokens.isName(at + 1)
                || !tokens.dialect().mayHave(DialectTrait.DECLARATIVE_PARTS)
                || tokens.is(at + 2, Token.DOT)) {
            return at;
        }
        // A constructor has the name of its type, which the definition needs anyway.
        if (tokens.is(at, Token.CURSOR)) {
            references.declareType(tokens, at + 1);
        } else {
            references.declare(tokens, at + 1);
        }
        routineHeaderAt(at + 2);
        return at + 2;
    }

    private int localType(int at) {
        if (tokens.isName(at + 1) && tokens.is(at + 2, Token.IS)) {
            references.declareType(tokens, at + 1);
            return tokens.is(at, Token.SUBTYPE) ? type(at + 3) : at + 3;
        }
        boolean altersColumn = tokens.isAny(at - 2, Token.COLUMN, Token.ALTER) || tokens.is(at - 1, "data");
        return altersColumn ? type(at + 1) : at;
    }

    /** Reads {@code ROW TYPE OF orders} or {@code TYPE OF orders.id}, from the name. */
    private int typeOfTable(int at) {
        if (!tokens.isName(at)) {
            return at;
        }
        QualifiedName name = QualifiedName.at(tokens, at);
        boolean ofRow = tokens.is(at - 3, "row");
        if (ofRow || !name.isSimple()) {
            references.addPossible(ofRow ? name : name.withoutLast(), NameRole.TYPE, ReferenceVerb.TYPE);
        }
        return name.end();
    }

    private int ofType(int at) {
        int name = tokens.skip(at, Token.TYPE);
        if (tokens.is(name, Token.OPEN_PAREN)) {
            parameterLists.set(name);
        }
        return type(name);
    }

    /** Reads the type that may be named at a position. */
    int type(int from) {
        int at = tokens.is(from, Token.REF) && tokens.isName(from + 1) ? from + 1 : from;
        if (!tokens.at(at).isPlainName() || tokens.dialect().has(DialectTrait.NO_USER_TYPES)) {
            return at;
        }
        boolean builtIn = tokens.isIn(at, BUILT_IN_TYPES)
                || (tokens.dialect().has(DialectTrait.SEMI_STRUCTURED_TYPES) && tokens.isIn(at, SEMI_STRUCTURED_TYPES));
        if (builtIn && !tokens.isAny(at + 1, Token.DOT, Token.PERCENT)) {
            return at + 1;
        }
        QualifiedName name = QualifiedName.at(tokens, at);
        if (tokens.is(name.end(), Token.PERCENT)) {
            anchoredType(tokens, name, references);
        } else if (!name.isSimple() || !BUILT_IN_TYPES.contains(name.lastKey())) {
            references.addPossible(name, NameRole.TYPE, ReferenceVerb.TYPE);
        }
        return name.end();
    }
}
