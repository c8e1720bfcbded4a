package io.waveplan.planning.rules;

import com.fasterxml.jackson.annotation.JsonValue;
import io.waveplan.planning.problem.PlanningProblem;
import java.util.Locale;

/**
 * A rule that some waves break.
 *
 * @param object the object at fault; for {@link Rule#SIZE}, the first of the wave
 * @param other the object that it is at odds with; itself where there is none
 */
public record RuleViolation(Rule rule, int object, int other) {
    /** The rules that a division into waves can break. */
    public enum Rule {
        /** The object is in no wave. */
        COMPLETE,
        /** It needs the other, which is in a later wave. */
        ORDER,
        /** It is in a cycle with the other, which is in another wave. */
        CYCLE,
        SIZE,
        PIN,
        /** One of the two is a helper or needed by one, and comes after the other. */
        HELPERS,
        PRIORITY,
        USE_CASE,
        ORDERING;

        @JsonValue
        public String word() {
            return this == USE_CASE ? "useCase" : name().toLowerCase(Locale.ROOT);
        }
    }

    /** The fault of an object that is out of order with one of another rank. The rule is that of the lower rank. */
    static RuleViolation ofRanks(PlanningProblem problem, int object, int other) {
        int first = problem.stageOf(object) < problem.stageOf(other) ? object : other;
        Rule rule = switch (problem.kindOf(first)) {
            case PRIORITY -> Rule.PRIORITY;
            case USE_CASE -> Rule.USE_CASE;
            default -> Rule.ORDERING;
        };
        return new RuleViolation(
                problem.groupOf(object) == problem.groupOf(other) ? Rule.HELPERS : rule, object, other);
    }
}
