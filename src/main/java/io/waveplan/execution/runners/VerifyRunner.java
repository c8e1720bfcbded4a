package io.waveplan.execution.runners;

import io.waveplan.database.DatabaseConnection;
import io.waveplan.database.IncompatibilityException;
import io.waveplan.database.target.Journal;
import io.waveplan.database.target.ObjectDefinitions;
import io.waveplan.database.target.ObjectDefinitions.ObjectDefinition;
import io.waveplan.database.target.ObjectDefinitions.StoredObject;
import io.waveplan.database.target.StructureComparison;
import io.waveplan.database.target.TargetDialect;
import io.waveplan.database.target.TargetFeature;
import io.waveplan.database.target.TargetName;
import io.waveplan.estate.ObjectType;
import io.waveplan.execution.store.Deployment;
import io.waveplan.execution.store.Deployment.Inventory;
import io.waveplan.execution.store.Translation;
import io.waveplan.projects.model.Project;
import io.waveplan.projects.store.StoredCatalog;
import io.waveplan.sql.ddl.AlterStatement;
import io.waveplan.sql.lexer.Tokens;
import io.waveplan.sql.statements.RoutineParameters;
import io.waveplan.sql.statements.SqlStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Verifies one object on the target. Where the vendors match, its definition is compared with the source's as that is now.
 * Else its columns, keys and signature are. SQL that an admin wrote is meant to differ, so such an object only has to be
 * as that SQL made it.
 */
final class VerifyRunner {
    private static final Set<String> ROUTINES = Set.of("FUNCTION", "PROCEDURE");
    private static final Set<String> VIEWS = Set.of("VIEW", "MATERIALIZED_VIEW");

    private final RunContext context;
    private final TargetDialect dialect;
    private final Project project;
    private final int unit;
    private final Journal journal;

    /** Null if somebody else deployed it. */
    private final @Nullable Deployment own;

    private final ObjectType type;
    private final String category;
    private final TargetName name;
    private final @Nullable String handSql;
    private final boolean byHand;

    VerifyRunner(RunContext context, Project project, int unit, Optional<Deployment> deployment, Journal journal) {
        this.context = context;
        this.dialect = context.dialect();
        this.project = project;
        this.unit = unit;
        this.journal = journal;
        this.own = deployment.filter(made -> !made.isReopened()).orElse(null);
        this.type = own == null ? context.typeOf(unit) : ObjectType.of(own.category());
        this.category = TargetDialect.typeOnTarget(type).category();
        this.name = own == null ? context.scripts().nameOnTarget(unit) : own.name();
        this.handSql = handSqlOf(context.translationOf(unit).orElse(null));
        this.byHand = own != null && handSql != null;
    }

    /** Null unless an admin has written the object's SQL. */
    static @Nullable String handSqlOf(@Nullable Translation translation) {
        return translation != null && translation.origin() == Translation.TranslationOrigin.HAND
                ? translation.sql()
                : null;
    }

    /** Throws {@link TaskFailedException} for a difference, and if there is nothing to compare the object with. */
    void verify() {
        Inventory made = own == null ? null : own.inventory();
        if (made != null && !made.wasMadeBy(handSql)) {
            throw new TaskFailedException("Its SQL was edited while it was being deployed. Deploy it again.");
        }
        if (made != null && isFromOlderSource()) {
            throw new TaskFailedException(
                    "Its source has changed since its SQL was made. Save or discard that SQL to deploy it again, or mend it on the target and report the task as completed.");
        }
        context.onTarget(target -> {
            TargetName whole = dialect.locate(target).complete(type, name);
            ObjectDefinitions definitions =
                    dialect.definitions().filter(all -> all.covers(category)).orElse(null);
            if (definitions != null && !context.converts()) {
                compareDefinitions(definitions, target, whole);
                return true;
            }
            requirePresent(target, whole);
            if (definitions != null && made != null) {
                requireUnchanged(definitions, target, onlyOne(definitions.find(target, category, whole), whole), made);
            }
            compareStructure(target, whole);
            return true;
        });
        if (category.equals("SEQUENCE") && context.hasSource()) {
            context.onBoth((source, target) -> {
                dialect.loader()
                        .copySequence(
                                source, context.scripts().nameOnSource(unit), target, dialect.quote(name), journal);
                return true;
            });
        }
    }

