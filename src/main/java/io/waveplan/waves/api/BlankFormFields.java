package io.waveplan.waves.api;

import static java.util.Objects.requireNonNull;

import io.swagger.v3.oas.models.OpenAPI;
import io.swagger.v3.oas.models.media.Schema;
import java.util.List;
import java.util.Map;
import org.springdoc.core.customizers.OpenApiCustomizer;
import org.springframework.stereotype.Component;

/**
 * Has Swagger UI leave the optional fields of the upload form blank. It sends whatever it fills in, so a user who lowers
 * only maxSize would be refused for a minSize that they never typed. An annotation can't give an empty example.
 */
@Component
final class BlankFormFields implements OpenApiCustomizer {

    @Override
    public void customise(OpenAPI api) {
        Map<String, ?> fields = requireNonNull(api.getComponents().getSchemas().get("UploadForm"))
                .getProperties();
        for (String name : List.of(
                "minSize",
                "maxSize",
                "ordering",
                "maxBytes",
                "maxEffortHours",
                "splitCycles",
                "basedOn",
                "workspace")) {
            ((Schema<?>) requireNonNull(fields.get(name))).setExample("");
        }
    }
}
