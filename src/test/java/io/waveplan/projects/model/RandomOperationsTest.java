package io.waveplan.projects.model;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import io.waveplan.estate.Estate;
import io.waveplan.estate.EstateBuilder;
import io.waveplan.estate.Name;
import io.waveplan.estate.Need;
import io.waveplan.estate.ObjectType;
import io.waveplan.estate.Relations;
import io.waveplan.estate.Unit;
import io.waveplan.intake.catalog.CatalogScope;
import io.waveplan.planning.options.GivenOptions;
import io.waveplan.planning.options.Ordering;
import io.waveplan.projects.model.catalog.Catalog;
import io.waveplan.projects.model.catalog.DependencyAmendments;
import io.waveplan.projects.model.catalog.Task;
import io.waveplan.projects.model.generation.DraftGeneration;
import io.waveplan.projects.model.generation.GenerationSteering;
import io.waveplan.projects.model.generation.PlannerProposal;
import io.waveplan.projects.model.lifecycle.ObjectLifecycle;
import io.waveplan.projects.model.lifecycle.Transition;
import io.waveplan.projects.model.lifecycle.Transition.TransitionType;
import io.waveplan.projects.model.messages.RefusedException;
import io.waveplan.projects.model.setup.CatalogReload;
import io.waveplan.projects.model.setup.ProjectSetup;
import io.waveplan.projects.model.waves.DraftEdits;
import io.waveplan.projects.model.waves.WaveApprovals;
import io.waveplan.projects.model.waves.WaveSchedule;
import io.waveplan.testing.Plans;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Throws random operations at projects. The oracle is the estate as it was drawn, and plain loops over it. */
class RandomOperationsTest {
    private static final int PROJECTS = 150;
    private static final int OPERATIONS = 250;
    private static final LocalDate TODAY = LocalDate.of(2027, 1, 4);
    private static final List<String> TYPES = List.of("table", "table", "view", "function", "procedure", "etl");

    private final Map<String, Integer> succeeded = new TreeMap<>();
    private final Map<Integer, Wave> frozen = new HashMap<>();
    private final Map<String, Set<String>> needs = new TreeMap<>();
    private Random random;
    private Project project;

    @Test
    void noApprovedWaveStandsBeforeANeedWithoutSayingSo() {
        for (int seed = 0; seed < PROJECTS; seed++) {
            random = new Random(seed);
            frozen.clear();
            needs.clear();
            ProjectSettings settings = new ProjectSettings(
                    "P",
                    "P",
                    "default",
                    null,
                    null,
                    null,
                    new CatalogScope(List.of(), List.of()),
                    TODAY.plusDays(50),
                    DependencyAmendments.NONE,
                    null,
                    Map.of(),
                    ProjectDatabases.UNKNOWN);
            project = ProjectSetup.create(settings).project();
            project = reload(25).project();
            for (int step = 0; step < OPERATIONS; step++) {
                try {
                    step();
                } catch (AssertionError | RuntimeException e) {
                    throw new AssertionError("Seed " + seed + ", step " + step, e);
                }
            }
        }
        assertThat(succeeded)
                .containsKeys(Arrays.stream(TransitionType.values())
                        // Only a run defers statements.
                        .filter(type -> type != TransitionType.SKIP_DEFERRED)
                        .map(TransitionType::word)
                        .toArray(String[]::new));
        assertThat(succeeded)
                .containsKeys(
                        "approve",
                        "withdraw",
                        "start",
                        "move",
                        "generate",
                        "loadCatalog",
                        "editWave",
                        "deleteWave",
                        "saidSo");
        assertThat(succeeded.values()).allMatch(count -> count > 20, succeeded.toString());
    }

