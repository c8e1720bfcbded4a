package io.waveplan.projects.api;

import static java.util.Objects.requireNonNullElse;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.ArraySchema;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import io.waveplan.intake.ReadOptions;
import io.waveplan.paging.Page;
import io.waveplan.platform.http.JsonProblems;
import io.waveplan.platform.http.PageQuery;
import io.waveplan.platform.http.StrictQuery;
import io.waveplan.projects.CatalogService;
import io.waveplan.projects.ProjectCall;
import io.waveplan.projects.ProjectRequest;
import io.waveplan.projects.ProjectService;
import io.waveplan.projects.SyncService;
import io.waveplan.projects.WithETag;
import io.waveplan.projects.model.Wave;
import io.waveplan.projects.model.messages.CamelCaseEnum;
import io.waveplan.projects.store.ProjectHistory;
import io.waveplan.projects.view.HistoryEntryView;
import io.waveplan.projects.view.LoadReport;
import io.waveplan.projects.view.ProjectView;
import io.waveplan.projects.view.SyncReport;
import io.waveplan.waves.source.EstateSource;
import io.waveplan.waves.source.SourceRequest;
import io.waveplan.waves.source.UploadedFiles;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.Part;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.multipart.MultipartHttpServletRequest;
import tools.jackson.databind.node.ObjectNode;

@RestController
@RequestMapping(path = "/projects", produces = MediaType.APPLICATION_JSON_VALUE)
@Tag(name = "Projects", description = "Migrations that a team works through: their catalog and their history.")
@ProjectApiResponses
class ProjectController {
    private static final String JSON = MediaType.APPLICATION_JSON_VALUE;

    private final ProjectService projects;
    private final CatalogService catalogs;
    private final SyncService syncs;
    private final MergePatches patches;

    /** The call itself reads {@code dryRun}, which is here so that it isn't refused as unknown. */
    @StrictQuery
    public record LoadQuery(
            @Parameter(hidden = true) @Nullable String dryRun,

            @Parameter(description = "The source's vendor, such as `postgresql`, for files that don't show it.")
            @Nullable
            String dialect,

            @Parameter(
                    description =
                            "The code page of the files that are no Unicode, such as `windows-1251`. By default it is recognised.")
            @Nullable
            String encoding) {

        ReadOptions reading() {
            return ReadOptions.parse(dialect, encoding);
        }
    }

    @Schema(name = "CatalogForm", description = "The files of an estate.")
    record CatalogUploadForm(
            @ArraySchema(
                    arraySchema =
                            @Schema(
                                    description = "The files, as `POST /waves` takes them.",
                                    requiredMode = Schema.RequiredMode.REQUIRED),
                    schema = @Schema(type = "string", format = "binary"))
            List<String> registry) {}

    ProjectController(ProjectService projects, CatalogService catalogs, SyncService syncs, MergePatches patches) {
        this.projects = projects;
        this.catalogs = catalogs;
        this.syncs = syncs;
        this.patches = patches;
    }

    @PostMapping(consumes = JSON)
    @Operation(summary = "Create a project")
    ResponseEntity<ProjectView> createProject(ProjectCall call, @RequestBody ProjectRequest request) {
        WithETag<ProjectView> made = projects.create(call, request);
        return made.created(call, "/projects/" + made.body().code());
    }

    @GetMapping
    @Operation(summary = "List the projects, by code")
    ResponseEntity<Page<ProjectView>> listProjects(
            ProjectCall call,
            @Parameter(description = "`active` or `completed`; by default both.")
                    @RequestParam(required = false)
                    @Nullable
                    String state,
            PageQuery page) {
        return ResponseEntity.ok(projects.list(
                call.caller(),
                state == null ? null : CamelCaseEnum.parse(ProjectView.ProjectState.class, "state", state),
                page.toRequest()));
    }

    @GetMapping("/{code}")
    @Operation(summary = "Get a project, with its progress")
    ResponseEntity<ProjectView> getProject(ProjectCall call) {
        return projects.get(call).ok();
    }

    @PatchMapping(
            path = "/{code}",
            consumes = {JSON, MergePatches.MERGE_PATCH})
    @Operation(summary = "Change a project's fields")
    @io.swagger.v3.oas.annotations.parameters.RequestBody(
            content = @Content(schema = @Schema(implementation = ProjectRequest.class)))
    ResponseEntity<ProjectView> editProject(ProjectCall call, @RequestBody ObjectNode patch) {
        return projects.amend(call, patches.of(patch, ProjectRequest.class)).ok();
    }

    @DeleteMapping("/{code}")
    @Operation(
            summary = "Delete a project, with its history",
            description = "Once a wave has started, only an admin can.")
    ResponseEntity<Void> deleteProject(
            ProjectCall call,
            @Parameter(description = "Needed if it has a catalog or waves.") @RequestParam(defaultValue = "false")
                    boolean confirm) {
        projects.delete(call, confirm);
        return ResponseEntity.noContent().build();
    }

    @PutMapping(path = "/{code}/catalog", consumes = MediaType.MULTIPART_FORM_DATA_VALUE)
    @io.swagger.v3.oas.annotations.parameters.RequestBody(
            required = true,
            content =
                    @Content(
                            mediaType = MediaType.MULTIPART_FORM_DATA_VALUE,
                            schema = @Schema(implementation = CatalogUploadForm.class)))
    ResponseEntity<LoadReport> uploadCatalog(ProjectCall call, MultipartHttpServletRequest request, LoadQuery query)
            throws IOException, ServletException {
        catalogs.requireLoadable(call);
        Collection<Part> parts = UploadedFiles.receive(request);
        for (Part part : parts) {
            if (!part.getName().equals(UploadedFiles.FIELD)) {
                throw JsonProblems.unknownOption(part.getName(), List.of(UploadedFiles.FIELD));
            }
        }

        return catalogs.load(call, EstateSource.Upload.of(UploadedFiles.among(parts)), query.reading())
                .ok();
    }

    @PutMapping(path = "/{code}/catalog", consumes = JSON)
    @Operation(
            operationId = "loadCatalog",
            summary = "Load the catalog, or load it again",
            description =
                    "Upload files, or name a path, a connection or a run. Waves, claims and progress are kept by object id.")
    ResponseEntity<LoadReport> loadCatalog(ProjectCall call, @RequestBody SourceRequest request, LoadQuery query) {
        return catalogs.load(call, request.toSource(), query.reading()).ok();
    }

    @PostMapping("/{code}/sync")
    @Operation(
            summary = "Write waves and progress back to the SCAI registry",
            description = "For a catalog that came from a `projectPath`. It waits up to 30 seconds for SCAI's lock.")
    ResponseEntity<SyncReport> syncProject(ProjectCall call) {
        return syncs.sync(call).ok();
    }

    @GetMapping("/{code}/history")
    @Operation(summary = "List the changes, newest first")
    ResponseEntity<Page<HistoryEntryView>> listHistory(
            ProjectCall call,
            @Parameter(description = "Only those that touched the wave that had this number, or its objects.")
                    @RequestParam(required = false)
                    @Nullable
                    Integer wave,
            @Parameter(description = "Only those that changed the object with this id.")
                    @RequestParam(required = false)
                    @Nullable
                    String object,
            PageQuery page) {
        return projects.history(
                        call,
                        new ProjectHistory.HistoryFilter(requireNonNullElse(wave, Wave.NONE), object),
                        page.toRequest())
                .ok();
    }
}
