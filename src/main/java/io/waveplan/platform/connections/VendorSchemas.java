package io.waveplan.platform.connections;

import io.swagger.v3.core.converter.AnnotatedType;
import io.swagger.v3.oas.models.media.Schema;
import io.waveplan.database.DatabaseType;
import io.waveplan.database.DatabaseTypes;
import io.waveplan.database.target.TargetType;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.customizers.PropertyCustomizer;
import org.springframework.stereotype.Component;

/**
 * Puts the registered vendors into the OpenAPI document: as the enum of a {@link TargetType}, and where a description
 * says <code>{targets}</code> or <code>{catalogs}</code>.
 */
@Component
class VendorSchemas implements PropertyCustomizer {
    @Override
    @SuppressWarnings({"rawtypes", "unchecked"}) // The interface has the raw type.
    public @Nullable Schema customize(@Nullable Schema property, AnnotatedType type) {
        if (property == null) {
            return null;
        }
        if (type.getType().getTypeName().contains(TargetType.class.getName())) {
            property.setEnum(TargetType.all().stream().map(TargetType::id).toList());
        }
        return property.description(StringUtils.replaceEach(
                property.getDescription(),
                new String[] {"{targets}", "{catalogs}"},
                new String[] {namesOf(TargetType.all()), namesOf(DatabaseTypes.withCatalog())}));
    }

    private static String namesOf(List<? extends DatabaseType> types) {
        return types.stream()
                .map(type -> "`" + String.join("` or `", type.names()) + "`")
                .collect(Collectors.joining(", "));
    }
}