    private void step() {
        Actor actor = new Actor(
                random.nextInt(8) == 0 ? "bob" : "ann", true, Instant.EPOCH.plusSeconds(random.nextInt(1000)));
        Project before = project;
        Change<?> change;
        try {
            change = operation(actor).withWaveEnds(actor.now());
        } catch (RefusedException e) {
            assertThat(e.getMessage()).endsWith(".");
            return;
        }
        project = change.project();
        if (change.event() == null) {
            assertThat(project.changedSince(before).isEmpty()).isTrue();
            assertThat(project.waves()).isEqualTo(before.waves());
            return;
        }
        String action = change.event().action().word();
        succeeded.merge(action, 1, Integer::sum);
        checkOrderIsStated();
        checkFrozenWaves();
        checkNextAndDates();
        if (action.equals("approve") || action.equals("start")) {
            project.waves().values().stream()
                    .filter(wave -> wave.isFrozen()
                            ? !before.wave(wave.number()).isFrozen()
                            : !wave.isDraft() && before.wave(wave.number()).isDraft())
                    .forEach(wave -> assertThat(unmetIn(project, wave)).isEmpty());
        }
        if (Set.of("move", "createWave", "editWave", "deleteWave", "generate").contains(action)) {
            before.catalog()
                    .objects()
                    .filter(before::isLocked)
                    .forEach(unit -> assertThat(project.waveOf(unit)).isEqualTo(before.waveOf(unit)));
        }
        if (action.equals("generate")) {
            checkGenerated(before, (DraftGeneration.GenerationResult) change.result());
        }
    }

    private Change<?> operation(Actor actor) {
        int kind = random.nextInt(40);
        boolean cascade = random.nextBoolean();
        Wave.Labels labels = new Wave.Labels("name " + kind, null, null, null, null);
        return switch (kind) {
            case 0 -> reload(2);
            case 1, 2, 3 -> {
                Ordering ordering = Ordering.values()[random.nextInt(Ordering.values().length)];
                yield DraftGeneration.apply(
                        project,
                        PlannerProposal.of(
                                project,
                                new GenerationSteering(
                                        project,
                                        GivenOptions.NONE,
                                        Plans.options(null, 2 + random.nextInt(8), List.of(), ordering))),
                        true);
            }
            case 4 -> DraftEdits.create(project, labels, someObjects(unit -> !project.isLocked(unit)), cascade);
            case 5 ->
                DraftEdits.edit(
                        project,
                        someWave(wave -> true),
                        labels,
                        random.nextBoolean() ? null : someObjects(unit -> true),
                        cascade);
            case 6 -> DraftEdits.delete(project, someWave(wave -> true));
            case 7, 8, 9, 10 -> move(cascade);
            case 11, 12, 13, 14 -> WaveApprovals.approve(project, someWave(Wave::isDraft), actor);
            case 15 -> WaveApprovals.approveUpTo(project, someWave(Wave::isDraft), actor);
            case 16 -> WaveApprovals.withdraw(project, someWave(wave -> !wave.isDraft()), cascade);
            case 17, 18, 19 ->
                WaveApprovals.start(project, someWave(wave -> !wave.isDraft() && !wave.isFrozen()), actor, TODAY);
            default ->
                transition(
                        kind < 30
                                ? TransitionType.ADVANCE
                                : TransitionType.values()[random.nextInt(TransitionType.values().length)],
                        actor);
        };
    }

    private Change<?> move(boolean cascade) {
        BitSet objects = someObjects(unit -> true);
        Change<DraftEdits.EditImpact> change = DraftEdits.move(
                project, objects, random.nextInt(9) == 0 ? Wave.NONE : someWave(Wave::isDraft), cascade);
        if (cascade) {
            Project after = change.project();
            after.waves().values().stream()
                    .filter(wave ->
                            wave.isDraft() && project.order().breaks().findAny().isEmpty())
                    .forEach(wave -> assertThat(unmetIn(after, wave)).isEmpty());
        }
        return change;
    }

