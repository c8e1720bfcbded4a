package io.waveplan.analysis;

import io.waveplan.intake.WaveTable;
import io.waveplan.planning.Ordering;
import io.waveplan.planning.PlanOptions;
import org.jspecify.annotations.Nullable;

/**
 * What a plan starts from, besides its estate.
 *
 * @param earlier the plan to repair; with a table, the plan that gives its waves their keys
 * @param table a plan made elsewhere, to check and repair
 */
public record Start(@Nullable Outline earlier, @Nullable WaveTable table) {
    public static final Start FRESH = new Start(null, null);

    /** The options that a request's are laid over. A plan made elsewhere is held to no ordering that wasn't asked for. */
    public static PlanOptions defaults(@Nullable PlanOptions earlier, boolean checking) {
        return earlier != null ? earlier : checking ? PlanOptions.DEFAULT.with(Ordering.NONE) : PlanOptions.DEFAULT;
    }
}
