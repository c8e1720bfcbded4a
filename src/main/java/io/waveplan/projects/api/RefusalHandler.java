package io.waveplan.projects.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.swagger.v3.oas.annotations.media.Schema;
import io.waveplan.platform.http.Problem;
import io.waveplan.platform.http.ProblemCode;
import io.waveplan.projects.model.messages.RefusedException;
import java.util.List;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.RestControllerAdvice;

/** Answers a refusal with a problem that also lists what stands in the way. */
@RestControllerAdvice
@Order(Ordered.HIGHEST_PRECEDENCE)
public final class RefusalHandler {
    private static final int MOST_LISTED = 1000;

    @Schema(name = "Refusal", description = "A problem, with what stands in the way.")
    @JsonInclude(JsonInclude.Include.NON_EMPTY)
    public record RefusalProblem(
            @JsonUnwrapped Problem problem,

            @Schema(description = "The ids of the objects in the way; at most 1,000.")
            List<String> objects,

            @Schema(description = "The numbers of the waves in the way.")
            List<Integer> waves) {
        public static RefusalProblem of(Problem problem, RefusedException e) {
            return new RefusalProblem(
                    problem,
                    e.refusal().objects().stream().limit(MOST_LISTED).toList(),
                    e.refusal().waves());
        }
    }

    public static Problem problemOf(RefusedException e) {
        HttpStatus status = switch (e.refusal().reason()) {
            case UNKNOWN_IDS, OBJECT_MISSING, UNKNOWN_WAVE -> HttpStatus.NOT_FOUND;
            case DELETION_NEEDS_ADMIN, TAKE_OVER_NEEDS_ADMIN -> HttpStatus.FORBIDDEN;
            default -> HttpStatus.CONFLICT;
        };
        return Problem.of(ProblemCode.of(status, e.refusal().reason().code()), e.getMessage());
    }

    @ExceptionHandler
    ResponseEntity<RefusalProblem> refused(RefusedException e) {
        Problem problem = problemOf(e);
        return problem.response().body(RefusalProblem.of(problem, e));
    }
}
