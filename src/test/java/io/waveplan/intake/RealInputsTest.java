package io.waveplan.intake;

import static io.waveplan.testing.PlanAssert.assertThatPlan;
import static org.assertj.core.api.Assertions.assertThat;

import io.waveplan.testing.Plans;
import io.waveplan.testing.Reference;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Holds the readers against the known answers for real files. */
class RealInputsTest {
    @ParameterizedTest
    @CsvSource(textBlock = """
            scai-redshift/reports,  snowConvertReports,   27,   14, 0,  8
            snowconvert-greenplum,  snowConvertReports,  426,  613, 0, 12
            snowconvert-empty,      snowConvertReports,    1,    0, 0,  0
            dbt-shopify,            dbtManifest,         150,  184, 0,  0
            sqlserver-wwi,          tables,              142,  140, 0,  6
            pnnl-dms,               tables,             2896, 8899, 3,  0
            gitlab-analytics,       tables,             4115, 5632, 0,  0
            tuva,                   tables,             1323, 2357, 0,  0
            """)
    void givesTheKnownFigures(
            String folder, String format, String objects, String edges, String cycles, String missing) {
        JsonNode plan = Plans.of(Plans.onDisk(Reference.data(folder)));

        assertThatPlan(plan)
                .has("/metadata/input/format", "'" + format + "'")
                .has("/graphSummary/nodes", objects)
                .has("/graphSummary/edges", edges)
                .has("/missingCodeUnits/totalCount", missing);
        assertThat(plan.get("cycles")).hasSize(Integer.parseInt(cycles));
        assertThat(plan.at("/metadata/input/rowsRead").asLong())
                .isEqualTo(plan.at("/metadata/input/rowsUsed").asLong()
                        + plan.at("/metadata/input/rowsReported").asLong());
    }

    @ParameterizedTest
    @ValueSource(strings = {"pnnl-dms", "gitlab-analytics", "tuva"})
    void theCheckerFindsEveryRuleKept(String name, @TempDir Path scratch) {
        Path folder = Reference.data(name);
        Plans.JSON.writeValue(scratch.resolve("plan.json"), Plans.of(Plans.onDisk(folder)));

        assertThat(Reference.checkPlan(folder, scratch.resolve("plan.json")).get("brokenRules"))
                .isEmpty();
    }
}
