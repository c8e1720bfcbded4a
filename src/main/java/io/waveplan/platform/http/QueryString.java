package io.waveplan.platform.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.servlet.http.HttpServletRequest;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.springframework.util.LinkedMultiValueMap;
import org.springframework.util.MultiValueMap;

/**
 * The parameters in a request's address. The servlet's own parameters would mix in those of a form, and asking for them
 * would receive an upload before it can be refused.
 */
public final class QueryString {
    private final MultiValueMap<String, String> parameters = new LinkedMultiValueMap<>();

    public QueryString(HttpServletRequest request) {
        try {
            for (String pair : StringUtils.split(StringUtils.defaultString(request.getQueryString()), '&')) {
                parameters.add(
                        URLDecoder.decode(StringUtils.substringBefore(pair, '='), UTF_8),
                        URLDecoder.decode(StringUtils.substringAfter(pair, '='), UTF_8));
            }
        } catch (IllegalArgumentException e) {
            throw ApiException.of(
                    CommonProblem.MALFORMED_REQUEST, "The query has a % that starts no escape. Write it as %25.");
        }
    }

    /** The refusal of a value that can't be used. */
    public static ApiException invalid(String name, Object value, String expected) {
        return ApiException.invalidOption(name, "%s can't be '%s'. Give %s.", name, value, expected);
    }

    public static ApiException missing(String name, String expected) {
        return ApiException.invalidOption(name, "%s is missing. Give %s.", name, expected);
    }

    /** This query, with another value for one parameter. */
    public String with(String name, Object value) {
        Stream<String> others = parameters.keySet().stream()
                .filter(other -> !other.equals(name))
                .flatMap(other -> values(other).stream().map(kept -> pair(other, kept)));
        return Stream.concat(others, Stream.of(pair(name, value))).collect(Collectors.joining("&"));
    }

    Set<String> names() {
        return parameters.keySet();
    }

    List<String> values(String name) {
        return parameters.getOrDefault(name, List.of());
    }

    private static String pair(String name, Object value) {
        return name + "=" + URLEncoder.encode(value.toString(), UTF_8);
    }
}
