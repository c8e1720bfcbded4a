package io.waveplan.projects.model.messages;

import io.waveplan.intake.format.ShortList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Parts of the sentences of refusals and of the history. */
public final class Phrases {
    private Phrases() {}

    public static String quote(String given) {
        return "'" + StringUtils.abbreviate(given, 120) + "'";
    }

    /** {@code wave 3}, or {@code waves 3, 4}. */
    public static String waves(List<Integer> numbers) {
        return (numbers.size() == 1 ? "wave " : "waves ")
                + ShortList.of(numbers.stream().map(String::valueOf).toList(), 10);
    }

    /** {@code owner from none to 'ann'}, or nothing if the value is as it was. */
    public static Stream<String> difference(String field, @Nullable Object before, @Nullable Object after) {
        return Objects.equals(before, after)
                ? Stream.empty()
                : Stream.of("%s from %s to %s".formatted(field, show(before), show(after)));
    }

    private static String show(@Nullable Object value) {
        return value == null
                ? "none"
                : quote(value instanceof CamelCaseEnum constant ? constant.word() : value.toString());
    }
}
