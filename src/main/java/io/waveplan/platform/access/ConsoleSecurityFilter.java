package io.waveplan.platform.access;

import io.waveplan.platform.http.Problem;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Set;
import org.springframework.http.HttpHeaders;
import org.springframework.web.filter.OncePerRequestFilter;

/**
 * Gives the console's pages their Content-Security-Policy, and takes their forms from those pages only. A browser says
 * where a form comes from in headers that no page can set, so forms need no token.
 */
final class ConsoleSecurityFilter extends OncePerRequestFilter {
    private static final String POLICY = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self';"
            + " connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";
    private static final Set<String> SAFE_METHODS = Set.of("GET", "HEAD");
    private static final Problem CROSS_SITE_FORM = Problem.of(
            AccessProblem.ORIGIN_NOT_ALLOWED,
            "The console takes forms from its own pages only. Other sites call the API.");

    @Override
    protected boolean shouldNotFilter(HttpServletRequest request) {
        return !ConsolePaths.isConsoleRequest(request);
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        response.setHeader("Content-Security-Policy", POLICY);
        response.setHeader("Referrer-Policy", "same-origin");
        if (SAFE_METHODS.contains(request.getMethod()) || isFromOwnPage(request)) {
            chain.doFilter(request, response);
        } else {
            CROSS_SITE_FORM.sendTo(response);
        }
    }

    /** Sec-Fetch-Site survives a proxy, but is sent only over HTTPS and to loopback. With neither, it is no browser. */
    private static boolean isFromOwnPage(HttpServletRequest request) {
        String site = request.getHeader("Sec-Fetch-Site");
        if (site != null) {
            return site.equals("same-origin");
        }
        String origin = request.getHeader(HttpHeaders.ORIGIN);
        return origin == null || LoopbackOnlyFilter.isSameOrigin(origin, request);
    }
}
