package io.waveplan.platform.access;

import jakarta.servlet.http.HttpServletRequest;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;

/**
 * What a request presents to say who sent it. None of it has been checked.
 *
 * @param apiKey read only where there is no bearer token
 * @param sessionTicket read only for the console's addresses, so that no cookie opens a call of the API
 */
record RequestCredentials(
        boolean fromLoopback,
        @Nullable String bearerToken,
        @Nullable String apiKey,
        @Nullable String sessionTicket) {

    private static final String KEY_HEADER = "X-API-Key";
    private static final String BEARER = "Bearer ";

    /** Spring's own reader takes only the characters of RFC 6750, where an operator's key may have any. */
    static RequestCredentials of(HttpServletRequest request) {
        String authorization = request.getHeader(HttpHeaders.AUTHORIZATION);
        boolean bearer = Strings.CI.startsWith(authorization, BEARER);
        return new RequestCredentials(
                LoopbackOnlyFilter.isLoopback(request.getRemoteAddr()),
                bearer ? authorization.substring(BEARER.length()).strip() : null,
                bearer ? null : request.getHeader(KEY_HEADER),
                ConsolePaths.isConsoleRequest(request)
                        ? ConsoleSessions.ticketOf(request).orElse(null)
                        : null);
    }

    @Override
    public String toString() {
        return "the credentials of a request";
    }
}
