package io.waveplan.intake.registry.documents;

import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * What a project has to know of a unit without opening its document.
 *
 * @param etl null unless it is an ETL unit
 * @param platform its {@code source.platform}; empty if it has none
 */
public record DocumentSummary(
        Map<RegistryStep, StepStatus> statuses, @Nullable EtlPackage etl, String platform) {
    public static DocumentSummary of(JsonNode document) {
        Map<RegistryStep, StepStatus> statuses = new EnumMap<>(RegistryStep.class);
        for (RegistryStep step : RegistryStep.values()) {
            statuses.put(step, step.statusIn(document));
        }
        return new DocumentSummary(
                statuses,
                EtlPackage.of(document).orElse(null),
                document.at("/source/platform").asString(""));
    }
}
