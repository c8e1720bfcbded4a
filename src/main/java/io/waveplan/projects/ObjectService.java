package io.waveplan.projects;

import static java.util.Objects.requireNonNull;

import io.waveplan.paging.Page;
import io.waveplan.paging.PageRequest;
import io.waveplan.planning.options.LargeTables;
import io.waveplan.platform.http.ApiException;
import io.waveplan.projects.filter.WhereClause;
import io.waveplan.projects.model.ObjectProgress;
import io.waveplan.projects.model.ObjectState;
import io.waveplan.projects.model.Project;
import io.waveplan.projects.model.ProjectStatus;
import io.waveplan.projects.model.catalog.Catalog;
import io.waveplan.projects.model.catalog.Task;
import io.waveplan.projects.model.lifecycle.ObjectLifecycle;
import io.waveplan.projects.model.lifecycle.Transition;
import io.waveplan.projects.store.DocumentProjections;
import io.waveplan.projects.store.ProjectSnapshot;
import io.waveplan.projects.store.StoredCatalog;
import io.waveplan.projects.view.DebtView;
import io.waveplan.projects.view.ObjectDetail;
import io.waveplan.projects.view.ObjectView;
import io.waveplan.projects.view.TaskGroup;
import io.waveplan.projects.view.TransitionReport;
import io.waveplan.waves.PlanSettings;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** The objects of a project: finding them, and taking them through their lifecycle. */
@Service
public class ObjectService {
    private static final int MAX_REPORTED_OBJECTS = 100;

    private final ProjectTransactions transactions;
    private final DocumentProjections documents;
    private final LargeTables largeTables;

    ObjectService(ProjectTransactions transactions, DocumentProjections documents, PlanSettings settings) {
        this.transactions = transactions;
        this.documents = documents;
        this.largeTables = settings.largeTables();
    }

    /** All objects, excluded ones too: wave by wave in deployment order, then those in no wave. */
    public WithETag<Page<ObjectView>> list(ProjectCall call, @Nullable String where, PageRequest pageRequest) {
        return transactions.read(
                call,
                snapshot -> page(snapshot, snapshot.project().status().objects(), unit -> true, where, pageRequest));
    }

    /** Those of {@link #list} that pass a filter. */
    public WithETag<Page<ObjectView>> search(
            ProjectCall call, ObjectFilter filter, @Nullable String where, PageRequest pageRequest) {
        return transactions.read(call, snapshot -> {
            Project project = snapshot.project();
            return page(snapshot, project.status().objects(), filter.over(project), where, pageRequest);
        });
    }

    /** The unclaimed objects of waves whose needs are deployed, earliest wave first. */
    public WithETag<Page<ObjectView>> next(ProjectCall call, @Nullable String where, PageRequest pageRequest) {
        return transactions.read(call, snapshot -> {
            ProjectStatus status = snapshot.project().status();
            return page(snapshot, status.objects(), status::isNext, where, pageRequest);
        });
    }

    /** The caller's claims, by task. The total and the limit count objects. */
    public WithETag<Page<TaskGroup>> mine(ProjectCall call, @Nullable String where, PageRequest pageRequest) {
        String owner = call.actorName();
        return transactions.read(call, snapshot -> {
            Project project = snapshot.project();
            IntPredicate owned = unit -> {
                ObjectProgress.ObjectClaim claim = project.progressOf(unit).claim();
                return claim != null
                        && claim.owner().equals(owner)
                        && project.status().isInScope(unit);
            };
            IntStream byTask = Arrays.stream(Task.values())
                    .flatMapToInt(task -> project.status()
                            .objects()
                            .filter(unit -> project.status().taskOf(unit) == task));
            Page<ObjectView> page = page(snapshot, byTask, owned, where, pageRequest);
            return page.withItems(TaskGroup.of(page.items()));
        });
    }

    /** The skipped objects, each with what it holds up. */
    public WithETag<Page<DebtView>> debt(ProjectCall call, PageRequest pageRequest) {
        return transactions.read(call, snapshot -> {
            Project project = snapshot.project();
            ProjectStatus status = project.status();
            return page(
                            snapshot,
                            status.objects(),
                            unit -> status.stateOf(unit) == ObjectState.SKIPPED,
                            null,
                            pageRequest)
                    .map(skipped -> DebtView.of(project, skipped));
        });
    }

