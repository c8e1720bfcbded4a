package io.waveplan.projects;

import static java.util.Objects.requireNonNullElse;

import io.waveplan.paging.Page;
import io.waveplan.paging.PageRequest;
import io.waveplan.platform.access.Caller;
import io.waveplan.platform.access.Workspaces;
import io.waveplan.platform.http.ApiException;
import io.waveplan.projects.model.Change;
import io.waveplan.projects.model.Project;
import io.waveplan.projects.model.ProjectSettings;
import io.waveplan.projects.model.setup.ProjectSetup;
import io.waveplan.projects.store.ProjectHeader;
import io.waveplan.projects.store.ProjectHistory;
import io.waveplan.projects.store.ProjectSnapshot;
import io.waveplan.projects.store.ProjectStore;
import io.waveplan.projects.view.HistoryEntryView;
import io.waveplan.projects.view.ProjectView;
import java.time.Clock;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessException;
import org.springframework.stereotype.Service;

/** Projects as a whole, and their history. */
@Service
public class ProjectService {
    private final ProjectTransactions transactions;
    private final ProjectStore store;
    private final ProjectHistory history;
    private final Workspaces workspaces;
    private final Clock clock;

    ProjectService(
            ProjectTransactions transactions,
            ProjectStore store,
            ProjectHistory history,
            Workspaces workspaces,
            Clock clock) {
        this.transactions = transactions;
        this.store = store;
        this.history = history;
        this.workspaces = workspaces;
        this.clock = clock;
    }

    public WithETag<ProjectView> create(ProjectCall call, ProjectRequest request) {
        ProjectSettings settings = request.toSettings(workspaceOf(call, request));
        ProjectSnapshot created = store.create(ProjectSetup.create(settings), transactions.actorOf(call), call.dryRun())
                .orElseThrow(() -> codeTaken(settings.code()));
        return transactions.withETag(created.header(), view(created));
    }

    /** The caller's projects by code, from their rows alone. {@code state} is null for all. */
    public Page<ProjectView> list(Caller caller, ProjectView.@Nullable ProjectState state, PageRequest pageRequest) {
        Boolean completed = state == null ? null : state == ProjectView.ProjectState.COMPLETED;
        String after = requireNonNullElse(pageRequest.after(), "");
        if (!after.isEmpty() && !ProjectRequest.CODE.matcher(after).matches()) {
            throw PageRequest.badCursor();
        }
        return pageRequest.page(
                store.list(caller, completed, after, pageRequest.limit() + 1),
                store.count(caller, completed),
                header -> header.settings().code(),
                header -> ProjectView.of(header, null, LocalDate.now(clock)));
    }

    public WithETag<ProjectView> get(ProjectCall call) {
        return transactions.read(call, this::view);
    }

    /** The patch turns the present fields into the wanted ones. */
    public WithETag<ProjectView> amend(ProjectCall call, UnaryOperator<ProjectRequest> patch) {
        String code = StringUtils.stripToEmpty(
                patch.apply(ProjectRequest.of(transactions.header(call).settings()))
                        .code());
        try {
            return transactions.edit(
                    call, (project, actor) -> amend(call, project, patch), (after, settings) -> view(after));
        } catch (DataAccessException e) {
            // Two projects may ask for one code at once, and only the unique index sees that.
            throw isTaken(call, code) ? codeTaken(code) : e;
        }
    }

    public void delete(ProjectCall call, boolean confirmed) {
        store.delete(transactions.header(call), call.dryRun(), (header, waves) -> {
            transactions.checkPreconditions(call, header);
            ProjectSetup.requireDeletable(header.catalogId() != null, waves, transactions.actorOf(call), confirmed);
        });
    }

    /** The changes, newest first. */
    public WithETag<Page<HistoryEntryView>> history(
            ProjectCall call, ProjectHistory.HistoryFilter filter, PageRequest pageRequest) {
        ProjectHeader header = transactions.header(call);
        List<ProjectHistory.HistoryEntry> entries =
                history.before(pageRequest.afterNumber(Integer.MAX_VALUE), header, filter, pageRequest.limit() + 1);
        return transactions.withETag(
                header,
                pageRequest.page(
                        entries,
                        history.count(header, filter),
                        ProjectHistory.HistoryEntry::version,
                        HistoryEntryView::of));
    }

    /** The last change that was more than progress. */
    public Optional<HistoryEntryView> lastDecision(ProjectCall call) {
        ProjectHeader header = transactions.header(call);
        return history.before(history.lastDecision(header) + 1, header, ProjectHistory.HistoryFilter.ALL, 1).stream()
                .findFirst()
                .map(HistoryEntryView::of);
    }

    private Change<ProjectSettings> amend(ProjectCall call, Project project, UnaryOperator<ProjectRequest> patch) {
        ProjectRequest request = patch.apply(ProjectRequest.of(project.settings()));
        String workspace = project.settings().workspace();
        ProjectSettings next =
                request.toSettings(workspace.equals(request.workspace()) ? workspace : workspaceOf(call, request));
        if (isTaken(call, next.code())) {
            throw codeTaken(next.code());
        }
        return ProjectSetup.update(project, next);
    }

    private boolean isTaken(ProjectCall call, String code) {
        return !code.equals(call.code()) && store.find(code).isPresent();
    }

    private String workspaceOf(ProjectCall call, ProjectRequest request) {
        return workspaces
                .scopeOf(call.caller(), StringUtils.stripToNull(request.workspace()))
                .workspace();
    }

    private ProjectView view(ProjectSnapshot snapshot) {
        return ProjectView.of(snapshot.header(), snapshot.storedCatalog(), LocalDate.now(clock));
    }

    private static ApiException codeTaken(String code) {
        return ApiException.of(
                ProjectProblem.CODE_TAKEN, "Another project has the code %s. Choose a different one.", code);
    }
}
