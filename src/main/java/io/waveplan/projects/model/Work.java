package io.waveplan.projects.model;

import java.time.Instant;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * All that people have reported or decided about one unit. It outlives reloads, by the unit's id.
 *
 * @param skipped the reason, if it is skipped
 * @param scoping null where the catalog and the project's scope decide
 */
public record Work(
        Tasks tasks,
        @Nullable Claim claim,
        @Nullable String skipped,
        @Nullable Scoping scoping,
        Waivers waivers) {
    public static final Work NONE = new Work(Tasks.NONE, null, null, null, Waivers.NONE);

    public record Claim(String owner, Instant since, Instant refreshed) {}

    /** The last time that somebody excluded or included it. */
    public record Scoping(boolean included, @Nullable String reason) {}

    /**
     * Needs that block nothing although they are missing or excluded.
     *
     * @param forAll whether nothing has to wait for this unit
     * @param needs the ids of the units that this object doesn't have to wait for
     */
    public record Waivers(boolean forAll, Set<String> needs) {
        static final Waivers NONE = new Waivers(false, Set.of());

        public Waivers {
            needs = Set.copyOf(needs);
        }
    }

    Work with(Tasks next) {
        return next.equals(tasks) ? this : new Work(next, claim, skipped, scoping, waivers);
    }

    Work with(Scoping next) {
        return new Work(tasks, claim, skipped, next, waivers);
    }

    Work with(Waivers next) {
        return new Work(tasks, claim, skipped, scoping, next);
    }

    Work claimed(@Nullable Claim next) {
        return new Work(tasks, next, skipped, scoping, waivers);
    }

    Work skippedFor(@Nullable String reason) {
        return new Work(tasks, claim, reason, scoping, waivers);
    }
}
