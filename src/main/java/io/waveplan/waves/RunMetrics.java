package io.waveplan.waves;

import io.micrometer.core.instrument.DistributionSummary;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.waveplan.platform.memory.MemoryBudget;
import io.waveplan.waves.store.PlanRun;
import io.waveplan.waves.store.PlanRun.PlanRunStatus;
import io.waveplan.waves.store.RunRepository;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.springframework.stereotype.Component;

/** The figures for Prometheus. No label holds anything that a caller chose. */
@Component
public final class RunMetrics {
    private static final Duration[] TIME_BUCKETS = IntStream.of(100, 500, 2_000, 10_000, 60_000, 300_000)
            .mapToObj(Duration::ofMillis)
            .toArray(Duration[]::new);

    private final MeterRegistry registry;

    RunMetrics(MeterRegistry registry, RunRepository runs, MemoryBudget memory) {
        this.registry = registry;
        for (PlanRunStatus status : List.of(PlanRunStatus.QUEUED, PlanRunStatus.RUNNING)) {
            Gauge.builder("waveplan.runs", () -> runs.count(status))
                    .tag("status", status.word())
                    .register(registry);
        }
        Gauge.builder("waveplan.memory.budget", memory::total).baseUnit("bytes").register(registry);
        Gauge.builder("waveplan.memory.claimed", memory::claimed)
                .baseUnit("bytes")
                .register(registry);
    }

    void uploaded(long bytes) {
        registry.summary("waveplan.upload.bytes").record((double) bytes);
    }

    public void requeued() {
        registry.counter("waveplan.runs.put.off").increment();
    }

    void ended(PlanRun.RunOutcome outcome, Duration queued, Duration running) {
        timer("waveplan.run.queued").register(registry).record(queued);
        timer("waveplan.run.duration")
                .tag(
                        "outcome",
                        outcome instanceof PlanRun.Failed failed
                                ? failed.problem().getCode()
                                : "succeeded")
                .register(registry)
                .record(running);
        if (outcome instanceof PlanRun.Planned planned) {
            DistributionSummary.builder("waveplan.run.objects")
                    .serviceLevelObjectives(1e3, 1e4, 1e5, 1e6)
                    .register(registry)
                    .record(planned.objects());
        }
    }

    private static Timer.Builder timer(String name) {
        return Timer.builder(name).serviceLevelObjectives(TIME_BUCKETS);
    }
}
