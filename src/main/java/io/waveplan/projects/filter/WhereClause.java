package io.waveplan.projects.filter;

import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A parsed condition, such as {@code source.schema = 'sales' AND planning.wave <= 3}. Immutable and thread-safe. */
public final class WhereClause {
    private final DocumentCondition condition;
    private final Set<String> paths;
    private final @Nullable String hint;

    WhereClause(DocumentCondition condition, Set<String> paths, @Nullable String hint) {
        this.condition = condition;
        this.paths = Set.copyOf(paths);
        this.hint = hint;
    }

    /**
     * Parses a condition.
     *
     * @throws InvalidWhereException if it is malformed, too large or not supported
     */
    public static WhereClause parse(String text) {
        try {
            return new ConditionCompiler(new WhereParser(text)).compile();
        } catch (StackOverflowError e) {
            // Hundreds of operators in a row nest without parentheses, and JSqlParser reads and prints by recursion.
            throw WhereParser.tooDeep();
        }
    }

    /** Whether the condition is true of a document. As in SQL, unknown isn't true. */
    public boolean test(JsonNode document) {
        return condition.evaluate(document) == TruthValue.TRUE;
    }

    /** The dotted paths that it reads. A document needs to hold no others. */
    public Set<String> paths() {
        return paths;
    }

    /** The likely mistake, to be shown if nothing matches. */
    public Optional<String> hintIfEmpty() {
        return Optional.ofNullable(hint);
    }
}
