package io.waveplan.report.explain;

import static java.util.Objects.requireNonNull;

import io.waveplan.estate.Phase;
import io.waveplan.graph.ObjectGraph;
import io.waveplan.planning.options.Ordering;
import io.waveplan.planning.plan.Plan;
import io.waveplan.planning.problem.EffectivePhases;
import io.waveplan.planning.problem.PlanningProblem;
import io.waveplan.planning.rules.PlacementSlack;
import io.waveplan.planning.steering.PatternMatches;
import io.waveplan.planning.steering.PriorityGroups;
import io.waveplan.report.sections.ObjectRef;
import io.waveplan.report.text.GroupPhrases;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntIntPair;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The reasons for a planned object's place, from the rules that bind it to the company that it keeps. */
final class PlacementExplainer {
    private static final int LONGEST_CHAIN = 50;

    private final Plan plan;
    private final PlanningProblem problem;
    private final ObjectGraph graph;
    private final PlacementSlack slack;
    /** The first and the last wave of each group. */
    private final Map<Integer, IntIntPair> wavesOfGroup = new HashMap<>();

    PlacementExplainer(Plan plan) {
        this.plan = plan;
        this.problem = plan.problem();
        this.graph = plan.graph();
        this.slack = new PlacementSlack(plan);
        for (int object : plan.order()) {
            IntIntPair waves = IntIntPair.of(plan.waveOf(object), plan.waveOf(object));
            wavesOfGroup.merge(
                    problem.groupOf(object), waves, (first, last) -> IntIntPair.of(first.leftInt(), last.rightInt()));
        }
    }

    List<Explanation.ExplanationReason> of(int object) {
        return Stream.of(
                        pin(object),
                        lead(object),
                        helpers(object),
                        cycle(object),
                        pulledForward(object),
                        ordering(object),
                        needs(object),
                        neededBy(object),
                        company(object),
                        review(object))
                .flatMap(Optional::stream)
                .toList();
    }

    PlacementSlack leeway() {
        return slack;
    }

    /** The start and the end of a long chain. */
    static IntStream cut(IntList chain) {
        int half = LONGEST_CHAIN / 2;
        return IntStream.range(0, chain.size())
                .filter(at -> at < half || at >= chain.size() - half)
                .map(chain::getInt);
    }

    private Optional<Explanation.ExplanationReason> pin(int object) {
        return problem.pins().contains(object)
                ? reason("pin", "It is pinned to wave " + (plan.waveOf(object) + 1) + ".", IntList.of())
                : Optional.empty();
    }

    private Optional<Explanation.ExplanationReason> lead(int object) {
        PriorityGroups priorityGroups = plan.priorityGroups();
        int lead = priorityGroups.groupOf(object);
        if (lead == PriorityGroups.NONE) {
            return Optional.empty();
        }
        IntList way = priorityGroups.pathTo(object);
        int seed = way.getInt(0);
        String pattern = priorityGroups.groups().get(priorityGroups.groupOf(seed)).matches().stream()
                .filter(match -> match.members().get(seed))
                .map(PatternMatches::pattern)
                .findFirst()
                .orElse(null);
        String origin = pattern == null ? "is one of the converter's helpers" : "matches '" + pattern + "'";
        int table = priorityGroups.tableWrittenBy(object);
        String why = way.size() == 1
                ? "it " + origin
                : table != PriorityGroups.NONE
                        ? "it writes %s, which is read for %s, which %s".formatted(name(table), name(seed), origin)
                        : "it is needed for %s, which %s".formatted(name(seed), origin);
        String detail =
                "It goes with %s, in %s: %s.".formatted(GroupPhrases.group(problem, object), wavesOfGroup(object), why);
        return Optional.of(
                new Explanation.ExplanationReason(problem.kindOf(object).word(), detail, pattern, refs(way)));
    }

    private Optional<Explanation.ExplanationReason> helpers(int object) {
        String what = graph.unit(object).helper()
                ? "It is one of the converter's helpers"
                : "A helper of the converter needs it";
        return problem.goesWithHelpers(object)
                ? reason("helpers", what + ", and the helpers come first.", IntList.of())
                : Optional.empty();
    }

    private Optional<Explanation.ExplanationReason> cycle(int object) {
        if (!graph.isInCycle(object)) {
            return Optional.empty();
        }
        BreadthFirstSearch search = BreadthFirstSearch.from(object, graph.needs());
        int closing = graph.dependents()
                .targets(object)
                .filter(user -> search.distance()[user] > 0)
                .boxed()
                .min(Comparator.comparingInt(user -> search.distance()[user]))
                .orElseThrow();
        IntList loop = new IntArrayList(search.pathTo(closing));
        loop.add(object);
        int size = graph.components().size(graph.components().componentOf(object));
        String fate = problem.isInSplitCycle(object)
                ? "is split over several waves, with some needs deferred"
                : "stays in one wave";
        return reason("cycle", "It is in a cycle of %d objects, which %s.".formatted(size, fate), loop);
    }

