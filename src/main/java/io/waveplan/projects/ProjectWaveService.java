package io.waveplan.projects;

import static java.util.Objects.requireNonNullElse;

import io.waveplan.paging.Page;
import io.waveplan.paging.PageRequest;
import io.waveplan.projects.model.Project;
import io.waveplan.projects.model.Wave;
import io.waveplan.projects.model.waves.DraftEdits;
import io.waveplan.projects.model.waves.WaveApprovals;
import io.waveplan.projects.model.waves.WaveSchedule;
import io.waveplan.projects.store.ProjectSnapshot;
import io.waveplan.projects.view.ImpactView;
import io.waveplan.projects.view.WaveView;
import java.time.Clock;
import java.time.LocalDate;
import java.util.BitSet;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** The waves of a project: reading them, shaping drafts by hand, and taking them from draft to running. */
@Service
public class ProjectWaveService {
    private final ProjectTransactions transactions;
    private final Clock clock;

    ProjectWaveService(ProjectTransactions transactions, Clock clock) {
        this.transactions = transactions;
        this.clock = clock;
    }

    public WithETag<Page<WaveView>> list(ProjectCall call, PageRequest pageRequest) {
        return transactions.read(call, snapshot -> {
            Project project = snapshot.project();
            WaveSchedule schedule = new WaveSchedule(project, LocalDate.now(clock));
            return pageRequest.page(
                    List.copyOf(project.waves()
                            .tailMap(pageRequest.afterNumber(Wave.NONE), false)
                            .values()),
                    project.waves().size(),
                    Wave::number,
                    wave -> WaveView.of(project, wave, schedule, null));
        });
    }

    public WithETag<WaveView> get(ProjectCall call, int number) {
        return transactions.read(call, snapshot -> view(snapshot, number));
    }

    public WithETag<WaveView> create(ProjectCall call, WaveRequest request) {
        Wave.Labels labels = request.labels();
        RequestFields.required("name", labels.name());
        return transactions.edit(
                call,
                (project, actor) -> DraftEdits.create(
                        project,
                        labels,
                        requireNonNullElse(request.membersIn(project.catalog()), new BitSet()),
                        Boolean.TRUE.equals(request.cascade())),
                this::viewWithImpact);
    }

    /** The patch turns the fields that people have set so far into the wanted ones. */
    public WithETag<WaveView> edit(ProjectCall call, int number, UnaryOperator<WaveRequest> patch) {
        return transactions.edit(
                call,
                (project, actor) -> {
                    WaveRequest request =
                            patch.apply(WaveRequest.of(project.wave(number).labels()));
                    return DraftEdits.edit(
                            project,
                            number,
                            request.labels(),
                            request.membersIn(project.catalog()),
                            Boolean.TRUE.equals(request.cascade()));
                },
                this::viewWithImpact);
    }

    public WithETag<ImpactView> delete(ProjectCall call, int number) {
        return transactions.edit(
                call, (project, actor) -> DraftEdits.delete(project, number), ProjectWaveService::impact);
    }

    public WithETag<ImpactView> move(ProjectCall call, MoveRequest request) {
        List<String> ids = RequestFields.requiredIds("ids", request.ids());
        int to = RequestFields.required("toWave", request.toWave());
        return transactions.edit(
                call,
                (project, actor) -> DraftEdits.move(
                        project, project.catalog().require(ids), to, Boolean.TRUE.equals(request.cascade())),
                ProjectWaveService::impact);
    }

    public WithETag<WaveView> approve(ProjectCall call, int number, boolean withEarlier) {
        return transactions.edit(
                call,
                (project, actor) -> withEarlier
                        ? WaveApprovals.approveUpTo(project, number, actor)
                        : WaveApprovals.approve(project, number, actor),
                this::view);
    }

    public WithETag<WaveView> withdraw(ProjectCall call, int number, boolean cascade) {
        return transactions.edit(
                call, (project, actor) -> WaveApprovals.withdraw(project, number, cascade), this::view);
    }

    public WithETag<WaveView> start(ProjectCall call, int number) {
        return transactions.edit(
                call,
                (project, actor) -> WaveApprovals.start(project, number, actor, LocalDate.now(clock)),
                this::view);
    }

    private WaveView view(ProjectSnapshot snapshot, int number) {
        return view(snapshot.project(), number, null);
    }

    private WaveView viewWithImpact(ProjectSnapshot after, DraftEdits.EditImpact impact) {
        return view(after.project(), impact.wave(), impact(after, impact));
    }

    private WaveView view(Project project, int number, @Nullable ImpactView impact) {
        return WaveView.of(project, project.wave(number), new WaveSchedule(project, LocalDate.now(clock)), impact);
    }

    private static ImpactView impact(ProjectSnapshot after, DraftEdits.EditImpact impact) {
        return ImpactView.of(after.project(), impact);
    }
}
