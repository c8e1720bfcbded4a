package io.waveplan.waves;

import io.waveplan.planning.steering.SteeringException;
import io.waveplan.platform.http.Problem;
import io.waveplan.platform.http.ProblemCode;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.RestControllerAdvice;

/** Words as a problem the steering that an estate can't follow, for a failed run and for a request alike. */
@RestControllerAdvice
@Order(Ordered.HIGHEST_PRECEDENCE)
public final class SteeringProblems {

    public static Problem of(SteeringException e) {
        return Problem.of(ProblemCode.of(HttpStatus.UNPROCESSABLE_CONTENT, e.code()), e.getMessage())
                .withField(e.field())
                .withChain(e.chain());
    }

    @ExceptionHandler
    ResponseEntity<Problem> answer(SteeringException e) {
        return of(e).toResponse();
    }
}
