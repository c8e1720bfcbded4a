package io.waveplan.projects.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.waveplan.intake.registry.documents.EtlPackage;
import io.waveplan.projects.model.ObjectProgress;
import io.waveplan.projects.model.ProjectSettings;
import io.waveplan.projects.model.ProjectTotals;
import io.waveplan.projects.model.Wave;
import io.waveplan.testing.Plans;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Rows of format 1 have to keep opening. A renamed component or constant would read as absent, and lose progress. */
class StoredJsonTest {
    private static final String WORK = """
            {"tasks": {"completed": ["etlStabilization"], "reported": {"deploy": "2027-01-04T09:30:00Z"}, "error": "No room", "failures": 2},
             "claim": {"owner": "ann", "since": "2027-01-04T09:00:00Z", "refreshed": "2027-01-04T09:10:00Z"},
             "skipped": "Later", "scoping": {"included": true, "reason": "Needed"}, "waivers": {"forAll": true, "needs": ["a"]}}""";
    private static final String WAVE = """
            {"number": 3, "labels": {"name": "N", "owner": "O", "description": "D", "plannedStart": "2027-01-04", "plannedEnd": "2027-01-05"},
             "generated": {"kind": "largeTable", "useCase": "U", "centre": "a", "name": "G"}, "approvedAt": "2027-01-04T09:00:00Z",
             "start": {"at": "2027-01-04T09:10:00Z", "objects": ["a"], "dependsOn": [1],
                       "planned": {"start": "2027-01-04", "end": "2027-01-05"}, "endedAt": "2027-01-06T09:00:00Z"},
             "returned": [{"id": "a", "name": "A", "reason": "Later", "at": "2027-01-07T09:00:00Z"}]}""";
    private static final String CHARTER = """
            {"code": "C", "name": "N", "workspace": "w", "description": "D", "source": "S", "target": "bigquery",
             "scope": {"databases": ["d"], "schemas": ["s"]}, "cutoverDate": "2027-12-31",
             "recipe": {"minSize": 1, "maxSize": 2, "prioritize": ["p"], "ordering": "level",
                        "useCases": [{"name": "U", "patterns": ["u"]}], "maxBytes": 3, "maxEffortHours": 4.5}}""";
    private static final String OVERVIEW = """
            {"waves": 1, "wavesDone": 2, "unplanned": 3, "objects": {"objects": 4, "finished": 5, "open": 6, "failed": 7,
             "skipped": 8, "heldUp": 9, "excluded": 10, "tables": 11, "tablesMigrated": 12, "deferred": 13}}""";
    private static final String PROVENANCE = """
            {"input": "i", "format": "f", "path": "/p", "loadedAt": "2027-01-04T09:00:00Z", "warnings": ["w"],
             "connection": "c", "scope": {"databases": ["d"], "schemas": ["s"]}}""";
    private static final String PACKAGE = """
            {"platform": "ssis", "sourceFile": "s", "packageFolder": "p",
             "deploymentSteps": [{"action": "taskGraph", "path": "p/t.sql", "description": "D"}]}""";

    @Test
    void everyStoredFieldIsStillRead() {
        Map.of(
                        ObjectProgress.class,
                        WORK,
                        Wave.class,
                        WAVE,
                        ProjectSettings.class,
                        CHARTER,
                        ProjectTotals.class,
                        OVERVIEW,
                        CatalogOrigin.class,
                        PROVENANCE,
                        EtlPackage.class,
                        PACKAGE)
                .forEach((type, stored) -> {
                    JsonNode again = Plans.JSON.readTree(StoredJson.write(StoredJson.read(stored, type)));
                    Plans.JSON
                            .readTree(stored)
                            .forEachEntry((field, value) ->
                                    assertThat(again.get(field)).as(field).isEqualTo(value));
                });
    }

    @Test
    void halfASurrogatePairSurvivesADatabase() {
        String text = "a" + (char) 0xD800 + "b \uD83D\uDE00 " + (char) 0xDC00;

        String stored = new String(StoredJson.write(text).getBytes(UTF_8), UTF_8);

        assertThat(StoredJson.read(stored, String.class)).isEqualTo(text);
    }
}
