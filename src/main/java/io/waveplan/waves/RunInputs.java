package io.waveplan.waves;

import io.waveplan.intake.EstateSource;
import io.waveplan.intake.WaveTable;
import io.waveplan.intake.input.DiskInput;
import io.waveplan.intake.input.InputLimits;
import io.waveplan.platform.access.ProjectRoots;
import io.waveplan.platform.connections.Connections;
import io.waveplan.report.StartingPoint;
import java.io.IOException;
import java.util.List;
import org.springframework.stereotype.Component;

/** Opens what a run is made from: its estate, and the plan that it starts from. */
@Component
public final class RunInputs {
    private final Uploads uploads;
    private final StoredEstates estates;
    private final ProjectRoots roots;
    private final Connections connections;
    private final WaveService waves;

    RunInputs(Uploads uploads, StoredEstates estates, ProjectRoots roots, Connections connections, WaveService waves) {
        this.uploads = uploads;
        this.estates = estates;
        this.roots = roots;
        this.connections = connections;
        this.waves = waves;
    }

    public EstateSource sourceOf(Run run) {
        if (run.origin() instanceof Origin.Catalog catalog) {
            return connections.catalog(catalog.connection(), catalog.scope(), run.scope());
        }
        if (run.origin() instanceof Origin.Stored stored) {
            return estates.sourceOf(waves.planned(stored.runId(), "estateOf"));
        }
        return EstateSource.of(
                run.origin() instanceof Origin.Disk disk
                        ? new DiskInput(List.of(disk.path()), real -> roots.allows(real, run.scope()))
                        : uploads.inputOf(run.id(), Uploads.ESTATE));
    }

    public StartingPoint startOf(Run run, InputLimits limits) throws IOException {
        String basedOn = run.basis().basedOn();
        Run earlier = basedOn == null ? null : waves.planned(basedOn, "basedOn");
        if (earlier != null && earlier.outcome() instanceof Run.Planned planned) {
            limits.meter().willHold(MemoryCosts.ofOutline(planned.objects()));
        }
        return new StartingPoint(
                earlier == null ? null : waves.outlineOf(earlier),
                run.basis().checks() ? WaveTable.read(uploads.inputOf(run.id(), Uploads.CHECKED), limits) : null);
    }
}
