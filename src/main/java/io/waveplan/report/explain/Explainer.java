package io.waveplan.report.explain;

import static java.util.Objects.requireNonNull;

import io.waveplan.estate.Definition;
import io.waveplan.estate.Estate;
import io.waveplan.estate.Phase;
import io.waveplan.estate.Relations;
import io.waveplan.estate.Unit;
import io.waveplan.graph.Digraph;
import io.waveplan.graph.ObjectGraph;
import io.waveplan.graph.ShortestPaths;
import io.waveplan.paging.PageRequest;
import io.waveplan.planning.options.Ordering;
import io.waveplan.planning.plan.Plan;
import io.waveplan.planning.problem.EffectivePhases;
import io.waveplan.planning.problem.PlanningProblem;
import io.waveplan.planning.rules.PlacementSlack;
import io.waveplan.planning.steering.PatternMatches;
import io.waveplan.planning.steering.PriorityGroups;
import io.waveplan.report.analysis.LazyList;
import io.waveplan.report.analysis.Message;
import io.waveplan.report.analysis.MessageCode;
import io.waveplan.report.analysis.SentenceParts;
import io.waveplan.report.explain.Explanation.ExplanationReason;
import io.waveplan.report.sections.ObjectRef;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntIntPair;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Explains the objects of one plan. It is made once, in O(n + m), and then serves many threads. */
public final class Explainer {
    private static final int MAX_CHAIN_LENGTH = 50;

    private final Plan plan;
    private final PlanningProblem problem;
    private final ObjectGraph graph;
    private final Estate estate;
    private final PlacementSlack slack;
    /** The first and the last wave of each group. */
    private final Map<Integer, IntIntPair> wavesOfGroup = new HashMap<>();
    /** Among units, so that a search can end at one that isn't planned. */
    private final Digraph needs;

    private final Digraph dependents;

    public Explainer(Plan plan) {
        this.plan = plan;
        this.problem = plan.problem();
        this.graph = plan.graph();
        this.estate = graph.estate();
        this.slack = new PlacementSlack(plan);
        for (int object : plan.order()) {
            IntIntPair waves = IntIntPair.of(plan.waveOf(object), plan.waveOf(object));
            wavesOfGroup.merge(
                    problem.groupOf(object), waves, (first, last) -> IntIntPair.of(first.leftInt(), last.rightInt()));
        }
        Digraph.Builder edges = new Digraph.Builder(estate.units().size());
        for (int object = 0; object < graph.size(); object++) {
            int unit = graph.unitOf(object);
            for (int edge = estate.firstEdge(unit); edge < estate.endEdge(unit); edge++) {
                if (!estate.isIgnored(edge)) {
                    edges.add(unit, estate.target(edge));
                }
            }
        }
        this.needs = edges.build();
        this.dependents = needs.reversed();
    }

    public Plan plan() {
        return plan;
    }

    /**
     * Explains the unit with that id or name.
     *
     * @throws SteeringException if there is none, or several
     */
    public Explanation explain(String idOrName, PageRequest upstream, PageRequest downstream) {
        int unit = problem.finder().requireOne("object", idOrName);
        int object = graph.objectOf(unit);
        ShortestPaths up = new ShortestPaths(needs, unit);
        ShortestPaths down = new ShortestPaths(dependents, unit);
        List<ExplanationReason> found =
                new ArrayList<>(object < 0 ? List.of(notPlanned(unit, down)) : reasonsFor(object));
        blocked(up).ifPresent(found::add);
        return new Explanation(
                refTo(unit),
                found,
                object < 0 ? null : slack.earliestWave(object) + 1,
                object < 0 ? null : slack.latestWave(object) + 1,
                sourceOf(estate.unit(unit)),
                upstream.slice(neighbours(up, (nearer, further) -> estate.relations(nearer, further))),
                downstream.slice(neighbours(down, (nearer, further) -> estate.relations(further, nearer))));
    }

    /** From the strictest rule to the neighbours in its wave. */
    private List<ExplanationReason> reasonsFor(int object) {
        return Stream.of(
                        pin(object),
                        priorityGroup(object),
                        helpers(object),
                        cycle(object),
                        pulledForward(object),
                        ordering(object),
                        needs(object),
                        givesWay(object),
                        neededBy(object),
                        neighboursInWave(object),
                        review(object))
                .flatMap(Optional::stream)
                .toList();
    }

    private Optional<ExplanationReason> pin(int object) {
        return problem.pins().contains(object)
                ? reason(MessageCode.PINNED.with(plan.waveOf(object) + 1))
                : Optional.empty();
    }

