package io.waveplan.platform.http;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.ErrorResponseException;

/** Ends a request with a problem. Its code and arguments let the console word it in its own way. */
public final class ApiException extends ErrorResponseException {
    private static final long serialVersionUID = 1L;

    private final transient ProblemCode code;

    private ApiException(ProblemCode code, Problem problem, Object... arguments) {
        super(code.status(), problem, null, code.word(), arguments);
        this.code = code;
    }

    /** For a problem that was made elsewhere, such as that of a failed run. */
    public ApiException(Problem problem) {
        this(ProblemCode.of(HttpStatus.valueOf(problem.getStatus()), problem.getCode()), problem);
    }

    /** The detail is a format if there are arguments, and else is taken as it is. */
    public static ApiException of(ProblemCode code, String detail, Object... arguments) {
        return ofField(code, null, detail, arguments);
    }

    /** The same, with the name of the field or parameter at fault. */
    public static ApiException ofField(ProblemCode code, @Nullable String field, String detail, Object... arguments) {
        String sentence = arguments.length == 0 ? detail : String.format(Locale.ROOT, detail, arguments);
        return new ApiException(code, Problem.of(code, sentence).withField(field), arguments);
    }

    /** For a field that only a request has. A value that the model checks has an {@code OptionFault} instead. */
    public static ApiException invalidOption(String field, String detail, Object... arguments) {
        return ofField(CommonProblem.INVALID_OPTION, field, detail, arguments);
    }

    public ProblemCode code() {
        return code;
    }

    public @Nullable String field() {
        return problem().getField();
    }

    /** The values in the detail, in its order. */
    public List<Object> arguments() {
        return Arrays.asList(requireNonNull(getDetailMessageArguments()));
    }

    public Problem problem() {
        return (Problem) getBody();
    }

    @Override
    public String getMessage() {
        return problem().getDetail();
    }
}
