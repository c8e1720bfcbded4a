package io.waveplan.projects.model.messages;

import java.util.Locale;

/** Every way in which the model refuses a verb, with the API's code and sentence: what stands in the way, and the next step. */
public enum RefusalReason {
    // The project as a whole.
    NO_CATALOG("The project has no catalog to plan. Load one first."),
    PROJECT_STARTED(
            "Deployment has begun, and its progress holds for this target only. An admin can change it with POST /projects/%s/target, which resets that."),
    OTHER_TARGET(
            "The project deploys to '%s', not to '%s'. Leave target out, or change it with POST /projects/%s/target."),
    TARGET_MOVED(
            "other-target",
            "The connection '%s' no longer opens the database that the project has deployed to. Have it pointed back, or take the new one with POST /projects/%s/target."),
    TARGETS_SPLIT(
            "other-target",
            "Earlier runs deployed to several targets: %s. Choose the project's one with POST /projects/%s/target."),
    TARGET_CHANGE_UNCONFIRMED(
            "confirm-required",
            "Changing the target opens tasks of %d object(s) again, for good. Add confirm, with dryRun=true to see the result first."),
    DELETION_NEEDS_ADMIN("forbidden", "A wave of this project has started, so only an admin can delete it."),
    DELETION_UNCONFIRMED(
            "confirm-required",
            "Deleting the project loses its waves, progress and history for good. Add confirm=true."),
    GENERATION_UNCONFIRMED(
            "confirm-required",
            "Generating replaces the draft %s. Add confirm, with dryRun=true to see the result first."),
    UNKNOWN_IDS("object-not-found", "The catalog has no object %s. Give ids from the project's objects."),
    TAKE_OVER_NEEDS_ADMIN("forbidden", "Only an admin can take a claim over. Ask its owner to release it."),

    // A wave. The first value is its number.
    UNKNOWN_WAVE("wave-not-found", "The project has no wave %d. Give a number from its list of waves."),
    WAVE_LOCKED("Wave %d is approved, which locks its members. Withdraw the approval first."),
    WAVE_FROZEN("Wave %d has started, so it is frozen. To take an object out, skip it and then unskip it."),
    WAVE_EMPTY("Wave %d has no objects. Move some into it, or delete it."),
    WAVE_NEEDED("Wave %d is needed by the approved %s. Withdraw those first, or add cascade=true."),
    WAVE_NOT_APPROVED("Wave %d is a draft. Approve it first."),
    NEEDS_NOT_APPROVED("Wave %d needs objects of the draft %s. Approve those first."),
    NEEDS_NOT_DONE("Wave %d depends on the unfinished %s. Finish or skip what is left there."),
    DRAFT_OUT_OF_ORDER(
            "order-broken",
            "Wave %d stands before something it needs: %s. Move what it needs into it or before it; cascade does that."),
    APPROVED_WAVE_OUT_OF_ORDER(
            "order-broken",
            "Wave %d stands before something it needs: %s. Withdraw its approval and mend the order, or exclude the need."),
    WOULD_BREAK_APPROVED_WAVE(
            "order-broken", "Wave %d would stand before something it needs: %s. Withdraw its approval first."),

    // An object. The first value is its name.
    OBJECT_MISSING("object-not-found", "%s is missing from the catalog. Load it, or waive it."),
    OBJECT_EXCLUDED("%s is excluded. Include it first."),
    OBJECT_FINISHED("%s is finished."),
    ONLY_DEFERRED_LEFT(
            "object-finished",
            "%s has completed its tasks, and only its deferred statements are left. Run its wave again, or skip those with skipDeferred."),
    NOTHING_DEFERRED("%s has no deferred statements to skip."),
    OBJECT_SKIPPED("%s is skipped. Unskip it first."),
    OBJECT_HELD_UP("%s is held up by something skipped. Unskip that first."),
    ALREADY_CLAIMED("%s is claimed by %s, since %s. Ask them to release it, or an admin to add takeOver."),
    WRONG_TASK("%s is at the task %s, not %s. Report that one."),
    UNCONVERTED("%s has no package folder, so it can't be stabilized. Convert it, and load the catalog again."),
    BLOCKED_BY_OBJECT_IN_SCOPE("blocked", "%s is blocked: %s. Deploy that first, or skip this."),
    BLOCKED_BY_OBJECT_OUT_OF_SCOPE(
            "blocked", "%s is blocked: %s. Waive that if it exists on the target, or isn't needed."),
    NOT_FAILED("%s has no failed task to try again."),
    NOT_IN_STARTED_WAVE(
            "wave-not-started", "%s is in no wave that has started, so it can't be skipped. Move it or exclude it."),
    NOT_SKIPPED("%s isn't skipped. An object that is held up comes back when what holds it up is unskipped."),
    NOTHING_TO_WAIVE("%s is in scope, and needs nothing that is missing or excluded."),
    IN_APPROVED_WAVE("wave-locked", "%s is in wave %d, which is approved. Withdraw the approval first."),
    IN_STARTED_WAVE("wave-frozen", "%s is in wave %d, which has started. Skip it and unskip it to take it out."),
    CASCADES_FROM_APPROVED_WAVE(
            "wave-locked",
            "%s would have to come along, but is in wave %d, which is approved. Withdraw the approval first."),
    CASCADES_FROM_STARTED_WAVE(
            "wave-frozen",
            "%s would have to come along, but is in wave %d, which has started. Skip it and unskip it to take it out."),
    NEEDS_LEAVING_OBJECT("order-broken", "%s is to stay, but needs an object that is to leave. Keep both, or neither."),
    PINS_CONFLICT(
            "order-broken",
            "%s is pinned to wave %d, but it or something it needs is pinned to a later one. Change a pin.");

    private final String code;
    private final String format;

    /** A reason whose name is its code, so it can't be renamed. */
    RefusalReason(String format) {
        this.code = name().toLowerCase(Locale.ROOT).replace('_', '-');
        this.format = format;
    }

    RefusalReason(String code, String format) {
        this.code = code;
        this.format = format;
    }

    public String code() {
        return code;
    }

    public String format() {
        return format;
    }
}
