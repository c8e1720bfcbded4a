package io.waveplan.platform.http;

import static java.util.Objects.requireNonNull;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.validation.Validator;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.lang3.BooleanUtils;
import org.apache.commons.text.CaseUtils;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.BeanUtils;
import org.springframework.core.MethodParameter;
import org.springframework.core.ResolvableType;
import org.springframework.core.convert.ConversionFailedException;
import org.springframework.core.convert.support.DefaultConversionService;
import org.springframework.stereotype.Component;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.support.WebDataBinderFactory;
import org.springframework.web.context.request.NativeWebRequest;
import org.springframework.web.method.support.HandlerMethodArgumentResolver;
import org.springframework.web.method.support.ModelAndViewContainer;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

/**
 * Binds {@link StrictQuery} records. Spring's own binding passes over an unknown, repeated or blank parameter, and a
 * mistyped filter that was ignored would give a wrong answer that looks right. It also cuts names at their commas, and
 * reads forms and headers too.
 */
@Component
public final class StrictQueryResolver implements HandlerMethodArgumentResolver, WebMvcConfigurer {
    private static final String ANY_VALUE = "a value, or leave it out";

    private final DefaultConversionService conversions = new DefaultConversionService();
    private final Validator validator;

    StrictQueryResolver(Validator validator) {
        this.validator = validator;
        conversions.addConverter(String.class, Integer.class, Integer::valueOf);
        conversions.addConverter(String.class, Boolean.class, BooleanUtils::toBooleanObject);
    }

    @Override
    public void addArgumentResolvers(List<HandlerMethodArgumentResolver> resolvers) {
        resolvers.add(this);
    }

    @Override
    public boolean supportsParameter(MethodParameter parameter) {
        return parameter.getParameterType().isAnnotationPresent(StrictQuery.class);
    }

    @Override
    public Object resolveArgument(
            MethodParameter parameter,
            @Nullable ModelAndViewContainer container,
            NativeWebRequest web,
            @Nullable WebDataBinderFactory binders) {
        return bind(
                parameter.getParameterType(),
                requireNonNull(parameter.getMethod()),
                requireNonNull(web.getNativeRequest(HttpServletRequest.class)));
    }

    /** Binds a record, and refuses what is a parameter neither of it nor of the controller's method. */
    public <T> T bind(Class<T> type, Method handler, HttpServletRequest request) {
        QueryString query = new QueryString(request);
        Set<String> known = new LinkedHashSet<>();
        List<String> plain = new ArrayList<>();
        for (Parameter parameter : handler.getParameters()) {
            if (parameter.isAnnotationPresent(RequestParam.class)) {
                plain.add(parameter.getName());
                known.add(parameter.getName());
            } else if (parameter.getType().isAnnotationPresent(StrictQuery.class)) {
                known.addAll(componentNames(parameter.getType()));
            }
        }
        known.addAll(componentNames(type));
        refuseUnknown(query, known);
        plain.forEach(name -> single(query, name, ANY_VALUE));
        Object[] values = Arrays.stream(type.getRecordComponents())
                .map(component -> valueOf(component, query))
                .toArray();
        return BeanUtils.instantiateClass(BeanUtils.getResolvableConstructor(type), values);
    }

    private static List<String> componentNames(Class<?> type) {
        return Arrays.stream(type.getRecordComponents())
                .map(RecordComponent::getName)
                .toList();
    }

    private static void refuseUnknown(QueryString query, Set<String> known) {
        for (String name : query.names()) {
            if (!known.contains(name)) {
                throw ApiException.ofField(
                        CommonProblem.UNKNOWN_OPTION,
                        name,
                        "'%s' is no parameter of this call, which takes %s.",
                        name,
                        known.isEmpty() ? "none" : String.join(", ", known));
            }
        }
    }

    private @Nullable Object valueOf(RecordComponent component, QueryString query) {
        String name = component.getName();
        if (component.getType() == List.class) {
            return query.values(name);
        }
        if (component.getType() == Set.class) {
            return query.values(name).stream()
                    .flatMap(values -> Arrays.stream(values.split(",", -1)))
                    .map(value -> convert(component, value))
                    .collect(Collectors.toUnmodifiableSet());
        }
        String value = single(query, name, expected(component));
        if (value == null && !component.getAnnotatedType().isAnnotationPresent(Nullable.class)) {
            throw QueryString.missing(name, expected(component));
        }
        return value == null ? null : convert(component, value);
    }

    private static @Nullable String single(QueryString query, String name, String expected) {
        List<String> values = query.values(name);
        if (values.size() > 1) {
            throw ApiException.invalidOption(name, "%s is given %d times. Give it once.", name, values.size());
        }
        String value = values.isEmpty() ? null : values.get(0);
        if (value != null && value.isBlank()) {
            throw QueryString.invalid(name, value, expected);
        }
        return value;
    }

    private Object convert(RecordComponent component, String text) {
        Object value = text.isBlank() ? null : parse(text, valueType(component));
        if (value == null || !isValid(component, component.getType() == Set.class ? Set.of(value) : value)) {
            throw QueryString.invalid(component.getName(), text, expected(component));
        }
        return value;
    }

    /** A string keeps the blanks around it, which may be part of an id. */
    private @Nullable Object parse(String text, Class<?> type) {
        if (type.isEnum()) {
            return Arrays.stream(type.getEnumConstants())
                    .filter(constant -> wordOf(constant).equalsIgnoreCase(text.strip()))
                    .findFirst()
                    .orElse(null);
        }
        try {
            return type == String.class ? text : conversions.convert(text.strip(), type);
        } catch (ConversionFailedException e) {
            return null;
        }
    }

    private boolean isValid(RecordComponent component, Object value) {
        return validator
                .validateValue(component.getDeclaringRecord(), component.getName(), value)
                .isEmpty();
    }

    private static String expected(RecordComponent component) {
        StrictQuery.Expected stated = component.getAnnotation(StrictQuery.Expected.class);
        if (stated != null) {
            return stated.value();
        }
        Object[] constants = valueType(component).getEnumConstants();
        return constants == null
                ? ANY_VALUE
                : Arrays.stream(constants)
                        .map(StrictQueryResolver::wordOf)
                        .collect(Collectors.joining(", ", "one of ", ""));
    }

    private static Class<?> valueType(RecordComponent component) {
        return component.getType() == Set.class
                ? ResolvableType.forType(component.getGenericType())
                        .getGeneric()
                        .toClass()
                : component.getType();
    }

    private static String wordOf(Object constant) {
        return CaseUtils.toCamelCase(((Enum<?>) constant).name(), false, '_');
    }
}
