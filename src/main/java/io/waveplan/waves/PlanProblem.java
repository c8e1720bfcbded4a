package io.waveplan.waves;

import io.waveplan.platform.http.ProblemCode;
import org.springframework.http.HttpStatus;

/** The problems of runs and their plans. */
public enum PlanProblem implements ProblemCode {
    RUN_NOT_FOUND(HttpStatus.NOT_FOUND),
    SECTION_NOT_FOUND(HttpStatus.NOT_FOUND),
    OBJECT_NOT_FOUND(HttpStatus.NOT_FOUND),
    WAVE_NOT_FOUND(HttpStatus.NOT_FOUND),
    CYCLE_NOT_FOUND(HttpStatus.NOT_FOUND),
    RUN_HAS_NO_PLAN(HttpStatus.CONFLICT),
    ESTATE_NOT_STORED(HttpStatus.CONFLICT),
    IDEMPOTENCY_KEY_REUSED(HttpStatus.UNPROCESSABLE_CONTENT),
    LIMIT_EXCEEDED(HttpStatus.UNPROCESSABLE_CONTENT),
    QUEUE_FULL(HttpStatus.TOO_MANY_REQUESTS),
    WORKER_LOST(HttpStatus.INTERNAL_SERVER_ERROR);

    private final HttpStatus status;

    PlanProblem(HttpStatus status) {
        this.status = status;
    }

    @Override
    public HttpStatus status() {
        return status;
    }
}
