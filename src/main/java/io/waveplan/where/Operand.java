package io.waveplan.where;

import java.util.List;
import tools.jackson.databind.JsonNode;

/** One side of a comparison. A missing node counts as null. */
sealed interface Operand {
    JsonNode in(JsonNode document);

    record Literal(JsonNode value) implements Operand {
        @Override
        public JsonNode in(JsonNode document) {
            return value;
        }
    }

    record Path(List<String> keys) implements Operand {
        @Override
        public JsonNode in(JsonNode document) {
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
