package io.waveplan.platform.http;

import org.springframework.http.HttpStatus;

/** The problems that any call can have. */
public enum CommonProblem implements ProblemCode {
    INVALID_OPTION(HttpStatus.BAD_REQUEST),
    UNKNOWN_OPTION(HttpStatus.BAD_REQUEST),
    MISSING_INPUT(HttpStatus.BAD_REQUEST),
    MALFORMED_REQUEST(HttpStatus.BAD_REQUEST),
    CONTENT_TOO_LARGE(HttpStatus.CONTENT_TOO_LARGE),
    OUT_OF_MEMORY(HttpStatus.UNPROCESSABLE_CONTENT),
    MEMORY_BUSY(HttpStatus.TOO_MANY_REQUESTS),
    INTERNAL_ERROR(HttpStatus.INTERNAL_SERVER_ERROR),
    STORAGE_UNAVAILABLE(HttpStatus.SERVICE_UNAVAILABLE),
    STORAGE_FULL(HttpStatus.INSUFFICIENT_STORAGE);

    private final HttpStatus status;

    CommonProblem(HttpStatus status) {
        this.status = status;
    }

    @Override
    public HttpStatus status() {
        return status;
    }
}
