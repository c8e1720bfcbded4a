package io.waveplan.execution.runners;

import io.waveplan.database.DatabaseConnection;
import io.waveplan.database.IncompatibilityException;
import io.waveplan.database.target.Receipt;
import io.waveplan.database.target.TargetFeature;
import io.waveplan.database.target.TargetName;
import io.waveplan.estate.ObjectType;
import io.waveplan.estate.Phase;
import io.waveplan.execution.runners.jdbc.DeploymentScript;
import io.waveplan.execution.store.Deployment;
import io.waveplan.execution.store.Translation;
import io.waveplan.execution.store.Translation.TranslationOrigin;
import io.waveplan.projects.model.Project;
import io.waveplan.projects.model.catalog.Task;
import io.waveplan.projects.store.StoredCatalog;
import io.waveplan.sql.statements.SqlStatement.CreatedObject;
import java.sql.SQLException;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Says what is sent to the target to deploy an object, and what the object is then called there. */
public record DeployScripts(RunContext site, ConversionRunner converting) {
    /** The name that it was deployed under or, if somebody else deployed it, the one that its SQL gives it. */
    TargetName nameOnTarget(int unit) {
        return site.deploymentOf(unit).map(Deployment::name).orElseGet(() -> {
            try {
                String sql = sqlOf(unit, converting.translationOf(unit).orElse(null));
                return nameFor(DeploymentScript.of(site.dialect, sql, site.expectedName(unit), false), unit);
            } catch (IncompatibilityException e) {
                return site.expectedName(unit);
            }
        });
    }

    public DeploymentScript scriptOf(int unit, @Nullable Translation translation, Project project) {
        String sql = sqlOf(unit, translation);
        if (translation != null && translation.origin() == TranslationOrigin.TRANSLATOR) {
            sql = converting.requestFor(unit).check(sql);
        }
        TargetName expected = site.expectedName(unit);
        // Where keys aren't enforced, only a cycle calls for taking them out.
        boolean liftKeys = site.dialect.has(TargetFeature.ENFORCED_KEYS)
                || project.status().isInCycle(unit);
        DeploymentScript script = DeploymentScript.of(site.dialect, sql, expected, liftKeys);
        TargetName made = nameIn(script, unit);
        String schema = made.schema();
        String prologue = "";
        Optional<String> useSchema = site.dialect.useSchema(expected.schema());
        if (useSchema.isPresent()
                && !site.converts
                && schema.isEmpty()
                && !expected.schema().isEmpty()) {
            // The statement stood in a script that had set its schema.
            schema = expected.schema();
            prologue = useSchema.get() + ";\n";
        }
        if (made.database().isEmpty() && isLeftToItsObjects(schema, unit)) {
            prologue = site.dialect.createSchema(schema) + ";\n" + prologue;
        }
        return prologue.isEmpty() ? script : DeploymentScript.of(site.dialect, prologue + sql, expected, liftKeys);
    }

    /** Whether the target has something of the name that a script would create, and no run has begun to deploy that. */
    public boolean conflictsWithTarget(int unit, DeploymentScript script, DatabaseConnection target) {
        CreatedObject creation = script.creation();
        // An index or trigger may come from a partition's parent, and between dialects a routine may be an overload.
        if (creation == null
                || creation.table() != null
                || creation.type().isContainer()
                || (site.converts
                        && !creation.type().isTable()
                        && creation.type().phase() != Phase.VIEW)
                || !site.journal(unit, Task.DEPLOY.word()).read().equals(Receipt.NONE)) {
            return false;
        }
        try {
            return site.dialect.exists(target, creation.type(), nameFor(script, unit));
        } catch (SQLException | IncompatibilityException e) {
            // Some targets refuse to be asked about a schema that is yet to be created.
            target.requireAlive();
            return false;
        }
    }

    /** A catalog needn't list an object's schema: no script creates {@code dbo}. */
    private boolean isLeftToItsObjects(String schema, int unit) {
        return !schema.isEmpty()
                && !site.dialect.isBuiltInSchema(schema)
                && site.catalog
                        .needs()
                        .targets(unit)
                        .noneMatch(need -> site.typeOf(need).equals(ObjectType.SCHEMA));
    }

    /** A script without a schema has set one, unless it is a conversion. */
    private TargetName nameFor(DeploymentScript script, int unit) {
        TargetName written = nameIn(script, unit);
        return written.schema().isEmpty() && !site.converts ? site.expectedName(unit) : written;
    }

    private String sqlOf(int unit, @Nullable Translation translation) {
        if (translation != null) {
            return translation.sql();
        }
        StoredCatalog.ObjectTexts texts = site.stored.textsOf(unit);
        String converted = Objects.toString(texts.convertedSql(), "");
        return converted.isBlank() && !site.converts ? Objects.toString(texts.sourceSql(), "") : converted;
    }

    TargetName nameIn(DeploymentScript script, int unit) {
        TargetName expected = site.expectedName(unit);
        CreatedObject creation = script.creation();
        if (creation == null) {
            return expected;
        }
        TargetName made = site.dialect.nameOf(creation);
        return made.variant() != null
                ? made
                : new TargetName(made.database(), made.schema(), made.simple(), expected.variant());
    }
}
