package io.waveplan.planning.options;

import static java.util.Objects.requireNonNull;

import io.swagger.v3.oas.annotations.media.Schema;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.commons.lang3.ClassUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.commons.lang3.function.Failable;
import org.jspecify.annotations.Nullable;

/** One component of {@link PlanOptions}, for the code that treats all options alike. */
public record PlanOption(RecordComponent component) {
    public static final List<PlanOption> ALL = Arrays.stream(PlanOptions.class.getRecordComponents())
            .map(PlanOption::new)
            .toList();

    /** Those that a request or a form may give. */
    public static final List<PlanOption> IN_REQUESTS =
            ALL.stream().filter(option -> !option.flag().commandLineOnly()).toList();

    public static Optional<PlanOption> named(String name) {
        return ALL.stream().filter(option -> option.name().equals(name)).findFirst();
    }

    public String name() {
        return component.getName();
    }

    public Flag flag() {
        return requireNonNull(component.getAnnotation(Flag.class), () -> name() + " has no @Flag");
    }

    Type type() {
        return component.getGenericType();
    }

    /** The class in which {@link GivenOptions} takes a value. An ordering is given as its word. */
    public Class<?> givenClass() {
        Class<?> type = component.getType();
        return type == Ordering.class ? String.class : ClassUtils.primitiveToWrapper(type);
    }

    /** The class of a list's entries; null if the option is no list. */
    public @Nullable Class<?> entryClass() {
        return component.getType() == List.class
                ? (Class<?>) ((ParameterizedType) type()).getActualTypeArguments()[0]
                : null;
    }

    public @Nullable Object valueIn(PlanOptions options) {
        return Failable.get(() -> component.getAccessor().invoke(options));
    }

    /** An entry of a list in JSON, made of the examples in its record's {@link Schema} annotations. */
    public static String exampleOf(Class<?> entryClass) {
        return Arrays.stream(entryClass.getRecordComponents())
                .map(field -> (field.getType() == String.class ? "\"%s\": \"%s\"" : "\"%s\": %s")
                        .formatted(
                                field.getName(),
                                field.getAccessor().getAnnotation(Schema.class).example()))
                .collect(Collectors.joining(", ", "{", "}"));
    }

    /** A copy of the options in which the named ones have other values. */
    static PlanOptions copy(PlanOptions options, Map<String, ? extends @Nullable Object> changes) {
        return newRecord(
                PlanOptions.class,
                component -> changes.containsKey(component.getName())
                        ? changes.get(component.getName())
                        : new PlanOption(component).valueIn(options));
    }

    /** Calls a record's canonical constructor, and passes on what that throws as it is. */
    static <T> T newRecord(Class<T> type, Function<RecordComponent, @Nullable Object> valueOf) {
        RecordComponent[] components = type.getRecordComponents();
        try {
            Constructor<T> canonical = type.getDeclaredConstructor(
                    Arrays.stream(components).map(RecordComponent::getType).toArray(Class<?>[]::new));
            return canonical.newInstance(Arrays.stream(components).map(valueOf).toArray());
        } catch (InvocationTargetException e) {
            throw ExceptionUtils.asRuntimeException(e.getTargetException());
        } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException(type + " is no public record", e);
        }
    }
}
