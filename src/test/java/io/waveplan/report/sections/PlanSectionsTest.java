package io.waveplan.report.sections;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.io.ByteArrayInputStream;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlanSectionsTest {

    @Test
    void aSectionThatAStoredPlanIsTooOldForIsNotFound() {
        PlanSections plan = stored("{\"schemaVersion\": 1, \"check\": null}");

        assertThat(plan.find(DualRun.class, 1)).isNull();
        assertThat(plan.find(PlanCheck.class, 1)).isNull();
        assertThatIllegalStateException().isThrownBy(() -> plan.get(DualRun.class));
    }

    @Test
    void findingASectionKeepsOnlyTheFirstRowsOfItsLists() {
        PlanSections plan = stored("{\"dualRun\": {\"tablesAfterWave\": [3, 2, 0], \"tables\": []}}");

        assertThat(plan.find(DualRun.class, 2))
                .extracting(DualRun::tablesAfterWave)
                .isEqualTo(List.of(3, 2));
    }

    @ParameterizedTest
    @ValueSource(strings = {"schemaVersion", "id", "status"})
    void theFieldsBeforeTheMetadataAreNoSections(String field) {
        assertThat(ReportSection.named(field)).isEmpty();
    }

    private static PlanSections stored(String json) {
        return PlanSections.stored(() -> new ByteArrayInputStream(json.getBytes(UTF_8)));
    }
}
