package io.waveplan.console;

import io.waveplan.planning.options.GivenOptions;
import io.waveplan.planning.options.PlanOption;
import jakarta.servlet.http.HttpServletRequest;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.SimpleTypeConverter;
import org.springframework.beans.TypeMismatchException;
import org.springframework.boot.convert.ApplicationConversionService;

/** Reads the planning options that a page's form has inputs for. An input is named as its option. */
public final class OptionFields {
    private OptionFields() {}

    /** The form's options, and for the others those that are kept. Spring's binding would split a pattern at its commas. */
    public static GivenOptions read(HttpServletRequest form, GivenOptions kept) {
        GivenOptions given = kept;
        for (PlanOption option : PlanOption.IN_REQUESTS) {
            String[] inputs = form.getParameterValues(option.name());
            if (inputs != null && option.entryClass() == String.class) {
                given = given.with(
                        option.name(),
                        Stream.of(inputs)
                                .map(String::strip)
                                .filter(text -> !text.isEmpty())
                                .toList());
            } else if (inputs != null && option.entryClass() == null) {
                given = given.with(option.name(), convert(option, inputs[0]));
            }
        }
        return given;
    }

    private static @Nullable Object convert(PlanOption option, String text) {
        try {
            SimpleTypeConverter converter = new SimpleTypeConverter();
            converter.setConversionService(ApplicationConversionService.getSharedInstance());
            return converter.convertIfNecessary(text, option.givenClass());
        } catch (TypeMismatchException e) {
            e.initPropertyName(option.name());
            throw e;
        }
    }
}
