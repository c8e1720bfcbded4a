package io.waveplan.report;

import io.waveplan.intake.WaveTable;
import io.waveplan.planning.options.Ordering;
import io.waveplan.planning.options.PlanOptions;
import io.waveplan.report.compare.EarlierPlan;
import org.jspecify.annotations.Nullable;

/**
 * What a plan starts from, besides its estate.
 *
 * @param earlier the plan to repair; with a table, the plan that gives its waves their keys
 * @param table a plan made elsewhere, to check and repair
 */
public record StartingPoint(
        @Nullable EarlierPlan earlier, @Nullable WaveTable table) {
    public static final StartingPoint FRESH = new StartingPoint(null, null);

    /** The options that a request's are laid over. A plan made elsewhere is held to no ordering that wasn't asked for. */
    public static PlanOptions defaultOptions(@Nullable PlanOptions earlier, boolean checking) {
        return earlier != null ? earlier : checking ? PlanOptions.DEFAULT.with(Ordering.NONE) : PlanOptions.DEFAULT;
    }
}
