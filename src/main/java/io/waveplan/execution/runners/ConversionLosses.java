package io.waveplan.execution.runners;

import static java.util.Objects.requireNonNullElse;
import static java.util.Objects.requireNonNullElseGet;

import io.waveplan.database.DatabaseType;
import io.waveplan.database.DatabaseTypes;
import io.waveplan.database.source.SourceQuery;
import io.waveplan.database.target.Journal;
import io.waveplan.database.target.Loss;
import io.waveplan.database.target.LossKind;
import io.waveplan.database.target.TableClauses;
import io.waveplan.database.target.TargetFeature;
import io.waveplan.execution.runners.NextStep.WaitReason;
import io.waveplan.execution.runners.NextStep.WaitReason.StepWait;
import io.waveplan.execution.store.Translation;
import io.waveplan.execution.store.Translation.TranslationOrigin;
import io.waveplan.projects.model.Project;
import io.waveplan.projects.model.catalog.Task;
import io.waveplan.projects.store.StoredCatalog;
import io.waveplan.sql.lexer.SqlDialect;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says what an object loses on its way to the target, and holds it back until the project accepts that. */
public final class ConversionLosses {
    private final RunContext context;

    /** The kinds, by unit. The step itself looks again, so an entry that is out of date lets nothing through. */
    private final Map<Integer, List<LossKind>> known = new ConcurrentHashMap<>();

    private final Set<Integer> waiting = ConcurrentHashMap.newKeySet();

    ConversionLosses(RunContext context) {
        this.context = context;
    }

    /** What the object loses if it is deployed with this translation, or else with the catalog's SQL. */
    public List<Loss> of(int unit, @Nullable Translation translation) {
        if (context.hasCategory(unit, "SEQUENCE")) {
            return carriesState(SourceQuery.SEQUENCE_STATE)
                    ? List.of()
                    : List.of(new Loss(
                            LossKind.SEQUENCE_STATE,
                            "It begins where its SQL says, not where the source's has come to."));
        }
        if (!context.hasCategory(unit, "TABLE")
                || (translation == null && !context.converts() && carriesState(SourceQuery.IDENTITY_STATE))) {
            return List.of();
        }
        if (context.tableHoldingRowsOf(unit).isPresent() && VerifyRunner.handSqlOf(translation) == null) {
            // Its parent has the loss of partitioning.
            return List.of();
        }
        StoredCatalog.ObjectTexts texts = context.textsOf(unit);
        String given = Objects.toString(context.converts() ? texts.convertedSql() : texts.sourceSql(), "");
        TableClauses made = TableClauses.of(translation == null ? given : translation.sql(), targetSql());
        List<Loss> losses = new ArrayList<>();
        if (translation == null && context.converts()) {
            losses.addAll(ofConverter(Objects.toString(texts.sourceSql(), ""), made));
        } else if (translation != null && translation.origin() == TranslationOrigin.TYPE_MAPPING) {
            losses.addAll(ofMapping(translation));
        } else if (translation != null && context.converts()) {
            losses.addAll(ofHandEdit(translation, Objects.toString(texts.sourceSql(), ""), made));
        }
        if (made.has(LossKind.IDENTITY) && !carriesState(SourceQuery.IDENTITY_STATE)) {
            losses.add(new Loss(
                    LossKind.SEQUENCE_STATE, "Its identity column doesn't go on from where the source's has come to."));
        }
        return losses;
    }

    /** What a task waits for, if it would lose something that the project doesn't accept. */
    public Optional<StepWait> waitOf(int unit, Task task, Project project) {
        if (!mayLose(task)) {
            return Optional.empty();
        }
        Optional<StepWait> wait = waitOf(known.computeIfAbsent(unit, first -> kindsOf(stored(unit))), task, project);
        wait.ifPresent(held -> waiting.add(unit));
        return wait;
    }

    /** The same for losses that are at hand. */
    public static Optional<StepWait> waitOf(List<Loss> losses, Project project, Task task) {
        return waitOf(kindsOf(losses), task, project);
    }

