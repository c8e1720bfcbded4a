package io.waveplan.projects.filter;

import java.math.BigDecimal;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Compares JSON values as SQL would. What can't be compared, such as a null or an array, gives unknown. */
final class JsonComparison {
    private static final Pattern NUMBER = Pattern.compile("[+-]?\\d{1,40}(\\.\\d{1,40})?");

    private JsonComparison() {}

    /** Whether the sign of the difference passes a test. Text meets a number or a truth value as the one it spells. */
    static TruthValue compare(JsonNode left, JsonNode right, IntPredicate test) {
        if (left.isString() && right.isString()) {
            return TruthValue.of(test.test(left.stringValue().compareTo(right.stringValue())));
        }
        if (left.isInt() && right.isInt()) {
            return TruthValue.of(test.test(Integer.compare(left.intValue(), right.intValue())));
        }
        if (left.isNumber() || right.isNumber()) {
            BigDecimal first = number(left);
            BigDecimal second = number(right);
            return first == null || second == null
                    ? TruthValue.UNKNOWN
                    : TruthValue.of(test.test(first.compareTo(second)));
        }
        TruthValue first = truth(left);
        TruthValue second = truth(right);
        return first == TruthValue.UNKNOWN || second == TruthValue.UNKNOWN
                ? TruthValue.UNKNOWN
                : TruthValue.of(test.test(first.compareTo(second)));
    }

    static TruthValue truth(JsonNode value) {
        if (value.isBoolean()) {
            return TruthValue.of(value.booleanValue());
        }
        return switch (value.stringValue("")) {
            case "true" -> TruthValue.TRUE;
            case "false" -> TruthValue.FALSE;
            default -> TruthValue.UNKNOWN;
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
