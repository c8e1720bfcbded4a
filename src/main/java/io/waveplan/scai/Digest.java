package io.waveplan.scai;

import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * What a project has to know of a unit without opening its document.
 *
 * @param etl null unless it is an ETL unit
 */
public record Digest(Map<Step, Status> statuses, @Nullable EtlPackage etl) {
    public static Digest of(JsonNode document) {
        Map<Step, Status> statuses = new EnumMap<>(Step.class);
        for (Step step : Step.values()) {
            statuses.put(step, step.statusIn(document));
        }
        return new Digest(statuses, EtlPackage.of(document).orElse(null));
    }
}