    private Change<?> transition(TransitionType status, Actor actor) {
        ProjectStatus projectStatus = project.status();
        BitSet objects = someObjects(unit -> switch (status) {
            case ADVANCE, SKIP -> project.isFrozen(unit) && projectStatus.isOpen(unit);
            case UNSKIP -> projectStatus.isDebt(unit);
            case RETRY -> project.progressOf(unit).tasks().error() != null;
            case INCLUDE -> !projectStatus.isInScope(unit);
            case RELEASE, UNWAIVE -> !project.progressOf(unit).equals(ObjectProgress.NONE);
            default -> true;
        });
        Task task = objects.isEmpty()
                ? Task.DEPLOY
                : requireNonNullElse(projectStatus.taskOf(objects.nextSetBit(0)), Task.DEPLOY);
        Transition transition = status != TransitionType.ADVANCE
                ? Transition.of(status, "why")
                : random.nextInt(8) == 0 ? Transition.failed(task, "no") : Transition.completed(task);
        return ObjectLifecycle.apply(project, transition, objects, actor);
    }

    /** Adds, rewires or drops some objects. Most needs lead downwards; the others make cycles, or lead to nothing. */
    private Change<?> reload(int edits) {
        for (int edit = 0; edit < edits; edit++) {
            int number = random.nextInt(30);
            if (random.nextInt(6) == 0) {
                needs.remove("o" + number);
            } else {
                needs.put(
                        "o" + number,
                        random.ints(random.nextInt(3), 0, random.nextInt(5) == 0 ? 30 : number + 1)
                                .mapToObj(need -> "o" + need)
                                .collect(Collectors.toSet()));
            }
        }
        EstateBuilder estate = new EstateBuilder();
        estate.add(Unit.of("schema", Name.of("s"), ObjectType.SCHEMA), List.of(), "");
        needs.forEach((id, its) -> estate.add(
                Unit.of(
                        id,
                        Name.of("", isInSchema(id) ? "s" : "", id),
                        ObjectType.of(TYPES.get(Math.floorMod(id.hashCode(), TYPES.size())))),
                its.stream().map(need -> new Need(need, Relations.NONE)).toList(),
                ""));
        Estate all = CatalogReload.withRemovedObjects(project, estate.build());
        return CatalogReload.apply(
                project,
                new Catalog(all, new Catalog.FileFacts(new int[all.units().size()], new BitSet())),
                null,
                unit -> TaskProgress.NONE,
                true,
                "it");
    }

    private static boolean isInSchema(String id) {
        return id.endsWith("1") || id.endsWith("7");
    }

    private List<Integer> needsOf(Project state, int unit) {
        String id = state.catalog().id(unit);
        return Stream.concat(
                        needs.getOrDefault(id, Set.of()).stream(),
                        isInSchema(id) ? Stream.of("schema") : Stream.empty())
                .map(state.catalog()::find)
                .filter(need -> need != unit)
                .toList();
    }

    /** The needs of a wave's undeployed members that are in scope, undeployed, unwaived, and in no wave that covers them. */
    private List<List<Integer>> unmetIn(Project state, Wave wave) {
        List<List<Integer>> unmet = new ArrayList<>();
        for (int unit = 0; unit < state.catalog().size(); unit++) {
            if (state.waveOf(unit) == wave.number() && isAwaited(state, unit)) {
                for (int need : needsOf(state, unit)) {
                    int other = state.waveOf(need);
                    boolean covered = other != Wave.NONE
                            && other <= wave.number()
                            && (wave.isDraft() || !state.wave(other).isDraft());
                    if (!covered && isAwaited(state, need) && !(wave.isFrozen() && isWaived(state, unit, need))) {
                        unmet.add(List.of(unit, need));
                    }
                }
            }
        }
        return unmet;
    }

    private static boolean isAwaited(Project state, int unit) {
        return state.isInScope(unit)
                && !state.progressOf(unit).tasks().completed().contains(Task.DEPLOY);
    }

    private static boolean isWaived(Project state, int unit, int need) {
        return state.progressOf(need).waivers().forAll()
                || state.progressOf(unit)
                        .waivers()
                        .needs()
                        .contains(state.catalog().id(need));
    }

    private void checkOrderIsStated() {
        for (Wave wave : project.waves().values()) {
            List<List<Integer>> unmet = unmetIn(project, wave);
            assertThat(project.order().breaksOf(wave).stream()
                            .map(stated -> List.of(stated.object(), stated.need()))
                            .toList()
                            .containsAll(unmet))
                    .isTrue();
            if (!wave.isDraft() && !unmet.isEmpty()) {
                succeeded.merge("saidSo", 1, Integer::sum);
            }
        }
    }

