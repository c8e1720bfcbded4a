package io.waveplan.execution.runners;

import static io.waveplan.execution.runners.RunFinding.FindingKind.MISSING_PREREQUISITE;
import static io.waveplan.execution.runners.RunFinding.FindingKind.NOT_CHECKED;
import static io.waveplan.execution.runners.RunFinding.FindingKind.NO_CREATE_RIGHT;

import io.waveplan.database.DatabaseConnection;
import io.waveplan.database.source.SourceQuery;
import io.waveplan.database.source.SourceTable;
import io.waveplan.database.target.LossKind;
import io.waveplan.database.target.Receipt;
import io.waveplan.database.target.TargetDialect;
import io.waveplan.database.target.TargetFeature;
import io.waveplan.database.target.TargetName;
import io.waveplan.database.target.TargetPreflight;
import io.waveplan.database.target.UnplannedObject;
import io.waveplan.estate.Name;
import io.waveplan.estate.ObjectType;
import io.waveplan.execution.runners.jdbc.DeploymentScript;
import io.waveplan.intake.format.ShortList;
import io.waveplan.platform.http.ApiException;
import io.waveplan.projects.model.Project;
import io.waveplan.projects.model.catalog.Task;
import io.waveplan.sql.lexer.Tokens;
import io.waveplan.sql.statements.SqlStatement.CreatedObject;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Asks both servers whether a run would succeed, and changes nothing. A question about one object is one query. */
public final class RunChecks {
    private static final int EXAMPLES = 5;

    private final RunContext context;
    private final TargetDialect dialect;
    private final Set<String> schemas = new TreeSet<>();
    private final Map<UnplannedObject, Set<String>> usersByNeed =
            new TreeMap<>(Comparator.comparing(UnplannedObject::kind).thenComparing(UnplannedObject::name));
    private final Set<UnplannedObject> created = new HashSet<>();
    private boolean deploys;

    public RunChecks(RunContext context) {
        this.context = context;
        this.dialect = context.dialect();
    }

    /** Refuses to start a wave that would leave the target unlike the source. */
    public static void requireRunnable(RunContext context, Project project, int wave) {
        RunContext.forRequest(() -> SourceChanges.refusalOf(context, project, wave))
                .ifPresent(refusal -> {
                    throw ApiException.of(ExecutionProblem.SOURCE_CHANGED, "%s", refusal);
                });
        if (!project.settings().acceptedLosses().contains(LossKind.UNPLANNED_OBJECT)) {
            List<String> missing = RunContext.forRequest(new RunChecks(context)::unplannedObjects).stream()
                    .map(RunChecks::nameOf)
                    .toList();
            if (!missing.isEmpty()) {
                throw ApiException.of(
                        ExecutionProblem.LOSS_NOT_ACCEPTED,
                        "The target lacks what no wave holds: %s. Create that there, or accept the loss %s for the project.",
                        ShortList.of(missing, EXAMPLES),
                        LossKind.UNPLANNED_OBJECT.word());
            }
        }
    }

    public static String nameOf(UnplannedObject object) {
        return object.kind() + " " + object.name();
    }

    public List<UnplannedObject> unplannedObjects() {
        return context.hasSource() && context.hasTarget() ? context.onBoth(dialect::unplannedObjects) : List.of();
    }

    /** Notes what deploying an object needs, for {@link #findUnmetNeeds}. The script is null until it is translated. */
    public void noteDeployment(int unit, @Nullable DeploymentScript script) {
        deploys = true;
        TargetPreflight preflight = dialect.preflight().orElse(null);
        if (preflight == null) {
            return;
        }
        schemaToCreateIn(unit, script).ifPresent(schemas::add);
        if (script != null) {
            for (List<String> statements : List.of(script.statements(), script.deferred())) {
                for (String statement : statements) {
                    Tokens tokens = dialect.tokens(statement);
                    created.addAll(preflight.createdBy(tokens));
                    preflight
                            .neededBy(tokens)
                            .forEach(need -> usersByNeed
                                    .computeIfAbsent(need, first -> new TreeSet<>())
                                    .add(context.catalog().name(unit)));
                }
            }
        }
    }

