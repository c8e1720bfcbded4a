package io.waveplan.sql.ddl;

import io.waveplan.sql.lexer.DialectTrait;
import io.waveplan.sql.lexer.Token;
import io.waveplan.sql.lexer.Tokens;
import io.waveplan.sql.statements.QualifiedName;
import java.util.Optional;

/**
 * An {@code APPLY CHANGES INTO} or a {@code CREATE FLOW}, which gives a streaming table the query that its CREATE leaves out.
 *
 * @param query what follows the table's name
 */
public record PipelineFlow(QualifiedName table, Tokens query) {
    public static Optional<PipelineFlow> of(Tokens statement) {
        boolean flow = statement.dialect().has(DialectTrait.PIPELINE_TABLES)
                && (statement.is(0, Token.APPLY) || statement.isPhrase(0, "create", "flow"));
        int at = flow ? statement.find(0, Token.INTO) + 1 : -1;
        at = statement.is(at, "once") && !statement.is(at + 1, "by") && statement.isName(at + 1) ? at + 1 : at;
        at = statement.is(at, "live") && statement.is(at + 1, Token.DOT) ? at + 2 : at;
        if (!statement.isName(at)) {
            return Optional.empty();
        }
        QualifiedName table = QualifiedName.at(statement, at);
        return Optional.of(new PipelineFlow(table, Tokens.of(statement.textFrom(table.end()), statement.dialect())));
    }
}
