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
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Deploys definitions over JDBC, and runs their deferred statements. A translation that fails is made again. */
record DeployRunner(RunContext context, ConversionRunner conversion, RowDependencies rows) {
    private static final int MAX_RETRANSLATIONS = 3;

    void deploy(RunStep step, Project project, Journal journal) {
        int unit = step.unit();
        while (true) {
            Translation translation = context.currentTranslationOf(unit).orElse(null);
            try {
                run(unit, context.scripts().scriptOf(unit, translation, project), translation, project, journal);
                return;
            } catch (TaskFailedException | IncompatibilityException e) {
                if (translation == null
                        || translation.origin() != TranslationOrigin.TRANSLATOR
                        || step.tentative()
                        || TaskFailedException.isDeadlock(e)) {
                    throw e;
                }
                retranslate(unit, translation, TaskFailedException.failureOf(e), journal);
            }
        }
    }

    void runDeferred(RunStep step, Project project, Journal journal) {
        int unit = step.unit();
        Deployment deployment = context.deploymentOf(unit).orElseThrow();
        if (deployment.deferred().isEmpty()) {
            return;
        }
        journal.log(joined(deployment.deferred()));
        Deployment finished = context.onTarget(target -> {
            OwnObjects objects = new OwnObjects(context, target);
            List<String> before = objects.statementsOf(deployment);
            new ScriptDeployer(target, context.dialect(), journal)
                    .run(DeploymentScript.ofDeferred(context.dialect(), deployment.deferred()));
            return deployment.finished(DefinitionDifference.without(objects.statementsOf(deployment), before));
        });
        // A finished object has no task left that would verify them.
        if (step.task() == null) {
            new VerifyRunner(context, project, unit, Optional.of(finished), journal).verifyDeferred();
        }
        context.services().deployments().put(context.keyOf(unit), finished);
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
            context.services().translations().resetRetranslations(context.translationKeyOf(unit));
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
            deployer.run(
                    script,
                    Translation.digestOf(context.scripts().sqlOf(unit, translation)),
                    () -> makeWay(unit, script, target, journal));
            return locate(unit, script, translation, project, target, journal);
        });
        context.services().deployments().put(context.keyOf(unit), deployment);
        journal.log("Deployed as " + deployment.fullName() + ".");
    }

    /** Removes the object's earlier version, if an admin has asked for it to be deployed again. */
    private void makeWay(int unit, DeploymentScript script, DatabaseConnection target, Journal journal)
            throws SQLException {
        Deployment old = context.deploymentOf(unit)
                .filter(known -> known.isReopened() && known.isReplaceable())
                .orElse(null);
        if (old == null) {
            return;
        }
        journal.log("It takes the place of the %s that was deployed before.".formatted(old.fullName()));
        OwnObjects objects = new OwnObjects(context, target);
        if (context.dialect().definitions().isPresent()) {
            Stream<Integer> users = context.catalog().users().targets(unit).boxed();
            objects.drop(
                    unit,
                    old,
                    Redeployment.partsAmong(context, users)
                            .filter(Deployment::isReopened)
                            .toList());
        } else {
            objects.makeWayFor(script, old, journal);
        }
    }

    private Deployment locate(
            int unit,
            DeploymentScript script,
            @Nullable Translation translation,
            Project project,
            DatabaseConnection target,
            Journal journal)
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
        Deployment.Inventory inventory = new OwnObjects(context, target)
                .inventoryOf(script, name, journal.read(), VerifyRunner.handSqlOf(translation));
        return new Deployment(
                type.category(),
                inventory.statements().isEmpty()
                        ? name
                        : inventory.objects().get(0).name(),
                context.dialect().fullName(here, type, name),
                context.dialect().locationOf(here, type, name).link(),
                deferred,
                inventory,
                null);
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
