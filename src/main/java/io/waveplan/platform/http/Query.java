package io.waveplan.platform.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.waveplan.estate.InvalidOptionException;
import jakarta.servlet.http.HttpServletRequest;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.springframework.http.HttpStatus;

/** A request's query, read strictly: a mistyped filter that was ignored would give a wrong answer that looks right. */
public final class Query {
    public static final int DEFAULT_LIMIT = 50;
    public static final int MAX_LIMIT = 1000;

    private final Map<String, String[]> parameters;

    public Query(HttpServletRequest request, String... known) {
        this(request.getParameterMap(), known);
    }

    private Query(Map<String, String[]> parameters, String... known) {
        this.parameters = parameters;
        for (String name : parameters.keySet()) {
            if (!Arrays.asList(known).contains(name)) {
                throw ApiException.badField(
                        "unknown-option",
                        name,
                        "'%s' is no parameter of this call, which takes %s."
                                .formatted(name, known.length == 0 ? "none" : String.join(", ", known)));
            }
        }
    }

    /** The query of a request that may have a form, which asking for its parameters would receive and mix in. */
    public static Query ofAddress(HttpServletRequest request, String... known) {
        Map<String, String[]> parameters = new LinkedHashMap<>();
        try {
            for (String pair : StringUtils.split(StringUtils.defaultString(request.getQueryString()), '&')) {
                parameters.merge(
                        URLDecoder.decode(StringUtils.substringBefore(pair, '='), UTF_8),
                        new String[] {URLDecoder.decode(StringUtils.substringAfter(pair, '='), UTF_8)},
                        ArrayUtils::addAll);
            }
        } catch (IllegalArgumentException e) {
            throw new ApiException(Problem.of(
                    HttpStatus.BAD_REQUEST,
                    "malformed-request",
                    "The query has a % that starts no escape. Write it as %25.",
                    null));
        }
        return new Query(parameters, known);
    }

    /** The values of a parameter that may be repeated. */
    public List<String> all(String name) {
        return List.of(parameters.getOrDefault(name, new String[0]));
    }

    /** The values of a parameter that may be repeated, or hold several between commas. */
    public <T> Set<T> list(String name, Function<String, Optional<T>> parser, String expected) {
        return all(name).stream()
                .flatMap(values -> Arrays.stream(values.split(",", -1)))
                .map(value -> parse(name, value, parser, expected))
                .collect(Collectors.toUnmodifiableSet());
    }

    public <T> Optional<T> single(String name, Function<String, Optional<T>> parser, String expected) {
        List<String> values = all(name);
        if (values.size() > 1) {
            throw new InvalidOptionException(
                    name, "%s is given %d times. Give it once.".formatted(name, values.size()));
        }
        return values.stream().findFirst().map(value -> parse(name, value, parser, expected));
    }

    public <T> T required(String name, Function<String, Optional<T>> parser, String expected) {
        return single(name, parser, expected)
                .orElseThrow(
                        () -> new InvalidOptionException(name, "%s is missing. Give %s.".formatted(name, expected)));
    }

    /** The most items on a page. */
    public int limit() {
        return single("limit", between(1, MAX_LIMIT), "a number from 1 to " + MAX_LIMIT)
                .orElse(DEFAULT_LIMIT);
    }

    /** This query, with another value for one parameter. */
    public String with(String name, Object value) {
        Stream<String> others = parameters.keySet().stream()
                .filter(other -> !other.equals(name))
                .flatMap(other -> all(other).stream().map(kept -> other + "=" + URLEncoder.encode(kept, UTF_8)));
        return Stream.concat(others, Stream.of(name + "=" + value)).collect(Collectors.joining("&"));
    }

    /** A parser of the whole numbers in a range that has no negative ones. */
    public static Function<String, Optional<Integer>> between(int min, int max) {
        return text -> Optional.of(NumberUtils.toInt(text, -1)).filter(number -> number >= min && number <= max);
    }

    private static <T> T parse(String name, String value, Function<String, Optional<T>> parser, String expected) {
        return Optional.of(value.strip())
                .filter(text -> !text.isEmpty())
                .flatMap(parser)
                .orElseThrow(() -> new InvalidOptionException(
                        name, "%s can't be '%s'. Give %s.".formatted(name, value, expected)));
    }
}
