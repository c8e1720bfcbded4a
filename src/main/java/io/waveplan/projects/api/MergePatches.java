package io.waveplan.projects.api;

import io.waveplan.platform.http.JsonProblems;
import java.util.function.UnaryOperator;
import org.springframework.stereotype.Component;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** JSON merge patches (RFC 7396) on a request's top-level fields. */
@Component
final class MergePatches {
    static final String MERGE_PATCH = "application/merge-patch+json";

    private final JsonMapper json;

    MergePatches(JsonMapper json) {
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
