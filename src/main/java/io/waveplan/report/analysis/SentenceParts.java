package io.waveplan.report.analysis;

import io.waveplan.estate.Exclusion;
import io.waveplan.planning.problem.PlanningProblem;

/** The parts of sentences that several messages share. */
public final class SentenceParts {
    private SentenceParts() {}

    /** Such as "the use case 'Billing'" or "the view phase". */
    public static String group(PlanningProblem problem, int object) {
        return switch (problem.kindOf(object)) {
            case PRIORITY -> "the priority";
            case USE_CASE -> "the use case '" + problem.priorityGroups().useCaseOf(object) + "'";
            case TABLE, VIEW, FUNCTION, PROCEDURE ->
                "the " + problem.kindOf(object).word() + " phase";
            case ETL -> "the ETL phase";
            case MIXED -> "the regular objects";
            case FOUNDATION -> "the containers and helpers";
            case LEVEL -> "level " + problem.levelOf(object);
            case LARGE_TABLE -> "the large tables of level " + problem.levelOf(object);
            case REVIEW -> "what is to be reviewed in level " + problem.levelOf(object);
        };
    }

    /** The rest of a sentence on why the object can't be where the other is. */
    public static String groupConflict(PlanningProblem problem, int object, int other) {
        if (problem.groupOf(object) == problem.groupOf(other)) {
            return problem.goesWithHelpers(object)
                    ? "goes with the converter's helpers, which come first"
                    : "has to follow the converter's helpers";
        }
        return "belongs to %s, which comes %s %s"
                .formatted(
                        group(problem, object),
                        problem.groupOf(object) < problem.groupOf(other) ? "before" : "after",
                        group(problem, other));
    }

    /** Such as "wave 3" or "waves 3 to 5", from numbers that start at 0. */
    public static String waves(int first, int last) {
        return first == last ? "wave " + (first + 1) : "waves " + (first + 1) + " to " + (last + 1);
    }

    /** A cycle that stays whole is placed as one, so what is said of a member holds for the cycle. */
    public static String itOrItsCycle(PlanningProblem problem, int object) {
        return problem.graph().isInCycle(object) && !problem.isInSplitCycle(object) ? "its cycle" : "it";
    }

    /** A sentence on why a unit isn't planned. */
    public static String exclusion(Exclusion reason) {
        return switch (reason) {
            case MISSING -> "The input refers to it, but doesn't define it.";
            case OUT_OF_SCOPE -> "It is out of scope.";
            case EXCLUDED -> "A pattern of exclude matches it.";
            case TEMP_TABLE -> "It is a temporary table.";
            case BUILT_IN -> "It is part of the database system.";
            default -> "No CREATE stands behind it.";
        };
    }
}
