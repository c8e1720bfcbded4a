package io.waveplan.projects.model.waves;

import io.waveplan.projects.model.Project;
import io.waveplan.projects.model.UnmetNeed;
import io.waveplan.projects.model.Wave;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Guards approved waves against objects that come into scope. */
public final class Admission {
    private Admission() {}

    /** Refuses a change, within one catalog, after which an approved wave would stand before a need where it didn't. */
    public static void requireApprovalsHold(Project before, Project after) {
        for (Wave wave : after.waves().values()) {
            if (wave.isDraft() || wave.isFrozen()) {
                continue;
            }
            Set<UnmetNeed> known = new HashSet<>(before.order().breaksOf(wave));
            List<UnmetNeed> fresh = after.order().breaksOf(wave).stream()
                    .filter(unmet -> !known.contains(unmet))
                    .toList();
            if (!fresh.isEmpty()) {
                throw WaveApprovals.orderBroken(
                        after, wave, fresh, "would stand before something it needs", "Withdraw its approval first.");
            }
        }
    }
}
