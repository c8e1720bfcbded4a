package io.waveplan.platform.connections;

import io.swagger.v3.core.converter.AnnotatedType;
import io.swagger.v3.oas.models.OpenAPI;
import io.swagger.v3.oas.models.media.Schema;
import io.waveplan.database.DatabaseType;
import io.waveplan.database.DatabaseTypes;
import io.waveplan.database.target.TargetType;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.commons.text.StringSubstitutor;
import org.springdoc.core.customizers.OpenApiCustomizer;
import org.springdoc.core.customizers.PropertyCustomizer;
import org.springframework.stereotype.Component;

/**
 * Puts the registered vendors into the OpenAPI document: as the enum of a {@link TargetType}, and where a description
 * says <code>{targets}</code> or <code>{catalogs}</code>.
 */
@Component
class VendorSchemas implements PropertyCustomizer, OpenApiCustomizer {
    @Override
    @SuppressWarnings({"rawtypes", "unchecked"}) // The interface has the raw type.
    public Schema customize(Schema property, AnnotatedType type) {
        if (type.getType().getTypeName().contains(TargetType.class.getName())) {
            property.setEnum(TargetType.all().stream().map(TargetType::id).toList());
        }
        return property;
    }

    @Override
    public void customise(OpenAPI api) {
        Map<String, String> names =
                Map.of("targets", namesOf(TargetType.all()), "catalogs", namesOf(DatabaseTypes.withCatalog()));
        for (Schema<?> model : api.getComponents().getSchemas().values()) {
            if (model.getProperties() != null) {
                for (Schema<?> field : model.getProperties().values()) {
                    field.setDescription(StringSubstitutor.replace(field.getDescription(), names, "{", "}"));
                }
            }
        }
    }

    private static String namesOf(List<? extends DatabaseType> types) {
        return types.stream()
                .map(type -> "`" + String.join("` or `", type.names()) + "`")
                .collect(Collectors.joining(", "));
    }
}
