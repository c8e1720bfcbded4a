package io.waveplan.projects;

import static java.util.Objects.requireNonNullElse;

import io.waveplan.database.DatabaseType;
import io.waveplan.database.DatabaseTypes;
import io.waveplan.estate.InvalidInputException;
import io.waveplan.intake.ReadOptions;
import io.waveplan.intake.catalog.CatalogScope;
import io.waveplan.intake.format.ReadResult;
import io.waveplan.intake.input.Input;
import io.waveplan.intake.input.InputLimits;
import io.waveplan.intake.registry.RegistryReader;
import io.waveplan.intake.registry.documents.RegistryDocuments;
import io.waveplan.platform.access.Caller;
import io.waveplan.platform.access.WorkspaceScope;
import io.waveplan.platform.access.Workspaces;
import io.waveplan.platform.connections.Connections;
import io.waveplan.platform.http.ApiException;
import io.waveplan.platform.http.Problem;
import io.waveplan.platform.memory.InsufficientMemoryException;
import io.waveplan.platform.memory.MemoryBudget;
import io.waveplan.projects.model.ProjectSettings;
import io.waveplan.projects.model.SourceVendor;
import io.waveplan.projects.model.TaskProgress;
import io.waveplan.projects.model.setup.CatalogReload;
import io.waveplan.projects.model.setup.ProjectTarget;
import io.waveplan.projects.store.CatalogOrigin;
import io.waveplan.projects.store.CatalogWriter;
import io.waveplan.projects.store.ProjectSnapshot;
import io.waveplan.projects.store.ProjectStore;
import io.waveplan.projects.store.StaleProjectException;
import io.waveplan.projects.store.StoredCatalog;
import io.waveplan.projects.view.LoadReport;
import io.waveplan.waves.ClaimMeter;
import io.waveplan.waves.EstateSources;
import io.waveplan.waves.LimitSettings;
import io.waveplan.waves.MemoryCosts;
import io.waveplan.waves.source.EstateSource;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Loads a project's catalog. The input is read and stored before the project is locked. */
@Service
public class CatalogService {
    private final ProjectTransactions transactions;
    private final ProjectStore store;
    private final Workspaces workspaces;
    private final EstateSources sources;
    private final Connections connections;
    private final MemoryBudget memory;
    private final InputLimits limits;

    /**
     * What is read.
     *
     * @param source resolved
     * @param ownScope what is read of a connection, unless that is the project's scope
     */
    private record CatalogInput(
            String name,
            EstateSource source,
            WorkspaceScope access,
            @Nullable CatalogScope ownScope,
            ReadOptions stated) {
        CatalogOrigin origin(
                ReadResult reading, Instant loadedAt, List<String> warnings, @Nullable SourceVendor vendor) {
            return new CatalogOrigin(
                    name,
                    reading.format(),
                    source instanceof EstateSource.ServerPath real ? real.path() : null,
                    source instanceof EstateSource.LiveConnection live ? live.connection() : null,
                    ownScope,
                    loadedAt,
                    warnings,
                    vendor);
        }
    }

    CatalogService(
            ProjectTransactions transactions,
            ProjectStore store,
            Workspaces workspaces,
            EstateSources sources,
            Connections connections,
            MemoryBudget memory,
            LimitSettings limits) {
        this.transactions = transactions;
        this.store = store;
        this.workspaces = workspaces;
        this.sources = sources;
        this.connections = connections;
        this.memory = memory;
        this.limits = limits.inputLimits();
    }

    /** Lets a controller refuse an upload before it has received it. */
    public void requireLoadable(ProjectCall call) {
        transactions.checkPreconditions(call, transactions.header(call));
    }

    /** Loads it, or loads it again. A dialect among the options also states the source's vendor. */
    public WithETag<LoadReport> load(ProjectCall call, EstateSource source, ReadOptions stated) {
        ProjectStore.AppliedChange<CatalogReload.ReloadResult> applied = transactions.withRetry(
                call,
                seen -> loadMetered(
                        call,
                        seen,
                        resolve(source, stated, call.caller(), seen.header().settings())));
        return transactions.withETag(applied.after().header(), LoadReport.of(applied.after(), applied.result()));
    }

