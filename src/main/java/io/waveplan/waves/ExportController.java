package io.waveplan.waves;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.enums.ParameterIn;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.ExampleObject;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import io.waveplan.access.Caller;
import io.waveplan.analysis.PlanSections;
import io.waveplan.export.ExportFormat;
import io.waveplan.memory.MemoryBudget;
import io.waveplan.platform.Query;
import io.waveplan.platform.StreamedBody;
import jakarta.servlet.http.HttpServletRequest;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import org.springframework.http.ContentDisposition;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Waves")
class ExportController {
    private static final String FORMATS = "csv or xlsx";
    private static final DateTimeFormatter FILE_NAME =
            DateTimeFormatter.ofPattern("'waves_'yyyyMMdd_HHmmss.", Locale.ROOT).withZone(ZoneOffset.UTC);

    private final WaveService waves;
    private final RunResponses responses;
    private final MemoryBudget memory;

    ExportController(WaveService waves, RunResponses responses, MemoryBudget memory) {
        this.waves = waves;
        this.responses = responses;
        this.memory = memory;
    }

    @GetMapping("/waves/{id}/export")
    @Operation(
            summary = "Download a plan as a CSV or a workbook",
            description =
                    "The CSV has one row an object, in deployment order. The workbook has the sheets Summary, Waves,"
                            + " Objects, Cycles and Missing. In neither can a name become a formula.")
    @Parameter(
            name = "format",
            in = ParameterIn.QUERY,
            required = true,
            description = "The kind of file, in any letter case.",
            example = "xlsx",
            schema =
                    @Schema(
                            type = "string",
                            allowableValues = {"csv", "xlsx"}))
    @ApiResponse(
            responseCode = "200",
            description = "The file, as an attachment that is named by the plan's time.",
            content = {
                @Content(
                        mediaType = "text/csv",
                        schema = @Schema(type = "string"),
                        examples =
                                @ExampleObject(
                                        "Order,Wave,Name,Type,Wave name,...\r\n1,1,Retail.sales.Customer,TABLE,Tables: sales.Customer and 63 more,...\r\n")),
                @Content(
                        mediaType = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
                        schema = @Schema(type = "string", format = "binary"))
            })
    @RunAnswers
    ResponseEntity<Object> export(
            @AuthenticationPrincipal Caller caller,
            @Parameter(description = "The run's id.") @PathVariable String id,
            HttpServletRequest request) {
        ExportFormat format = new Query(request, "format").required("format", ExportFormat::named, FORMATS);
        Run run = waves.get(caller, id);
        return responses.derived(run, (plan, ok) -> download(run, plan, format, ok));
    }

    private ResponseEntity<Object> download(
            Run run, PlanSections plan, ExportFormat format, ResponseEntity.BodyBuilder ok) {
        String name = FILE_NAME.format(plan.metadata().generatedAt()) + format.extension();
        StreamedBody body = out -> {
            try (var claim = memory.await(
                    MemoryCosts.ofExport(plan.statistics()), run.scope().workspace())) {
                format.write(plan, out);
            }
        };
        return ok.contentType(MediaType.parseMediaType(format.mediaType()))
                .header(
                        HttpHeaders.CONTENT_DISPOSITION,
                        ContentDisposition.attachment().filename(name).build().toString())
                .body(body);
    }
}
