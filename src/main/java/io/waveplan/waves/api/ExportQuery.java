package io.waveplan.waves.api;

import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Schema;
import io.waveplan.platform.http.StrictQuery;
import io.waveplan.platform.http.StrictQuery.Expected;
import io.waveplan.report.export.ExportFormat;

@StrictQuery
public record ExportQuery(
        @Parameter(
                required = true,
                description = "The kind of file, in any letter case.",
                example = "xlsx",
                schema =
                        @Schema(
                                type = "string",
                                allowableValues = {"csv", "xlsx", "html"}))
        @Expected("csv, xlsx or html")
        ExportFormat format) {}
