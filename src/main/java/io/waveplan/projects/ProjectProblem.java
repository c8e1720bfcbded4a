package io.waveplan.projects;

import io.waveplan.platform.http.ProblemCode;
import org.springframework.http.HttpStatus;

/** The problems of the project services. What a project's state doesn't allow is refused by the model. */
public enum ProjectProblem implements ProblemCode {
    INVALID_WHERE(HttpStatus.BAD_REQUEST),
    PATH_OUTSIDE_ROOTS(HttpStatus.FORBIDDEN),
    PROJECT_NOT_FOUND(HttpStatus.NOT_FOUND),
    CODE_TAKEN(HttpStatus.CONFLICT),
    PROJECT_CHANGED(HttpStatus.CONFLICT),
    NO_REGISTRY(HttpStatus.CONFLICT),
    NO_WAVES(HttpStatus.CONFLICT),
    REGISTRY_NOT_WRITABLE(HttpStatus.CONFLICT),
    STALE_ETAG(HttpStatus.PRECONDITION_FAILED),
    NO_MATCH(HttpStatus.UNPROCESSABLE_CONTENT),
    MALFORMED_FILE(HttpStatus.UNPROCESSABLE_CONTENT),
    REGISTRY_LOCKED(HttpStatus.SERVICE_UNAVAILABLE);

    private final HttpStatus status;

    ProjectProblem(HttpStatus status) {
        this.status = status;
    }

    @Override
    public HttpStatus status() {
        return status;
    }
}