    /** No comparison would show that, as such SQL is meant to differ from the source's. */
    private boolean isFromOlderSource() {
        StoredCatalog.ObjectTexts texts = context.textsOf(unit);
        boolean translated = handSql != null || (context.converts() && texts.convertedSql() == null);
        return translated
                && context.translationOf(unit)
                        .filter(stored -> !stored.isCurrent(texts.sourceSql(), true))
                        .isPresent();
    }

    /** Verifies only what the deferred statements of a finished object have added. */
    void verifyDeferred() {
        if (byHand || !context.hasSource()) {
            return;
        }
        context.onTarget(target -> {
            TargetName whole = dialect.locate(target).complete(type, name);
            ObjectDefinitions definitions =
                    dialect.definitions().filter(all -> all.covers(category)).orElse(null);
            if (definitions == null || context.converts()) {
                compareStructure(target, whole);
                return true;
            }
            Original original =
                    context.onSource(source -> originalOn(source, definitions)).orElse(null);
            if (original != null) {
                DefinitionDifference all = differenceFrom(
                        original.definition,
                        definitions,
                        target,
                        onlyOne(definitions.find(target, category, whole), whole));
                Predicate<String> deferred =
                        statement -> !definitions.beforeDeferred(statement).equals(statement);
                DefinitionDifference late = new DefinitionDifference(
                        all.missing().stream().filter(deferred).toList(),
                        all.extra().stream().filter(deferred).toList());
                if (!late.isEmpty()) {
                    throw failure(
                            "They have run, but it differs from the source's.",
                            late.describe(),
                            "Mend it on the target, and retry.");
                }
                journal.log("What they added is as in the source.");
            }
            return true;
        });
    }

    private void compareDefinitions(ObjectDefinitions definitions, DatabaseConnection target, TargetName whole)
            throws SQLException {
        Optional<Original> original =
                context.hasSource() ? context.onSource(source -> originalOn(source, definitions)) : Optional.empty();
        TargetName exact = original.filter(any -> !byHand)
                .map(found -> whole.withVariant(found.variant))
                .orElse(whole);
        StoredObject object = onlyOne(definitions.find(target, category, exact), exact);
        Inventory made = own == null ? null : own.inventory();
        if (original.isPresent() && !byHand) {
            DefinitionDifference difference = differenceFrom(original.get().definition, definitions, target, object);
            if (!difference.isEmpty()
                    && !isOnlyRewritten(
                            definitions, original.get().definition, definitions.read(target, object), made)) {
                throw failure(
                        "It differs from the source's.",
                        difference.describe(),
                        isListed(original.get().definition)
                                ? "Mend it on the target and retry, or deploy it again."
                                : "The source isn't as the catalog has it. Read the catalog from the source, and deploy it again.");
            }
            journal.log(
                    "Its definition is the source's%s.".formatted(isComplete() ? "" : ", but for what waits for rows"));
        } else if (made != null) {
            requireUnchanged(definitions, target, object, made);
            if (original.isPresent()) {
                DefinitionDifference difference =
                        differenceFrom(original.get().definition, definitions, target, object);
                journal.log(
                        difference.isEmpty()
                                ? "Its definition is the source's too."
                                : "Its SQL was written by hand, and differs from the source's.\n"
                                        + difference.describe());
            }
        } else if (byHand) {
            journal.log("The target has what its SQL, which was written by hand, creates.");
        } else {
            throw new TaskFailedException(
                    "The target has it, but there is no definition to compare it with. Name a source that has it and retry, or report the task as completed.");
        }
    }

    private record Original(@Nullable String variant, ObjectDefinition definition) {}

    /** Scripts may hold what the source doesn't. A catalog that was read from it may not. */
    private Optional<Original> originalOn(DatabaseConnection source, ObjectDefinitions definitions)
            throws SQLException {
        TargetName listed = dialect.locate(source)
                .complete(type, dialect.nameOf(context.scripts().nameOnSource(unit)));
        String kind = TargetDialect.typeOnTarget(context.typeOf(unit)).category();
        List<StoredObject> found = definitions.covers(kind) ? definitions.find(source, kind, listed) : List.of();
        if (found.size() > 1) {
            // The catalog tells overloads apart only if it lists several.
            String variant = own != null
                    ? name.variant()
                    : declaredParameters().map(dialect::signatureOf).orElse(null);
            found = definitions.find(source, kind, listed.withVariant(variant));
        }
        if (found.size() == 1) {
            return Optional.of(new Original(found.get(0).name().variant(), definitions.read(source, found.get(0))));
        }
        if (isLive() && !byHand) {
            throw new TaskFailedException(
                    "The source no longer has it as the catalog lists it. Load the catalog again, or skip it.");
        }
        return Optional.empty();
    }

