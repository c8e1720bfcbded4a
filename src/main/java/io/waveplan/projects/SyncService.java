package io.waveplan.projects;

import io.waveplan.intake.registry.RegistryReader;
import io.waveplan.intake.registry.documents.UnitState;
import io.waveplan.intake.registry.writeback.RegistryFolder;
import io.waveplan.intake.registry.writeback.WriteBackException;
import io.waveplan.platform.access.ProjectRoots;
import io.waveplan.platform.access.WorkspaceScope;
import io.waveplan.platform.access.Workspaces;
import io.waveplan.platform.http.ApiException;
import io.waveplan.projects.model.Change;
import io.waveplan.projects.model.Wave;
import io.waveplan.projects.model.catalog.Catalog;
import io.waveplan.projects.store.ProjectSnapshot;
import io.waveplan.projects.store.RegistryStateMapper;
import io.waveplan.projects.store.StaleProjectException;
import io.waveplan.projects.store.StoredCatalog;
import io.waveplan.projects.view.SyncReport;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.commons.lang3.mutable.MutableObject;
import org.springframework.stereotype.Service;

/** Writes a project's waves and progress back to the SCAI registry that its catalog came from. */
@Service
public class SyncService {
    private final ProjectTransactions transactions;
    private final Workspaces workspaces;
    private final ProjectRoots roots;

    SyncService(ProjectTransactions transactions, Workspaces workspaces, ProjectRoots roots) {
        this.transactions = transactions;
        this.workspaces = workspaces;
        this.roots = roots;
    }

    /** The project isn't locked meanwhile. What is written is the project as it is once SCAI's lock is held. */
    public WithETag<SyncReport> sync(ProjectCall call) {
        try {
            return transactions.withRetry(call, seen -> call.dryRun() ? preview(call, seen) : write(call, seen));
        } catch (WriteBackException e) {
            throw ApiException.of(codeOf(e), e.getMessage());
        }
    }

    private WithETag<SyncReport> preview(ProjectCall call, ProjectSnapshot seen) {
        return transactions.withETag(
                seen.header(), SyncReport.of(seen, registryOf(call, seen).preview(statesOf(seen))));
    }

    private WithETag<SyncReport> write(ProjectCall call, ProjectSnapshot seen) {
        RegistryFolder registry = registryOf(call, seen);
        MutableObject<ProjectSnapshot> written = new MutableObject<>(seen);
        RegistryFolder.WriteBackResult result = registry.update(
                () -> {
                    ProjectSnapshot latest = transactions.withRetry(call, Function.identity());
                    if (!registryOf(call, latest).path().equals(registry.path())) {
                        throw new StaleProjectException();
                    }
                    written.setValue(latest);
                    return statesOf(latest);
                },
                RegistryFolder.LOCK_TIMEOUT);
        SyncReport report = SyncReport.of(written.get(), result);
        Change.HistoryEvent event = new Change.HistoryEvent(
                Change.ChangeType.SYNC,
                "Wrote version %d to the registry, which changed %d files."
                        .formatted(report.version(), result.changed()),
                Wave.NONE,
                List.of());
        // The files are written, so the history has to say so even if the ETag has gone stale meanwhile.
        return transactions.edit(
                call.withoutIfMatch(),
                (current, actor) -> new Change<>(current, result.changed() == 0 ? null : event, report),
                (after, same) -> same);
    }

    private static Map<String, UnitState> statesOf(ProjectSnapshot snapshot) {
        Catalog catalog = snapshot.project().catalog();
        RegistryStateMapper states = new RegistryStateMapper(snapshot.project());
        return catalog.objects().boxed().collect(Collectors.toMap(catalog::id, states::stateOf));
    }

    private RegistryFolder registryOf(ProjectCall call, ProjectSnapshot seen) {
        StoredCatalog source = seen.storedCatalog();
        String path = source != null && source.origin().format().equals(RegistryReader.FORMAT)
                ? source.origin().path()
                : null;
        if (path == null) {
            throw ApiException.of(
                    ProjectProblem.NO_REGISTRY,
                    "The catalog didn't come from a SCAI registry on the server. Load it by projectPath first.");
        }
        if (seen.project().waves().isEmpty()) {
            throw ApiException.of(
                    ProjectProblem.NO_WAVES,
                    "The project has no waves, so this would only erase the registry's own. Generate them first.");
        }
        WorkspaceScope access =
                workspaces.scopeOf(call.caller(), seen.header().settings().workspace());
        if (!roots.allows(Path.of(path), access)) {
            throw ApiException.of(
                    ProjectProblem.PATH_OUTSIDE_ROOTS,
                    "The catalog came from a folder that you may not use. Ask an admin to sync, or the operator for the folder.");
        }
        return RegistryFolder.find(List.of(Path.of(path)), real -> roots.allows(real, access));
    }

    private static ProjectProblem codeOf(WriteBackException e) {
        return switch (e.reason()) {
            case NO_REGISTRY -> ProjectProblem.NO_REGISTRY;
            case LOCKED -> ProjectProblem.REGISTRY_LOCKED;
            case BROKEN_FILE -> ProjectProblem.MALFORMED_FILE;
            case NO_FLOCK, NOT_WRITABLE -> ProjectProblem.REGISTRY_NOT_WRITABLE;
        };
    }
}
