package io.waveplan.platform.connections;

import io.swagger.v3.core.converter.AnnotatedType;
import io.swagger.v3.oas.models.media.Schema;
import io.waveplan.database.target.TargetType;
import org.springdoc.core.customizers.PropertyCustomizer;
import org.springframework.stereotype.Component;

/** Lists the registered targets as an enum, wherever the OpenAPI document has a {@link TargetType}. */
@Component
class TargetTypeSchema implements PropertyCustomizer {
    @Override
    @SuppressWarnings({"rawtypes", "unchecked"}) // The interface has the raw type.
    public Schema customize(Schema property, AnnotatedType type) {
        if (type.getType().getTypeName().contains(TargetType.class.getName())) {
            property.setEnum(TargetType.all().stream().map(TargetType::id).toList());
        }
        return property;
    }
}
