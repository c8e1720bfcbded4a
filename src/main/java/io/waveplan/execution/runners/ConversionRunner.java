package io.waveplan.execution.runners;

import io.waveplan.database.source.SourceTable;
import io.waveplan.database.target.Journal;
import io.waveplan.database.target.Loss;
import io.waveplan.database.target.TableDdl;
import io.waveplan.database.target.TableDetails;
import io.waveplan.database.target.TargetDialect;
import io.waveplan.estate.Name;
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
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.stream.Collectors;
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
        saveMapping(unit, ddlOf(unit), journal);
    }

    /** A table may have changed since it was mapped, and most catalogs have no text of it that would show that. */
    void refreshMapping(int unit, Journal journal) {
        Translation stored = context.hasCategory(unit, "TABLE")
                ? context.currentTranslationOf(unit).orElse(null)
                : null;
        if (stored != null && isRefreshed(unit, stored)) {
            TableDdl ddl = ddlOf(unit);
            if (!ddl.sql().equals(stored.sql()) || !ddl.losses().equals(stored.losses())) {
                saveMapping(unit, ddl, journal);
            }
        }
    }

    /** Whether it is made again before it is deployed. */
    public boolean isRefreshed(int unit, Translation stored) {
        return stored.origin() == TranslationOrigin.TYPE_MAPPING
                && context.hasCategory(unit, "TABLE")
                && context.hasSource();
    }

    /** All the statements of a schema or a table. */
    public TableDdl ddlOf(int unit) {
        TargetDialect dialect = context.dialect();
        if (context.typeOf(unit).equals(ObjectType.SCHEMA)) {
            return new TableDdl(dialect.createSchema(context.expectedName(unit).simple()) + ";", List.of(), List.of());
        }
        Name name = context.catalog().unit(unit).name();
        return context.onSource(source -> {
            SourceTable table = SourceTable.read(source.jdbc(), name);
            TableDdl create = dialect.createTable(table);
            List<String> statements = new ArrayList<>(List.of(create.sql()));
            table.foreignKeys().forEach(key -> dialect.addForeignKey(table, key).ifPresent(statements::add));
            List<Loss> losses = new ArrayList<>(create.losses());
            losses.addAll(TableDetails.lossesOf(source, name, plannedIndexesOf(unit)));
            return new TableDdl(String.join(";\n", statements) + ";", losses, create.limits());
        });
    }

    public Translation asTranslation(int unit, TableDdl ddl) {
        return Translation.of(
                        ddl.sql(),
                        TranslationOrigin.TYPE_MAPPING,
                        AUTHOR,
                        context.services().clock().instant(),
                        context.textsOf(unit).sourceSql(),
                        0)
                .withLosses(ddl.losses());
    }

    private void saveMapping(int unit, TableDdl ddl, Journal journal) {
        save(unit, asTranslation(unit, ddl));
        journal.log("Wrote its SQL for " + context.dialect().displayName() + ".");
        ddl.limits().forEach(journal::log);
    }

    private Set<String> plannedIndexesOf(int table) {
        return context.catalog()
                .users()
                .targets(table)
                .filter(user -> context.hasCategory(user, "INDEX"))
                .mapToObj(index -> Name.fold(context.expectedName(index).simple()))
                .collect(Collectors.toSet());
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
            save(
                    unit,
                    Translation.of(
                            sql,
                            TranslationOrigin.TRANSLATOR,
                            AUTHOR,
                            context.services().clock().instant(),
                            request.sourceSql(),
                            retranslations));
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

    private void save(int unit, Translation translation) {
        context.services().translations().put(context.translationKeyOf(unit), translation);
    }
}
