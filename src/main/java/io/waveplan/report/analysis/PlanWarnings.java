package io.waveplan.report.analysis;

import io.waveplan.estate.Estate;
import io.waveplan.estate.ObjectType;
import io.waveplan.estate.Relations;
import io.waveplan.estate.Unit;
import io.waveplan.estate.Volume;
import io.waveplan.graph.ObjectGraph;
import io.waveplan.intake.format.ShortList;
import io.waveplan.planning.options.Pin;
import io.waveplan.planning.options.PlanOptions;
import io.waveplan.planning.plan.Plan;
import io.waveplan.planning.problem.PlanningProblem;
import io.waveplan.planning.rules.RuleChecker;
import io.waveplan.planning.steering.UnitFinder;
import it.unimi.dsi.fastutil.ints.IntIntPair;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds what deserves a look in a plan and has no section of its own, such as steering without effect. */
public final class PlanWarnings {
    /** Each search for near names reads every name, so only the first few patterns get one. */
    private static final int MAX_EXAMPLES = 5;

    private final Plan plan;
    private final PlanningProblem problem;
    private final List<Message> warnings = new ArrayList<>();

    private PlanWarnings(Plan plan) {
        this.plan = plan;
        this.problem = plan.problem();
    }

    public static List<Message> of(Plan plan, PlanOptions asked) {
        PlanWarnings found = new PlanWarnings(plan);
        found.addUnmatchedPatterns();
        found.addSteeringWithoutEffect();
        found.addPinEffects(asked.pins());
        found.addCyclesOfAddedEdges();
        found.addUnknownTypes();
        if (plan.origin() == Plan.PlanOrigin.ROUGHLY_REPAIRED) {
            found.warnings.add(MessageCode.APPROXIMATE_REPAIR.with());
        }
        return found.warnings;
    }

    /** Warns of each edge and pin that was asked for and isn't in force, as it no longer fits the estate. */
    public static List<Message> ofObsoleteSteering(PlanOptions asked, PlanOptions inForce) {
        List<Message> warnings = new ArrayList<>();
        dropped(asked.ignoreEdges(), inForce.ignoreEdges())
                .forEach(edge -> warnings.add(MessageCode.OBSOLETE_IGNORED_EDGE.with(edge.from(), edge.to())));
        dropped(asked.addEdges(), inForce.addEdges())
                .forEach(edge -> warnings.add(MessageCode.OBSOLETE_ADDED_EDGE.with(edge.from(), edge.to())));
        dropped(asked.pins(), inForce.pins()).forEach(pin -> warnings.add(MessageCode.OBSOLETE_PIN.with(pin.object())));
        return warnings;
    }

    private static <T> Stream<T> dropped(List<T> asked, List<T> kept) {
        return asked.stream().filter(Predicate.not(Set.copyOf(kept)::contains));
    }

    private void addUnmatchedPatterns() {
        Stream.concat(
                        plan.priorityGroups().groups().stream().flatMap(group -> group.matches().stream()),
                        problem.corrections().excluded().stream())
                .filter(match -> match.members().isEmpty())
                .forEach(match -> warnings.add(
                        warnings.size() < MAX_EXAMPLES
                                ? MessageCode.UNMATCHED_PATTERN_WITH_SUGGESTION.with(
                                        match.pattern(),
                                        new UnitFinder(plan.graph().estate()).nearestNames(match.pattern()))
                                : MessageCode.UNMATCHED_PATTERN.with(match.pattern())));
    }

    private void addSteeringWithoutEffect() {
        PlanOptions options = plan.options();
        Estate estate = plan.graph().estate();
        warnings.addAll(ofObsoleteSteering(options, problem.steeringInForce()));
        plan.priorityGroups().groups().stream()
                .skip(1)
                .filter(group -> group.members().isEmpty()
                        && group.matches().stream()
                                .anyMatch(match -> !match.members().isEmpty()))
                .forEach(group -> warnings.add(MessageCode.EMPTY_USE_CASE.with(group.name())));
        if (!options.useCases().isEmpty()
                && IntStream.range(0, estate.edgeCount())
                        .mapToObj(estate::relations)
                        .distinct()
                        .noneMatch(Relations::writes)) {
            warnings.add(MessageCode.NO_KNOWN_WRITERS.with());
        }
        if (options.maxBytes() != null && noObjectHas(Volume::bytes)) {
            warnings.add(MessageCode.LIMIT_WITHOUT_SIZES.with("maxBytes", "bytes"));
        }
        if (options.maxEffortHours() != null && noObjectHas(Volume::effortHours)) {
            warnings.add(MessageCode.LIMIT_WITHOUT_SIZES.with("maxEffortHours", "effort_hours"));
        }
    }

    private void addPinEffects(List<Pin> asked) {
        List<Pin> held = plan.options().pins();
        List<String> renumbered = IntStream.range(0, asked.size())
                .filter(at -> !asked.get(at).equals(held.get(at)))
                .mapToObj(at -> MessageCode.RENUMBERED_PIN
                        .with(
                                asked.get(at).object(),
                                asked.get(at).wave(),
                                held.get(at).wave())
                        .text())
                .toList();
        if (!renumbered.isEmpty()) {
            warnings.add(MessageCode.PINS_RENUMBERED.with(ShortList.of(renumbered, MAX_EXAMPLES)));
        }
        int outOfOrder = RuleChecker.countOutOfOrder(plan);
        if (outOfOrder > 0) {
            warnings.add(MessageCode.PINS_AGAINST_ORDERING.with(
                    outOfOrder, plan.options().ordering().word()));
        }
    }

    private boolean noObjectHas(Function<Volume, @Nullable Number> amount) {
        return plan.graph().objects().stream().allMatch(unit -> amount.apply(unit.volume()) == null);
    }

    private void addCyclesOfAddedEdges() {
        ObjectGraph graph = plan.graph();
        for (IntIntPair need : problem.corrections().added()) {
            int dependent = graph.objectOf(need.leftInt());
            int needed = graph.objectOf(need.rightInt());
            if (dependent >= 0 && needed >= 0 && dependent != needed && graph.areInOneComponent(dependent, needed)) {
                warnings.add(MessageCode.ADDED_EDGE_IN_CYCLE.with(graph.nameOf(dependent), graph.nameOf(needed)));
            }
        }
    }

    private void addUnknownTypes() {
        Frequencies.of(plan.graph().objects().stream()
                        .map(Unit::type)
                        .filter(type -> !type.known())
                        .map(ObjectType::category))
                .forEach((type, count) -> warnings.add(MessageCode.UNKNOWN_TYPE.with(type, count)));
    }
}
