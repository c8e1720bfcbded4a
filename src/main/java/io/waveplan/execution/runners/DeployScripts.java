package io.waveplan.execution.runners;

import io.waveplan.database.DatabaseConnection;
import io.waveplan.database.DatabaseType;
import io.waveplan.database.IncompatibilityException;
import io.waveplan.database.target.Receipt;
import io.waveplan.database.target.TargetFeature;
import io.waveplan.database.target.TargetName;
import io.waveplan.estate.Name;
import io.waveplan.estate.ObjectType;
import io.waveplan.estate.Phase;
import io.waveplan.execution.runners.jdbc.DeploymentScript;
import io.waveplan.execution.store.Deployment;
import io.waveplan.execution.store.Translation;
import io.waveplan.execution.store.Translation.TranslationOrigin;
import io.waveplan.intake.registry.documents.DatabaseBindings;
import io.waveplan.projects.model.Project;
import io.waveplan.projects.model.catalog.Task;
import io.waveplan.projects.store.StoredCatalog;
import io.waveplan.sql.ddl.Renaming;
import io.waveplan.sql.lexer.Tokens;
import io.waveplan.sql.statements.SqlStatement.CreatedObject;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Says what is sent to the target to deploy an object, and what the object is called on each side. */
public record DeployScripts(RunContext context) {
    /** The name that it was deployed under or, if somebody else deployed it, the one that its SQL gives it. */
    TargetName nameOnTarget(int unit) {
        return context.deploymentOf(unit).map(Deployment::name).orElseGet(() -> {
            try {
                String sql = sqlOf(unit, context.translationOf(unit).orElse(null));
                return resolvedName(parse(unit, sql, false), unit);
            } catch (IncompatibilityException e) {
                return context.expectedName(unit);
            }
        });
    }

    /** What its SQL for the target creates; empty if it has none that a run would take. */
    Optional<CreatedObject> creationOf(int unit) {
        try {
            return Optional.ofNullable(
                    parse(unit, sqlOf(unit, context.translationOf(unit).orElse(null)), false)
                            .creation());
        } catch (IncompatibilityException e) {
            return Optional.empty();
        }
    }

    public DeploymentScript scriptOf(int unit, @Nullable Translation translation, Project project) {
        String sql = sqlOf(unit, translation);
        if (translation != null && translation.origin() == TranslationOrigin.TRANSLATOR) {
            sql = ConversionRunner.requestFor(context, unit).check(sql);
        }
        // Where keys aren't enforced, only a cycle calls for taking them out.
        boolean liftKeys = context.dialect().has(TargetFeature.ENFORCED_KEYS)
                || project.status().isInCycle(unit);
        DeploymentScript script = parse(unit, sql, liftKeys);
        String prologue = prologueOf(script, unit);
        return prologue.isEmpty() ? script : parse(unit, prologue + sql, liftKeys);
    }

    /** Throws {@link IncompatibilityException} if a run would refuse this as an object's SQL. */
    public void requireDeployable(int unit, String sql) {
        parse(unit, sql, false);
    }

    /** Whether the target has something of the name that a script would create, and no run has begun to deploy that. */
    public boolean conflictsWithTarget(int unit, DeploymentScript script, DatabaseConnection target) {
        CreatedObject creation = script.creation();
        // An index or trigger may come from a partition's parent, and between dialects a routine may be an overload.
        if (creation == null
                || creation.table() != null
                || context.deploymentOf(unit).filter(Deployment::isReopened).isPresent()
                || creation.type().isContainer()
                || (context.converts()
                        && !creation.type().isTable()
                        && creation.type().phase() != Phase.VIEW)
                || !context.journal(unit, Task.DEPLOY.word()).read().equals(Receipt.NONE)) {
            return false;
        }
        try {
            return context.dialect().exists(target, creation.type(), deployedName(script, unit));
        } catch (SQLException | IncompatibilityException e) {
            // Some targets refuse to be asked about a schema that is yet to be created.
            target.requireAlive();
            return false;
        }
    }

    /** A catalog of scripts calls a table what its CREATE did, though a later statement may have renamed it. */
    Name nameOnSource(int unit) {
        Name listed = context.catalog().unit(unit).name();
        String sql = context.textsOf(unit).sourceSql();
        if (sql == null) {
            return listed;
        }
        if (context.converts()) {
            DatabaseType source = context.sourceType();
            return source == null ? listed : Renaming.lastName(listed, Tokens.of(sql, source.sqlDialect()));
        }
        try {
            Name renamed = parse(unit, sql, false).newName().orElse(null);
            if (renamed == null) {
                return listed;
            }
            return Name.of(
                    listed.database(),
                    renamed.schema().isEmpty() ? listed.schema() : renamed.schema(),
                    renamed.simple());
        } catch (IncompatibilityException e) {
            return listed;
        }
    }

    private DeploymentScript parse(int unit, String sql, boolean liftKeys) {
        return DeploymentScript.of(context.dialect(), sql, context.expectedName(unit), liftKeys);
    }

    /** The statements that create the object's schema and enter it, as far as either is needed. */
    private String prologueOf(DeploymentScript script, int unit) {
        TargetName written = writtenName(script, unit);
        String schema = resolvedName(script, unit).schema();
        String useSchema = "";
        if (!schema.equals(written.schema())) {
            Optional<String> statement = context.dialect().useSchema(schema);
            if (statement.isEmpty()) {
                return "";
            }
            useSchema = statement.get() + ";\n";
        }
        return written.database().isEmpty() && isSchemaUnlisted(schema, unit)
                ? context.dialect().createSchema(schema) + ";\n" + useSchema
                : useSchema;
    }

    /** A catalog needn't list an object's schema: no script creates {@code dbo}. */
    private boolean isSchemaUnlisted(String schema, int unit) {
        return !schema.isEmpty()
                && !context.dialect().isBuiltInSchema(schema)
                && context.needsOf(unit).noneMatch(need -> context.typeOf(need).equals(ObjectType.SCHEMA));
    }

    /** Decides an unqualified object's schema. Unless it is a conversion, its statement stood in a script that had set one. */
    private TargetName resolvedName(DeploymentScript script, int unit) {
        TargetName written = writtenName(script, unit);
        return written.schema().isEmpty() && !context.converts() ? context.expectedName(unit) : written;
    }

    /** Where its script puts it. On a target that can't be told to use a schema, a name without one goes to the connection's. */
    TargetName deployedName(DeploymentScript script, int unit) {
        TargetName resolved = resolvedName(script, unit);
        return context.dialect().useSchema(resolved.schema()).isPresent() ? resolved : writtenName(script, unit);
    }

    String sqlOf(int unit, @Nullable Translation translation) {
        if (translation != null) {
            return translation.sql();
        }
        StoredCatalog.ObjectTexts texts = context.textsOf(unit);
        String converted = Objects.toString(texts.convertedSql(), "");
        List<String> unbound = DatabaseBindings.tokensIn(converted);
        if (!unbound.isEmpty()) {
            throw new IncompatibilityException(DatabaseBindings.unboundMessage(unbound));
        }
        return converted.isBlank() && !context.converts() ? Objects.toString(texts.sourceSql(), "") : converted;
    }

    TargetName writtenName(DeploymentScript script, int unit) {
        TargetName expected = context.expectedName(unit);
        CreatedObject creation = script.creation();
        if (creation == null) {
            return expected;
        }
        TargetName made = context.dialect().nameOf(creation);
        return made.variant() != null
                ? made
                : new TargetName(made.database(), made.schema(), made.simple(), expected.variant());
    }
}