    private void checkFrozenWaves() {
        project.waves().values().stream()
                .filter(Wave::isFrozen)
                .forEach(wave -> frozen.putIfAbsent(wave.number(), wave));
        frozen.forEach((number, first) -> {
            Wave now = project.wave(number);
            assertThat(now.ended(null).start()).isEqualTo(first.ended(null).start());
            assertThat(project.nameOf(now)).isEqualTo(project.nameOf(first));
            Stream<String> members = project
                    .catalog()
                    .ids(IntStream.range(0, project.catalog().size()).filter(unit -> project.waveOf(unit) == number))
                    .stream();
            Set<String> accounted = Stream.concat(
                            members,
                            now.returned().stream()
                                    .skip(first.returned().size())
                                    .map(Wave.ReturnedObject::id))
                    .collect(Collectors.toSet());
            assertThat(accounted).isEqualTo(Set.copyOf(first.start().objects()));
        });
    }

    private void checkNextAndDates() {
        ProjectStatus projectStatus = project.status();
        projectStatus
                .objects()
                .filter(unit -> projectStatus.isNext(unit) && isAwaited(project, unit))
                .forEach(unit -> {
                    for (int need : needsOf(project, unit)) {
                        assertThat(projectStatus.isDeployed(need)
                                        || isWaived(project, unit, need)
                                        || leadsTo(need, unit, new HashSet<>()))
                                .isTrue();
                    }
                });
        WaveSchedule schedule = new WaveSchedule(project, TODAY);
        project.waves().values().stream()
                .filter(wave -> !wave.isFrozen())
                .forEach(wave -> project.order().dependsOn(wave).stream()
                        .map(project::wave)
                        .filter(need -> projectStatus.stateOf(need) != WaveState.DONE)
                        .forEach(need -> assertThat(schedule.datesOf(wave).start())
                                .isAfterOrEqualTo(schedule.datesOf(need).end())));
    }

    private boolean leadsTo(int from, int to, Set<Integer> seen) {
        return from == to
                || (project.isInScope(from)
                        && seen.add(from)
                        && needsOf(project, from).stream().anyMatch(need -> leadsTo(need, to, seen)));
    }

    private void checkGenerated(Project before, DraftGeneration.GenerationResult result) {
        ProjectStatus projectStatus = project.status();
        assertThat(projectStatus.membersOf(Wave.NONE).filter(projectStatus::isOpen))
                .isEmpty();
        project.waves().values().stream().filter(Wave::isDraft).forEach(draft -> {
            assertThat(project.order().breaksOf(draft)).isEmpty();
            assertThat(project.waves().tailMap(draft.number()).values()).allMatch(Wave::isDraft);
        });
        before.waves().values().stream()
                .filter(draft -> draft.isDraft() && draft.generated() == null)
                .forEach(draft -> assertThat(project.wave(result.successors().get(draft.number()))
                                .labels())
                        .isEqualTo(draft.labels()));
        if (result.lost().isEmpty()) {
            before.catalog()
                    .objects()
                    .filter(unit -> before.isPlacedByHand(unit) && !before.isLocked(unit) && before.isInScope(unit))
                    .forEach(unit -> assertThat(project.waveOf(unit))
                            .isEqualTo(result.successors().get(before.waveOf(unit))));
        }
    }

    /** Mostly the first that fits, so that projects get somewhere. */
    private int someWave(Predicate<Wave> fitting) {
        List<Wave> waves = project.waves().values().stream().filter(fitting).toList();
        return waves.isEmpty()
                ? 1
                : waves.get(random.nextBoolean() ? 0 : random.nextInt(waves.size()))
                        .number();
    }

    private BitSet someObjects(IntPredicate fitting) {
        int[] units = project.catalog().objects().filter(fitting).toArray();
        BitSet chosen = new BitSet();
        for (int left = units.length == 0 ? 0 : 1 + random.nextInt(5) / 3; left > 0; left--) {
            chosen.set(units[random.nextInt(units.length)]);
        }
        return chosen;
    }
}
