package io.waveplan.execution;

import io.waveplan.execution.engine.Agenda;
import io.waveplan.execution.engine.Site;
import io.waveplan.execution.engine.Toolkit;
import io.waveplan.execution.store.ObjectLogs;
import io.waveplan.execution.store.WaveRun;
import io.waveplan.execution.store.WaveRuns;
import io.waveplan.platform.ApiException;
import io.waveplan.platform.Page;
import io.waveplan.projects.Call;
import io.waveplan.projects.Paging;
import io.waveplan.projects.ProjectGate;
import io.waveplan.projects.Tagged;
import io.waveplan.projects.model.Project;
import io.waveplan.projects.store.Snapshot;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.springframework.stereotype.Service;

/** Shows how far the runs of waves have come. It opens no connection. */
@Service
public class RunProgressService {
    private final ProjectGate gate;
    private final WaveRuns runs;
    private final Toolkit tools;

    RunProgressService(ProjectGate gate, WaveRuns runs, Toolkit tools) {
        this.gate = gate;
        this.runs = runs;
        this.tools = tools;
    }

    /** A wave's latest run; a 404 {@code run-not-found} if it has had none. */
    public Tagged<WaveRunView> get(Call call, int wave) {
        // The run is read first, so that its progress is never older than its state.
        WaveRun run = gate.read(call, seen -> runOf(runs, seen, wave)).body();
        return gate.read(call, seen -> WaveRunView.of(run, seen.project(), null));
    }

    /** Whether a wave has been run or translated. */
    public boolean hasRun(Call call, int wave) {
        return gate.read(call, seen -> runs.find(seen.head().id(), wave).isPresent())
                .body();
    }

    /** A wave's objects, in deployment order. */
    public Tagged<Page<RunObjectView>> objects(Call call, int wave, Paging paging) {
        return gate.read(call, seen -> {
            Project project = seen.project();
            WaveRun run = runOf(runs, seen, wave);
            Site site = Site.toShow(tools, seen, run.ends());
            Agenda agenda = Agenda.of(site, project, run);
            int[] members = project.status().membersOf(wave).toArray();
            List<Integer> places = IntStream.range(paging.afterNumber(0), members.length)
                    .boxed()
                    .toList();
            return paging.page(
                    places,
                    members.length,
                    place -> place + 1,
                    place -> RunObjectView.of(
                            project,
                            members[place],
                            agenda.prospectOf(members[place]),
                            site.deploymentOf(members[place])));
        });
    }

    /** An object's log, oldest first. */
    public Tagged<Page<ObjectLogs.Entry>> log(Call call, String id, Paging paging) {
        return gate.read(call, seen -> {
            seen.project().catalog().require(List.of(id));
            String projectId = seen.head().id();
            return paging.page(
                    tools.logs().after(paging.afterNumber(0), projectId, id, paging.limit() + 1),
                    tools.logs().count(projectId, id),
                    ObjectLogs.Entry::number,
                    Function.identity());
        });
    }

    static WaveRun runOf(WaveRuns runs, Snapshot seen, int wave) {
        return runs.find(seen.head().id(), seen.project().wave(wave).number())
                .orElseThrow(() -> ApiException.notFound(
                        "run-not-found", "Wave %d hasn't been run or translated.".formatted(wave)));
    }
}
