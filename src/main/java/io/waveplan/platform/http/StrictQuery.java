package io.waveplan.platform.http;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.springdoc.core.annotations.ParameterObject;

/**
 * Marks a record of a call's query parameters, which {@link StrictQueryResolver} binds and OpenAPI describes.
 *
 * <p>A component is required unless it is {@code @Nullable}. A {@code List<String>} takes a repeated parameter as it is
 * given, and a {@code Set} also takes several values between commas. An enum's word is its name in camelCase, in any
 * letter case. Bean Validation's constraints apply.
 */
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
@ParameterObject
public @interface StrictQuery {

    /** What a parameter takes. It ends the sentence that refuses a value: "Give a number from 1 to 1000." */
    @Target(ElementType.RECORD_COMPONENT)
    @Retention(RetentionPolicy.RUNTIME)
    @interface Expected {
        String value();
    }
}
