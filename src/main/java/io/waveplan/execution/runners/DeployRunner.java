package io.waveplan.execution.runners;

import static java.util.Objects.requireNonNullElse;

import io.waveplan.database.DatabaseConnection;
import io.waveplan.database.DetailedText;
import io.waveplan.database.IncompatibilityException;
import io.waveplan.database.target.Journal;
import io.waveplan.database.target.MaterializedViews;
import io.waveplan.database.target.TargetLocation;
import io.waveplan.database.target.TargetName;
import io.waveplan.estate.ObjectType;
import io.waveplan.execution.runners.ConversionRunner.TranslatorOffException;
import io.waveplan.execution.runners.jdbc.DeploymentScript;
import io.waveplan.execution.runners.jdbc.ScriptDeployer;
import io.waveplan.execution.store.Deployment;
import io.waveplan.execution.store.Translation;
import io.waveplan.execution.store.Translation.TranslationOrigin;
import io.waveplan.projects.model.Project;
import io.waveplan.sql.statements.SqlStatement.CreatedObject;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Deploys definitions over JDBC, runs their deferred statements, and verifies them. A translation that fails is made again. */
record DeployRunner(RunContext context, ConversionRunner conversion, RowDependencies rows) {
    private static final int MAX_RETRANSLATIONS = 3;

    void deploy(RunStep step, Project project, Journal journal) {
        int unit = step.unit();
        while (true) {
            Translation translation = currentTranslation(unit, journal);
            try {
                run(unit, context.scripts().scriptOf(unit, translation, project), translation, project, journal);
                return;
            } catch (TaskFailedException | IncompatibilityException e) {
                if (translation == null || translation.origin() != TranslationOrigin.TRANSLATOR || step.tentative()) {
                    throw e;
                }
                retranslate(unit, translation, TaskFailedException.failureOf(e), journal);
            }
        }
    }

    void runDeferred(int unit, Journal journal) {
        Deployment deployment = context.deploymentOf(unit).orElseThrow();
        if (deployment.deferred().isEmpty()) {
            return;
        }
        journal.log(joined(deployment.deferred()));
        context.onTarget(target -> {
            new ScriptDeployer(target, context.dialect(), journal)
                    .run(DeploymentScript.ofDeferred(context.dialect(), deployment.deferred()));
            return true;
        });
        context.services().deployments().put(context.keyOf(unit), deployment.finished());
    }

    void verify(int unit, Journal journal) {
        Optional<Deployment> own = context.deploymentOf(unit);
        ObjectType type = own.map(made -> ObjectType.of(made.category())).orElse(context.typeOf(unit));
        TargetName name = context.scripts().nameOnTarget(unit);
        try {
            if (!context.onTarget(target -> context.dialect().exists(target, type, name))) {
                throw new TaskFailedException("The target shows no %s. Deploy it, or let the login see it, and retry."
                        .formatted(context.dialect().quote(name)));
            }
            journal.log("The target has it.");
        } catch (IncompatibilityException e) {
            if (own.isEmpty()) {
                throw e;
            }
            journal.log("The target can't be asked for such an object, but it took the statements.");
        }
        if (context.hasCategory(unit, "SEQUENCE") && context.hasSource()) {
            context.onBoth((source, target) -> {
                context.dialect()
                        .loader()
                        .copySequence(
                                source,
                                context.scripts().nameOnSource(unit),
                                target,
                                context.dialect().quote(name),
                                journal);
                return true;
            });
        }
    }

    /** The translator's is made again if a later catalog has changed its source. */
    private @Nullable Translation currentTranslation(int unit, Journal journal) {
        Translation known = context.translationOf(unit).orElse(null);
        if (known == null
                || known.origin() != TranslationOrigin.TRANSLATOR
                || known.wasMadeFrom(ConversionRunner.requestFor(context, unit).sourceSql())) {
            return known;
        }
        try {
            conversion.translate(unit, journal);
        } catch (TranslatorOffException e) {
            throw new TaskFailedException(
                    "Its source has changed since it was translated, and translation is off. Edit it by hand.");
        }
        return context.translationOf(unit).orElse(null);
    }

    private void retranslate(int unit, Translation failed, DetailedText error, Journal journal) {
        try {
            if (failed.retranslations() >= MAX_RETRANSLATIONS) {
                throw new TaskFailedException(
                        "It was translated again %d times. Edit it by hand, or retry.".formatted(MAX_RETRANSLATIONS));
            }
            journal.log(error.withPrefix("Translating it again (%d of %d), as it failed: "
                    .formatted(failed.retranslations() + 1, MAX_RETRANSLATIONS)));
            conversion.retranslate(unit, failed, error.text());
        } catch (TaskFailedException | TranslatorOffException e) {
            context.services()
                    .translations()
                    .resetRetranslations(context.projectId(), context.catalog().id(unit));
            throw new TaskFailedException(new DetailedText(
                    error.text() + "\n" + requireNonNullElse(e.getMessage(), "Translation is off, so edit it by hand."),
                    error.detail()));
        }
    }

    private void run(
            int unit, DeploymentScript script, @Nullable Translation translation, Project project, Journal journal) {
        script.leftOut().forEach(statement -> journal.log("Left out: " + statement));
        journal.log(joined(script.statements()));
        boolean lacksNeeds =
                context.needsOf(unit).anyMatch(need -> !project.status().isDeployed(need));
        Deployment deployment = context.onTarget(target -> {
            ScriptDeployer deployer = new ScriptDeployer(target, context.dialect(), journal);
            // Where it can be, a new body is checked, so that its faults show now and not at its first call.
            if (lacksNeeds || (translation == null && !context.converts())) {
                context.dialect().skipBodyValidation(target);
            }
            deployer.run(script);
            return locate(unit, script, project, target);
        });
        context.services().deployments().put(context.keyOf(unit), deployment);
        journal.log("Deployed as " + deployment.fullName() + ".");
    }

    private Deployment locate(int unit, DeploymentScript script, Project project, DatabaseConnection target)
            throws SQLException {
        CreatedObject creation = script.creation();
        ObjectType type = creation == null ? context.typeOf(unit) : creation.type();
        TargetLocation here = context.dialect().locate(target);
        TargetName name = here.complete(type, context.scripts().writtenName(script, unit));
        List<String> deferred = new ArrayList<>(script.deferred());
        MaterializedViews views = context.dialect().materializedViews().orElse(null);
        if (creation != null
                && views != null
                && type.category().equals("MATERIALIZED_VIEW")
                && needsRefresh(unit, creation, project, views)) {
            deferred.add(views.refreshStatement(context.dialect().quote(name)));
        }
        return new Deployment(
                type.category(),
                name,
                context.dialect().fullName(here, type, name),
                context.dialect().locationOf(here, type, name).link(),
                deferred);
    }

    /** A dump creates every materialized view without rows, so only the source can say whether it has any. */
    private boolean needsRefresh(int unit, CreatedObject view, Project project, MaterializedViews views) {
        if (!views.isCreatedEmpty(view)) {
            return IntStream.concat(rows.missing(unit, project), rows.missingPolicies(unit, project))
                    .findAny()
                    .isPresent();
        }
        return context.hasSource()
                && context.onSource(
                        source -> views.isPopulatedOn(source, context.scripts().nameOnSource(unit)));
    }

    private static String joined(List<String> statements) {
        return statements.stream().map(statement -> statement + ";").collect(Collectors.joining("\n"));
    }
}
