package io.waveplan.sql.references;

import io.waveplan.sql.ddl.Renaming;
import io.waveplan.sql.lexer.DialectTrait;
import io.waveplan.sql.lexer.Token;
import io.waveplan.sql.lexer.Tokens;
import io.waveplan.sql.lexer.WordTable;
import io.waveplan.sql.names.NameRole;
import io.waveplan.sql.statements.DdlHeader;
import io.waveplan.sql.statements.ObjectKind;
import io.waveplan.sql.statements.QualifiedName;

/** Finds the objects that DDL and utility statements name, in a definition or in a routine's body. */
record CommandScanner(Tokens tokens, ReferenceCollector references, DeclarationScanner declarations) {
    private static final WordTable<Boolean> STATISTICS = WordTable.setOf("statistics stats stat summary");

    /** Reads what starts at a position, and gives the position after it; the same one if it is no such clause. */
    int read(int at) {
        return switch (tokens.at(at)) {
            case REFERENCES -> table(skipCheckOption(at + 1), ReferenceVerb.FOREIGN_KEY);
            case INHERITS -> tokens.is(at + 1, Token.OPEN_PAREN) ? parents(at + 1) : at;
            case UNION -> tokens.is(at + 1, Token.EQUALS) ? tables(at + 3, ReferenceVerb.REFERENCE) : at;
            case INHERIT ->
                tokens.is(0, Token.ALTER) && !tokens.is(at - 1, "no") ? table(at + 1, ReferenceVerb.INHERITS) : at;
            case PARTITION -> tokens.is(at + 1, Token.OF) ? table(at + 2, ReferenceVerb.PARTITION) : at;
            case HISTORY_TABLE ->
                tokens.is(at + 1, Token.EQUALS) ? possibleObject(at + 2, ReferenceVerb.REFERENCE) : at;
            case TRUNCATE ->
                (tokens.dialect().mayHave(DialectTrait.TRUNCATE_WITHOUT_TABLE) && isStatement(at))
                                || tokens.is(at + 1, Token.TABLE)
                        ? tables(tokens.skip(at + 1, Token.TABLE), ReferenceVerb.TRUNCATE)
                        : at;
            case REFRESH ->
                tokens.is(at + 1, Token.MATERIALIZED)
                        ? table(tokens.is(at + 3, "concurrently") ? at + 4 : at + 3, ReferenceVerb.REFRESH)
                        : at;
            case COPY ->
                tokens.dialect().mayHave(DialectTrait.COPY_STATEMENT) && isStatement(at) && tokens.isName(at + 1)
                        ? copy(at + 1)
                        : at;
            case LOCK, LOCKING -> lock(at);
            case SWITCH -> tokens.dialect().has(DialectTrait.PARTITION_SWITCHING) ? switchTarget(at) : at;
            case ENABLE, DISABLE -> tokens.is(at + 1, Token.TRIGGER) ? tableOf(at + 2) : at;
            case TABLE ->
                tokens.isAny(at - 1, Token.AS, Token.UNION, Token.ALL)
                                && tokens.dialect().mayHave(DialectTrait.TABLE_QUERIES)
                        ? table(at + 1, ReferenceVerb.SELECT)
                        : at;
            case COLLECT -> tokens.isIn(at + 1, STATISTICS) ? statistics(at + 2) : at;
            case CREATE -> create(at);
            case ALTER, DROP -> alter(at);
            case WORD -> {
                if (tokens.isAny(at - 1, Token.SEMICOLON, Token.BEGIN, Token.END_OF_TEXT) && tokens.is(at, "rename")) {
                    Renaming.at(tokens, at).forEach(references::addRenaming);
                }
                yield at;
            }
            case GRANT, REVOKE, DENY -> privileges(at + 1);
            default -> at;
        };
    }

    /** Teradata's {@code REFERENCES WITH [NO] CHECK OPTION t} has the table after OPTION. */
    private int skipCheckOption(int at) {
        return !tokens.is(at, Token.WITH) ? at : tokens.is(at + 1, Token.CHECK) ? at + 3 : at + 4;
    }

    private boolean isStatement(int at) {
        return tokens.isAny(at - 1, Token.SEMICOLON, Token.BEGIN, Token.THEN, Token.ELSE, Token.LOOP, Token.END_OF_TEXT)
                && (tokens.isName(at + 1) || tokens.is(at + 1, Token.TABLE));
    }

    int table(int at, ReferenceVerb verb) {
        return references.addAt(tokens, at, NameRole.RELATION, verb);
    }

    void tableInString(int at, ReferenceVerb verb) {
        QualifiedName name = QualifiedName.inString(tokens, at);
        if (name != null) {
            references.add(name, NameRole.RELATION, verb);
        }
    }