    private DefinitionDifference differenceFrom(
            ObjectDefinition original, ObjectDefinitions definitions, DatabaseConnection target, StoredObject object)
            throws SQLException {
        ObjectDefinition present = definitions.read(target, object);
        List<String> has = new ArrayList<>(present.statements());
        has.addAll(present.nearby());
        DefinitionDifference all = DefinitionDifference.of(
                        comparable(original.statements(), definitions), comparable(has, definitions))
                .inMeaning(definitions, target, object);
        return new DefinitionDifference(
                all.missing().stream()
                        .filter(statement -> !isAnotherObject(statement))
                        .toList(),
                DefinitionDifference.without(all.extra(), present.nearby()).stream()
                        .filter(statement -> !isAnotherObject(statement))
                        .toList());
    }

    private List<String> comparable(List<String> statements, ObjectDefinitions definitions) {
        return isComplete()
                ? statements
                : statements.stream()
                        .map(definitions::beforeDeferred)
                        .filter(statement -> !statement.isEmpty())
                        .toList();
    }

    /** Scripts list a partition's index as an object of its own, which is verified as such. Until then the server names it. */
    private boolean isAnotherObject(String statement) {
        // They also set a sequence's owner with that table.
        if (!isLive() && category.equals("SEQUENCE")) {
            return AlterStatement.of(dialect.tokens(statement))
                    .filter(AlterStatement::setsOwningColumn)
                    .isPresent();
        }
        return !isLive()
                && type.isTable()
                && dialect.statements(statement).stream()
                        .map(SqlStatement::creates)
                        .anyMatch(created -> created != null && created.table() != null);
    }

    /** Another version has words of its own for some things. It was given the source's present text, and still has what it made of that. */
    private boolean isOnlyRewritten(
            ObjectDefinitions definitions,
            ObjectDefinition original,
            ObjectDefinition present,
            @Nullable Inventory made) {
        return !original.version().equals(present.version())
                && made != null
                && isListed(original)
                && changesSince(made, definitions, present).isEmpty();
    }

    /** Whether the catalog has that very definition. */
    private boolean isListed(ObjectDefinition original) {
        List<String> listed = dialect
                .statements(Objects.toString(context.textsOf(unit).sourceSql(), ""))
                .stream()
                .map(SqlStatement::sql)
                .toList();
        return DefinitionDifference.of(listed, original.statements()).isEmpty();
    }

    /** Other objects may have added to it since, as a parent's key does to a partition. */
    private void requireUnchanged(
            ObjectDefinitions definitions, DatabaseConnection target, StoredObject object, Inventory made)
            throws SQLException {
        DefinitionDifference all = changesSince(made, definitions, definitions.read(target, object));
        // A table with rows can't be deployed again, so a column that doesn't hold its values is widened in place.
        Function<List<String>, List<String>> untyped = statements -> statements.stream()
                .flatMap(statement -> definitions.withoutColumnTypes(statement).stream())
                .toList();
        DefinitionDifference difference = category.equals("TABLE")
                ? DefinitionDifference.of(untyped.apply(all.missing()), untyped.apply(all.extra()))
                : all;
        if (!difference.missing().isEmpty()) {
            throw failure(
                    "It has been changed since it was deployed.",
                    difference.describe(),
                    "Undo that and retry, or deploy it again.");
        }
        journal.log(
                all.missing().isEmpty()
                        ? "Its definition is what its SQL made."
                        : "Its columns have been changed on the target, and hold the values.\n" + all.describe());
    }

    /** A materialized view is written differently once it has been refreshed. */
    private static DefinitionDifference changesSince(
            Inventory made, ObjectDefinitions definitions, ObjectDefinition present) {
        DefinitionDifference all = DefinitionDifference.of(made.statements(), present.statements());
        return new DefinitionDifference(
                all.missing().stream()
                        .filter(statement -> !present.statements().contains(definitions.beforeDeferred(statement)))
                        .toList(),
                all.extra());
    }

    private void requirePresent(DatabaseConnection target, TargetName whole) throws SQLException {
        try {
            if (!dialect.exists(target, type, whole)) {
                throw absent(whole.withVariant(null));
            }
        } catch (IncompatibilityException e) {
            throw own == null
                    ? e
                    : new TaskFailedException(
                            "%s took its statements, but can't be asked for such an object. Check it there, and report verify as completed."
                                    .formatted(dialect.displayName()));
        }
        journal.log("The target has it.");
    }

