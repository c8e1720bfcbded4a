package io.waveplan.intake.dbt;

import io.waveplan.estate.Unit;
import java.util.List;

/**
 * What a plan needs of a model, seed, snapshot, function or source.
 *
 * @param needs the ids of the nodes that it selects from
 */
record DbtNode(Unit unit, boolean source, List<String> needs, String file) {
    /** Whether dbt pastes its query into those that use it, and creates nothing for it. */
    boolean isEphemeral() {
        return !unit.isPlanned();
    }
}