    int possibleObject(int at, ReferenceVerb verb) {
        if (!tokens.isName(at)) {
            return at;
        }
        QualifiedName name = QualifiedName.at(tokens, at);
        references.addPossible(name, NameRole.ANY_OBJECT, verb);
        return name.end();
    }

    private int tables(int from, ReferenceVerb verb) {
        int at = table(tokens.skip(from, Token.ONLY), verb);
        while (tokens.is(at, Token.COMMA)) {
            at = table(tokens.skip(at + 1, Token.ONLY), verb);
        }
        return at;
    }

    private int parents(int open) {
        tables(open + 1, ReferenceVerb.INHERITS);
        return tokens.after(open);
    }

    /** Teradata may leave out the word TABLE: {@code LOCKING orders FOR ACCESS}. */
    private int lock(int at) {
        if (tokens.is(at + 1, Token.TABLE)) {
            return tables(at + 2, ReferenceVerb.REFERENCE);
        }
        int name = tokens.skip(at + 1, Token.VIEW);
        return tokens.dialect().mayHave(DialectTrait.LOCKING_MODIFIER)
                        && tokens.isName(name)
                        && !tokens.is(name, "row")
                        && tokens.is(QualifiedName.at(tokens, name).end(), Token.FOR)
                ? possibleObject(name, ReferenceVerb.REFERENCE)
                : at;
    }

    /** Reads {@code SWITCH [PARTITION n] TO t}. */
    private int switchTarget(int at) {
        int to = tokens.is(at + 1, Token.PARTITION) ? at + 3 : at + 1;
        return tokens.is(to, Token.TO) ? possibleObject(to + 1, ReferenceVerb.ALTER) : at;
    }

    /** Reads T-SQL's {@code name ON t}, of an index or trigger that a routine changes. */
    private int tableOf(int name) {
        int on = tokens.at(name).isWord() ? QualifiedName.at(tokens, name).end() : name;
        return tokens.is(on, Token.ON) ? possibleObject(on + 1, ReferenceVerb.ALTER) : name;
    }

    /** Teradata's COLLECT STATISTICS has its table after ON, or at once. */
    private int statistics(int from) {
        int on = tokens.find(from, Token.ON, Token.SEMICOLON, Token.COLLECT, Token.CLOSE_PAREN);
        return possibleObject(
                tokens.is(on, Token.ON) ? tokens.skip(on + 1, Token.TEMPORARY, Token.TABLE) : from,
                ReferenceVerb.REFERENCE);
    }

    private int copy(int at) {
        int direction = tokens.skipParentheses(QualifiedName.at(tokens, at).end());
        return table(at, tokens.is(direction, Token.FROM) ? ReferenceVerb.INSERT : ReferenceVerb.SELECT);
    }

    private int create(int at) {
        DdlHeader header = DdlHeader.at(tokens, at);
        QualifiedName name = header == null ? null : header.name();
        if (header == null || name == null) {
            return Math.max(at + 1, DdlHeader.kindPosition(tokens, at));
        }
        if (header.kind() == ObjectKind.INDEX && tokens.is(header.end(), Token.ON)) {
            return possibleObject(header.end() + 1, ReferenceVerb.INDEX);
        }
        if (NameRole.RELATION.prefers(header.kind().type())) {
            references.addBuilt(name, header.temporary());
        } else {
            references.declareTable(name, header.temporary());
        }
        if (header.kind().isTable()) {
            declarations.columnsAt(header.end());
        }
        return header.end();
    }

    /** What a routine drops needn't be there. */
    private int alter(int at) {
        if (tokens.is(at + 1, Token.INDEX)) {
            return tableOf(tokens.skip(at + 2, Token.IF, Token.EXISTS));
        }
        if (!tokens.isAny(at + 1, Token.TABLE, Token.VIEW, Token.SEQUENCE)) {
            return at;
        }
        Renaming.at(tokens, at).forEach(references::addRenaming);
        return possibleObject(tokens.skip(at + 2, Token.IF, Token.EXISTS, Token.ONLY), ReferenceVerb.ALTER);
    }

    /** The verbs in a list of privileges start no statements. */
    private int privileges(int from) {
        int at = tokens.skip(
                from,
                Token.SELECT,
                Token.INSERT,
                Token.UPDATE,
                Token.DELETE,
                Token.REFERENCES,
                Token.EXEC,
                Token.EXECUTE,
                Token.TRUNCATE,
                Token.CREATE,
                Token.ALTER,
                Token.COMMA);
        return tokens.is(at, Token.ON) ? possibleObject(tokens.skip(at + 1, Token.TABLE), ReferenceVerb.REFERENCE) : at;
    }
}
