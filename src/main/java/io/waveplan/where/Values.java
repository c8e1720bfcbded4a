package io.waveplan.where;

import java.math.BigDecimal;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Compares JSON values as SQL would. What can't be compared, such as a null or an array, gives unknown. */
final class Values {
    private static final Pattern NUMBER = Pattern.compile("[+-]?\\d{1,40}(\\.\\d{1,40})?");

    private Values() {}

    /** Whether the sign of the difference passes a test. Text meets a number or a truth value as the one it spells. */
    static Truth compare(JsonNode left, JsonNode right, IntPredicate test) {
        if (left.isString() && right.isString()) {
            return Truth.of(test.test(left.stringValue().compareTo(right.stringValue())));
        }
        if (left.isInt() && right.isInt()) {
            return Truth.of(test.test(Integer.compare(left.intValue(), right.intValue())));
        }
        if (left.isNumber() || right.isNumber()) {
            BigDecimal first = number(left);
            BigDecimal second = number(right);
            return first == null || second == null ? Truth.UNKNOWN : Truth.of(test.test(first.compareTo(second)));
        }
        Truth first = truth(left);
        Truth second = truth(right);
        return first == Truth.UNKNOWN || second == Truth.UNKNOWN
                ? Truth.UNKNOWN
                : Truth.of(test.test(first.compareTo(second)));
    }

    static Truth truth(JsonNode value) {
        if (value.isBoolean()) {
            return Truth.of(value.booleanValue());
        }
        return switch (value.stringValue("")) {
            case "true" -> Truth.TRUE;
            case "false" -> Truth.FALSE;
            default -> Truth.UNKNOWN;
        };
    }

    static boolean isNull(JsonNode value) {
        return value.isMissingNode() || value.isNull();
    }

    private static @Nullable BigDecimal number(JsonNode value) {
        if (value.isString()) {
            return NUMBER.matcher(value.stringValue()).matches() ? new BigDecimal(value.stringValue()) : null;
        }
        return value.decimalValueOpt().orElse(null);
    }
}
