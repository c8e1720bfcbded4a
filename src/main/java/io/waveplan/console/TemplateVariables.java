package io.waveplan.console;

import io.waveplan.platform.access.Caller;
import io.waveplan.platform.access.ConsoleSessions;
import io.waveplan.platform.access.Role;
import io.waveplan.report.view.DisplayFormat;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.stereotype.Component;
import org.springframework.web.servlet.HandlerInterceptor;
import org.springframework.web.servlet.config.annotation.InterceptorRegistry;
import org.springframework.web.servlet.config.annotation.ViewControllerRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

/** Gives every template {@code visitor} and {@code fmt}. */
@Component
final class TemplateVariables implements WebMvcConfigurer, HandlerInterceptor {
    private final ConsoleSessions sessions;

    TemplateVariables(ConsoleSessions sessions) {
        this.sessions = sessions;
    }

    /**
     * Whoever is looking at a page.
     *
     * @param signedInAs null where no key is needed, or none has been given
     * @param mayChange whether to show the forms that change things
     * @param section the part of the navigation that the page lies in
     */
    record Visitor(@Nullable String signedInAs, boolean mayRead, boolean mayChange, String section) {}

    @Override
    public void addInterceptors(InterceptorRegistry registry) {
        registry.addInterceptor(this).addPathPatterns("/", "/console/**");
    }

    @Override
    public void addViewControllers(ViewControllerRegistry registry) {
        registry.addRedirectViewController("/console", "/");
        registry.addRedirectViewController("/console/", "/");
    }

    /** As attributes of the request, which a redirect doesn't copy into its address and the error page has too. */
    @Override
    public boolean preHandle(HttpServletRequest request, HttpServletResponse response, Object handler) {
        addTo(request);
        return true;
    }

    void addTo(HttpServletRequest request) {
        Authentication authentication = SecurityContextHolder.getContext().getAuthentication();
        String section = request.getServletPath().startsWith("/console/projects") ? "projects" : "plans";
        request.setAttribute(
                "visitor",
                authentication != null && authentication.getPrincipal() instanceof Caller caller
                        ? new Visitor(
                                sessions.isSignInRequired() ? StringUtils.substringAfter(caller.name(), ':') : null,
                                caller.has(Role.VIEWER),
                                caller.has(Role.PLANNER),
                                section)
                        : new Visitor(null, false, false, section));
        request.setAttribute("fmt", new DisplayFormat());
    }
}
