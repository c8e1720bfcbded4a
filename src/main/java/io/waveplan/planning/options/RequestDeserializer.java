package io.waveplan.planning.options;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.BeanProperty;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.exc.UnrecognizedPropertyException;

/**
 * Reads a request record that has a {@link JsonUnwrapped} component of {@link GivenOptions}, from one flat JSON object.
 * Jackson's own unwrapping can't tell an absent option from its default, and answers a misspelt one with a list of known
 * fields that lacks the options.
 */
public final class RequestDeserializer extends ValueDeserializer<Object> {
    private final Class<?> request;

    /** For Jackson, which then asks {@link #createContextual} for the one that it uses. */
    public RequestDeserializer() {
        this(GivenOptions.class);
    }

    private RequestDeserializer(Class<?> request) {
        this.request = request;
    }

    /** The fields of a request's JSON, with their types. */
    public static Map<String, Type> fieldsOf(Class<?> request) {
        Map<String, Type> fields = new LinkedHashMap<>();
        if (request == GivenOptions.class) {
            for (PlanOption option : PlanOption.IN_REQUESTS) {
                fields.put(option.name(), option.type() instanceof Class ? option.givenClass() : option.type());
            }
            return fields;
        }
        for (RecordComponent component : request.getRecordComponents()) {
            if (isUnwrapped(component)) {
                fields.putAll(fieldsOf(component.getType()));
            } else {
                fields.put(component.getName(), component.getGenericType());
            }
        }
        return fields;
    }

    @Override
    public ValueDeserializer<?> createContextual(DeserializationContext context, @Nullable BeanProperty property) {
        return new RequestDeserializer(context.getContextualType().getRawClass());
    }

    @Override
    public Object deserialize(JsonParser parser, DeserializationContext context) {
        if (!parser.isExpectedStartObjectToken()) {
            return context.handleUnexpectedToken(request, parser);
        }
        Map<String, Type> fields = fieldsOf(request);
        Map<String, @Nullable Object> values = new HashMap<>();
        for (String name = parser.nextName(); name != null; name = parser.nextName()) {
            Type type = fields.get(name);
            if (type == null) {
                throw UnrecognizedPropertyException.from(parser, request, name, List.copyOf(fields.keySet()));
            }
            try {
                if (parser.nextToken() != JsonToken.VALUE_NULL) {
                    values.put(name, context.readValue(parser, context.constructType(type)));
                }
            } catch (JacksonException e) {
                throw e.prependPath(request, name);
            }
        }
        return create(request, values);
    }

    private static Object create(Class<?> type, Map<String, @Nullable Object> values) {
        if (type == GivenOptions.class) {
            GivenOptions given = GivenOptions.NONE;
            for (PlanOption option : PlanOption.IN_REQUESTS) {
                given = given.with(option.name(), values.get(option.name()));
            }
            return given;
        }
        return PlanOption.newRecord(
                type,
                component ->
                        isUnwrapped(component) ? create(component.getType(), values) : values.get(component.getName()));
    }

    private static boolean isUnwrapped(RecordComponent component) {
        return component.getAccessor().isAnnotationPresent(JsonUnwrapped.class);
    }
}
