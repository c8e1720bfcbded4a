package io.waveplan.projects;

import io.waveplan.estate.Name;
import io.waveplan.planning.steering.PatternMatches;
import io.waveplan.projects.model.Project;
import io.waveplan.projects.model.ProjectStatus;
import io.waveplan.projects.model.Wave;
import io.waveplan.projects.model.catalog.Catalog;
import io.waveplan.projects.model.catalog.Task;
import io.waveplan.projects.model.lifecycle.ObjectActions;
import io.waveplan.projects.model.setup.ProjectSetup;
import io.waveplan.projects.model.waves.WaveSchedule;
import io.waveplan.projects.store.ProjectSnapshot;
import io.waveplan.projects.view.ObjectInWave;
import io.waveplan.projects.view.WaveWithActions;
import io.waveplan.waves.LimitSettings;
import java.util.BitSet;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.springframework.stereotype.Service;

/** What a form has to know of a project before it can ask for a change. */
@Service
public class FormLookupService {
    private static final int FIRST_FEW = 3;

    private final ProjectTransactions gate;
    private final LimitSettings limits;

    /** The names that a scope can choose among, each with how many objects it holds. Case doesn't tell them apart. */
    public record ContainerCounts(SortedMap<String, Long> databases, SortedMap<String, Long> schemas) {}

    /** How many objects in scope a pattern matches, and the first few. */
    public record PatternPreview(int count, List<ObjectInWave> first) {}

    FormLookupService(ProjectTransactions gate, LimitSettings limits) {
        this.limits = limits;
        this.gate = gate;
    }

    public ContainerCounts containers(ProjectCall call) {
        return gate.read(call, snapshot -> {
                    Catalog catalog = snapshot.project().catalog();
                    return new ContainerCounts(count(catalog, Name::database), count(catalog, Name::schema));
                })
                .body();
    }

    /** What people have set for a wave, without the name and the dates that it gets by default. */
    public Wave.Labels labels(ProjectCall call, int wave) {
        return gate.read(call, snapshot -> snapshot.project().wave(wave).labels())
                .body();
    }

    public PatternPreview matches(ProjectCall call, String pattern) {
        limits.checkPatterns("prioritize", List.of(pattern));
        return gate.read(call, snapshot -> {
                    Project project = snapshot.project();
                    Catalog catalog = project.catalog();
                    BitSet found = PatternMatches.all(
                                    List.of(pattern.strip()),
                                    catalog.estate().units(),
                                    unit -> project.status().isInScope(catalog.find(unit.id())))
                            .get(0)
                            .members();
                    return new PatternPreview(
                            found.cardinality(),
                            found.stream()
                                    .limit(FIRST_FEW)
                                    .mapToObj(unit -> ObjectInWave.of(project, unit))
                                    .toList());
                })
                .body();
    }

    /** How many of a wave's objects in scope are past converting. */
    public long converted(ProjectCall call, int wave) {
        return gate.read(call, snapshot -> {
                    ProjectStatus status = snapshot.project().status();
                    return status.membersOf(wave)
                            .filter(unit -> status.isInScope(unit) && status.taskOf(unit) != Task.CONVERT)
                            .count();
                })
                .body();
    }

    public boolean mayDelete(ProjectCall call) {
        return gate.read(
                        call,
                        snapshot -> ProjectSetup.mayDelete(
                                snapshot.project().waves().values(), gate.actorOf(call)))
                .body();
    }

    public List<WaveWithActions> waves(ProjectCall call) {
        Project project = gate.read(call, ProjectSnapshot::project).body();
        WaveSchedule schedule = new WaveSchedule(project, ProjectTransactions.today());
        return project.waves().values().stream()
                .map(wave -> WaveWithActions.of(project, wave, schedule))
                .toList();
    }

    public WaveWithActions wave(ProjectCall call, int number) {
        Project project = gate.read(call, ProjectSnapshot::project).body();
        return WaveWithActions.of(
                project, project.wave(number), new WaveSchedule(project, ProjectTransactions.today()));
    }

    public ObjectActions objectActions(ProjectCall call, String id) {
        Project project = gate.read(call, ProjectSnapshot::project).body();
        return new ObjectActions(project, project.catalog().require(List.of(id)).nextSetBit(0), gate.actorOf(call));
    }

    private static SortedMap<String, Long> count(Catalog catalog, Function<Name, String> container) {
        return catalog.objects()
                .mapToObj(
                        unit -> Name.unquote(container.apply(catalog.unit(unit).name())))
                .filter(name -> !name.isEmpty())
                .collect(Collectors.groupingBy(
                        Function.identity(),
                        () -> new TreeMap<>(String.CASE_INSENSITIVE_ORDER),
                        Collectors.counting()));
    }
}
