package io.waveplan.execution.engine;

import static java.util.Objects.requireNonNullElse;

import io.waveplan.connections.Link;
import io.waveplan.estate.ObjectType;
import io.waveplan.execution.dialect.Location;
import io.waveplan.execution.dialect.TargetName;
import io.waveplan.execution.dialect.UnfitException;
import io.waveplan.execution.jdbc.Deployer;
import io.waveplan.execution.jdbc.Journal;
import io.waveplan.execution.jdbc.Script;
import io.waveplan.execution.jdbc.Sequences;
import io.waveplan.execution.jdbc.Source;
import io.waveplan.execution.store.Deployment;
import io.waveplan.execution.store.Translation;
import io.waveplan.execution.store.Translation.Origin;
import io.waveplan.intake.sql.TargetStatement.Creation;
import io.waveplan.projects.model.Project;
import io.waveplan.projects.model.Target;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The JDBC runners of definitions: deploy with its self-heal, the deferred statements, and verify. */
final class Deploying {
    private static final int MOST_HEALS = 3;
    private static final Pattern WITHOUT_ROWS = Pattern.compile("(?i)\\bWITH\\s+NO\\s+DATA\\s*$");

    private final Site site;
    private final Converting converting;
    private final Scripts scripts;
    private final RowWaits rows;

    Deploying(Site site, Converting converting, Scripts scripts, RowWaits rows) {
        this.site = site;
        this.converting = converting;
        this.scripts = scripts;
        this.rows = rows;
    }

    void deploy(Step step, Project project, Journal journal) {
        int unit = step.unit();
        while (true) {
            Translation translation = currentTranslation(unit, journal);
            try {
                run(unit, scripts.scriptOf(unit, translation, project), translation, project, journal);
                return;
            } catch (TaskFailure | UnfitException e) {
                if (translation == null || translation.origin() != Origin.TRANSLATOR || step.mayComeEarly()) {
                    throw e;
                }
                heal(unit, translation, String.valueOf(e.getMessage()), journal);
            }
        }
    }

    void finish(int unit, Journal journal) {
        Deployment deployment = site.deploymentOf(unit).orElseThrow();
        if (deployment.deferred().isEmpty()) {
            return;
        }
        journal.log(joined(deployment.deferred()));
        site.onTarget(target -> {
            new Deployer(target, site.dialect, journal).run(Script.ofDeferred(site.dialect, deployment.deferred()));
            return true;
        });
        site.tools.deployments().put(site.keyOf(unit), deployment.finished());
    }

    void verify(int unit, Journal journal) {
        Optional<Deployment> own = site.deploymentOf(unit);
        ObjectType type = own.map(made -> ObjectType.of(made.category())).orElse(site.typeOf(unit));
        TargetName name = scripts.nameOnTarget(unit);
        try {
            if (!site.onTarget(target -> site.dialect.exists(target.connection(), type, name))) {
                throw new TaskFailure("The target shows no %s. Deploy it, or let the login see it, and retry."
                        .formatted(site.dialect.quote(name)));
            }
            journal.log("The target has it.");
        } catch (UnfitException e) {
            if (own.isEmpty()) {
                throw e;
            }
            journal.log("The target can't be asked for such an object, but it took the statements.");
        }
        if (site.is(unit, "SEQUENCE") && site.ends.source() != null) {
            site.onBoth((source, target) -> {
                Sequences.follow(source, site.nameOnSource(unit), target, site.dialect.quote(name), journal);
                return true;
            });
        }
    }

    /** The translator's is made again if a later catalog has changed its source. */
    private @Nullable Translation currentTranslation(int unit, Journal journal) {
        Translation known = converting.translationOf(unit).orElse(null);
        if (known == null
                || known.origin() != Origin.TRANSLATOR
                || known.isOf(converting.requestFor(unit).sourceSql())) {
            return known;
        }
        try {
            converting.translate(unit, journal);
        } catch (Converting.SwitchedOff e) {
            throw new TaskFailure(
                    "Its source has changed since it was translated, and translation is off. Edit it by hand.");
        }
        return converting.translationOf(unit).orElse(null);
    }

    private void heal(int unit, Translation failed, String error, Journal journal) {
        try {
            if (failed.heals() >= MOST_HEALS) {
                throw new TaskFailure(
                        "It was translated again %d times. Edit it by hand, or retry.".formatted(MOST_HEALS));
            }
            journal.log("Translating it again (%d of %d), as it failed: %s"
                    .formatted(failed.heals() + 1, MOST_HEALS, error));
            converting.heal(unit, failed, error);
        } catch (TaskFailure | Converting.SwitchedOff e) {
            site.tools.translations().resetHeals(site.projectId, site.catalog.id(unit));
            throw new TaskFailure(
                    error + "\n" + requireNonNullElse(e.getMessage(), "Translation is off, so edit it by hand."));
        }
    }

    private void run(int unit, Script script, @Nullable Translation translation, Project project, Journal journal) {
        script.leftOut().forEach(statement -> journal.log("Left out: " + statement));
        journal.log(joined(script.statements()));
        boolean lacksNeeds = site.catalog
                .needs()
                .targets(unit)
                .anyMatch(need -> !project.status().isDeployed(need));
        Deployment deployment = site.onTarget(target -> {
            Deployer deployer = new Deployer(target, site.dialect, journal);
            // Where it can be, a new body is checked, so that its faults show now and not at its first call.
            if (lacksNeeds || (translation == null && !site.converts)) {
                deployer.trustBodies();
            }
            deployer.run(script);
            return locate(unit, script, project, target);
        });
        site.tools.deployments().put(site.keyOf(unit), deployment);
        journal.log("Deployed as " + deployment.fullName() + ".");
    }

    private Deployment locate(int unit, Script script, Project project, Link target) throws SQLException {
        Creation creation = script.creation();
        ObjectType type = creation == null ? site.typeOf(unit) : creation.type();
        Location here = site.dialect.locate(target.connection());
        TargetName name = here.complete(type, scripts.nameIn(script, unit));
        List<String> deferred = new ArrayList<>(script.deferred());
        if (creation != null
                && site.dialect.target() == Target.POSTGRESQL
                && type.category().equals("MATERIALIZED_VIEW")
                && needsRefresh(unit, creation, project)) {
            deferred.add("REFRESH MATERIALIZED VIEW " + site.dialect.quote(name));
        }
        return new Deployment(
                type.category(),
                name,
                site.dialect.fullName(here, type, name),
                here.of(type, name).link(),
                deferred);
    }

    /** A dump creates every materialized view without rows, so only the source can say whether it has any. */
    private boolean needsRefresh(int unit, Creation view, Project project) {
        if (!WITHOUT_ROWS.matcher(view.strictSql()).find()) {
            return rows.missing(unit, project).findAny().isPresent();
        }
        return site.ends.source() != null && site.onSource(source -> Source.hasFilled(source, site.nameOnSource(unit)));
    }

    private static String joined(List<String> statements) {
        return statements.stream().map(statement -> statement + ";").collect(Collectors.joining("\n"));
    }
}