    /** Looks again at those that wait, as their SQL may have been edited. */
    void forgetWaiting() {
        waiting.removeIf(unit -> {
            known.remove(unit);
            return true;
        });
    }

    /** Ends a step that has to wait after all as one that was cancelled, so that it is started again once it may be. */
    void requireAccepted(RunStep step, Project project, Journal journal) {
        int unit = step.unit();
        Task task = step.task();
        if (task == null || step.runner() == RunnerKind.JDBC_DEFERRED || !mayLose(task)) {
            return;
        }
        List<Loss> losses = stored(unit);
        known.put(unit, kindsOf(losses));
        if (waitOf(losses, project, task).isPresent()) {
            throw new CancellationException();
        }
        if (task == Task.DEPLOY) {
            losses.forEach(loss -> journal.log(
                    "An accepted loss (%s). %s".formatted(loss.kind().word(), loss.detail())));
        }
    }

    private static Optional<StepWait> waitOf(List<LossKind> kinds, Task task, Project project) {
        String words = LossKind.words(kinds.stream()
                .filter(kind -> isLostBy(kind, task)
                        && !project.settings().acceptedLosses().contains(kind)));
        return words.isEmpty() ? Optional.empty() : Optional.of(WaitReason.LOSS_NOT_ACCEPTED.about(words));
    }

    private static boolean mayLose(Task task) {
        return task == Task.DEPLOY || task == Task.MIGRATE_DATA || task == Task.VERIFY;
    }

    /** Somebody else may have deployed it, or an acceptance may have been withdrawn since. */
    public static boolean isLostBy(LossKind kind, Task task) {
        return switch (kind) {
            case DECIMAL_PLACES, FRACTIONAL_SECONDS, TIME_ZONE, PADDING, SEQUENCE_STATE -> mayLose(task);
            default -> task == Task.DEPLOY;
        };
    }

    private static List<LossKind> kindsOf(List<Loss> losses) {
        return losses.stream().map(Loss::kind).distinct().toList();
    }

    private List<Loss> stored(int unit) {
        return of(
                unit,
                context.hasCategory(unit, "TABLE") ? context.translationOf(unit).orElse(null) : null);
    }

    /** With a source, a mapping is made again before it is deployed, and then has its record. */
    private List<Loss> ofMapping(Translation mapping) {
        List<Loss> unrecorded = List.of(new Loss(
                LossKind.UNKNOWN,
                "What its type mapping loses wasn't recorded. Name a source, so that it is made again."));
        return requireNonNullElse(mapping.losses(), context.hasSource() ? List.of() : unrecorded);
    }

    /** An edit of one column mustn't hide that the checks are still missing. People write clauses in their own ways, so none are counted. */
    private List<Loss> ofHandEdit(Translation edit, String sourceSql, TableClauses made) {
        return requireNonNullElseGet(
                        edit.losses(),
                        () -> TableClauses.of(sourceSql, sourceType().sqlDialect())
                                .lostIn(made))
                .stream()
                .filter(loss -> made.lacks(loss.kind()))
                .toList();
    }

    private List<Loss> ofConverter(String sourceSql, TableClauses made) {
        List<Loss> losses =
                TableClauses.of(sourceSql, sourceType().sqlDialect()).lostIn(made);
        return made.has(LossKind.KEY) && !context.dialect().has(TargetFeature.ENFORCED_KEYS)
                ? Stream.concat(losses.stream(), Stream.of(context.dialect().unenforcedKeys()))
                        .toList()
                : losses;
    }

    private boolean carriesState(SourceQuery query) {
        return context.dialect().has(TargetFeature.SEQUENCE_STATES)
                && (!context.converts() || query.isKnownTo(sourceType()));
    }

    private DatabaseType sourceType() {
        return requireNonNullElse(context.sourceType(), DatabaseTypes.generic());
    }

    private SqlDialect targetSql() {
        return context.dialect().tokens("").dialect();
    }
}
