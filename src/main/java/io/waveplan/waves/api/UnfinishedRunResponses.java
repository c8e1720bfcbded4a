package io.waveplan.waves.api;

import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.responses.ApiResponses;
import io.waveplan.platform.http.Problem;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.springframework.http.MediaType;

/** Documents the answers that {@link RunResponses} gives for a run that has no plan. */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
@ApiResponses({
    @ApiResponse(
            responseCode = "202",
            description = "The run is queued or running. Ask at `Location` after `Retry-After` seconds.",
            content =
                    @Content(
                            mediaType = MediaType.APPLICATION_JSON_VALUE,
                            schema = @Schema(implementation = RunSummary.class))),
    @ApiResponse(
            responseCode = "4XX",
            description =
                    "400: a bad option. 401: no valid key. 403: a lesser role. 404: no such run. 413: too large. 422: the input was bad, or past a limit. 429: busy; see `Retry-After`.",
            content =
                    @Content(
                            mediaType = MediaType.APPLICATION_PROBLEM_JSON_VALUE,
                            schema = @Schema(implementation = Problem.class))),
    @ApiResponse(
            responseCode = "500",
            description = "Waveplan failed.",
            content =
                    @Content(
                            mediaType = MediaType.APPLICATION_PROBLEM_JSON_VALUE,
                            schema = @Schema(implementation = Problem.class)))
})
@interface UnfinishedRunResponses {}
