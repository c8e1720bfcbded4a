package io.waveplan.access;

import io.waveplan.platform.ApiException;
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
    private final Callers callers;
    private final SignIns signIns;

    CallerFilter(Callers callers, SignIns signIns) {
        this.callers = callers;
        this.signIns = signIns;
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        try {
            callers.senderOf(request)
                    .or(() -> ConsolePaths.hold(request) ? signIns.senderOf(request) : Optional.empty())
                    .ifPresent(caller ->
                            SecurityContextHolder.setContext(new SecurityContextImpl(caller.authentication())));
        } catch (ApiException e) {
            e.problem().sendTo(response);
            return;
        }
        chain.doFilter(request, response);
    }
}
