package io.waveplan.waves;

import io.waveplan.analysis.explain.Explainer;
import io.waveplan.intake.Reading;
import io.waveplan.memory.MemoryBudget;
import io.waveplan.memory.SpareCache;
import io.waveplan.planning.Plan;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.function.Uncheck;
import org.springframework.stereotype.Component;

/** The plans that are being asked about, each with its graph in memory. A plan never changes, so none goes stale. */
@Component
final class OpenPlans {
    private final SpareCache<String, Open> plans;
    private final StoredEstates estates;
    private final WaveService waves;
    private final MemoryBudget memory;

    private record Open(Explainer explainer, long bytes) {}

    OpenPlans(StoredEstates estates, WaveService waves, MemoryBudget memory) {
        this.estates = estates;
        this.waves = waves;
        this.memory = memory;
        this.plans = memory.cache(Open::bytes);
    }

    /** Requests that want the same plan at once wait for one reading. */
    Explainer of(Run run) {
        return plans.get(run.id(), () -> Uncheck.get(() -> open(run))).explainer;
    }

    private Open open(Run run) throws IOException {
        List<MemoryBudget.Claim> claims = new ArrayList<>();
        long[] bytes = {0};
        try {
            Reading reading = estates.read(run, size -> {
                bytes[0] = MemoryCosts.ofOpenPlan(size);
                claims.add(memory.await(
                        bytes[0] + MemoryCosts.STREAM + MemoryCosts.ofOutline(size.units()),
                        run.scope().workspace()));
            });
            Plan plan = waves.outlineOf(run)
                    .restore(reading.estate())
                    .orElseThrow(() -> new IllegalStateException("The stored plan doesn't fit its estate"));
            return new Open(new Explainer(plan), bytes[0]);
        } finally {
            claims.forEach(MemoryBudget.Claim::close);
        }
    }
}
