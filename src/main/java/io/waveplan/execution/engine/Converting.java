package io.waveplan.execution.engine;

import io.waveplan.estate.ObjectType;
import io.waveplan.estate.Unit;
import io.waveplan.execution.dialect.SourceTable;
import io.waveplan.execution.dialect.TableDdl;
import io.waveplan.execution.dialect.TargetDialect;
import io.waveplan.execution.dialect.TargetName;
import io.waveplan.execution.jdbc.Journal;
import io.waveplan.execution.store.Translation;
import io.waveplan.execution.store.Translation.Origin;
import io.waveplan.execution.translate.TranslationException;
import io.waveplan.execution.translate.TranslationException.Reason;
import io.waveplan.execution.translate.TranslationRequest;
import io.waveplan.projects.model.catalog.Catalog;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** Makes an object's SQL for the target: a table's from its columns, and a view's or routine's by the translator. */
final class Converting {
    private static final String AUTHOR = "Waveplan";

    private final Site site;

    /** Why the endpoint turns every request down, once it has. It is then asked no more. */
    private volatile @Nullable String refusal;

    /** The kill switch was set meanwhile. The object hasn't failed, but waits. */
    static final class SwitchedOff extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    Converting(Site site) {
        this.site = site;
    }

    Optional<Translation> translationOf(int unit) {
        return site.tools.translations().find(site.projectId, site.catalog.id(unit));
    }

    void mapTypes(int unit, Journal journal) {
        TableDdl ddl = ddlOf(unit);
        save(
                unit,
                Translation.of(
                        ddl.sql(),
                        Origin.TYPE_MAPPING,
                        AUTHOR,
                        site.stored.textsOf(unit).sourceSql(),
                        0));
        journal.log("Wrote its SQL for " + site.dialect.title() + ".");
        ddl.notes().forEach(journal::log);
    }

    /** All the statements of a schema or a table. */
    TableDdl ddlOf(int unit) {
        TargetDialect dialect = site.dialect;
        TargetName name = site.expectedName(unit);
        if (site.typeOf(unit).equals(ObjectType.SCHEMA)) {
            return new TableDdl(dialect.createSchema(name.simple()) + ";", List.of());
        }
        SourceTable table = site.onSource(source ->
                SourceTable.read(source.connection(), site.catalog.unit(unit).name()));
        TableDdl create = dialect.createTable(table);
        List<String> statements = new ArrayList<>(List.of(create.sql()));
        table.foreignKeys().forEach(key -> dialect.addForeignKey(table, key).ifPresent(statements::add));
        List<String> notes = new ArrayList<>(create.notes());
        notes.add(
                "Any checks, collations, comments and partitioning are left out, as the source's driver doesn't describe them.");
        return new TableDdl(String.join(";\n", statements) + ";", notes);
    }

    void translate(int unit, Journal journal) {
        ask(unit, requestFor(unit), 0);
        journal.log("Translated it for " + site.dialect.title() + ".");
    }

    /** Translates again, with what went wrong. */
    void heal(int unit, Translation failed, String error) {
        ask(unit, requestFor(unit).after(failed.sql(), error), failed.heals() + 1);
    }

    TranslationRequest requestFor(int unit) {
        Catalog catalog = site.catalog;
        return new TranslationRequest(
                site.dialect,
                site.sourceSystem,
                site.typeOf(unit),
                catalog.unit(unit).name(),
                Objects.toString(site.stored.textsOf(unit).sourceSql(), ""),
                catalog.needs()
                        .targets(unit)
                        .mapToObj(catalog::unit)
                        .filter(need -> !need.type().isContainer())
                        .map(Unit::name)
                        .toList());
    }

    private void ask(int unit, TranslationRequest request, int heals) {
        String known = refusal;
        if (known != null) {
            throw new TaskFailure(known);
        }
        try {
            String sql = site.tools.translator().translate(request, Thread.currentThread()::isInterrupted);
            save(unit, Translation.of(sql, Origin.TRANSLATOR, AUTHOR, request.sourceSql(), heals));
        } catch (TranslationException e) {
            String message = String.valueOf(e.getMessage());
            if (e.reason() == Reason.ENDPOINT) {
                refusal = message;
            }
            throw switch (e.reason()) {
                case OFF -> new SwitchedOff();
                case CANCELLED -> new CancellationException();
                case ENDPOINT, OBJECT -> new TaskFailure(message);
            };
        }
    }

    private void save(int unit, Translation translation) {
        site.tools.translations().put(site.projectId, site.catalog.id(unit), translation);
    }
}
