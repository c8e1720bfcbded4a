package io.waveplan.platform.http;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import io.swagger.v3.oas.annotations.media.Schema;
import io.waveplan.estate.InvalidInputException;
import io.waveplan.estate.InvalidOptionException;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ProblemDetail;
import org.springframework.http.ResponseEntity;
import tools.jackson.databind.json.JsonMapper;

/**
 * Spring's problem detail with the members that the API adds. A failed run keeps one as JSON. Spring would add the
 * request's path as {@code instance}, which is no part of the API.
 */
@Schema(description = "An error, as an RFC 9457 problem. Programs should test `code`.")
@JsonInclude(JsonInclude.Include.NON_NULL)
@JsonIgnoreProperties({"instance", "properties"})
@JsonPropertyOrder({"type", "title", "status", "code", "detail", "field", "file", "line", "chain"})
public final class Problem extends ProblemDetail {
    private static final long serialVersionUID = 1L;
    private static final URI NO_TYPE = URI.create("about:blank");
    private static final String RETRY_AFTER_SECONDS = "5";

    private final String code;
    private final @Nullable String field;
    private final @Nullable String file;
    private final @Nullable Long line;
    private final @Nullable List<String> chain;

    @JsonCreator
    private Problem(
            int status,
            String code,
            String detail,
            @Nullable String field,
            @Nullable String file,
            @Nullable Long line,
            @Nullable List<String> chain) {
        super(status);
        setDetail(detail);
        this.code = code;
        this.field = field;
        this.file = file;
        this.line = line;
        this.chain = chain;
    }

    public static Problem of(ProblemCode code, String detail) {
        return new Problem(code.status().value(), code.word(), detail, null, null, null, null);
    }

    public static Problem of(InvalidOptionException e) {
        return of(CommonProblem.INVALID_OPTION, e.getMessage()).withField(e.field());
    }

    public static Problem of(InvalidInputException e) {
        int status = HttpStatus.UNPROCESSABLE_CONTENT.value();
        return new Problem(status, e.code().word(), e.getMessage(), null, e.file(), e.line(), null);
    }

    /** A problem whose code is its status in words. */
    static Problem ofStatus(HttpStatus status, String detail) {
        return of(ProblemCode.of(status, status.name()), detail);
    }

    public static Problem storageFull() {
        return of(
                CommonProblem.STORAGE_FULL,
                "The service's disk is full. Delete old runs or ask the operator for room, and send the request again.");
    }

    public Problem withStatus(HttpStatus status) {
        return new Problem(status.value(), code, getDetail(), field, file, line, chain);
    }

    public Problem withDetail(String detail) {
        return new Problem(getStatus(), code, detail, field, file, line, chain);
    }

    public Problem withField(@Nullable String name) {
        return new Problem(getStatus(), code, getDetail(), name, file, line, chain);
    }

    public Problem withChain(List<String> ids) {
        return new Problem(getStatus(), code, getDetail(), field, file, line, ids.isEmpty() ? null : ids);
    }

    @Override
    @Schema(description = "Always `about:blank`.", example = "about:blank", implementation = String.class)
    public URI getType() {
        return NO_TYPE;
    }

    @Override
    @Schema(description = "The HTTP status in words.", example = "Bad Request")
    public String getTitle() {
        return requireNonNull(super.getTitle());
    }

    @Override
    @Schema(description = "The HTTP status.", example = "400")
    public int getStatus() {
        return super.getStatus();
    }

    @Schema(description = "The kind of error. It is stable.", example = "invalid-option")
    public String getCode() {
        return code;
    }

    @Override
    @Schema(
            description = "The cause, the bad value and the next step.",
            example = "minSize is 90, which is above maxSize 80. Lower minSize or raise maxSize.")
    public String getDetail() {
        return requireNonNull(super.getDetail());
    }

    @Schema(description = "The option at fault, if one is.", example = "minSize")
    public @Nullable String getField() {
        return field;
    }

    @Schema(description = "The input file at fault, if one is.")
    public @Nullable String getFile() {
        return file;
    }

    @Schema(description = "The line in that file.")
    public @Nullable Long getLine() {
        return line;
    }

    @Schema(description = "For a contradiction, the ids of the objects behind it. Each needs the next.")
    public @Nullable List<String> getChain() {
        return chain;
    }

    public ResponseEntity<Problem> toResponse() {
        return response().body(this);
    }

    /** The status and headers, for an answer that adds to them or to the body. */
    public ResponseEntity.BodyBuilder response() {
        return ResponseEntity.status(getStatus()).headers(headers());
    }

    /** Answers from a filter, where no controller has been chosen yet. */
    public void sendTo(HttpServletResponse response) throws IOException {
        response.setStatus(getStatus());
        headers().toSingleValueMap().forEach(response::setHeader);
        JsonMapper.shared().writeValue(response.getOutputStream(), this);
    }

    private HttpHeaders headers() {
        HttpHeaders headers = new HttpHeaders();
        headers.setContentType(MediaType.APPLICATION_PROBLEM_JSON);
        switch (HttpStatus.valueOf(getStatus())) {
            case UNAUTHORIZED -> headers.set(HttpHeaders.WWW_AUTHENTICATE, "Bearer");
            case TOO_MANY_REQUESTS, SERVICE_UNAVAILABLE -> headers.set(HttpHeaders.RETRY_AFTER, RETRY_AFTER_SECONDS);
            default -> {}
        }
        return headers;
    }
}
