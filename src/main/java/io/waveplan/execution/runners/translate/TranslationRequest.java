package io.waveplan.execution.runners.translate;

import io.waveplan.database.IncompatibilityException;
import io.waveplan.database.target.TargetDialect;
import io.waveplan.database.target.TargetName;
import io.waveplan.estate.Name;
import io.waveplan.estate.ObjectType;
import io.waveplan.sql.statements.SqlStatement;
import io.waveplan.sql.statements.SqlStatement.CreatedObject;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * One object to translate. All that it holds is sent to the endpoint.
 *
 * @param source the source's dialect, in words
 * @param needs the objects that it uses, so that the model can be told their names on the target
 * @param earlier null on the first try
 */
public record TranslationRequest(
        TargetDialect target,
        String source,
        ObjectType type,
        Name name,
        String sourceSql,
        List<Name> needs,
        @Nullable FailedTranslation earlier) {
    private static final Set<String> TRANSLATED = Set.of("VIEW", "MATERIALIZED_VIEW", "FUNCTION", "PROCEDURE");

    /** A translation, and why it wasn't deployed. */
    public record FailedTranslation(String sql, String error) {}

    /** A first try. */
    public TranslationRequest(
            TargetDialect target, String source, ObjectType type, Name name, String sourceSql, List<Name> needs) {
        this(target, source, type, name, sourceSql, needs, null);
    }

    /** Whether objects of a type are translated. Others, such as a trigger or a package, become several objects. */
    public static boolean covers(ObjectType type) {
        return TRANSLATED.contains(TargetDialect.typeOnTarget(type).category());
    }

    /** The next try, after a translation has failed {@link #check} or its deployment. */
    public TranslationRequest after(String translation, String error) {
        return new TranslationRequest(
                target, source, type, name, sourceSql, needs, new FailedTranslation(translation, error));
    }

    /**
     * Makes sure that a translation creates this object and does nothing else. What the object does when it is used is
     * not looked at.
     *
     * @return the one statement to run, which fails if the object is there
     * @throws IncompatibilityException with a message that suits {@link #after}
     */
    public String check(String translation) {
        List<SqlStatement> statements = target.statements(translation);
        if (statements.size() != 1) {
            throw rejection("holds %d statements".formatted(statements.size()));
        }
        SqlStatement statement = statements.get(0);
        if (!statement.closed()) {
            throw rejection("has a quote, comment, parenthesis or block that never ends");
        }
        CreatedObject creation = statement.creates();
        if (creation == null) {
            throw rejection("starts with \"%s\""
                    .formatted(StringUtils.abbreviate(StringUtils.normalizeSpace(statement.sql()), 60)));
        }
        TargetName made = target.nameOf(creation);
        TargetName asked = target.nameOf(name);
        if (!creation.type().equals(TargetDialect.typeOnTarget(type))
                || !made.equals(new TargetName("", asked.schema(), asked.simple(), null))) {
            throw rejection("creates the %s %s"
                    .formatted(inWords(creation.type()), creation.name().qualified()));
        }
        return creation.strictSql();
    }

    /** How the translation has to start. */
    String heading() {
        return "CREATE %s %s"
                .formatted(
                        inWords(TargetDialect.typeOnTarget(type)).toUpperCase(Locale.ROOT),
                        target.quote(target.nameOf(name)));
    }

    static String inWords(ObjectType type) {
        return type.category().replace('_', ' ').toLowerCase(Locale.ROOT);
    }

    private IncompatibilityException rejection(String fault) {
        return new IncompatibilityException(
                "The translation was not run, as it %s. It must be one statement that starts with %s."
                        .formatted(fault, heading()));
    }
}
