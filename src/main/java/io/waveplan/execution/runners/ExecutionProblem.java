package io.waveplan.execution.runners;

import io.waveplan.platform.http.ProblemCode;
import org.springframework.http.HttpStatus;

/** Why a request to run a wave, or to change what it runs, is refused. */
public enum ExecutionProblem implements ProblemCode {
    SAME_DATABASE(HttpStatus.BAD_REQUEST),
    WRONG_SOURCE(HttpStatus.BAD_REQUEST),
    WRONG_TARGET(HttpStatus.BAD_REQUEST),
    RUN_NOT_FOUND(HttpStatus.NOT_FOUND),
    NO_CATALOG(HttpStatus.CONFLICT),
    NO_TARGET(HttpStatus.CONFLICT),
    RUN_ACTIVE(HttpStatus.CONFLICT),
    SOURCE_CHANGED(HttpStatus.CONFLICT),
    LOSS_NOT_ACCEPTED(HttpStatus.CONFLICT),
    NOT_SQL(HttpStatus.CONFLICT),
    ALREADY_DEPLOYED(HttpStatus.CONFLICT),
    IN_THE_WAY(HttpStatus.CONFLICT),
    NOT_ETL(HttpStatus.CONFLICT),
    NOT_DEPLOYED(HttpStatus.CONFLICT),
    NO_COMMAND(HttpStatus.CONFLICT),
    STALE_SQL(HttpStatus.PRECONDITION_FAILED),
    CONNECTION_FAILED(HttpStatus.UNPROCESSABLE_CONTENT),
    SQL_REFUSED(HttpStatus.UNPROCESSABLE_CONTENT),
    COMMAND_FAILED(HttpStatus.UNPROCESSABLE_CONTENT);

    private final HttpStatus status;

    ExecutionProblem(HttpStatus status) {
        this.status = status;
    }

    @Override
    public HttpStatus status() {
        return status;
    }
}
