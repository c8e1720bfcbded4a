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
import java.time.Clock;
import java.time.LocalDate;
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
    private static final int PREVIEWED_OBJECTS = 3;

    private final ProjectTransactions transactions;
    private final LimitSettings limits;
    private final Clock clock;

    /** The names that a scope can choose among, each with how many objects it holds. Case doesn't tell them apart. */
    public record ContainerCounts(SortedMap<String, Long> databases, SortedMap<String, Long> schemas) {}

    /** How many objects in scope a pattern matches, and the first few. */
    public record MatchedObjects(int count, List<ObjectInWave> first) {}

    FormLookupService(ProjectTransactions transactions, LimitSettings limits, Clock clock) {
        this.transactions = transactions;
        this.limits = limits;
        this.clock = clock;
    }

    public ContainerCounts containers(ProjectCall call) {

        Catalog catalog = project(call).catalog();
        return new ContainerCounts(count(catalog, Name::database), count(catalog, Name::schema));
    }

    /** What people have set for a wave, without the name and the dates that it gets by default. */
    public Wave.Labels labels(ProjectCall call, int wave) {
        return project(call).wave(wave).labels();
    }

    public MatchedObjects matches(ProjectCall call, String pattern) {
        limits.checkPatterns("prioritize", List.of(pattern));

        Project project = project(call);
        Catalog catalog = project.catalog();
        BitSet found = PatternMatches.all(
                        List.of(pattern.strip()),
                        catalog.estate().units(),
                        unit -> project.status().isInScope(catalog.find(unit.id())))
                .get(0)
                .members();
        return new MatchedObjects(
                found.cardinality(),
                found.stream()
                        .limit(PREVIEWED_OBJECTS)
                        .mapToObj(unit -> ObjectInWave.of(project, unit))
                        .toList());
    }

    /** How many of a wave's objects in scope are past converting. */
    public long converted(ProjectCall call, int wave) {

        ProjectStatus status = project(call).status();
        return status.membersOf(wave)
                .filter(unit -> status.isInScope(unit) && status.taskOf(unit) != Task.CONVERT)
                .count();
    }

    public boolean mayDelete(ProjectCall call) {
        return ProjectSetup.mayDelete(project(call).waves().values(), transactions.actorOf(call));
    }

    public List<WaveWithActions> waves(ProjectCall call) {
        Project project = project(call);
        WaveSchedule schedule = new WaveSchedule(project, LocalDate.now(clock));
        return project.waves().values().stream()
                .map(wave -> WaveWithActions.of(project, wave, schedule))
                .toList();
    }

    public WaveWithActions wave(ProjectCall call, int number) {
        Project project = project(call);
        return WaveWithActions.of(project, project.wave(number), new WaveSchedule(project, LocalDate.now(clock)));
    }

    public ObjectActions objectActions(ProjectCall call, String id) {
        Project project = project(call);
        return new ObjectActions(
                project, project.catalog().require(List.of(id)).nextSetBit(0), transactions.actorOf(call));
    }

    private Project project(ProjectCall call) {
        return transactions.read(call, ProjectSnapshot::project).body();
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
