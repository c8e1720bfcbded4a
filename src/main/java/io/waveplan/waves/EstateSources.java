package io.waveplan.waves;

import io.waveplan.intake.EstateLoader;
import io.waveplan.intake.input.DiskInput;
import io.waveplan.intake.input.Input;
import io.waveplan.platform.access.Caller;
import io.waveplan.platform.access.ProjectRoots;
import io.waveplan.platform.access.WorkspaceScope;
import io.waveplan.platform.connections.Connections;
import io.waveplan.waves.source.EstateSource;
import io.waveplan.waves.store.PlanRun;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Service;

/** Checks who may read an {@link EstateSource}, and opens it. */
@Service
public class EstateSources {
    private final ProjectRoots roots;
    private final Connections connections;
    private final PlanRunService runs;

    EstateSources(ProjectRoots roots, Connections connections, PlanRunService runs) {
        this.roots = roots;
        this.connections = connections;
        this.runs = runs;
    }

    /** Refuses a source that doesn't exist or isn't the caller's to read, and makes a path real. Nothing is read yet. */
    public EstateSource resolve(EstateSource source, Caller caller, WorkspaceScope access) {
        if (source instanceof EstateSource.ServerPath given) {
            return new EstateSource.ServerPath(
                    roots.resolve(given.path(), access).toString());
        }
        if (source instanceof EstateSource.LiveConnection live) {
            connections.require(live.connection(), access, "connection");
            live.scopeOrDefault().check();
        } else if (source instanceof EstateSource.EarlierRun earlier) {
            runs.getSucceeded(caller, earlier.runId(), "estateOf");
        }
        return source;
    }

    /** Takes a resolved source. The right to a connection and to each file is checked again as it is read. */
    public EstateLoader loaderOf(EstateSource source, WorkspaceScope access) {
        if (source instanceof EstateSource.LiveConnection live) {
            return connections.catalog(live.connection(), live.scopeOrDefault(), access);
        }
        if (source instanceof EstateSource.EarlierRun earlier) {
            PlanRun run = runs.getSucceeded(earlier.runId(), "estateOf");
            return (limits, progress) -> runs.readEstate(run, size -> {
                limits.check(size.units(), size.edges());
                limits.meter().willHold(MemoryCosts.ofText(size.textLength()));
            });
        }
        return EstateLoader.of(filesOf(source, access).orElseThrow());
    }

    /** The files of a resolved source. A connection and an earlier run have none. */
    public Optional<Input> filesOf(EstateSource source, WorkspaceScope access) {
        if (source instanceof EstateSource.ServerPath real) {
            return Optional.of(new DiskInput(List.of(Path.of(real.path())), file -> roots.allows(file, access)));
        }
        return source instanceof EstateSource.Upload upload ? Optional.of(upload.files()) : Optional.empty();
    }
}
