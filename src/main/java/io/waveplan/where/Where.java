package io.waveplan.where;

import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A parsed condition, such as {@code source.schema = 'sales' AND planning.wave <= 3}. Immutable and thread-safe. */
public final class Where {
    private final Condition condition;
    private final Set<String> paths;
    private final @Nullable String hint;

    private Where(Condition condition, Set<String> paths, @Nullable String hint) {
        this.condition = condition;
        this.paths = Set.copyOf(paths);
        this.hint = hint;
    }

    /**
     * Parses a condition.
     *
     * @throws InvalidWhereException if it is malformed, too large or not supported
     */
    public static Where parse(String text) {
        Translator translator = new Translator();
        Condition condition = translator.condition(Syntax.parse(text));
        return new Where(condition, translator.paths(), translator.hint());
    }

    /** Whether the condition is true of a document. As in SQL, unknown isn't true. */
    public boolean test(JsonNode document) {
        return condition.of(document) == Truth.TRUE;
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
