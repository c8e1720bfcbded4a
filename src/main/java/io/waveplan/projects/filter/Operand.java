package io.waveplan.projects.filter;

import java.util.List;
import tools.jackson.databind.JsonNode;

/** One side of a comparison. A missing node counts as null. */
sealed interface Operand {
    JsonNode valueIn(JsonNode document);

    record LiteralOperand(JsonNode value) implements Operand {
        @Override
        public JsonNode valueIn(JsonNode document) {
            return value;
        }
    }

    record PathOperand(List<String> keys) implements Operand {
        @Override
        public JsonNode valueIn(JsonNode document) {
            JsonNode node = document;
            for (String key : keys) {
                node = node.path(key);
            }
            return node;
        }

        String dotted() {
            return String.join(".", keys);
        }
    }
}
