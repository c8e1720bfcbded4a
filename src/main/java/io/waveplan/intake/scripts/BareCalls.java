package io.waveplan.intake.scripts;

import io.waveplan.estate.Name;
import io.waveplan.estate.Phase;
import io.waveplan.intake.names.NameReference;
import io.waveplan.sql.lexer.SqlDialect;
import io.waveplan.sql.lexer.Token;
import io.waveplan.sql.lexer.Tokens;
import io.waveplan.sql.lexer.WordTable;
import io.waveplan.sql.names.Identifiers;
import io.waveplan.sql.names.NameRole;
import io.waveplan.sql.names.NameUsage;
import io.waveplan.sql.references.DeclarationScanner;
import io.waveplan.sql.references.ReferenceVerb;
import io.waveplan.sql.references.SqlReference;
import io.waveplan.sql.statements.DdlHeader;
import io.waveplan.sql.statements.ObjectKind;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * PL/SQL calls a function without parameters by its bare name, which looks like a column's. So such calls are looked for
 * only once it is known that there are such functions, and what they are called.
 */
final class BareCalls {
    private static final NameUsage USAGE = new NameUsage(NameRole.MEMBER, false, List.of());

    private final WordTable<Boolean> functions = new WordTable<>();
    private final boolean none;

    BareCalls(List<ParsedScript> scripts) {
        List<String> names = scripts.stream()
                .flatMap(script -> script.bareFunctions().stream())
                .distinct()
                .toList();
        names.forEach(name -> functions.put(true, name));
        this.none = names.isEmpty();
    }

    static boolean canCall(Tokens statement, DdlHeader header) {
        return header.kind() == ObjectKind.FUNCTION && statement.is(header.end(), Token.RETURN);
    }

    List<SqlReference> in(ParsedScript.ScriptCreate object) {
        if (none
                || !object.dialect().mayBe(SqlDialect.PLSQL)
                || object.unit().type().phase() == Phase.TABLE) {
            return List.of();
        }
        Tokens tokens = Tokens.of(object.unit().definition().sql(), object.dialect());
        Set<String> called = new LinkedHashSet<>();
        Set<String> declared =
                new HashSet<>(Set.of(Identifiers.key(object.unit().name().simple())));
        for (int at = 0; at < tokens.size(); at++) {
            if (tokens.isIn(at, functions) && !tokens.is(at - 1, Token.DOT) && !tokens.is(at + 1, Token.DOT)) {
                // The name of a variable, parameter, alias or local function hides the other.
                boolean declares = tokens.isAny(at - 1, Token.AS, Token.FUNCTION)
                        || tokens.is(at + 1, Token.ASSIGN)
                        || tokens.isIn(at + 1, DeclarationScanner.BUILT_IN_TYPES);
                (declares ? declared : called).add(Identifiers.key(tokens.text(at)));
            }
        }
        called.removeAll(declared);
        return called.stream()
                .map(name -> new SqlReference(NameReference.used(Name.of(name), USAGE), ReferenceVerb.CALL.word))
                .toList();
    }
}
