package io.waveplan.waves.api;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.enums.ParameterIn;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.ExampleObject;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import io.waveplan.platform.access.Caller;
import jakarta.servlet.http.HttpServletRequest;
import org.springframework.http.ResponseEntity;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Waves")
class ExportController {
    private final PlanDownloads downloads;

    ExportController(PlanDownloads downloads) {
        this.downloads = downloads;
    }

    @GetMapping("/waves/{id}/export")
    @Operation(
            summary = "Download a plan as a CSV, a workbook or a report",
            description =
                    "The CSV has one row an object, in deployment order. The workbook has the sheets Summary, Waves,"
                            + " Objects, Cycles and Missing. In neither can a name become a formula. The report is one HTML file that opens without a network.")
    @Parameter(
            name = "format",
            in = ParameterIn.QUERY,
            required = true,
            description = "The kind of file, in any letter case.",
            example = "xlsx",
            schema =
                    @Schema(
                            type = "string",
                            allowableValues = {"csv", "xlsx", "html"}))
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
                        schema = @Schema(type = "string", format = "binary")),
                @Content(mediaType = "text/html", schema = @Schema(type = "string"))
            })
    @UnfinishedRunResponses
    ResponseEntity<Object> export(
            @AuthenticationPrincipal Caller caller,
            @Parameter(description = "The run's id.") @PathVariable String id,
            HttpServletRequest request) {
        return downloads.download(caller, id, request);
    }
}
