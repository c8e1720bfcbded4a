package io.waveplan.intake.sql;

import java.util.List;
import java.util.Set;

/**
 * What one definition needs.
 *
 * @param uses distinct, in the order of the text
 * @param doubts why it may need more
 * @param temporaries the temporary tables that it creates, in lower case; the routines that it calls may use them
 */
public record Scan(List<Use> uses, List<String> doubts, Set<String> temporaries) {
    /**
     * Scans the text of one object, in time linear in its length. No text makes it fail.
     *
     * @param definition a whole CREATE statement, the same without that word, or only a query or a routine's body
     */
    public static Scan of(String definition, Dialect dialect, Scope scope) {
        Tokens tokens = Tokens.of(definition, dialect);
        return DefinitionScanner.scan(tokens, Header.of(tokens), scope);
    }
}
