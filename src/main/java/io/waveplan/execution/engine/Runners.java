package io.waveplan.execution.engine;

import static java.util.Objects.requireNonNull;

import io.waveplan.estate.ObjectType;
import io.waveplan.execution.command.CommandKind;
import io.waveplan.execution.jdbc.Journal;
import io.waveplan.execution.translate.TranslationRequest;
import io.waveplan.projects.model.Project;
import io.waveplan.projects.model.Target;
import io.waveplan.projects.model.catalog.Task;
import io.waveplan.projects.model.catalog.TaskRoute;
import io.waveplan.projects.store.StoredCatalog;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/** Says which runner does a task, and has it done. */
final class Runners {
    final Converting converting;
    final Scripts scripts;
    final HandingOff handingOff;
    private final Deploying deploying;
    private final Copying copying;
    private final Site site;
    private final Map<Integer, Texts> texts = new HashMap<>();
    private final Set<String> translated = new HashSet<>();

    /** Which texts the catalog has of an object. Reading them takes a page from the database. */
    private record Texts(boolean source, boolean converted) {}

    Runners(Site site, RowWaits rows) {
        this.site = site;
        this.converting = new Converting(site);
        this.scripts = new Scripts(site, converting);
        this.deploying = new Deploying(site, converting, scripts, rows);
        this.copying = new Copying(site, scripts);
        this.handingOff = new HandingOff(site, scripts);
    }

    /** Takes in the translations that have been made or removed. */
    void refresh() {
        translated.clear();
        translated.addAll(site.tools.translations().idsIn(site.projectId));
    }

    void noteTranslated(int unit) {
        translated.add(site.catalog.id(unit));
    }

    Prospect choose(int unit, Task task) {
        if (site.catalog.route(unit) == TaskRoute.ETL) {
            return forEtl(unit, task);
        }
        if (site.typeOf(unit).equals(ObjectType.DATABASE)
                && (site.dialect.target() == Target.POSTGRESQL || !hasSql(unit))) {
            return Prospect.of(Runner.NONE);
        }
        return switch (task) {
            case CONVERT -> forConversion(unit);
            case DEPLOY ->
                hasSql(unit) ? onTarget(Runner.JDBC_DEPLOY) : Prospect.report("it has no SQL for the target");
            case MIGRATE_DATA, VALIDATE_DATA -> forRows(unit, task);
            default -> onTarget(Runner.JDBC_VERIFY);
        };
    }

    /** @throws RuntimeException of a kind that {@link TaskFailure#covers}, if only this task has failed */
    void run(Step step, Project project) {
        int unit = step.unit();
        Journal journal = site.journal(unit, step.word());
        switch (step.runner()) {
            case NONE -> journal.log(whyNothing(unit));
            case TYPE_MAPPING -> converting.mapTypes(unit, journal);
            case TRANSLATOR -> converting.translate(unit, journal);
            case JDBC_DEPLOY -> deploying.deploy(step, project, journal);
            case JDBC_DEFERRED -> deploying.finish(unit, journal);
            case JDBC_VERIFY -> deploying.verify(unit, journal);
            case JDBC_COPY -> copying.copy(unit, journal);
            case JDBC_COUNT -> copying.compare(unit, journal);
            case COMMAND -> handingOff.run(kindOf(unit, requireNonNull(step.task())), unit, journal);
        }
    }

    CommandKind kindOf(int unit, Task task) {
        return site.catalog.route(unit) == TaskRoute.ETL
                ? CommandKind.forEtl(task).orElseThrow()
                : CommandKind.PIPELINE_COPY;
    }

    String whyNothing(int unit) {
        if (site.typeOf(unit).equals(ObjectType.DATABASE)) {
            return "The database that the connection opens stands for it.";
        }
        return isExternal(unit)
                ? "Its rows lie outside the database, and stay there."
                : "Its SQL for the target is there already.";
    }

    private Prospect forEtl(int unit, Task task) {
        if (site.catalog.facts().unconverted().get(unit)) {
            return Prospect.report("it has no package folder");
        }
        return CommandKind.forEtl(task)
                .map(this::command)
                .orElseGet(() -> Prospect.report("ETL is converted by its own tool"));
    }

    private Prospect forConversion(int unit) {
        if (hasSql(unit)) {
            return Prospect.of(Runner.NONE);
        }
        if (site.typeOf(unit).equals(ObjectType.SCHEMA)) {
            return Prospect.of(Runner.TYPE_MAPPING);
        }
        if (site.is(unit, "TABLE")) {
            return site.ends.source() == null
                    ? Prospect.report("the run names no source to read its columns from")
                    : Prospect.of(Runner.TYPE_MAPPING);
        }
        if (!TranslationRequest.covers(site.typeOf(unit))) {
            return Prospect.report("only views and routines are translated");
        }
        if (!textsOf(unit).source()) {
            return Prospect.report("the catalog has no SQL to translate");
        }
        return site.tools.translator().isOn() ? Prospect.of(Runner.TRANSLATOR) : Prospect.report("translation is off");
    }

    private Prospect forRows(int unit, Task task) {
        if (isExternal(unit)) {
            return Prospect.of(Runner.NONE);
        }
        if (site.ends.source() == null) {
            return Prospect.report("the run names no source");
        }
        if (task == Task.MIGRATE_DATA
                && site.ends.target() != null
                && site.tools.settings().largeTables().include(site.catalog.unit(unit))) {
            return command(CommandKind.PIPELINE_COPY);
        }
        return onTarget(task == Task.MIGRATE_DATA ? Runner.JDBC_COPY : Runner.JDBC_COUNT);
    }

    private Prospect command(CommandKind kind) {
        return site.tools.commands().has(kind)
                ? Prospect.of(Runner.COMMAND)
                : Prospect.report("the command " + kind.word() + " isn't configured");
    }

    private Prospect onTarget(Runner runner) {
        return site.ends.target() == null ? Prospect.report("the run names no target") : Prospect.of(runner);
    }

    private boolean isExternal(int unit) {
        return site.is(unit, "EXTERNAL_TABLE");
    }

    private boolean hasSql(int unit) {
        return translated.contains(site.catalog.id(unit))
                || textsOf(unit).converted()
                || (!site.converts && textsOf(unit).source());
    }

    private Texts textsOf(int unit) {
        return texts.computeIfAbsent(unit, first -> {
            StoredCatalog.Texts all = site.stored.textsOf(unit);
            return new Texts(StringUtils.isNotBlank(all.sourceSql()), StringUtils.isNotBlank(all.convertedSql()));
        });
    }
}
