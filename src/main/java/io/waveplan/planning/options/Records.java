package io.waveplan.planning.options;

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.function.Function;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** Calls the canonical constructor of a record whose components the caller doesn't list. */
final class Records {
    private Records() {}

    /** Passes on what the constructor throws as it is. */
    static <T> T create(Class<T> type, Function<RecordComponent, @Nullable Object> valueOf) {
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