    /** The rights and prerequisites that are missing for all that was noted. */
    public List<RunFinding> findUnmetNeeds(List<UnplannedObject> unplanned) {
        List<RunFinding> findings = new ArrayList<>();
        unplanned.stream()
                .filter(UnplannedObject::isExtension)
                .forEach(
                        extension -> findings.add(MISSING_PREREQUISITE.about(nameOf(extension), "The source has it.")));
        TargetPreflight preflight = dialect.preflight().orElse(null);
        if (deploys && preflight == null) {
            findings.add(
                    NOT_CHECKED.about("The target", dialect.displayName() + " isn't asked what its login may create."));
        } else if (deploys && preflight != null) {
            usersByNeed.keySet().removeAll(created);
            context.onTarget(target -> {
                // A name without a schema goes to the connection's. It has none if the login may use none.
                if (schemas.remove("")) {
                    Optional.ofNullable(dialect.locate(target).schema())
                            .ifPresentOrElse(
                                    schemas::add,
                                    () -> findings.add(NO_CREATE_RIGHT.about(
                                            "The connection",
                                            "It has no default schema for the names that give none.")));
                }
                new TreeMap<>(preflight.deniedSchemas(target, schemas))
                        .forEach((schema, reason) -> findings.add(NO_CREATE_RIGHT.about("schema " + schema, reason)));
                return usersByNeed.keySet().retainAll(preflight.missing(target, usersByNeed.keySet()));
            });
            usersByNeed.forEach((need, users) -> findings.add(MISSING_PREREQUISITE.about(
                    nameOf(need), "It is needed by %s.".formatted(ShortList.of(users, EXAMPLES)))));
        }
        return findings;
    }

    public boolean isInTheWay(int unit, DeploymentScript script) {
        return context.onTarget(target -> context.scripts().conflictsWithTarget(unit, script, target));
    }

    /** Whether a deployed table has rows, though no copy has begun. Throws {@link TaskFailedException} if it can't be read. */
    public boolean hasRowsInTheWay(int unit) {
        if (!context.journal(unit, Task.MIGRATE_DATA.word()).read().equals(Receipt.NONE)) {
            return false;
        }
        String table = dialect.quote(context.scripts().nameOnTarget(unit));
        return context.onBoth((source, target) -> target.hasRows(
                "SELECT 1 FROM %s LIMIT 1".formatted(dialect.loader().ownRows(source, table))));
    }

    /** Why the source's login can't read a table's rows or a sequence's state; empty if it can, or needn't. */
    public Optional<String> whyUnreadable(int unit) {
        boolean sequence = context.hasCategory(unit, "SEQUENCE");
        if (sequence && !dialect.has(TargetFeature.SEQUENCE_STATES)) {
            return Optional.empty();
        }
        Name name = context.scripts().nameOnSource(unit);
        return context.onSource(source -> {
            try {
                return sequence && context.converts() ? whyNoState(source, name) : whyNoRows(source, name);
            } catch (SQLException e) {
                source.requireAlive();
                return Optional.of(source.describe(e).forAdmins());
            }
        });
    }

    private static Optional<String> whyNoState(DatabaseConnection source, Name sequence) throws SQLException {
        boolean hidden = SourceQuery.SEQUENCE_STATE.isKnownTo(source.type())
                && SourceQuery.SEQUENCE_STATE.run(source, sequence).isEmpty();
        return hidden ? Optional.of("The source shows no such sequence.") : Optional.empty();
    }

    private static Optional<String> whyNoRows(DatabaseConnection source, Name table) throws SQLException {
        source.type().source().prepareForCopy(source);
        source.queryRows("SELECT * FROM %s WHERE 1 = 0".formatted(SourceTable.sqlName(source.jdbc(), table)));
        return Optional.empty();
    }

    /** Nothing for a schema that is there, nor for what only adds to a table. */
    private Optional<String> schemaToCreateIn(int unit, @Nullable DeploymentScript script) {
        if (script == null) {
            return Optional.of(context.expectedName(unit).schema());
        }
        CreatedObject creation = script.creation();
        if (creation == null || (creation.table() != null && !context.hasCategory(unit, "INDEX"))) {
            return Optional.empty();
        }
        TargetName name = context.scripts().deployedName(script, unit);
        if (creation.type().equals(ObjectType.SCHEMA)) {
            return context.onTarget(target -> dialect.exists(target, ObjectType.SCHEMA, name))
                    ? Optional.empty()
                    : Optional.of(name.simple());
        }
        return creation.type().isContainer() || context.hasCategory(unit, "ROLE")
                ? Optional.empty()
                : Optional.of(name.schema());
    }
}
