package io.waveplan.projects.filter;

import java.util.List;
import tools.jackson.databind.JsonNode;

@FunctionalInterface
interface DocumentCondition {
    TruthValue evaluate(JsonNode document);

    static DocumentCondition all(List<DocumentCondition> conditions) {
        return joined(conditions, TruthValue.FALSE);
    }

    static DocumentCondition any(List<DocumentCondition> conditions) {
        return joined(conditions, TruthValue.TRUE);
    }

    default DocumentCondition negatedIf(boolean negated) {
        return negated ? document -> evaluate(document).not() : this;
    }

    private static DocumentCondition joined(List<DocumentCondition> conditions, TruthValue decisive) {
        return document -> {
            TruthValue result = decisive.not();
            for (DocumentCondition condition : conditions) {
                TruthValue truth = condition.evaluate(document);
                if (truth == decisive) {
                    return decisive;
                }
                if (truth == TruthValue.UNKNOWN) {
                    result = TruthValue.UNKNOWN;
                }
            }
            return result;
        };
    }
}
