package io.waveplan.platform.http;

import org.springframework.http.HttpStatus;

/** Ends a request with a problem. */
public final class ApiException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final transient Problem problem;

    public ApiException(Problem problem) {
        super(problem.detail());
        this.problem = problem;
    }

    public static ApiException badField(String code, String field, String detail) {
        return new ApiException(Problem.of(HttpStatus.BAD_REQUEST, code, detail, field));
    }

    public static ApiException notFound(String code, String detail) {
        return new ApiException(Problem.of(HttpStatus.NOT_FOUND, code, detail, null));
    }

    public Problem problem() {
        return problem;
    }
}
