package io.waveplan.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.waveplan.platform.access.ConsolePaths;
import io.waveplan.platform.http.Problem;
import jakarta.servlet.http.HttpServletRequest;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;
import org.springframework.core.MethodParameter;
import org.springframework.http.MediaType;
import org.springframework.http.converter.HttpMessageConverter;
import org.springframework.http.server.ServerHttpRequest;
import org.springframework.http.server.ServerHttpResponse;
import org.springframework.http.server.ServletServerHttpRequest;
import org.springframework.http.server.ServletServerHttpResponse;
import org.springframework.web.bind.annotation.ControllerAdvice;
import org.springframework.web.servlet.mvc.method.annotation.ResponseBodyAdvice;
import org.thymeleaf.ITemplateEngine;
import org.thymeleaf.context.WebContext;
import org.thymeleaf.web.servlet.JakartaServletWebApplication;

/** Shows a browser as a page the problem that the API would answer, with the same status. */
@ControllerAdvice
final class ProblemPageAdvice implements ResponseBodyAdvice<Object> {
    private final ITemplateEngine templates;
    private final TemplateVariables variables;

    ProblemPageAdvice(ITemplateEngine templates, TemplateVariables variables) {
        this.templates = templates;
        this.variables = variables;
    }

    @Override
    public boolean supports(MethodParameter returned, Class<? extends HttpMessageConverter<?>> converter) {
        return true;
    }

    @Override
    public @Nullable Object beforeBodyWrite(
            @Nullable Object body,
            MethodParameter returned,
            MediaType type,
            Class<? extends HttpMessageConverter<?>> converter,
            ServerHttpRequest in,
            ServerHttpResponse out) {
        HttpServletRequest request = ((ServletServerHttpRequest) in).getServletRequest();
        if (!(body instanceof Problem problem) || !ConsolePaths.wantsPage(request)) {
            return body;
        }
        variables.addTo(request);
        WebContext context = new WebContext(JakartaServletWebApplication.buildApplication(request.getServletContext())
                .buildExchange(request, ((ServletServerHttpResponse) out).getServletResponse()));
        context.setVariable("problem", problem);
        byte[] page = templates.process("console/problem", context).getBytes(UTF_8);
        out.getHeaders().setContentType(new MediaType(MediaType.TEXT_HTML, UTF_8));
        Uncheck.run(() -> out.getBody().write(page));
        return null;
    }
}
