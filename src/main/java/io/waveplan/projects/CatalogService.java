package io.waveplan.projects;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.waveplan.estate.InvalidInputException;
import io.waveplan.intake.EstateLoader;
import io.waveplan.intake.catalog.CatalogScope;
import io.waveplan.intake.format.ReadResult;
import io.waveplan.intake.input.DiskInput;
import io.waveplan.intake.input.Input;
import io.waveplan.intake.input.InputLimits;
import io.waveplan.intake.registry.RegistryReader;
import io.waveplan.intake.registry.documents.RegistryDocuments;
import io.waveplan.platform.access.ProjectRoots;
import io.waveplan.platform.access.WorkspaceScope;
import io.waveplan.platform.access.Workspaces;
import io.waveplan.platform.connections.Connections;
import io.waveplan.platform.http.ApiException;
import io.waveplan.platform.http.Problem;
import io.waveplan.platform.memory.InsufficientMemoryException;
import io.waveplan.platform.memory.MemoryBudget;
import io.waveplan.projects.model.ProjectSettings;
import io.waveplan.projects.model.setup.CatalogReload;
import io.waveplan.projects.store.CatalogOrigin;
import io.waveplan.projects.store.CatalogWriter;
import io.waveplan.projects.store.ProjectSnapshot;
import io.waveplan.projects.store.ProjectStore;
import io.waveplan.projects.store.StaleProjectException;
import io.waveplan.projects.store.StoredCatalog;
import io.waveplan.projects.view.LoadReport;
import io.waveplan.waves.ClaimMeter;
import io.waveplan.waves.EarlierEstates;
import io.waveplan.waves.LimitSettings;
import io.waveplan.waves.MemoryCosts;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Loads a project's catalog. The input is read and stored before the project is locked. */
@Service
public class CatalogService {
    private final ProjectTransactions gate;
    private final ProjectStore store;
    private final Workspaces workspaces;
    private final ProjectRoots roots;
    private final Connections connections;
    private final EarlierEstates runs;
    private final MemoryBudget memory;
    private final InputLimits limits;

    /**
     * What is read.
     *
     * @param files null for a connection or a run
     */
    private record CatalogInput(
            String name,
            EstateLoader source,
            @Nullable Input files,
            @Nullable Path path,
            @Nullable String connection,
            @Nullable CatalogScope scope) {
        CatalogInput(String name, EstateLoader source, @Nullable Input files, @Nullable Path path) {
            this(name, source, files, path, null, null);
        }
    }

    CatalogService(
            ProjectTransactions gate,
            ProjectStore store,
            Workspaces workspaces,
            ProjectRoots roots,
            Connections connections,
            EarlierEstates runs,
            MemoryBudget memory,
            LimitSettings limits) {
        this.gate = gate;
        this.store = store;
        this.workspaces = workspaces;
        this.roots = roots;
        this.connections = connections;
        this.runs = runs;
        this.memory = memory;
        this.limits = limits.inputLimits();
    }

    /** Lets a way in refuse an upload before it has received it. */
    public void requireLoadable(ProjectCall call) {
        gate.checkPreconditions(call, gate.header(call));
    }

    /** Takes files that can be read more than once. */
    public WithETag<LoadReport> load(ProjectCall call, String name, Input files) {
        return load(call, settings -> new CatalogInput(name, EstateLoader.of(files), files, null));
    }

    public WithETag<LoadReport> load(ProjectCall call, CatalogRequest request) {
        request.requireOneSource();
        String run = request.estateOf();
        if (run != null) {
            return load(call, settings -> new CatalogInput("the run " + run, runs.of(call.caller(), run), null, null));
        }
        return load(call, settings -> {
            WorkspaceScope access = workspaces.scopeOf(call.caller(), settings.workspace());
            String connection = request.connection();
            if (connection == null) {
                String given = requireNonNull(request.projectPath());
                Path path = roots.resolve(given, access);
                Input files = new DiskInput(List.of(path), real -> roots.allows(real, access));
                return new CatalogInput(given, EstateLoader.of(files), files, path);
            }
            CatalogScope ofProject = new CatalogScope(
                    settings.scope().databases(), settings.scope().schemas());
            CatalogScope scope = requireNonNullElse(request.scope(), ofProject);
            scope.check();
            connections.require(connection, access, "connection");
            return new CatalogInput(
                    scope.describe(connection),
                    connections.catalog(connection, scope, access),
                    null,
                    null,
                    connection,
                    scope.equals(ofProject) ? null : scope);
        });
    }

    private WithETag<LoadReport> load(ProjectCall call, Function<ProjectSettings, CatalogInput> supply) {
        ProjectStore.AppliedChange<CatalogReload.ReloadResult> applied = gate.withRetry(
                call, seen -> loadMetered(call, seen, supply.apply(seen.header().settings())));
        return gate.withETag(applied.after().header(), LoadReport.of(applied.after(), applied.result()));
    }

    private ProjectStore.AppliedChange<CatalogReload.ReloadResult> loadMetered(
            ProjectCall call, ProjectSnapshot seen, CatalogInput input) {
        try (MemoryBudget.MemoryClaim claim = memory.claim(MemoryCosts.ofRun(0, 0))) {
            ClaimMeter meter = new ClaimMeter(claim);
            try {
                return load(call, seen, input, meter);
            } catch (IOException | RuntimeException | OutOfMemoryError e) {
                Throwable cause = meter.causeOf(e);
                if (cause instanceof InvalidInputException invalid) {
                    throw new ApiException(Problem.of(invalid));
                }
                if (cause instanceof InsufficientMemoryException shortage && !shortage.isTemporary()) {
                    throw new ApiException(meter.tooLarge());
                }
                throw cause instanceof RuntimeException unchecked ? unchecked : new IllegalStateException(cause);
            }
        }
    }

    private ProjectStore.AppliedChange<CatalogReload.ReloadResult> load(
            ProjectCall call, ProjectSnapshot seen, CatalogInput input, ClaimMeter meter) throws IOException {
        InputLimits metered = limits.meteredBy(meter);
        ReadResult reading = input.source.read(metered, count -> {});
        meter.willPlan();
        CatalogWriter loaded = store.startCatalog(
                seen.header(), CatalogReload.withRemovedObjects(seen.project(), reading.estate()), call.dryRun());
        try {
            List<String> warnings = new ArrayList<>(reading.warnings());
            if (input.files != null) {
                warnings.addAll(RegistryDocuments.read(input.files, reading, metered, loaded));
            } else if (reading.format().equals(RegistryReader.FORMAT)) {
                warnings.add(
                        "A run keeps no registry documents, so their deployment statuses, ETL packages and SQL are absent. Load the registry itself to get them.");
            }
            StoredCatalog stored = loaded.finish(new CatalogOrigin(
                    input.name,
                    reading.format(),
                    Objects.toString(input.path, null),
                    input.connection,
                    input.scope,
                    gate.actorOf(call).now(),
                    warnings));
            return gate.apply(
                    call,
                    seen,
                    stored,
                    (project, actor) ->
                            CatalogReload.apply(project, stored.catalog(), loaded::recordedFor, input.name));
        } catch (RuntimeException e) {
            throw !call.dryRun() && store.isLost(loaded) ? new StaleProjectException() : e;
        } finally {
            store.release(loaded);
        }
    }
}