    private Optional<ExplanationReason> priorityGroup(int object) {
        PriorityGroups priorityGroups = plan.priorityGroups();
        int group = priorityGroups.groupOf(object);
        if (group == PriorityGroups.NONE) {
            return Optional.empty();
        }
        IntList path = priorityGroups.pathTo(object);
        int seed = path.getInt(0);
        String pattern = patternMatching(
                seed, priorityGroups.groups().get(priorityGroups.groupOf(seed)).matches());
        Message origin = pattern == null ? MessageCode.SEED_IS_HELPER.with() : MessageCode.SEED_MATCHES.with(pattern);
        int table = priorityGroups.tableWrittenBy(object);
        Message why = path.size() == 1
                ? MessageCode.IS_SEED.with(origin)
                : table != PriorityGroups.NONE
                        ? MessageCode.WRITES_FOR_SEED.with(graph.nameOf(table), graph.nameOf(seed), origin)
                        : MessageCode.NEEDED_FOR_SEED.with(graph.nameOf(seed), origin);
        String useCase = priorityGroups.useCaseOf(object);
        Message detail = useCase == null
                ? MessageCode.IN_PRIORITY.with(wavesOfGroup(object), why)
                : MessageCode.IN_USE_CASE.with(useCase, wavesOfGroup(object), why);
        return Optional.of(ExplanationReason.of(detail, pattern, refs(path.toIntArray())));
    }

    private Optional<ExplanationReason> helpers(int object) {
        MessageCode code = graph.unit(object).helper() ? MessageCode.IS_HELPER : MessageCode.NEEDED_BY_HELPER;
        return problem.goesWithHelpers(object) ? reason(code.with()) : Optional.empty();
    }

    private Optional<ExplanationReason> cycle(int object) {
        if (!graph.isInCycle(object)) {
            return Optional.empty();
        }
        ShortestPaths paths = new ShortestPaths(graph.needs(), object);
        int[] loop = ArrayUtils.add(paths.pathToNearest(graph.dependents().targets(object)), object);
        int size = graph.components().size(graph.components().componentOf(object));
        return reason(
                (problem.isInSplitCycle(object) ? MessageCode.IN_SPLIT_CYCLE : MessageCode.IN_CYCLE).with(size), loop);
    }

    private Optional<ExplanationReason> pulledForward(int object) {
        EffectivePhases phases = plan.phases();
        Ordering ordering = plan.options().ordering();
        boolean phasesApply = ordering == Ordering.CATEGORY
                || (ordering == Ordering.DEPENDENCY && graph.unit(object).ownPhase() == Phase.ETL);
        if (phases.pulledBy(object).isEmpty()
                || !phasesApply
                || problem.kindOf(object).isPriorityGroup()) {
            return Optional.empty();
        }
        int[] chain = IntStream.iterate(
                        object, step -> step >= 0, step -> phases.pulledBy(step).orElse(-1))
                .toArray();
        Message detail = MessageCode.PULLED_FORWARD.with(
                graph.nameOf(chain[chain.length - 1]), SentenceParts.group(problem, object));
        return reason(detail, IntArrays.reverse(chain));
    }

    private Optional<ExplanationReason> ordering(int object) {
        if (problem.kindOf(object).isPriorityGroup() || wavesOfGroup.size() == 1) {
            return Optional.empty();
        }
        return reason(MessageCode.IN_ORDERING_GROUP.with(
                plan.options().ordering().word(), SentenceParts.group(problem, object), wavesOfGroup(object)));
    }

    private Optional<ExplanationReason> needs(int object) {
        int need = slack.latestNeed(object);
        if (need == PlacementSlack.NONE) {
            return reason((graph.isInCycle(object) ? MessageCode.NO_NEEDS_OUTSIDE_CYCLE : MessageCode.NO_NEEDS).with());
        }
        boolean direct = graph.unit(need).type().isContainer()
                || graph.dependents().targets(need).anyMatch(user -> graph.areInOneComponent(user, object));
        Message detail = (direct ? MessageCode.LATEST_NEED : MessageCode.LATEST_INDIRECT_NEED)
                .with(SentenceParts.itOrItsCycle(problem, object), graph.nameOf(need), plan.waveOf(need) + 1);
        IntStream chain = IntStream.iterate(object, step -> step != PlacementSlack.NONE, slack::latestNeed);
        return reason(detail, chain.limit(MAX_CHAIN_LENGTH).toArray());
    }

    private Optional<ExplanationReason> givesWay(int object) {
        return graph.needsClosingCycles(object)
                .boxed()
                .findFirst()
                .flatMap(need -> reason(MessageCode.GIVES_WAY.with(graph.nameOf(need)), object, need));
    }

    private Optional<ExplanationReason> neededBy(int object) {
        int dependent = slack.earliestDependent(object);
        if (dependent == PlacementSlack.NONE) {
            return Optional.empty();
        }
        MessageCode code = problem.pins().contains(dependent)
                ? MessageCode.EARLIEST_DEPENDENT_PINNED
                : MessageCode.EARLIEST_DEPENDENT;
        Message detail = code.with(
                SentenceParts.itOrItsCycle(problem, object), graph.nameOf(dependent), plan.waveOf(dependent) + 1);
        return reason(detail, dependent, object);
    }

