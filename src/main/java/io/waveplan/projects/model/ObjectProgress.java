package io.waveplan.projects.model;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Instant;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * All that people have reported or decided about one unit. It outlives reloads, by the unit's id.
 *
 * @param skipped the reason, if it is skipped
 * @param scopeOverride null where the catalog and the project's scope decide
 */
public record ObjectProgress(
        TaskProgress tasks,
        @Nullable ObjectClaim claim,
        @Nullable String skipped,
        @JsonProperty("scoping") @Nullable ScopeOverride scopeOverride,
        Waivers waivers,
        @Nullable DeferredStatements deferred) {
    public static final ObjectProgress NONE =
            new ObjectProgress(TaskProgress.NONE, null, null, null, Waivers.NONE, null);

    public record ObjectClaim(String owner, Instant since, Instant refreshed) {}

    /** The last time that somebody excluded or included it. */
    public record ScopeOverride(boolean included, @Nullable String reason) {}

    /**
     * Needs that block nothing although they are missing or excluded.
     *
     * @param forAll whether nothing has to wait for this unit
     * @param needs the ids of the units that this object doesn't have to wait for
     */
    public record Waivers(boolean forAll, Set<String> needs) {
        public static final Waivers NONE = new Waivers(false, Set.of());

        public Waivers {
            needs = Set.copyOf(needs);
        }
    }

    public ObjectProgress with(TaskProgress next) {
        return next.equals(tasks) ? this : new ObjectProgress(next, claim, skipped, scopeOverride, waivers, deferred);
    }

    public ObjectProgress with(ScopeOverride next) {
        return new ObjectProgress(tasks, claim, skipped, next, waivers, deferred);
    }

    public ObjectProgress with(Waivers next) {
        return new ObjectProgress(tasks, claim, skipped, scopeOverride, next, deferred);
    }

    public ObjectProgress claimed(@Nullable ObjectClaim next) {
        return new ObjectProgress(tasks, next, skipped, scopeOverride, waivers, deferred);
    }

    public ObjectProgress skippedFor(@Nullable String reason) {
        return new ObjectProgress(tasks, claim, reason, scopeOverride, waivers, deferred);
    }

    public ObjectProgress deferring(@Nullable DeferredStatements next) {
        return new ObjectProgress(tasks, claim, skipped, scopeOverride, waivers, next);
    }
}
