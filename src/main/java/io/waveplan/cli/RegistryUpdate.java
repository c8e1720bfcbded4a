package io.waveplan.cli;

import io.waveplan.intake.format.ShortList;
import io.waveplan.intake.registry.documents.UnitState;
import io.waveplan.intake.registry.writeback.RegistryFolder;
import io.waveplan.intake.registry.writeback.WriteBackException;
import io.waveplan.report.sections.PlanReport;
import io.waveplan.report.sections.PlannedObject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** What {@code --update-registry} does: each planned object gets its wave and its place in it. */
final class RegistryUpdate {
    private RegistryUpdate() {}

    static RegistryFolder.WriteBackResult run(RegistryFolder registry, PlanReport report, Path planFile)
            throws IOException {
        Map<String, UnitState> states = new HashMap<>();
        int[] placed = new int[report.statistics().waves() + 1];
        for (PlannedObject object : report.objects()) {
            int wave = object.partitionNumber();
            states.put(object.id(), UnitState.placed(wave, ++placed[wave]));
        }
        try {
            return registry.update(() -> states, RegistryFolder.LOCK_TIMEOUT);
        } catch (WriteBackException e) {
            throw new IOException(e.getMessage() + " The plan is in " + planFile + ".", e);
        }
    }

    static String describe(RegistryFolder.WriteBackResult result) {
        String counts = String.format(Locale.ROOT, "%,d updated, %,d unchanged", result.changed(), result.unchanged());
        return result.unknownIds().isEmpty() ? counts : counts + "; it lacks " + ShortList.of(result.unknownIds(), 5);
    }
}
