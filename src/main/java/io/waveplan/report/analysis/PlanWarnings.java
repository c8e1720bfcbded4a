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
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The findings of planning that have no section of their own. */
public final class PlanWarnings {
    /** Each search for near names reads every name, so only the first few patterns get one. */
    private static final int SEARCHES = 5;

    private final Plan plan;
    private final PlanningProblem problem;
    private final List<String> warnings = new ArrayList<>();

    private PlanWarnings(Plan plan) {
        this.plan = plan;
        this.problem = plan.problem();
    }

    public static List<String> of(Plan plan, PlanOptions asked) {
        PlanWarnings found = new PlanWarnings(plan);
        found.idlePatterns();
        found.idleSteering();
        found.pins(asked.pins());
        found.newCycles();
        found.unknownTypes();
        if (plan.origin() == Plan.PlanOrigin.ROUGHLY_REPAIRED) {
            found.warnings.add(
                    "So much of the earlier plan was out of order that its repair may move more objects than it has to.");
        }
        return found.warnings;
    }

    private void idlePatterns() {
        Stream.concat(
                        plan.priorityGroups().groups().stream().flatMap(lead -> lead.matches().stream()),
                        problem.corrections().excluded().stream())
                .filter(match -> match.members().isEmpty())
                .forEach(match -> warnings.add("The pattern '" + match.pattern() + "' matches no planned object."
                        + (warnings.size() < SEARCHES
                                ? " The nearest names are "
                                        + new UnitFinder(plan.graph().estate()).nearestNames(match.pattern()) + "."
                                : "")));
    }

    private void idleSteering() {
        PlanOptions steering = plan.options();
        Estate estate = plan.graph().estate();
        warnings.addAll(problem.corrections().obsoleteWarnings());
        warnings.addAll(problem.pins().obsoleteWarnings());
        plan.priorityGroups().groups().stream()
                .skip(1)
                .filter(lead -> lead.members().isEmpty()
                        && lead.matches().stream()
                                .anyMatch(match -> !match.members().isEmpty()))
                .forEach(lead -> warnings.add(
                        "The use case '" + lead.name() + "' has no wave: all that it needs comes earlier."));
        if (!steering.useCases().isEmpty()
                && IntStream.range(0, estate.edgeCount())
                        .mapToObj(estate::relations)
                        .distinct()
                        .noneMatch(Relations::writes)) {
            warnings.add("No dependency is known to write a table, so the use cases hold no job that loads theirs.");
        }
        if (steering.maxBytes() != null && lacks(Volume::bytes)) {
            warnings.add("maxBytes has no effect, as the input gives no bytes. Add a table of sizes.");
        }
        if (steering.maxEffortHours() != null && lacks(Volume::effortHours)) {
            warnings.add("maxEffortHours has no effect, as the input gives no effort_hours. Add a table of sizes.");
        }
    }

    private void pins(List<Pin> asked) {
        List<Pin> held = plan.options().pins();
        List<String> renumbered = IntStream.range(0, asked.size())
                .filter(at -> !asked.get(at).equals(held.get(at)))
                .mapToObj(at -> "'%s' from %d to %d"
                        .formatted(
                                asked.get(at).object(),
                                asked.get(at).wave(),
                                held.get(at).wave()))
                .toList();
        if (!renumbered.isEmpty()) {
            warnings.add("Pins have followed their waves to new numbers: " + ShortList.of(renumbered, SEARCHES) + ".");
        }
        int outOfOrder = RuleChecker.countOutOfOrder(plan);
        if (outOfOrder > 0) {
            warnings.add(
                    "The pins put %d object(s) out of turn with the ordering '%s'. While they do, it forces no move in a re-plan."
                            .formatted(outOfOrder, plan.options().ordering().word()));
        }
    }

    private boolean lacks(Function<Volume, @Nullable Number> figure) {
        return plan.graph().objects().stream().allMatch(unit -> figure.apply(unit.volume()) == null);
    }

    private void newCycles() {
        ObjectGraph graph = plan.graph();
        for (IntIntPair need : problem.corrections().added()) {
            int user = graph.objectOf(need.leftInt());
            int needed = graph.objectOf(need.rightInt());
            if (user >= 0
                    && needed >= 0
                    && user != needed
                    && graph.components().componentOf(user)
                            == graph.components().componentOf(needed)) {
                warnings.add("The added need of %s for %s is part of a cycle, so it may be deferred."
                        .formatted(
                                graph.unit(user).name().qualified(),
                                graph.unit(needed).name().qualified()));
            }
        }
    }

    private void unknownTypes() {
        Frequencies.of(plan.graph().objects().stream()
                        .map(Unit::type)
                        .filter(type -> !type.known())
                        .map(ObjectType::category))
                .forEach((type, count) ->
                        warnings.add("The type %s is unknown: its %d object(s) are planned like procedures."
                                .formatted(type, count)));
    }
}
