package io.waveplan.projects.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.waveplan.paging.PageRequest;
import io.waveplan.platform.access.Caller;
import io.waveplan.platform.http.Query;
import io.waveplan.projects.ProjectCall;
import io.waveplan.projects.WithETag;
import jakarta.servlet.http.HttpServletRequest;
import java.lang.reflect.Method;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.BooleanUtils;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.springframework.core.MethodParameter;
import org.springframework.http.HttpHeaders;
import org.springframework.http.ResponseEntity;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.stereotype.Component;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.support.WebDataBinderFactory;
import org.springframework.web.context.request.NativeWebRequest;
import org.springframework.web.method.support.HandlerMethodArgumentResolver;
import org.springframework.web.method.support.ModelAndViewContainer;
import org.springframework.web.servlet.HandlerMapping;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

/**
 * Gives controllers their {@link ProjectCall} and {@link PageRequest}. A query may hold only
 * what its call takes: a mistyped {@code dryRun} that was ignored would make the change.
 */
@Component
public final class ProjectResponses implements HandlerMethodArgumentResolver, WebMvcConfigurer {
    static final String DRY_RUN = "dryRun";
    static final String LIMIT = "limit";
    static final String AFTER = "after";

    public static <T> ResponseEntity<T> ok(WithETag<T> answer) {
        return ResponseEntity.ok().eTag(answer.etag()).body(answer.body());
    }

    /** A dry run has made nothing, so it is a 200. */
    static <T> ResponseEntity<T> created(ProjectCall call, String location, WithETag<T> answer) {
        return call.dryRun()
                ? ok(answer)
                : ResponseEntity.created(URI.create(location))
                        .eTag(answer.etag())
                        .body(answer.body());
    }

    @Override
    public void addArgumentResolvers(List<HandlerMethodArgumentResolver> resolvers) {
        resolvers.add(this);
    }

    @Override
    public boolean supportsParameter(MethodParameter parameter) {
        return List.of(ProjectCall.class, PageRequest.class).contains(parameter.getParameterType());
    }

    @Override
    public Object resolveArgument(
            MethodParameter parameter,
            @Nullable ModelAndViewContainer container,
            NativeWebRequest web,
            @Nullable WebDataBinderFactory binders) {
        HttpServletRequest request = requireNonNull(web.getNativeRequest(HttpServletRequest.class));
        String[] known = parametersOf(requireNonNull(parameter.getMethod()));
        Query query = Query.ofAddress(request, known);
        Arrays.stream(known).forEach(name -> query.single(name, Optional::of, "a value, or leave it out"));
        return parameter.getParameterType().equals(ProjectCall.class)
                ? callOf(request, query)
                : pagingOf(request, query);
    }

    private static ProjectCall callOf(HttpServletRequest request, Query query) {
        Map<?, ?> variables = (Map<?, ?>) request.getAttribute(HandlerMapping.URI_TEMPLATE_VARIABLES_ATTRIBUTE);
        List<String> etags = Collections.list(request.getHeaders(HttpHeaders.IF_MATCH));
        // The server reads a header as Latin-1, where clients send UTF-8.
        String user = StringUtils.stripToNull(request.getHeader(ProjectCall.USER_HEADER));
        return new ProjectCall(
                (Caller) requireNonNull(
                        requireNonNull(SecurityContextHolder.getContext().getAuthentication())
                                .getPrincipal()),
                user == null ? null : new String(user.getBytes(StandardCharsets.ISO_8859_1), UTF_8),
                Objects.toString(variables.get("code"), ""),
                etags.isEmpty() ? null : String.join(",", etags),
                query.single(DRY_RUN, text -> Optional.ofNullable(BooleanUtils.toBooleanObject(text)), "true or false")
                        .orElse(false));
    }

    private static PageRequest pagingOf(HttpServletRequest request, Query query) {
        return new PageRequest(
                query.single(
                                LIMIT,
                                Query.between(1, PageRequest.MAX_LIMIT),
                                "a number from 1 to " + PageRequest.MAX_LIMIT)
                        .orElse(100),
                query.all(AFTER).stream().findFirst().orElse(null),
                cursor -> request.getRequestURI() + "?" + query.with(AFTER, URLEncoder.encode(cursor, UTF_8)));
    }

    private static String[] parametersOf(Method method) {
        Stream<String> own = Arrays.stream(method.getParameters())
                .filter(parameter -> parameter.isAnnotationPresent(RequestParam.class))
                .map(java.lang.reflect.Parameter::getName);
        Stream<String> shared = takes(method, PageRequest.class)
                ? Stream.of(LIMIT, AFTER)
                : isEdit(method) ? Stream.of(DRY_RUN) : Stream.of();
        return Stream.concat(own, shared).toArray(String[]::new);
    }

    static boolean takes(Method method, Class<?> type) {
        return List.of(method.getParameterTypes()).contains(type);
    }

    static boolean isEdit(Method method) {
        return !method.isAnnotationPresent(GetMapping.class);
    }
}