    public WithETag<ObjectDetail> get(ProjectCall call, String id) {
        return transactions.read(call, snapshot -> {
            Project project = snapshot.project();
            int unit = project.catalog().require(List.of(id)).nextSetBit(0);
            StoredCatalog.ObjectTexts texts =
                    requireNonNull(snapshot.storedCatalog()).textsOf(unit);
            return ObjectDetail.of(
                    project,
                    view(snapshot, unit),
                    WhereMatcher.withCurrentState(project, unit, texts.document()),
                    texts);
        });
    }

    public WithETag<TransitionReport> transition(ProjectCall call, TransitionRequest request) {
        Transition transition = request.transition();
        String text = request.where();
        if (text == null) {
            return transition(call, transition, RequestFields.requiredIds("ids", request.ids()));
        }
        WhereClause where = WhereMatcher.parse(text);
        return transactions.prepareAndEdit(
                call,
                seen -> {
                    WhereMatcher matcher = new WhereMatcher(where, seen.storedCatalog(), documents);
                    return (project, actor) -> ObjectLifecycle.apply(
                            project, transition, matches(project, transition, matcher, where), actor);
                },
                this::report);
    }

    public WithETag<TransitionReport> transition(ProjectCall call, Transition transition, List<String> ids) {
        return transactions.edit(
                call,
                (project, actor) -> ObjectLifecycle.apply(
                        project, transition, project.catalog().require(ids), actor),
                this::report);
    }

    private static BitSet matches(Project project, Transition transition, WhereMatcher matcher, WhereClause where) {
        BitSet matches = new BitSet();
        ObjectLifecycle.candidates(project, transition.type())
                .filter(matcher.over(project))
                .forEach(matches::set);
        if (matches.isEmpty()) {
            throw ApiException.ofField(
                    ProjectProblem.NO_MATCH,
                    "where",
                    "where matches no object. %s",
                    where.hintIfEmpty().orElse("Try it on the list of objects first."));
        }
        return matches;
    }

    private TransitionReport report(ProjectSnapshot after, BitSet changed) {
        IntStream missing =
                changed.stream().filter(unit -> !after.project().catalog().isObject(unit));
        IntStream inOrder = IntStream.concat(after.project().status().objects().filter(changed::get), missing);
        return new TransitionReport(
                changed.cardinality(),
                inOrder.limit(MAX_REPORTED_OBJECTS)
                        .mapToObj(unit -> view(after, unit))
                        .toList());
    }

    /** The cursor is an object's place among all, so it holds even if that object has since left the list. */
    private Page<ObjectView> page(
            ProjectSnapshot snapshot,
            IntStream all,
            IntPredicate listed,
            @Nullable String text,
            PageRequest pageRequest) {
        Catalog catalog = snapshot.project().catalog();
        WhereClause where = text == null ? null : WhereMatcher.parse(text);
        IntPredicate wanted = where == null
                ? listed
                : listed.and(new WhereMatcher(where, snapshot.storedCatalog(), documents).over(snapshot.project()));
        String after = pageRequest.after();
        int cursor = after == null ? -1 : catalog.find(after);
        boolean reached = after == null;
        IntArrayList rest = new IntArrayList();
        int total = 0;
        for (int unit : all.toArray()) {
            if (wanted.test(unit)) {
                total++;
                if (reached && rest.size() <= pageRequest.limit()) {
                    rest.add(unit);
                }
            }
            reached |= unit == cursor;
        }
        if (!reached) {
            throw PageRequest.badCursor();
        }

        List<String> warnings = where == null || total > 0
                ? List.of()
                : where.hintIfEmpty().stream().toList();
        return pageRequest
                .page(rest, total, catalog::id, unit -> view(snapshot, unit))
                .withWarnings(warnings);
    }

    private ObjectView view(ProjectSnapshot snapshot, int unit) {
        return ObjectView.of(
                snapshot.project(),
                unit,
                requireNonNull(snapshot.storedCatalog()).packageOf(unit),
                largeTables);
    }
}
