package io.waveplan.platform.access;

import io.waveplan.platform.http.Problem;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;
import org.springframework.http.HttpHeaders;
import org.springframework.web.cors.CorsConfiguration;
import org.springframework.web.filter.OncePerRequestFilter;

/**
 * Keeps other sites' pages from calling a service that asks for no key. Such a page can post a form here, which its
 * Origin gives away, or point its own host name at this machine, which the Host gives away.
 */
final class LoopbackOnlyFilter extends OncePerRequestFilter {
    private static final Pattern LOOPBACK =
            Pattern.compile("(?i)localhost|127(\\.\\d{1,3}){3}|\\[::1]|0:0:0:0:0:0:0:1");
    private static final List<String> OTHER_SITES = List.of("cross-site", "same-site");

    private final CorsConfiguration cors;

    LoopbackOnlyFilter(CorsConfiguration cors) {
        this.cors = cors;
    }

    /** Judges by the text alone. A look-up would trust the name server of whoever chose the name. */
    static boolean isLoopback(String host) {
        return LOOPBACK.matcher(host).matches();
    }

    static boolean isSameOrigin(String origin, HttpServletRequest request) {
        return origin.equalsIgnoreCase(request.getScheme() + "://" + request.getHeader(HttpHeaders.HOST));
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        if (!isLoopback(request.getServerName())) {
            Problem.of(
                            AccessProblem.HOST_NOT_ALLOWED,
                            "Without keys, Waveplan answers only as localhost. To use another"
                                    + " name or a proxy, set waveplan.access.required=true.")
                    .sendTo(response);
        } else if (isFromAnotherSite(request)) {
            Problem.of(
                            AccessProblem.ORIGIN_NOT_ALLOWED,
                            "Another site's page can't call Waveplan. If it should, add its"
                                    + " origin to waveplan.access.allowed-origins.")
                    .sendTo(response);
        } else {
            chain.doFilter(request, response);
        }
    }

    private boolean isFromAnotherSite(HttpServletRequest request) {
        String origin = request.getHeader(HttpHeaders.ORIGIN);
        if (origin != null) {
            return !isSameOrigin(origin, request) && cors.checkOrigin(origin) == null;
        }
        // An image or a script is fetched with no Origin. A link that the user follows shows the other site nothing.
        return OTHER_SITES.contains(String.valueOf(request.getHeader("Sec-Fetch-Site")))
                && !"document".equals(request.getHeader("Sec-Fetch-Dest"));
    }
}
