package io.waveplan.platform.http;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.swagger.v3.oas.annotations.media.Schema;
import io.waveplan.estate.InvalidInputException;
import io.waveplan.planning.steering.SteeringException;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import tools.jackson.databind.json.JsonMapper;

@Schema(description = "An error, as an RFC 9457 problem. Programs should test `code`.")
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Problem(
        @Schema(description = "Always `about:blank`.", example = "about:blank")
        String type,

        @Schema(description = "The HTTP status in words.", example = "Bad Request")
        String title,

        @Schema(description = "The HTTP status.", example = "400")
        int status,

        @Schema(description = "The kind of error. It is stable.", example = "invalid-option")
        String code,

        @Schema(
                description = "The cause, the bad value and the next step.",
                example = "minSize is 90, which is above maxSize 80. Lower minSize or raise maxSize.")
        String detail,

        @Schema(description = "The option at fault, if one is.", example = "minSize") @Nullable
        String field,

        @Schema(description = "The input file at fault, if one is.") @Nullable
        String file,

        @Schema(description = "The line in that file.") @Nullable
        Long line,

        @Schema(description = "For a contradiction, the ids of the objects behind it. Each needs the next.") @Nullable
        List<String> chain) {

    private static final String NO_TYPE = "about:blank";
    private static final String RETRY_AFTER_SECONDS = "5";

    public static Problem of(HttpStatus status, String code, String detail, @Nullable String field) {
        return new Problem(NO_TYPE, status.getReasonPhrase(), status.value(), code, detail, field, null, null, null);
    }

    /** A problem whose code is its status in words. */
    static Problem of(HttpStatus status, String detail) {
        return of(status, status.name().toLowerCase(Locale.ROOT).replace('_', '-'), detail, null);
    }

    public static Problem of(InvalidInputException e) {
        HttpStatus status = HttpStatus.UNPROCESSABLE_CONTENT;
        return new Problem(
                NO_TYPE,
                status.getReasonPhrase(),
                status.value(),
                e.code().word(),
                e.getMessage(),
                null,
                e.file(),
                e.line(),
                null);
    }

    public static Problem of(SteeringException e) {
        HttpStatus status = HttpStatus.UNPROCESSABLE_CONTENT;
        return new Problem(
                NO_TYPE,
                status.getReasonPhrase(),
                status.value(),
                e.code(),
                e.getMessage(),
                e.field(),
                null,
                null,
                e.chain().isEmpty() ? null : e.chain());
    }

    /** The same fault as that of a run, which is there although what it names is not. */
    public Problem unprocessable() {
        return of(HttpStatus.UNPROCESSABLE_CONTENT, code, detail, field);
    }

    public static Problem internal(String code, String detail) {
        return of(HttpStatus.INTERNAL_SERVER_ERROR, code, detail, null);
    }

    public static Problem tooLarge(String detail) {
        return of(HttpStatus.CONTENT_TOO_LARGE, "content-too-large", detail, null);
    }

    public static Problem outOfMemory(String detail) {
        return of(HttpStatus.UNPROCESSABLE_CONTENT, "out-of-memory", detail, null);
    }

    public ResponseEntity.BodyBuilder response() {
        return ResponseEntity.status(status).headers(headers());
    }

    /** Answers from a filter, where no controller has been chosen yet. */
    public void sendTo(HttpServletResponse response) throws IOException {
        response.setStatus(status);
        headers().toSingleValueMap().forEach(response::setHeader);
        JsonMapper.shared().writeValue(response.getOutputStream(), this);
    }

    private HttpHeaders headers() {
        HttpHeaders headers = new HttpHeaders();
        headers.setContentType(MediaType.APPLICATION_PROBLEM_JSON);
        switch (HttpStatus.valueOf(status)) {
            case UNAUTHORIZED -> headers.set(HttpHeaders.WWW_AUTHENTICATE, "Bearer");
            case TOO_MANY_REQUESTS, SERVICE_UNAVAILABLE -> headers.set(HttpHeaders.RETRY_AFTER, RETRY_AFTER_SECONDS);
            default -> {}
        }
        return headers;
    }
}
