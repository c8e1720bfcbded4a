package io.waveplan.waves;

import io.waveplan.waves.store.PlanRun;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.MDC;
import org.springframework.stereotype.Component;
import org.springframework.web.filter.OncePerRequestFilter;

/** Puts a run's id in each log line of a request for that run, and of the work on it. */
@Component
public final class RunLogContext extends OncePerRequestFilter {
    private static final Pattern RUN_ADDRESS = Pattern.compile("/waves/(" + PlanRun.ID_FORM + ")");

    public static MDC.MDCCloseable of(@Nullable String runId) {
        return MDC.putCloseable("run", runId);
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        Matcher address = RUN_ADDRESS.matcher(request.getServletPath());
        try (var logged = of(address.lookingAt() ? address.group(1) : null)) {
            chain.doFilter(request, response);
        }
    }
}
