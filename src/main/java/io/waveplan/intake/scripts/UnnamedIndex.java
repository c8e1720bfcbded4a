package io.waveplan.intake.scripts;

import io.waveplan.estate.Definition;
import io.waveplan.estate.Name;
import io.waveplan.estate.Unit;
import io.waveplan.intake.scripts.ParsedScript.ObjectKey;
import io.waveplan.intake.scripts.ParsedScript.ScriptCreate;
import io.waveplan.sql.lexer.Token;
import io.waveplan.sql.lexer.Tokens;
import io.waveplan.sql.statements.ChosenNames;
import io.waveplan.sql.statements.DdlHeader;
import io.waveplan.sql.statements.ObjectKind;
import io.waveplan.sql.statements.QualifiedName;
import java.util.Optional;

/** A CREATE INDEX that leaves the name to the server. It never replaces another. */
record UnnamedIndex(ScriptCreate created, Tokens statement, DdlHeader header, QualifiedName table) {
    static Optional<UnnamedIndex> of(ScriptCreate created) {
        if (!created.key().type().equals(ObjectKind.INDEX.type())) {
            return Optional.empty();
        }
        Tokens statement = Tokens.of(created.unit().definition().sql(), created.dialect());
        return Optional.ofNullable(DdlHeader.of(statement))
                .filter(header -> header.name() == null && statement.is(header.end(), Token.ON))
                .flatMap(header -> Optional.ofNullable(header.table(statement))
                        .map(table -> new UnnamedIndex(created, statement, header, table)));
    }

    /** With the name in its SQL, as the one that the server would choose depends on the order of deployment. */
    ScriptCreate named(int number) {
        Unit unit = created.unit();
        Definition definition = unit.definition();
        String simple = ChosenNames.ofIndex(statement, header, table, number);
        Name name = Name.of(unit.name().database(), unit.name().schema(), simple);
        String sql = String.join(" ", statement.text(0, header.end() - 1), simple, statement.textFrom(header.end()));
        return new ScriptCreate(
                Unit.of("", name, unit.type())
                        .definedBy(unit.fileName(), new Definition(definition.line(), sql, definition.doubts())),
                created.dialect(),
                ObjectKey.of(name, ObjectKind.INDEX, created.dialect()),
                created.variant(),
                created.table(),
                false,
                created.references(),
                created.uniqueKeys());
    }
}
