package io.waveplan.execution.runners;

import io.waveplan.database.source.SourceTable;
import io.waveplan.database.target.Journal;
import io.waveplan.database.target.TableDdl;
import io.waveplan.database.target.TargetDialect;
import io.waveplan.database.target.TargetName;
import io.waveplan.estate.ObjectType;
import io.waveplan.estate.Unit;
import io.waveplan.execution.runners.translate.TranslationException;
import io.waveplan.execution.runners.translate.TranslationException.FailureScope;
import io.waveplan.execution.runners.translate.TranslationRequest;
import io.waveplan.execution.store.Translation;
import io.waveplan.execution.store.Translation.TranslationOrigin;
import io.waveplan.projects.model.catalog.Catalog;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** Makes an object's SQL for the target: a table's from its columns, and a view's or routine's by the translator. */
public final class ConversionRunner {
    private static final String AUTHOR = "Waveplan";

    private final RunContext context;

    /** Why the endpoint turns every request down, once it has. It is then asked no more. */
    private volatile @Nullable String endpointFailure;

    /** The kill switch was set meanwhile. The object hasn't failed, but waits. */
    public static final class TranslatorOffException extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    public ConversionRunner(RunContext context) {
        this.context = context;
    }

    void mapTypes(int unit, Journal journal) {
        TableDdl ddl = ddlOf(unit);
        save(
                unit,
                ddl.sql(),
                TranslationOrigin.TYPE_MAPPING,
                context.textsOf(unit).sourceSql(),
                0);
        journal.log("Wrote its SQL for " + context.dialect().displayName() + ".");
        ddl.notes().forEach(journal::log);
    }

    /** All the statements of a schema or a table. */
    public TableDdl ddlOf(int unit) {
        TargetDialect dialect = context.dialect();
        TargetName name = context.expectedName(unit);
        if (context.typeOf(unit).equals(ObjectType.SCHEMA)) {
            return new TableDdl(dialect.createSchema(name.simple()) + ";", List.of());
        }
        SourceTable table = context.onSource(source ->
                SourceTable.read(source.jdbc(), context.catalog().unit(unit).name()));
        TableDdl create = dialect.createTable(table);
        List<String> statements = new ArrayList<>(List.of(create.sql()));
        table.foreignKeys().forEach(key -> dialect.addForeignKey(table, key).ifPresent(statements::add));
        List<String> notes = new ArrayList<>(create.notes());
        notes.add(
                "Any checks, collations, comments and partitioning are left out, as the source's driver doesn't describe them.");
        return new TableDdl(String.join(";\n", statements) + ";", notes);
    }

    void translate(int unit, Journal journal) {
        askTranslator(unit, requestFor(context, unit), 0);
        journal.log("Translated it for " + context.dialect().displayName() + ".");
    }

    /** Translates again, with what went wrong. */
    void retranslate(int unit, Translation failed, String error) {
        askTranslator(unit, requestFor(context, unit).after(failed.sql(), error), failed.retranslations() + 1);
    }

    static TranslationRequest requestFor(RunContext context, int unit) {
        Catalog catalog = context.catalog();
        return new TranslationRequest(
                context.dialect(),
                context.sourceSystem(),
                context.typeOf(unit),
                catalog.unit(unit).name(),
                Objects.toString(context.textsOf(unit).sourceSql(), ""),
                context.needsOf(unit)
                        .mapToObj(catalog::unit)
                        .filter(need -> !need.type().isContainer())
                        .map(Unit::name)
                        .toList());
    }

    private void askTranslator(int unit, TranslationRequest request, int retranslations) {
        String known = endpointFailure;
        if (known != null) {
            throw new TaskFailedException(known);
        }
        try {
            String sql = context.services().translator().translate(request, Thread.currentThread()::isInterrupted);
            save(unit, sql, TranslationOrigin.TRANSLATOR, request.sourceSql(), retranslations);
        } catch (TranslationException e) {
            String message = String.valueOf(e.getMessage());
            if (e.scope() == FailureScope.ENDPOINT) {
                endpointFailure = message;
            }
            throw switch (e.scope()) {
                case OFF -> new TranslatorOffException();
                case CANCELLED -> new CancellationException();
                case ENDPOINT, OBJECT -> new TaskFailedException(message);
            };
        }
    }

    private void save(int unit, String sql, TranslationOrigin origin, @Nullable String sourceSql, int retranslations) {
        Translation translation =
                Translation.of(sql, origin, AUTHOR, context.services().clock().instant(), sourceSql, retranslations);
        context.services()
                .translations()
                .put(context.projectId(), context.catalog().id(unit), translation);
    }
}
