package io.waveplan.intake.registry.documents;

import static io.waveplan.testing.Plans.json;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class EtlPackageTest {
    @Test
    void deploysHelpersThenDbtProjectsThenTheTaskGraph() {
        EtlPackage etl = of("""
                'source': {'platform': 'ssis'}, 'files': {'source': {'path': 'source/Load.dtsx'}}, 'parts': [
                  {'target': {'format': 'snowflakeSQL', 'path': 'out/Load/Load.sql'}},
                  {'target': {'format': 'dbt', 'path': 'out/Load/orders/'}},
                  {'target': {'format': 'dbt', 'path': 'out/Load/stock/models/marts/m.sql'}},
                  {'target': {'format': 'snowflakeSQL', 'path': 'out/Load/Load.sql'}}, {}]""");

        assertThat(etl.platform()).isEqualTo("ssis");
        assertThat(etl.sourceFile()).isEqualTo("source/Load.dtsx");
        assertThat(etl.packageFolder()).isEqualTo("out/Load");
        assertThat(etl.deploymentSteps())
                .extracting(step -> step.action().word() + " " + step.path())
                .containsExactly(
                        "sharedHelpers out/etl_configuration",
                        "dbtProject out/Load/orders",
                        "dbtProject out/Load/stock",
                        "taskGraph out/Load/Load.sql");
    }

    @Test
    void snowflakeScriptingHasNoParts() {
        EtlPackage etl = of("'parts': [], 'files': {'converted': {'path': 'out/Load/Load.sql'}}");

        assertThat(etl.packageFolder()).isEqualTo("out/Load");
        assertThat(etl.deploymentSteps())
                .extracting(EtlPackage.DeploymentStep::path)
                .containsExactly("out/etl_configuration", "out/Load/Load.sql");
    }

    @Test
    void withNeitherItIsUnconverted() {
        EtlPackage etl = of("'parts': [{'id': 'flow'}]");

        assertThat(etl.packageFolder()).isNull();
        assertThat(etl.deploymentSteps()).isEmpty();
        assertThat(EtlPackage.of(json("{'kind': 'databaseObject'}"))).isEmpty();
    }

    private static EtlPackage of(String fields) {
        return EtlPackage.of(json("{'kind': 'etl', " + fields + "}")).orElseThrow();
    }
}
