package io.waveplan.platform.access;

import io.waveplan.platform.http.ProblemCode;
import org.springframework.http.HttpStatus;

/** The problems of who is calling, and of what they may use. */
public enum AccessProblem implements ProblemCode {
    UNKNOWN_KEY(HttpStatus.BAD_REQUEST),
    NO_ROLE(HttpStatus.BAD_REQUEST),
    PATH_NOT_FOUND(HttpStatus.BAD_REQUEST),
    PATH_OUTSIDE_ROOTS(HttpStatus.BAD_REQUEST),
    UNAUTHORIZED(HttpStatus.UNAUTHORIZED),
    FORBIDDEN(HttpStatus.FORBIDDEN),
    HOST_NOT_ALLOWED(HttpStatus.FORBIDDEN),
    ORIGIN_NOT_ALLOWED(HttpStatus.FORBIDDEN),
    WORKSPACE_NOT_FOUND(HttpStatus.NOT_FOUND),
    ISSUER_UNAVAILABLE(HttpStatus.SERVICE_UNAVAILABLE);

    private final HttpStatus status;

    AccessProblem(HttpStatus status) {
        this.status = status;
    }

    @Override
    public HttpStatus status() {
        return status;
    }
}
