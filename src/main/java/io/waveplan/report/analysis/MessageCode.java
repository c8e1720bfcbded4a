package io.waveplan.report.analysis;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The sentences of a plan. The JSON gives a reason or a violation with a code of its own, which several sentences may
 * share. The arguments of {@link #with} fill the {@code %s} in turn.
 */
public enum MessageCode {
    // Warnings
    UNMATCHED_PATTERN("The pattern '%s' matches no planned object."),
    UNMATCHED_PATTERN_WITH_SUGGESTION("The pattern '%s' matches no planned object. The nearest names are %s."),
    OBSOLETE_IGNORED_EDGE("The ignored need of '%s' for '%s' is no longer in the estate."),
    OBSOLETE_ADDED_EDGE("The need of '%s' for '%s' isn't added, as one of them is gone."),
    OBSOLETE_PIN("The pin of '%s' has no effect, as that object is no longer planned."),
    EMPTY_USE_CASE("The use case '%s' has no wave: all that it needs comes earlier."),
    NO_KNOWN_WRITERS("No dependency is known to write a table, so the use cases hold no job that loads theirs."),
    LIMIT_WITHOUT_SIZES("%s has no effect, as the input gives no %s. Add a table of sizes."),
    PINS_RENUMBERED("Pins have followed their waves to new numbers: %s."),
    RENUMBERED_PIN("'%s' from %s to %s"),
    PINS_AGAINST_ORDERING(
            "The pins put %s object(s) out of turn with the ordering '%s'. While they do, it forces no move in a re-plan."),
    ADDED_EDGE_IN_CYCLE("The added need of %s for %s is part of a cycle, so it may be deferred."),
    UNKNOWN_TYPE("The type %s is unknown: its %s object(s) are planned like procedures."),
    APPROXIMATE_REPAIR(
            "So much of the earlier plan was out of order that its repair may move more objects than it has to."),

    // Why a wave's size is outside the range
    LARGE_CYCLE("These %s objects are one cycle, which stays in one wave."),
    OBJECT_OVER_LIMIT("This object has its own wave: it holds %s."),
    CYCLE_OVER_LIMIT("This cycle has its own wave: it holds %s."),
    SMALL_LEVEL("Level ordering keeps levels apart, so minSize doesn't apply."),
    SMALL_ESTATE("The estate has no more objects."),
    SMALL_GROUP("These are all the objects of %s, which shares no wave with others."),
    SMALL_AFTER_REPAIR("Moving few objects of the earlier plan counts for more than minSize."),
    SMALL_AFTER_PINS("The waves were cut without the pins, and these count for more than minSize."),
    NO_BETTER_CUT("No way to cut these objects into waves of %s to %s, with every cycle whole, has fewer small waves."),
    NO_BETTER_CUT_WITHIN_LIMITS(
            "No way to cut these objects into waves of %s to %s, with every cycle whole and within maxBytes and maxEffortHours, has fewer small waves."),

    // What a wave holds too much of
    TOO_MANY_OBJECTS("%s objects, and maxSize is %s"),
    TOO_MANY_BYTES("%s bytes, and maxBytes is %s"),
    TOO_MUCH_EFFORT("%s hours of effort, and maxEffortHours is %s"),
    TOO_MUCH("more than its limits allow"),

    // Why an object is in its wave
    PINNED("pin", "It is pinned to wave %s."),
    IN_PRIORITY("priority", "It goes with the priority, in %s: %s."),
    IN_USE_CASE("useCase", "It goes with the use case '%s', in %s: %s."),
    IS_SEED("it %s"),
    WRITES_FOR_SEED("it writes %s, which is read for %s, which %s"),
    NEEDED_FOR_SEED("it is needed for %s, which %s"),
    SEED_MATCHES("matches '%s'"),
    SEED_IS_HELPER("is one of the converter's helpers"),
    IS_HELPER("helpers", "It is one of the converter's helpers, and the helpers come first."),
    NEEDED_BY_HELPER("helpers", "A helper of the converter needs it, and the helpers come first."),
    IN_CYCLE("cycle", "It is in a cycle of %s objects, which stays in one wave."),
    IN_SPLIT_CYCLE(
            "cycle", "It is in a cycle of %s objects, which is split over several waves, with some needs deferred."),
    PULLED_FORWARD("pulledForward", "It is deployed before others of its type, as %s of %s needs it."),
    IN_ORDERING_GROUP("ordering", "With the ordering '%s' it belongs to %s, in %s."),
    NO_NEEDS("needs", "It needs no planned object."),
    NO_NEEDS_OUTSIDE_CYCLE("needs", "It has no needs but those of its cycle."),
    LATEST_NEED("needs", "The last thing that %s needs is %s, in wave %s."),
    LATEST_INDIRECT_NEED(
            "needs", "The last thing that %s needs is %s, in wave %s, through an object that no wave deploys."),
    EARLIEST_DEPENDENT("neededBy", "The first thing that needs %s is %s, in wave %s."),
    EARLIEST_DEPENDENT_PINNED("neededBy", "The first thing that needs %s is %s, in wave %s, where it is pinned."),
    WITH_NEIGHBOURS(
            "company",
            "Its wave holds %s of the %s objects that it needs or is needed by, so they are tested together."),
    WHERE_THERE_IS_ROOM(
            "company",
            "No need ties it to this very wave. Within those bounds it goes where there is room, and where waves wait for few others."),
    GIVES_WAY("needs", "It uses %s as it runs, but doesn't wait for that, which would close a cycle."),
    FLAGGED("review", "It may need more than is known: %s"),
    BLOCKED("blocked", "It needs %s, which no wave deploys (%s)."),
    BLOCKED_BY_SEVERAL("blocked", "It needs %s, which no wave deploys (%s), and %s more such."),
    NOT_PLANNED("notPlanned", "%s It is in no wave. Planned objects that need it: %s."),

    // Why an object has left its earlier wave
    MOVED_AFTER_NEED("needs", "%s needs %s, which is in wave %s."),
    MOVED_BEFORE_DEPENDENT("neededBy", "%s is needed by %s, which is in wave %s."),
    MOVED_WITH_CYCLE("cycle", "It is in a cycle with %s, which is in wave %s."),
    MOVED_BY_PIN("pin", "It is pinned there."),
    MOVED_FOR_ROOM("size", "Its earlier wave has no room for it."),
    MOVED_FOR_HELPERS("helpers", "It %s."),
    MOVED_FOR_PRIORITY("priority", "It %s."),
    MOVED_FOR_USE_CASE("useCase", "It %s."),
    MOVED_FOR_ORDERING("ordering", "It %s."),
    JOINED_FOR_PRIORITY("priority", "It belongs to the priority, which takes the fewest waves."),
    JOINED_FOR_MIN_SIZE("minSize", "Its wave was joined with a neighbour, as minSize was raised."),
    WAVE_REMOVED("regrouped", "Its earlier wave isn't in this plan."),
    REGROUPED("regrouped", "The waves were drawn anew around it."),

    // What is wrong with a plan made elsewhere. A broken rule has the rule's code.
    OBJECT_IN_WAVE("%s in wave %s"),
    OBJECT_IN_NO_WAVE("%s is in no wave"),
    BREAKS_COMPLETENESS("%s."),
    BREAKS_ORDER("%s needs %s."),
    BREAKS_CYCLE("%s is in a cycle with %s."),
    BREAKS_PIN("%s is pinned to wave %s."),
    BREAKS_SIZE("Wave %s holds %s."),
    BREAKS_GROUP_ORDER("%s %s, such as %s."),
    UNKNOWN_ROW("unknown", "'%s' is no object of the estate."),
    DUPLICATE_ROW("duplicate", "%s is in wave %s and in wave %s. The first counts."),
    ROW_NOT_PLANNED("notPlanned", "%s has a wave, but isn't planned (%s)."),
    GAP_IN_NUMBERING("numbering", "Waves are numbered from 1 without gaps, so wave %s becomes wave %s.");

    private final @Nullable String jsonCode;
    private final String template;

    MessageCode(String template) {
        this(null, template);
    }

    MessageCode(@Nullable String jsonCode, String template) {
        this.jsonCode = jsonCode;
        this.template = template;
    }

    public Message with(Object... values) {
        return new Message(this, List.of(values));
    }

    public String jsonCode() {
        return requireNonNull(jsonCode, this::name);
    }

    String template() {
        return template;
    }
}
