package io.waveplan.projects.web;

import io.waveplan.platform.JsonProblems;
import java.util.function.UnaryOperator;
import org.springframework.stereotype.Component;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** JSON merge patches (RFC 7396) on a request's top-level fields. */
@Component
final class Patches {
    static final String MERGE_PATCH = "application/merge-patch+json";

    private final JsonMapper json;

    Patches(JsonMapper json) {
        this.json = json;
    }

    <T> UnaryOperator<T> of(ObjectNode patch, Class<T> type) {
        return present -> {
            ObjectNode fields = json.valueToTree(present);
            try {
                return json.treeToValue(fields.setAll(patch), type);
            } catch (JacksonException e) {
                throw JsonProblems.of(e);
            }
        };
    }
}
