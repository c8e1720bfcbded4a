package io.waveplan.platform.access;

import io.waveplan.platform.http.ApiException;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Optional;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.security.core.context.SecurityContextImpl;
import org.springframework.web.filter.OncePerRequestFilter;

/** Gives Spring Security the caller. A request that has none goes on as anonymous, and the rules then decide. */
final class CallerFilter extends OncePerRequestFilter {
    private final Authenticator authenticator;
    private final ConsoleSessions sessions;

    CallerFilter(Authenticator authenticator, ConsoleSessions sessions) {
        this.authenticator = authenticator;
        this.sessions = sessions;
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        try {
            authenticator
                    .senderOf(request)
                    .or(() -> ConsolePaths.isConsoleRequest(request) ? sessions.senderOf(request) : Optional.empty())
                    .ifPresent(caller ->
                            SecurityContextHolder.setContext(new SecurityContextImpl(caller.authentication())));
        } catch (ApiException e) {
            e.problem().sendTo(response);
            return;
        }
        chain.doFilter(request, response);
    }
}
