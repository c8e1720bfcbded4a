package io.waveplan.where;

import java.util.List;
import tools.jackson.databind.JsonNode;

@FunctionalInterface
interface Condition {
    Truth of(JsonNode document);

    static Condition all(List<Condition> conditions) {
        return joined(conditions, Truth.FALSE);
    }

    static Condition any(List<Condition> conditions) {
        return joined(conditions, Truth.TRUE);
    }

    default Condition negatedIf(boolean negated) {
        return negated ? document -> of(document).not() : this;
    }

    private static Condition joined(List<Condition> conditions, Truth decisive) {
        return document -> {
            Truth result = decisive.not();
            for (Condition condition : conditions) {
                Truth truth = condition.of(document);
                if (truth == decisive) {
                    return decisive;
                }
                if (truth == Truth.UNKNOWN) {
                    result = Truth.UNKNOWN;
                }
            }
            return result;
        };
    }
}
