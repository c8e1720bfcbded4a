package io.waveplan.intake.registry.documents;

import static io.waveplan.testing.Plans.json;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.node.ObjectNode;

class UnitStateTest {
    @ParameterizedTest
    @CsvSource({
        "pending,    2031, IN_PROGRESS, inProgress",
        "failed,     2031, COMPLETED,   completed",
        "completed,  2029, FAILED,      completed",
        "completed,  2029, EXCLUDED,    completed",
        "inProgress, 2029, PENDING,     inProgress",
        "failed,     2029, IN_PROGRESS, inProgress",
        "failed,     2031, IN_PROGRESS, failed",
        "inProgress, 2029, FAILED,      failed",
        "reviewed,   2029, IN_PROGRESS, reviewed",
        "reviewed,   2029, COMPLETED,   completed"
    })
    void aStatusNeverMovesBackwards(String recorded, int year, StepStatus ours, String expected) {
        ObjectNode document =
                document("{'codeStatus': {'conversion': {'status': '%s', 'updatedAt': '%d-01-01T00:00:00Z'}}}"
                        .formatted(recorded, year));

        state(RegistryStep.CONVERT, ours).recordIn(document);

        assertThat(document.at("/codeStatus/conversion/status").asString()).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({
        "pending,   completed, completed, COMPLETED",
        "completed, pending,   failed,    COMPLETED",
        "pending,   completed, excluded,  COMPLETED",
        "pending,   completed, pending,   IN_PROGRESS",
        "pending,   completed, failed,    FAILED",
        "pending,   pending,   pending,   PENDING"
    })
    void readsAnEtlDeploymentFromRootAndParts(String root, String first, String second, StepStatus expected) {
        String status = "'cloudStatus': {'deployment': {'status': '%s'}}";
        String etl = "{'kind': 'etl', " + status + ", 'parts': [{" + status + "}, {" + status + "}]}";

        assertThat(RegistryStep.DEPLOY.statusIn(json(etl.formatted(root, first, second))))
                .isEqualTo(expected);
    }

    @Test
    void writesAnEtlDeploymentOnThePartsAndShowsItOnTheRootToo() {
        ObjectNode written = document("{'kind': 'etl', 'parts': [{'cloudStatus': null}]}");
        ObjectNode shown = written.deepCopy();

        state(RegistryStep.DEPLOY, StepStatus.COMPLETED).recordIn(written);
        state(RegistryStep.DEPLOY, StepStatus.COMPLETED).putInto(shown);

        assertThat(written).isEqualTo(json("""
                {'kind': 'etl', 'parts': [{'cloudStatus': {'deployment': {'status': 'completed', 'updatedAt': '2030-01-01T00:00:00Z'}}}]}"""));
        assertThat(shown.get("cloudStatus")).isEqualTo(written.at("/parts/0/cloudStatus"));
    }

    @Test
    void writesNothingThatScaiWouldRefuseOrThatSaysNothing() {
        assertUntouched("{'kind': 'etl', 'parts': []}", state(RegistryStep.DEPLOY, StepStatus.COMPLETED));
        assertUntouched("{'kind': 'databaseObject'}", state(RegistryStep.ETL_STABILIZATION, StepStatus.COMPLETED));
        assertUntouched("{'kind': 'databaseObject'}", state(RegistryStep.MIGRATE_DATA, StepStatus.COMPLETED));
        assertUntouched("{'kind': 'databaseObject'}", state(RegistryStep.DEPLOY, StepStatus.PENDING));
        assertUntouched("{'kind': 'parameterizedReference'}", UnitState.placed(1, 1));
    }

    @Test
    void aUnitInNoWaveLosesItsOldOne() {
        ObjectNode document = document("{'planning': {'wave': 1, 'waveRank': 2, 'topologicalRank': 0}}");

        new UnitState(null, null, false, Map.of()).recordIn(document);

        assertThat(document).isEqualTo(json("{'inScope': false, 'planning': {'topologicalRank': 0}}"));
    }

    private static void assertUntouched(String text, UnitState state) {
        ObjectNode document = document(text);
        state.recordIn(document);
        assertThat(document).isEqualTo(json(text));
    }

    private static UnitState state(RegistryStep step, StepStatus status) {
        return new UnitState(
                null,
                null,
                true,
                Map.of(step, new UnitState.TimedStatus(status, Instant.parse("2030-01-01T00:00:00.5Z"))));
    }

    private static ObjectNode document(String text) {
        return (ObjectNode) json(text);
    }
}
