package io.waveplan.platform.http;

import static java.util.Objects.requireNonNullElse;

import io.waveplan.estate.InvalidOptionException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.exc.InputCoercionException;
import tools.jackson.databind.exc.InvalidFormatException;
import tools.jackson.databind.exc.MismatchedInputException;
import tools.jackson.databind.exc.UnrecognizedPropertyException;

/** Words what Jackson finds wrong with a request, without the names of Java's types. */
public final class JsonProblems {
    private static final Map<Class<?>, String> EXPECTED = Map.of(
            Integer.class,
            "a whole number",
            Long.class,
            "a whole number",
            Double.class,
            "a number",
            Boolean.class,
            "true or false",
            String.class,
            "a string");

    private JsonProblems() {}

    public static ApiException of(JacksonException e) {
        if (e.getCause() instanceof InvalidOptionException invalid) {
            return new ApiException(Problem.of(invalid));
        }
        if (e instanceof UnrecognizedPropertyException unknown) {
            return unknownOption(unknown.getPropertyName(), unknown.getKnownPropertyIds());
        }
        String field = e.getPath().isEmpty() ? null : e.getPath().get(0).getPropertyName();
        if (field != null && e instanceof MismatchedInputException mismatch) {
            return ApiException.invalidOption(
                    field, "%s must be %s%s.", pathOf(e), expected(mismatch.getTargetType()), found(e));
        }
        if (field != null && e instanceof InputCoercionException) {
            return ApiException.invalidOption(field, "%s is out of range: %s.", field, e.getOriginalMessage());
        }
        String cause = e instanceof MismatchedInputException ? "it is not a single object" : e.getOriginalMessage();
        return ApiException.of(
                CommonProblem.MALFORMED_REQUEST, "The JSON can't be read: %s. Send one JSON object.", cause);
    }

    public static ApiException unknownOption(String name, Collection<?> known) {
        String options = known.stream().map(String::valueOf).sorted().collect(Collectors.joining(", "));
        return ApiException.ofField(
                CommonProblem.UNKNOWN_OPTION, name, "'%s' is not an option. The options are %s.", name, options);
    }

    /** The names that lead to the value: {@code scope.schemas}. */
    private static String pathOf(JacksonException e) {
        return e.getPath().stream()
                .map(JacksonException.Reference::getPropertyName)
                .filter(Objects::nonNull)
                .collect(Collectors.joining("."));
    }

    private static String expected(@Nullable Class<?> type) {
        if (type != null && type.isRecord()) {
            return "an object";
        }
        return EXPECTED.getOrDefault(requireNonNullElse(type, List.class), "a list");
    }

    private static String found(JacksonException e) {
        return e instanceof InvalidFormatException invalid ? ", but is '" + invalid.getValue() + "'" : "";
    }
}
