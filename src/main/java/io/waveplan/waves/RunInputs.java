package io.waveplan.waves;

import io.waveplan.intake.EstateLoader;
import io.waveplan.intake.WaveTable;
import io.waveplan.intake.input.DiskInput;
import io.waveplan.intake.input.InputLimits;
import io.waveplan.platform.access.ProjectRoots;
import io.waveplan.platform.connections.Connections;
import io.waveplan.report.StartingPoint;
import io.waveplan.waves.source.EstateSource;
import io.waveplan.waves.store.PlanRun;
import io.waveplan.waves.store.StoredEstates;
import io.waveplan.waves.store.StoredUploads;
import java.io.IOException;
import java.util.List;
import org.springframework.stereotype.Component;

/** Opens what a run is made from: its estate, and the plan that it starts from. */
@Component
public final class RunInputs {
    private final StoredUploads uploads;
    private final StoredEstates estates;
    private final ProjectRoots roots;
    private final Connections connections;
    private final WaveService waves;

    RunInputs(
            StoredUploads uploads,
            StoredEstates estates,
            ProjectRoots roots,
            Connections connections,
            WaveService waves) {
        this.uploads = uploads;
        this.estates = estates;
        this.roots = roots;
        this.connections = connections;
        this.waves = waves;
    }

    public EstateLoader sourceOf(PlanRun run) {
        if (run.source() instanceof EstateSource.LiveConnection catalog) {
            return connections.catalog(catalog.connection(), catalog.scope(), run.scope());
        }
        if (run.source() instanceof EstateSource.EarlierRun stored) {
            return estates.sourceOf(waves.planned(stored.runId(), "estateOf"));
        }
        return EstateLoader.of(
                run.source() instanceof EstateSource.ServerPath disk
                        ? new DiskInput(List.of(disk.path()), real -> roots.allows(real, run.scope()))
                        : uploads.inputOf(run.id(), StoredUploads.ESTATE));
    }

    public StartingPoint startOf(PlanRun run, InputLimits limits) throws IOException {
        String basedOn = run.specification().basedOn();
        PlanRun earlier = basedOn == null ? null : waves.planned(basedOn, "basedOn");
        if (earlier != null && earlier.outcome() instanceof PlanRun.Planned planned) {
            limits.meter().willHold(MemoryCosts.ofOutline(planned.objects()));
        }
        return new StartingPoint(
                earlier == null ? null : waves.outlineOf(earlier),
                run.specification().checks()
                        ? WaveTable.read(uploads.inputOf(run.id(), StoredUploads.CHECKED), limits)
                        : null);
    }
}