    /** A connection is read within the project's scope, unless it comes with another. */
    private CatalogInput resolve(EstateSource given, ReadOptions stated, Caller caller, ProjectSettings settings) {
        EstateSource source = given;
        CatalogScope ownScope = null;
        if (given instanceof EstateSource.LiveConnection live) {
            CatalogScope ofProject = settings.scope();
            ownScope = ofProject.equals(live.scope()) ? null : live.scope();
            source = new EstateSource.LiveConnection(live.connection(), requireNonNullElse(ownScope, ofProject));
        }
        boolean usesOperatorResource =
                source instanceof EstateSource.ServerPath || source instanceof EstateSource.LiveConnection;
        WorkspaceScope access = usesOperatorResource
                ? workspaces.scopeOf(caller, settings.workspace())
                : new WorkspaceScope(settings.workspace(), false);
        return new CatalogInput(source.describe(), sources.resolve(source, caller, access), access, ownScope, stated);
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
                if (cause instanceof InsufficientMemoryException insufficient && !insufficient.isTemporary()) {
                    throw new ApiException(meter.tooLarge());
                }
                throw cause instanceof RuntimeException unchecked ? unchecked : new IllegalStateException(cause);
            }
        }
    }

    private ProjectStore.AppliedChange<CatalogReload.ReloadResult> load(
            ProjectCall call, ProjectSnapshot seen, CatalogInput input, ClaimMeter meter) throws IOException {
        InputLimits metered = limits.meteredBy(meter);
        ReadResult reading =
                sources.loaderOf(input.source, input.access).with(input.stated).read(metered, count -> {});
        meter.willPlan();
        CatalogWriter loaded = store.startCatalog(
                seen.header(), CatalogReload.withRemovedObjects(seen.project(), reading.estate()), call.dryRun());
        try {
            List<String> warnings = new ArrayList<>(reading.warnings());
            Optional<Input> files = sources.filesOf(input.source, input.access);
            if (files.isPresent()) {
                warnings.addAll(RegistryDocuments.read(input.stated.decoding(files.get()), reading, metered, loaded));
            } else if (reading.format().equals(RegistryReader.FORMAT)) {
                warnings.add(
                        "A run keeps no registry documents, so their deployment statuses, ETL packages and SQL are absent. Load the registry itself to get them.");
            }
            ProjectSettings settings = seen.header().settings();
            if (isForAnotherVendor(reading, settings)) {
                warnings.add(
                        "A registry's converted SQL and progress are for another vendor than the project's target, so neither is used.");
            } else if (settings.databases().redeploys() && reading.format().equals(RegistryReader.FORMAT)) {
                warnings.add(
                        "The project's target has changed, so what the registry records of deployment and later tasks isn't taken in.");
            }
            SourceVendor vendor = vendorOf(input, reading, loaded);
            StoredCatalog stored = loaded.finish(
                    input.origin(reading, transactions.actorOf(call).now(), warnings, vendor));
            return transactions.apply(
                    call,
                    seen,
                    stored,
                    (project, actor) -> CatalogReload.apply(
                            project,
                            stored.catalog(),
                            vendor,
                            unit -> takenIn(loaded.recordedFor(unit), reading, project.settings()),
                            !isReworded(seen.storedCatalog()),
                            input.name));
        } catch (RuntimeException e) {
            throw !call.dryRun() && store.isLost(loaded) ? new StaleProjectException() : e;
        } finally {
            store.release(loaded);
        }
    }

    /** A live catalog without its vendor is an earlier version's, which wrote the same definitions in other words. */
    private static boolean isReworded(@Nullable StoredCatalog old) {
        return old != null && old.origin().connection() != null && old.origin().vendor() == null;
    }

    private @Nullable SourceVendor vendorOf(CatalogInput input, ReadResult reading, CatalogWriter loaded) {
        SourceVendor shown = vendorShownBy(input, reading, loaded);
        DatabaseType stated = input.stated.dialect();
        if (stated == null) {
            return shown;
        }
        if (shown != null && !shown.detected() && !shown.type().equals(stated)) {
            throw ApiException.invalidOption(
                    "dialect",
                    "dialect is %s, but the input comes from %s. Leave it out.",
                    stated.id(),
                    shown.type().id());
        }
        return new SourceVendor(stated, false);
    }

    private @Nullable SourceVendor vendorShownBy(CatalogInput input, ReadResult reading, CatalogWriter loaded) {
        if (input.source instanceof EstateSource.LiveConnection live) {
            String dialect = connections
                    .require(live.connection(), input.access, "connection")
                    .dialect();
            return new SourceVendor(DatabaseTypes.forDialect(dialect), false);
        }
        return loaded.platform()
                .map(platform -> new SourceVendor(
                        DatabaseTypes.named(platform).orElseGet(() -> DatabaseTypes.mentionedIn(platform)), false))
                .or(() -> Optional.ofNullable(reading.text().dialect())
                        .filter(type -> !type.sqlDialect().isGeneric())
                        .map(type -> new SourceVendor(type, true)))
                .orElse(null);
    }

    /** The part of an input's progress that holds for the project's target. */
    private static TaskProgress takenIn(TaskProgress recorded, ReadResult reading, ProjectSettings settings) {
        if (isForAnotherVendor(reading, settings)) {
            return TaskProgress.NONE;
        }
        return settings.databases().redeploys() ? ProjectTarget.beforeDeploying(recorded) : recorded;
    }

    private static boolean isForAnotherVendor(ReadResult reading, ProjectSettings settings) {
        return reading.format().equals(RegistryReader.FORMAT) && !settings.usesRegistrySql();
    }
}
