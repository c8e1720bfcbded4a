package io.waveplan.intake.scripts;

import io.waveplan.estate.Name;
import io.waveplan.sql.lexer.DialectTrait;
import io.waveplan.sql.lexer.Lexer;
import io.waveplan.sql.lexer.Token;
import io.waveplan.sql.lexer.Tokens;
import io.waveplan.sql.lexer.WordTable;
import io.waveplan.sql.statements.DdlHeader;
import io.waveplan.sql.statements.NameScope;
import io.waveplan.sql.statements.ObjectKind;
import io.waveplan.sql.statements.QualifiedName;
import io.waveplan.sql.statements.StatementReader;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Follows the statements that say where a session is, in the dialects that have both databases and schemas to choose. */
final class SessionCommands {

    private static final WordTable<Boolean> PLACES = WordTable.setOf("catalog schema");
    private static final WordTable<Boolean> NO_PLACES = WordTable.setOf("role warehouse secondary application");

    /** No name is longer, and a variable that doubles itself would outgrow any memory. */
    private static final int LONGEST_VALUE = 1024;

    private SessionCommands() {}

    /** Whether a USE or SET at the start of a statement is one for {@link #read}. */
    static boolean starts(Lexer lexer) {
        return lexer.token() == Token.USE
                ? lexer.dialect().has(DialectTrait.USE_NAMES_KIND)
                : lexer.dialect().has(DialectTrait.IDENTIFIER_CLAUSE)
                        || (lexer.dialect().has(DialectTrait.SET_CATALOG) && lexer.isFollowedBy(PLACES))
                        || (lexer.dialect().has(DialectTrait.DATASET_VARIABLES) && lexer.peek() == Token.VARIABLE);
    }

    /** Reads the statement, and gives the scope after it. */
    static NameScope read(Lexer lexer, NameScope scope) {
        Tokens statement = StatementReader.read(lexer);
        if (statement.is(0, Token.USE)
                || (statement.dialect().has(DialectTrait.SET_CATALOG) && statement.isIn(1, PLACES))) {
            return use(statement, scope);
        }
        String value = constantAt(statement, 3, lexer);
        if (statement.at(1).isWord()) {
            lexer.setSessionVariable(statement.text(1), value);
        } else if (value != null && statement.text(1).equalsIgnoreCase("@@dataset_id")) {
            return scope.inSchema(Name.of(value));
        } else if (value != null && statement.text(1).equalsIgnoreCase("@@dataset_project_id")) {
            return new NameScope(value, scope.searchPath());
        }
        return scope;
    }

    /** The scope after a definition. */
    static NameScope after(Tokens definition, NameScope scope) {
        DdlHeader header = definition.dialect().has(DialectTrait.CREATE_CHANGES_SCOPE) && definition.is(0, Token.CREATE)
                ? DdlHeader.of(definition)
                : null;
        QualifiedName name = header == null ? null : header.name();
        if (header == null || name == null || !header.kind().type().isContainer()) {
            return scope;
        }
        return header.kind() == ObjectKind.SCHEMA
                ? scope.inSchema(name.name())
                : new NameScope(name.name().simple(), List.of());
    }

    private static NameScope use(Tokens statement, NameScope scope) {
        if (statement.is(0, Token.SET) && !statement.isName(2)) {
            return scope;
        }
        int at = statement.at(2).isWord() && !statement.is(2, Token.USE) ? 2 : 1;
        if (!statement.at(at).isWord() || (at == 2 && statement.isIn(1, NO_PLACES))) {
            return scope;
        }
        Name name = QualifiedName.at(statement, at).name();
        boolean database = statement.dialect().has(DialectTrait.DATABASES_ARE_SCHEMAS)
                ? at == 2 && statement.is(1, "catalog")
                : at == 1 || !statement.is(1, Token.SCHEMA);
        return database && name.schema().isEmpty() ? new NameScope(name.simple(), List.of()) : scope.inSchema(name);
    }

    /** The value of strings and known variables that are joined by {@code ||}; null for any other expression. */
    private static @Nullable String constantAt(Tokens statement, int from, Lexer lexer) {
        StringBuilder value = new StringBuilder();
        for (int at = from; at < statement.size() && !statement.is(at, Token.SEMICOLON); at++) {
            String part = statement.is(at, Token.STRING)
                    ? statement.stringValue(at)
                    : statement.isSymbol(at, '|')
                            ? ""
                            : statement.text(at).startsWith("$")
                                    ? lexer.sessionVariable(statement.text(at).substring(1))
                                    : null;
            if (part == null || value.append(part).length() > LONGEST_VALUE) {
                return null;
            }
        }
        return value.isEmpty() ? null : value.toString();
    }
}
