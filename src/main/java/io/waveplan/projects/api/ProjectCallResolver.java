package io.waveplan.projects.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.swagger.v3.oas.models.Operation;
import io.swagger.v3.oas.models.media.BooleanSchema;
import io.swagger.v3.oas.models.media.StringSchema;
import io.swagger.v3.oas.models.parameters.HeaderParameter;
import io.swagger.v3.oas.models.parameters.Parameter;
import io.swagger.v3.oas.models.parameters.PathParameter;
import io.swagger.v3.oas.models.parameters.QueryParameter;
import io.waveplan.platform.access.Caller;
import io.waveplan.platform.http.StrictQuery.Expected;
import io.waveplan.platform.http.StrictQueryResolver;
import io.waveplan.projects.ProjectCall;
import jakarta.servlet.http.HttpServletRequest;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.customizers.GlobalOperationCustomizer;
import org.springdoc.core.utils.SpringDocUtils;
import org.springframework.core.MethodParameter;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.http.HttpHeaders;
import org.springframework.stereotype.Component;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.support.WebDataBinderFactory;
import org.springframework.web.context.request.NativeWebRequest;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.method.support.HandlerMethodArgumentResolver;
import org.springframework.web.method.support.ModelAndViewContainer;
import org.springframework.web.servlet.HandlerMapping;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

/** Gives controllers their {@link ProjectCall}, and tells OpenAPI of the parameters that it is read from. */
@Component
final class ProjectCallResolver implements HandlerMethodArgumentResolver, WebMvcConfigurer, GlobalOperationCustomizer {
    static {
        SpringDocUtils.getConfig().addRequestWrapperToIgnore(ProjectCall.class);
    }

    private final StrictQueryResolver queries;

    private record ReadQuery() {}

    /** A mistyped {@code dryRun} that was ignored would make the change. */
    private record EditQuery(
            @Expected("true or false") @Nullable Boolean dryRun) {}

    ProjectCallResolver(StrictQueryResolver queries) {
        this.queries = queries;
    }

    @Override
    public void addArgumentResolvers(List<HandlerMethodArgumentResolver> resolvers) {
        resolvers.add(this);
    }

    @Override
    public boolean supportsParameter(MethodParameter parameter) {
        return parameter.getParameterType() == ProjectCall.class;
    }

    @Override
    public ProjectCall resolveArgument(
            MethodParameter parameter,
            @Nullable ModelAndViewContainer container,
            NativeWebRequest web,
            @Nullable WebDataBinderFactory binders) {
        HttpServletRequest request = requireNonNull(web.getNativeRequest(HttpServletRequest.class));
        Method handler = requireNonNull(parameter.getMethod());
        Class<?> queryType = isEdit(handler) ? EditQuery.class : ReadQuery.class;
        boolean dryRun = queries.bind(queryType, handler, request) instanceof EditQuery edit
                && Boolean.TRUE.equals(edit.dryRun());
        Map<?, ?> variables = (Map<?, ?>) request.getAttribute(HandlerMapping.URI_TEMPLATE_VARIABLES_ATTRIBUTE);
        List<String> etags = Collections.list(request.getHeaders(HttpHeaders.IF_MATCH));
        // The server reads a header as Latin-1, where clients send UTF-8.
        String user = StringUtils.stripToNull(request.getHeader(ProjectCall.USER_HEADER));
        return new ProjectCall(
                Caller.current(),
                user == null ? null : new String(user.getBytes(StandardCharsets.ISO_8859_1), UTF_8),
                Objects.toString(variables.get("code"), ""),
                etags.isEmpty() ? null : String.join(",", etags),
                dryRun);
    }

    @Override
    public Operation customize(Operation operation, HandlerMethod handler) {
        Method method = handler.getMethod();
        if (!List.of(method.getParameterTypes()).contains(ProjectCall.class)) {
            return operation;
        }
        if (hasCodeInPath(method) || hasCodeInPath(handler.getBeanType())) {
            add(operation, "code", new PathParameter().example("RETAIL"), "The project's code.");
        }
        add(
                operation,
                ProjectCall.USER_HEADER,
                new HeaderParameter(),
                "Who you are, where people share a key or there is none. Claims and the history carry it.");
        if (isEdit(method)) {
            add(
                    operation,
                    HttpHeaders.IF_MATCH,
                    new HeaderParameter(),
                    "An ETag of the project. If it has changed since, the answer is 412.");
            add(
                    operation,
                    "dryRun",
                    new QueryParameter().schema(new BooleanSchema()),
                    "Answers as if, and changes nothing.");
        }
        return operation;
    }

    /** Two methods that differ in the body that they take are one operation, so it may have the parameter already. */
    private static void add(Operation operation, String name, Parameter parameter, String description) {
        List<Parameter> known = requireNonNullElse(operation.getParameters(), List.of());
        if (known.stream().map(Parameter::getName).noneMatch(name::equals)) {
            parameter.setSchema(requireNonNullElse(parameter.getSchema(), new StringSchema()));
            operation.addParametersItem(parameter.name(name).description(description));
        }
    }

    private static boolean hasCodeInPath(AnnotatedElement element) {
        RequestMapping mapping = AnnotatedElementUtils.findMergedAnnotation(element, RequestMapping.class);
        return mapping != null && Arrays.stream(mapping.path()).anyMatch(path -> path.contains("{code}"));
    }

    private static boolean isEdit(Method handler) {
        return !handler.isAnnotationPresent(GetMapping.class);
    }
}