    private Optional<Explanation.ExplanationReason> pulledForward(int object) {
        EffectivePhases phases = plan.phases();
        Ordering ordering = plan.options().ordering();
        boolean counts = ordering == Ordering.CATEGORY
                || (ordering == Ordering.DEPENDENCY && graph.unit(object).ownPhase() == Phase.ETL);
        if (phases.pulledBy(object).isEmpty()
                || !counts
                || problem.kindOf(object).isPriorityGroup()) {
            return Optional.empty();
        }
        int[] chain = IntStream.iterate(
                        object, step -> step >= 0, step -> phases.pulledBy(step).orElse(-1))
                .toArray();
        String detail = "It is deployed before others of its type, as %s of %s needs it."
                .formatted(name(chain[chain.length - 1]), GroupPhrases.group(problem, object));
        return reason("pulledForward", detail, IntList.of(IntArrays.reverse(chain)));
    }

    private Optional<Explanation.ExplanationReason> ordering(int object) {
        if (problem.kindOf(object).isPriorityGroup() || wavesOfGroup.size() == 1) {
            return Optional.empty();
        }
        return reason(
                "ordering",
                "With the ordering '%s' it belongs to %s, in %s."
                        .formatted(
                                plan.options().ordering().word(),
                                GroupPhrases.group(problem, object),
                                wavesOfGroup(object)),
                IntList.of());
    }

    private Optional<Explanation.ExplanationReason> needs(int object) {
        int need = slack.latestNeed(object);
        if (need == PlacementSlack.NONE) {
            return reason(
                    "needs",
                    graph.isInCycle(object) ? "It has no needs but those of its cycle." : "It needs no planned object.",
                    IntList.of());
        }
        String detail = "The last thing that %s needs is %s, in wave %d."
                .formatted(subject(object), name(need), plan.waveOf(need) + 1);
        return reason("needs", detail, follow(object, slack::latestNeed));
    }

    private Optional<Explanation.ExplanationReason> neededBy(int object) {
        int user = slack.earliestDependent(object);
        if (user == PlacementSlack.NONE) {
            return Optional.empty();
        }
        String pinned = problem.pins().contains(user) ? ", where it is pinned" : "";
        String detail = "The first thing that needs %s is %s, in wave %d%s."
                .formatted(subject(object), name(user), plan.waveOf(user) + 1, pinned);
        return reason("neededBy", detail, IntList.of(user, object));
    }

    private Optional<Explanation.ExplanationReason> company(int object) {
        int[] neighbours = IntStream.concat(
                        graph.needs().targets(object), graph.dependents().targets(object))
                .distinct()
                .toArray();
        long beside = Arrays.stream(neighbours)
                .filter(other -> plan.waveOf(other) == plan.waveOf(object))
                .count();
        IntIntPair ofGroup = requireNonNull(wavesOfGroup.get(problem.groupOf(object)));
        if (Math.max(ofGroup.leftInt(), slack.earliestWave(object))
                        >= Math.min(ofGroup.rightInt(), slack.latestWave(object))
                || problem.pins().contains(object)) {
            return Optional.empty();
        }
        String detail = beside > 0
                ? "Its wave holds %d of the %d objects that it needs or is needed by, so they are tested together."
                        .formatted(beside, neighbours.length)
                : "No need ties it to this very wave. Within those bounds it goes where there is room, and where waves wait for few others.";
        return reason("company", detail, IntList.of());
    }

    private Optional<Explanation.ExplanationReason> review(int object) {
        List<String> doubts = graph.unit(object).definition().doubts();
        return doubts.isEmpty()
                ? Optional.empty()
                : reason("review", "It may need more than is known: " + String.join("; ", doubts), IntList.of());
    }

    private static IntList follow(int start, IntUnaryOperator step) {
        return IntArrayList.toList(IntStream.iterate(start, object -> object != PlacementSlack.NONE, step)
                .limit(LONGEST_CHAIN));
    }

    private String wavesOfGroup(int object) {
        IntIntPair waves = requireNonNull(wavesOfGroup.get(problem.groupOf(object)));
        return GroupPhrases.waves(waves.leftInt(), waves.rightInt());
    }

    private String subject(int object) {
        return graph.isInCycle(object) && !problem.isInSplitCycle(object) ? "its cycle" : "it";
    }

    private String name(int object) {
        return graph.unit(object).name().qualified();
    }

    private Optional<Explanation.ExplanationReason> reason(String code, String detail, IntList chain) {
        return Optional.of(new Explanation.ExplanationReason(code, detail, null, refs(chain)));
    }

    private List<ObjectRef> refs(IntList chain) {
        return cut(chain).mapToObj(object -> ObjectRef.of(plan, object)).toList();
    }
}
