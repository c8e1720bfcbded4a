package io.waveplan.report.text;

import io.waveplan.planning.Brief;

/** The words for the groups that objects are in, which explanations, moves and checks share. */
public final class GroupPhrases {
    private GroupPhrases() {}

    /** Such as "the use case 'Billing'" or "the view phase". */
    public static String group(Brief brief, int object) {
        return switch (brief.kindOf(object)) {
            case PRIORITY -> "the priority";
            case USE_CASE -> "the use case '" + brief.precedence().useCaseOf(object) + "'";
            case TABLE, VIEW, FUNCTION, PROCEDURE ->
                "the " + brief.kindOf(object).word() + " phase";
            case ETL -> "the ETL phase";
            case MIXED -> "the regular objects";
            case FOUNDATION -> "the containers and helpers";
            case LEVEL -> "level " + brief.levelOf(object);
            case LARGE_TABLE -> "the large tables of level " + brief.levelOf(object);
            case REVIEW -> "what is to be reviewed in level " + brief.levelOf(object);
        };
    }

    /** The rest of a sentence on why the object can't be where the other is. */
    public static String apart(Brief brief, int object, int other) {
        if (brief.groupOf(object) == brief.groupOf(other)) {
            return brief.goesWithHelpers(object)
                    ? "goes with the converter's helpers, which come first"
                    : "has to follow the converter's helpers";
        }
        return "belongs to %s, which comes %s %s"
                .formatted(
                        group(brief, object),
                        brief.groupOf(object) < brief.groupOf(other) ? "before" : "after",
                        group(brief, other));
    }

    /** Such as "wave 3" or "waves 3 to 5", from numbers that start at 0. */
    public static String waves(int first, int last) {
        return first == last ? "wave " + (first + 1) : "waves " + (first + 1) + " to " + (last + 1);
    }
}
