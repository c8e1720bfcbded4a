package io.waveplan.sql.references;

import io.waveplan.estate.Name;
import io.waveplan.estate.Phase;
import io.waveplan.estate.Unit;
import io.waveplan.sql.lexer.DialectTrait;
import io.waveplan.sql.lexer.SqlDialect;
import io.waveplan.sql.lexer.Token;
import io.waveplan.sql.lexer.Tokens;
import io.waveplan.sql.lexer.WordTable;
import io.waveplan.sql.names.Identifiers;
import io.waveplan.sql.names.NameRole;
import io.waveplan.sql.names.NameUsage;
import io.waveplan.sql.statements.DdlHeader;
import io.waveplan.sql.statements.ObjectKind;
import io.waveplan.sql.statements.QualifiedName;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Finds calls of functions by their bare names, which look like columns. So it can run only once it is known which functions
 * have no parameters.
 */
public final class BareCallScanner {
    private static final NameUsage USAGE = new NameUsage(NameRole.MEMBER, false, List.of());

    private final WordTable<Boolean> functions = new WordTable<>();
    private final boolean none;

    public BareCallScanner(List<String> functionNames) {
        functionNames.stream().distinct().forEach(name -> functions.put(true, name));
        this.none = functionNames.isEmpty();
    }

    /** Whether the statement creates a function that is called so, or a global variable, which is read so. */
    public static boolean createsBareFunction(Tokens statement, DdlHeader header) {
        return header.kind() == ObjectKind.VARIABLE
                || (header.kind() == ObjectKind.FUNCTION && statement.is(header.end(), Token.RETURN));
    }

    public List<SqlReference> scan(Unit object, SqlDialect dialect) {
        boolean variables = dialect.has(DialectTrait.ALIASES_AND_MODULES);
        if (none
                || !(variables || dialect.mayHave(DialectTrait.BARE_CALLS))
                || object.type().phase() == Phase.TABLE) {
            return List.of();
        }
        Tokens tokens = Tokens.of(object.definition().sql(), dialect);
        Set<String> called = new LinkedHashSet<>();
        Set<Name> qualified = new LinkedHashSet<>();
        Set<String> declared =
                new HashSet<>(Set.of(Identifiers.key(object.name().simple())));
        for (int at = 0; at < tokens.size(); at++) {
            if (tokens.isIn(at, functions) && !tokens.is(at - 1, Token.DOT) && !tokens.is(at + 1, Token.DOT)) {
                // The name of a variable, parameter, alias or local function hides the other.
                boolean declares = tokens.isAny(at - 1, Token.AS, Token.FUNCTION)
                        || tokens.is(at + 1, Token.ASSIGN)
                        || tokens.isIn(at + 1, DeclarationScanner.BUILT_IN_TYPES);
                (declares ? declared : called).add(Identifiers.key(tokens.text(at)));
            } else if (variables
                    && tokens.isIn(at, functions)
                    && tokens.is(at - 1, Token.DOT)
                    && tokens.isName(at - 2)
                    && at - 2 > DdlHeader.kindPosition(tokens, 0) + 1) {
                qualified.add(QualifiedName.at(tokens, at - 2).name());
            }
        }
        called.removeAll(declared);
        ReferenceVerb verb = variables ? ReferenceVerb.REFERENCE : ReferenceVerb.CALL;
        return Stream.concat(called.stream().map(Name::of), qualified.stream())
                .map(name -> new SqlReference(name, USAGE, verb.word))
                .toList();
    }
}