    private Optional<ExplanationReason> neighboursInWave(int object) {
        int[] neighbours = IntStream.concat(
                        graph.needs().targets(object), graph.dependents().targets(object))
                .distinct()
                .toArray();
        long inSameWave = Arrays.stream(neighbours)
                .filter(other -> plan.waveOf(other) == plan.waveOf(object))
                .count();
        IntIntPair ofGroup = requireNonNull(wavesOfGroup.get(problem.groupOf(object)));
        if (Math.max(ofGroup.leftInt(), slack.earliestWave(object))
                        >= Math.min(ofGroup.rightInt(), slack.latestWave(object))
                || problem.pins().contains(object)) {
            return Optional.empty();
        }
        return reason(
                inSameWave > 0
                        ? MessageCode.WITH_NEIGHBOURS.with(inSameWave, neighbours.length)
                        : MessageCode.WHERE_THERE_IS_ROOM.with());
    }

    private Optional<ExplanationReason> review(int object) {
        List<String> doubts = graph.unit(object).definition().doubts();
        return doubts.isEmpty() ? Optional.empty() : reason(MessageCode.FLAGGED.with(String.join("; ", doubts)));
    }

    private ExplanationReason notPlanned(int unit, ShortestPaths down) {
        String why = SentenceParts.exclusion(requireNonNull(estate.unit(unit).exclusion()));
        String pattern = patternMatching(unit, problem.corrections().excluded());
        return ExplanationReason.of(
                MessageCode.NOT_PLANNED.with(why, down.reached().size()), pattern, List.of());
    }

    private Optional<ExplanationReason> blocked(ShortestPaths up) {
        int[] blockers = up.reached()
                .intStream()
                .filter(unit -> estate.unit(unit).exclusion() != null
                        && requireNonNull(estate.unit(unit).exclusion()).blocks())
                .toArray();
        if (blockers.length == 0) {
            return Optional.empty();
        }
        Unit nearest = estate.unit(blockers[0]);
        String name = nearest.name().qualified();
        String exclusion = requireNonNull(nearest.exclusion()).word();
        Message detail = blockers.length == 1
                ? MessageCode.BLOCKED.with(name, exclusion)
                : MessageCode.BLOCKED_BY_SEVERAL.with(name, exclusion, blockers.length - 1);
        IntStream chain = abridged(up.pathTo(blockers[0]));
        return Optional.of(
                ExplanationReason.of(detail, null, chain.mapToObj(this::refTo).toList()));
    }

    private List<Explanation.Neighbour> neighbours(
            ShortestPaths search, BiFunction<Integer, Integer, Relations> verbs) {
        IntList found = search.reached();
        return LazyList.of(found.size(), at -> {
            int unit = found.getInt(at);
            int nearer = search.predecessorOf(unit);
            return new Explanation.Neighbour(
                    refTo(unit),
                    search.distanceTo(unit),
                    estate.unit(nearer).id(),
                    verbs.apply(nearer, unit).verbs(),
                    estate.unit(unit).exclusion());
        });
    }

    private ObjectRef refTo(int unit) {
        int object = graph.objectOf(unit);
        return object < 0 ? ObjectRef.of(estate.unit(unit), null) : ObjectRef.of(plan, object);
    }

    private static Explanation.@Nullable ObjectSource sourceOf(Unit unit) {
        Definition definition = unit.definition();
        if (unit.fileName().isEmpty() && definition.sql().isEmpty()) {
            return null;
        }
        return new Explanation.ObjectSource(
                StringUtils.defaultIfEmpty(unit.fileName(), null),
                definition.line() == 0 ? null : definition.line(),
                StringUtils.defaultIfEmpty(definition.sql(), null));
    }

    private static @Nullable String patternMatching(int member, List<PatternMatches> matches) {
        return matches.stream()
                .filter(match -> match.members().get(member))
                .map(PatternMatches::pattern)
                .findFirst()
                .orElse(null);
    }

    /** The start and the end of a long chain. */
    private static IntStream abridged(int[] chain) {
        int half = MAX_CHAIN_LENGTH / 2;
        return IntStream.range(0, chain.length)
                .filter(at -> at < half || at >= chain.length - half)
                .map(at -> chain[at]);
    }

    private String wavesOfGroup(int object) {
        IntIntPair waves = requireNonNull(wavesOfGroup.get(problem.groupOf(object)));
        return SentenceParts.waves(waves.leftInt(), waves.rightInt());
    }

    private Optional<ExplanationReason> reason(Message detail, int... chain) {
        return Optional.of(ExplanationReason.of(detail, null, refs(chain)));
    }

    private List<ObjectRef> refs(int[] chain) {
        return abridged(chain).mapToObj(object -> ObjectRef.of(plan, object)).toList();
    }
}