    private void compareStructure(DatabaseConnection target, TargetName whole) throws SQLException {
        List<String> missing = new ArrayList<>();
        String compared;
        if (ROUTINES.contains(category) && declaredParameters().isPresent()) {
            RoutineParameters declared = declaredParameters().orElseThrow();
            requireOverload(target, whole, declared);
            int inputs = sourceParameters().map(RoutineParameters::inputs).orElse(0);
            if (declared.count() < inputs) {
                missing.add("%d of the %d parameter(s)".formatted(inputs - declared.count(), inputs));
            }
            compared = "parameters";
        } else if (context.hasSource() && (type.isTable() || VIEWS.contains(category))) {
            boolean keyed = category.equals("TABLE");
            context.onSource(source -> {
                StructureComparison both =
                        new StructureComparison(source, context.scripts().nameOnSource(unit), target, whole, dialect);
                missing.addAll(both.missingColumns(!type.isTable()));
                return keyed
                        && missing.addAll(
                                both.missingKeys(project.settings().acceptedLosses(), isComplete() && !awaitsKeys()));
            });
            compared = !keyed
                    ? "columns"
                    : dialect.has(TargetFeature.ENFORCED_KEYS) ? "columns and keys" : "columns and primary key";
        } else {
            return;
        }
        String lacks = "The target lacks %s.".formatted(String.join("; ", missing));
        if (missing.isEmpty()) {
            journal.log("It has the source's %s.".formatted(compared));
        } else if (byHand) {
            journal.log("Its SQL was written by hand, and differs from the source's.\n" + lacks);
        } else {
            throw failure(
                    "It differs from the source's.",
                    lacks,
                    "Mend it on the target and retry, or edit its SQL and deploy it again.");
        }
    }

    /** What a run made on a target that writes out definitions has been found by the server's own signature. */
    private void requireOverload(DatabaseConnection target, TargetName whole, RoutineParameters declared)
            throws SQLException {
        if (own != null && own.inventory() != null && dialect.definitions().isPresent()) {
            return;
        }
        List<String> present = dialect.signatures(target, category, whole);
        String wanted = dialect.signatureOf(declared);
        if (!present.isEmpty() && !present.contains(wanted)) {
            throw new TaskFailedException(
                    "The target has %s only as (%s), and not as (%s). Deploy that overload, and retry."
                            .formatted(dialect.quote(whole), String.join(") and (", present), wanted));
        }
    }

    private Optional<RoutineParameters> declaredParameters() {
        return context.scripts()
                .creationOf(unit)
                .flatMap(created -> RoutineParameters.of(dialect.tokens(created.strictSql())));
    }

    private Optional<RoutineParameters> sourceParameters() {
        return Optional.ofNullable(context.sourceType())
                .map(source -> Tokens.of(Objects.toString(context.textsOf(unit).sourceSql(), ""), source.sqlDialect()))
                .flatMap(RoutineParameters::of);
    }

    /** Whether all of its statements have run. The rest is verified once they have. */
    private boolean isComplete() {
        return own == null || own.deferred().isEmpty();
    }

    /** Whether the catalog has keys of it as objects of their own, which are still to come. */
    private boolean awaitsKeys() {
        return context.catalog()
                .users()
                .targets(unit)
                .anyMatch(user -> (context.hasCategory(user, "INDEX") || context.hasCategory(user, "CONSTRAINT"))
                        && !project.status().isDeployed(user));
    }

    private boolean isLive() {
        return context.storedCatalog().origin().connection() != null;
    }

    private StoredObject onlyOne(List<StoredObject> found, TargetName wanted) {
        if (found.size() > 1) {
            throw new TaskFailedException(
                    "The target has several overloads of %s, and nothing tells which is this one. Check it there, and report verify as completed."
                            .formatted(dialect.quote(wanted)));
        }
        return found.stream().findFirst().orElseThrow(() -> absent(wanted));
    }

    private TaskFailedException absent(TargetName wanted) {
        String variant = wanted.variant() == null || (wanted.variant().isEmpty() && !ROUTINES.contains(category))
                ? ""
                : "(" + wanted.variant() + ")";
        return new TaskFailedException("The target shows no %s%s. Deploy it, or let the login see it, and retry."
                .formatted(dialect.quote(wanted), variant));
    }

    private static TaskFailedException failure(String what, String difference, String nextStep) {
        return new TaskFailedException(what + "\n" + difference + "\n" + nextStep);
    }
}
