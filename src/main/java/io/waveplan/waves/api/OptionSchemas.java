package io.waveplan.waves.api;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import io.swagger.v3.core.converter.AnnotatedType;
import io.swagger.v3.core.converter.ModelConverter;
import io.swagger.v3.core.converter.ModelConverterContext;
import io.swagger.v3.core.util.Json;
import io.swagger.v3.core.util.RefUtils;
import io.swagger.v3.oas.models.OpenAPI;
import io.swagger.v3.oas.models.media.Encoding;
import io.swagger.v3.oas.models.media.MediaType;
import io.swagger.v3.oas.models.media.Schema;
import io.waveplan.planning.options.GivenOptions;
import io.waveplan.planning.options.PlanOption;
import io.waveplan.planning.options.PlanOptions;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.customizers.OpenApiCustomizer;
import org.springframework.stereotype.Component;
import org.springframework.util.ClassUtils;

/** Shows in OpenAPI the planning options that a record unwraps into its own JSON, as {@link PlanOptions} describes them. */
@Component
final class OptionSchemas implements ModelConverter, OpenApiCustomizer {

    @Override
    public @Nullable Schema<?> resolve(
            AnnotatedType type, ModelConverterContext context, Iterator<ModelConverter> chain) {
        Class<?> resolved = Json.mapper().constructType(type.getType()).getRawClass();
        if (resolved == GivenOptions.class) {
            type.setType(PlanOptions.class);
        }
        Schema<?> schema = chain.next().resolve(type, context, chain);
        if (schema != null && resolved.isRecord()) {
            Schema<?> model = schema.get$ref() == null
                    ? schema
                    : context.getDefinedModels()
                            .get(RefUtils.extractSimpleName(schema.get$ref()).getKey());
            Arrays.stream(resolved.getRecordComponents())
                    .flatMap(OptionSchemas::omittedOptions)
                    .forEach(name -> requireNonNull(model).getProperties().remove(name));
        }
        return schema;
    }

    /**
     * Has Swagger UI send each pattern as a field of its own, and leave the form's other fields blank. It sends whatever
     * it fills in, so a user who lowers only maxSize would be refused for a minSize that they never typed. An annotation
     * can't give an empty example.
     */
    @Override
    public void customise(OpenAPI api) {
        MediaType form = requireNonNull(api.getPaths().get("/waves"))
                .getPost()
                .getRequestBody()
                .getContent()
                .get("multipart/form-data");
        Schema<?> schema = requireNonNull(api.getComponents().getSchemas().get("UploadForm"));
        List<String> blank = new ArrayList<>(List.of("basedOn", "workspace"));
        for (PlanOption option : PlanOption.IN_REQUESTS) {
            if (option.entryClass() == null) {
                blank.add(option.name());
            } else if (option.entryClass() == String.class) {
                requireNonNull(form)
                        .addEncoding(
                                option.name(),
                                new Encoding().style(Encoding.StyleEnum.FORM).explode(true));
            }
        }
        blank.forEach(name -> requireNonNull(schema.getProperties().get(name)).setExample(""));
    }

    /** Swagger unwraps all options, whatever Jackson leaves out. One that the record writes itself stays. */
    private static Stream<String> omittedOptions(RecordComponent component) {
        if (component.getType() == GivenOptions.class) {
            return PlanOption.ALL.stream()
                    .filter(option -> option.flag().commandLineOnly())
                    .map(PlanOption::name);
        }
        JsonIgnoreProperties ignored = component.getAccessor().getAnnotation(JsonIgnoreProperties.class);
        return ignored == null
                ? Stream.empty()
                : Stream.of(ignored.value())
                        .filter(name -> !ClassUtils.hasMethod(component.getDeclaringRecord(), name));
    }
}
