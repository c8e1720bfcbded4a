package io.waveplan.execution;

import io.waveplan.execution.engine.WaveReadiness;
import io.waveplan.execution.runners.RunContext;
import io.waveplan.execution.runners.RunnerServices;
import io.waveplan.execution.store.ObjectLogRepository;
import io.waveplan.execution.store.WaveRun;
import io.waveplan.execution.store.WaveRunRepository;
import io.waveplan.paging.Page;
import io.waveplan.paging.PageRequest;
import io.waveplan.platform.http.ApiException;
import io.waveplan.projects.ProjectCall;
import io.waveplan.projects.ProjectTransactions;
import io.waveplan.projects.WithETag;
import io.waveplan.projects.model.Project;
import io.waveplan.projects.store.ProjectSnapshot;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.springframework.stereotype.Service;

/** Shows how far the runs of waves have come. It opens no connection. */
@Service
public class WaveRunProgressService {
    private final ProjectTransactions gate;
    private final WaveRunRepository runs;
    private final RunnerServices tools;

    WaveRunProgressService(ProjectTransactions gate, WaveRunRepository runs, RunnerServices tools) {
        this.gate = gate;
        this.runs = runs;
        this.tools = tools;
    }

    /** A wave's latest run; a 404 {@code run-not-found} if it has had none. */
    public WithETag<WaveRunView> get(ProjectCall call, int wave) {
        // The run is read first, so that its progress is never older than its state.
        WaveRun run = gate.read(call, seen -> runOf(runs, seen, wave)).body();
        return gate.read(call, seen -> WaveRunView.of(run, seen.project(), null));
    }

    /** Whether a wave has been run or translated. */
    public boolean hasRun(ProjectCall call, int wave) {
        return gate.read(call, seen -> runs.find(seen.header().id(), wave).isPresent())
                .body();
    }

    /** A wave's objects, in deployment order. */
    public WithETag<Page<WaveRunObjectView>> objects(ProjectCall call, int wave, PageRequest paging) {
        return gate.read(call, seen -> {
            Project project = seen.project();
            WaveRun run = runOf(runs, seen, wave);
            RunContext context = RunContext.forDisplay(tools, seen, run.connections());
            WaveReadiness readiness = WaveReadiness.of(context, project, run);
            int[] members = project.status().membersOf(wave).toArray();
            List<Integer> places = IntStream.range(paging.afterNumber(0), members.length)
                    .boxed()
                    .toList();
            return paging.page(
                    places,
                    members.length,
                    place -> place + 1,
                    place -> WaveRunObjectView.of(
                            project,
                            members[place],
                            readiness.nextStepOf(members[place]),
                            context.deploymentOf(members[place])));
        });
    }

    /** An object's log, oldest first. */
    public WithETag<Page<ObjectLogRepository.ObjectLogEntry>> log(ProjectCall call, String id, PageRequest paging) {
        return gate.read(call, seen -> {
            seen.project().catalog().require(List.of(id));
            String projectId = seen.header().id();
            return paging.page(
                    tools.logs().after(paging.afterNumber(0), projectId, id, paging.limit() + 1),
                    tools.logs().count(projectId, id),
                    ObjectLogRepository.ObjectLogEntry::number,
                    Function.identity());
        });
    }

    static WaveRun runOf(WaveRunRepository runs, ProjectSnapshot seen, int wave) {
        return runs.find(seen.header().id(), seen.project().wave(wave).number())
                .orElseThrow(() -> ApiException.notFound(
                        "run-not-found", "Wave %d hasn't been run or translated.".formatted(wave)));
    }
}
