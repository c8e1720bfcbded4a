package io.waveplan.planning;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.waveplan.graph.Components;
import io.waveplan.graph.Digraph;
import java.util.Optional;

/**
 * The last step: holds a plan against the {@link Rules}, and its order against its graph, whatever the steps before
 * did. A broken rule is a fault of the planner, and no plan is better than a wrong one. O(n + m).
 */
final class Verifier {
    private Verifier() {}

    /** Throws {@link IllegalStateException} unless the plan keeps every rule. */
    @CanIgnoreReturnValue
    static Plan verified(Plan plan) {
        fault(plan).ifPresent(fault -> {
            throw new IllegalStateException("The plan is wrong: " + fault);
        });
        return plan;
    }

    static Optional<String> fault(Plan plan) {
        if (plan.waves().stream().anyMatch(wave -> wave.objects().isEmpty())) {
            return Optional.of("it has an empty wave");
        }
        if (plan.waves().stream().mapToLong(wave -> wave.objects().size()).sum()
                > plan.graph().size()) {
            return Optional.of("an object is planned twice");
        }
        return Rules.brokenBy(plan.places(), plan.brief()).stream()
                .findFirst()
                .or(() -> disorderInWave(plan))
                .map(broken -> "the object with id %s breaks the rule '%s'"
                        .formatted(
                                plan.graph().unit(broken.object()).id(),
                                broken.rule().word()));
    }

    private static Optional<Violation> disorderInWave(Plan plan) {
        Digraph needs = plan.graph().allNeeds();
        Components components = plan.graph().components();
        Bands bands = plan.brief().bands().firmOnly();
        int band = 0;
        for (int object : plan.order()) {
            for (int edge = needs.firstEdge(object); edge < needs.endEdge(object); edge++) {
                int needed = needs.target(edge);
                if (plan.position(needed) > plan.position(object)
                        && components.containing(needed) != components.containing(object)) {
                    return Optional.of(new Violation(Violation.Rule.ORDER, object, needed));
                }
            }
            int stage = plan.brief().stageOf(object);
            if (bands.lastBandOfStage()[stage] < band) {
                return Optional.of(new Violation(Violation.Rule.PRIORITY, object, object));
            }
            band = Math.max(band, bands.bandOfStage()[stage]);
        }
        return Optional.empty();
    }
}
