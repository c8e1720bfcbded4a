package io.waveplan.report.sections;

import com.fasterxml.jackson.annotation.JsonValue;
import io.waveplan.planning.problem.WaveKind;
import java.util.Locale;

/** SCAI's own, coarser word for what a wave is for. */
public enum PartitionType {
    USER_PRIORITIZED,
    SIMPLE_OBJECT,
    REGULAR;

    private final String word = name().toLowerCase(Locale.ROOT);

    static PartitionType of(WaveKind kind) {
        return switch (kind) {
            case PRIORITY, USE_CASE -> USER_PRIORITIZED;
            case TABLE, VIEW, FUNCTION -> SIMPLE_OBJECT;
            case PROCEDURE, ETL, MIXED, FOUNDATION, LEVEL, LARGE_TABLE, REVIEW -> REGULAR;
        };
    }

    @JsonValue
    public String word() {
        return word;
    }
}
