package io.waveplan.planning.rules;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.waveplan.graph.Digraph;
import io.waveplan.planning.plan.Plan;
import io.waveplan.planning.problem.PrecedenceRanks;
import java.util.Optional;

/**
 * The last step: checks a plan against the rules, and its order against its graph, whatever the steps before
 * did. A broken rule is a fault of the planner, and no plan is better than a wrong one. O(n + m).
 */
public final class PlanVerifier {
    private PlanVerifier() {}

    /** Throws {@link IllegalStateException} unless the plan keeps every rule. */
    @CanIgnoreReturnValue
    public static Plan verified(Plan plan) {
        describeFault(plan).ifPresent(fault -> {
            throw new IllegalStateException("The plan is wrong: " + fault);
        });
        return plan;
    }

    public static boolean isValid(Plan plan) {
        return describeFault(plan).isEmpty();
    }

    private static Optional<String> describeFault(Plan plan) {
        if (plan.waves().stream().anyMatch(wave -> wave.objects().isEmpty())) {
            return Optional.of("it has an empty wave");
        }
        if (plan.waves().stream().mapToLong(wave -> wave.objects().size()).sum()
                > plan.graph().size()) {
            return Optional.of("an object is planned twice");
        }
        return RuleChecker.violations(plan.assignment(), plan.problem()).stream()
                .findFirst()
                .or(() -> disorderInWave(plan))
                .map(broken -> "the object with id %s breaks the rule '%s'"
                        .formatted(
                                plan.graph().unit(broken.object()).id(),
                                broken.rule().word()));
    }

    private static Optional<RuleViolation> disorderInWave(Plan plan) {
        Digraph needs = plan.graph().allNeeds();
        PrecedenceRanks ranks = plan.problem().ranks().hardOnly();
        int rank = 0;
        for (int object : plan.order()) {
            for (int edge = needs.firstEdge(object); edge < needs.endEdge(object); edge++) {
                int needed = needs.target(edge);
                if (plan.position(needed) > plan.position(object)
                        && !plan.graph().areInOneComponent(object, needed)) {
                    return Optional.of(new RuleViolation(RuleViolation.Rule.ORDER, object, needed));
                }
            }
            int stage = plan.problem().stageOf(object);
            if (ranks.lastRank(stage) < rank) {
                return Optional.of(new RuleViolation(RuleViolation.Rule.PRIORITY, object, object));
            }
            rank = Math.max(rank, ranks.firstRank(stage));
        }
        return Optional.empty();
    }
}
