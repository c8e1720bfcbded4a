package io.waveplan.sql.references;

import io.waveplan.sql.lexer.SqlDialect;
import io.waveplan.sql.lexer.Tokens;
import io.waveplan.sql.statements.DdlHeader;
import io.waveplan.sql.statements.NameScope;
import java.util.List;
import java.util.Set;

/**
 * What one definition needs.
 *
 * @param references distinct, in the order of the text
 * @param doubts why it may need more
 * @param temporaries the temporary tables that it creates, in lower case; the routines that it calls may use them
 */
public record ScanResult(List<SqlReference> references, List<String> doubts, Set<String> temporaries) {
    /**
     * Scans the text of one object, in time linear in its length. No text makes it fail.
     *
     * @param definition a whole CREATE statement, the same without that word, or only a query or a routine's body
     */
    public static ScanResult of(String definition, SqlDialect dialect, NameScope scope) {
        Tokens tokens = Tokens.of(definition, dialect);
        return ReferenceScanner.scan(tokens, DdlHeader.of(tokens), scope);
    }
}
