package io.waveplan.projects.api;

import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.springframework.http.MediaType;

/** The answers that all calls on projects share, for OpenAPI. */
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
@ApiResponse(responseCode = "2XX", description = "Done. The `ETag` is the project's.", useReturnTypeSchema = true)
@ApiResponse(
        responseCode = "4XX",
        description =
                "Nothing was changed. 404: it doesn't exist, or isn't yours. 409: the project's state doesn't allow it. 412: the ETag is stale.",
        content =
                @Content(
                        mediaType = MediaType.APPLICATION_PROBLEM_JSON_VALUE,
                        schema = @Schema(implementation = RefusalHandler.RefusalProblem.class)))
public @interface ProjectApiResponses {}
