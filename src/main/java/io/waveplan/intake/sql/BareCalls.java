package io.waveplan.intake.sql;

import io.waveplan.estate.Name;
import io.waveplan.estate.Phase;
import io.waveplan.intake.names.NameReference;
import io.waveplan.intake.names.NameRole;
import io.waveplan.intake.names.Spelling;
import io.waveplan.intake.names.Usage;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * PL/SQL calls a function without parameters by its bare name, which looks like a column's. So such calls are looked for
 * only once it is known that there are such functions, and what they are called.
 */
final class BareCalls {
    private static final Usage USAGE = new Usage(NameRole.MEMBER, false, List.of());

    private final Words<Boolean> functions = new Words<>();
    private final boolean none;

    BareCalls(List<Script> scripts) {
        List<String> names = scripts.stream()
                .flatMap(script -> script.bareFunctions().stream())
                .distinct()
                .toList();
        names.forEach(name -> functions.put(true, name));
        this.none = names.isEmpty();
    }

    static boolean canCall(Tokens statement, Header header) {
        return header.kind() == Kind.FUNCTION && statement.is(header.end(), Token.RETURN);
    }

    List<Use> in(Script.Created object) {
        if (none
                || !object.dialect().mayBe(Dialect.PLSQL)
                || object.unit().type().phase() == Phase.TABLE) {
            return List.of();
        }
        Tokens tokens = Tokens.of(object.unit().definition().sql(), object.dialect());
        Set<String> called = new LinkedHashSet<>();
        Set<String> declared =
                new HashSet<>(Set.of(Spelling.key(object.unit().name().simple())));
        for (int at = 0; at < tokens.size(); at++) {
            if (tokens.isIn(at, functions) && !tokens.is(at - 1, Token.DOT) && !tokens.is(at + 1, Token.DOT)) {
                // The name of a variable, parameter, alias or local function hides the other.
                boolean declares = tokens.isAny(at - 1, Token.AS, Token.FUNCTION)
                        || tokens.is(at + 1, Token.ASSIGN)
                        || tokens.isIn(at + 1, Declared.BUILT_IN);
                (declares ? declared : called).add(Spelling.key(tokens.text(at)));
            }
        }
        called.removeAll(declared);
        return called.stream()
                .map(name -> new Use(NameReference.used(Name.of(name), USAGE), Verb.CALL.word))
                .toList();
    }
}
