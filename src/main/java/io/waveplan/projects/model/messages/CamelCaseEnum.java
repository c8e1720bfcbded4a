package io.waveplan.projects.model.messages;

import com.fasterxml.jackson.annotation.JsonValue;
import io.waveplan.estate.InvalidOptionException;
import io.waveplan.estate.OptionFault;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.commons.text.CaseUtils;
import org.jspecify.annotations.Nullable;

/** An enum whose constants are camelCase words in the API and in storage, so they may be reordered but not renamed. */
public interface CamelCaseEnum {
    String name();

    @JsonValue
    default String word() {
        return CaseUtils.toCamelCase(name(), false, '_');
    }

    static <E extends Enum<E> & CamelCaseEnum> Optional<E> named(Class<E> type, String word) {
        return Arrays.stream(type.getEnumConstants())
                .filter(constant -> constant.word().equalsIgnoreCase(word.strip()))
                .findFirst();
    }

    /** Reads the value of a request's field. */
    static <E extends Enum<E> & CamelCaseEnum> E parse(Class<E> type, String field, @Nullable String word) {
        return Optional.ofNullable(word)
                .flatMap(given -> named(type, given))
                .orElseThrow(() -> new InvalidOptionException(
                        field, OptionFault.NOT_ONE_OF, word == null ? "missing" : Phrases.quote(word), words(type)));
    }

    static <E extends Enum<E> & CamelCaseEnum> String words(Class<E> type) {
        return Arrays.stream(type.getEnumConstants()).map(CamelCaseEnum::word).collect(Collectors.joining(", "));
    }
}
