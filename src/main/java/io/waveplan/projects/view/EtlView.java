package io.waveplan.projects.view;

import io.swagger.v3.oas.annotations.media.Schema;
import io.waveplan.intake.registry.documents.EtlPackage;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Schema(
        name = "Etl",
        description = "Where an ETL unit's code lies, and how it is deployed. Paths start at the registry's project.")
public record EtlView(
        @Schema(description = "The tool that it was made with.", example = "ssis", nullable = true) @Nullable
        String platform,

        @Schema(description = "Its source file.", nullable = true) @Nullable
        String sourceFile,

        @Schema(description = "The folder of its converted code; null if it is unconverted.", nullable = true) @Nullable
        String packageFolder,

        @Schema(description = "What to deploy, in order.") List<DeploymentStepView> deploymentSteps) {

    @Schema(name = "DeploymentStep", description = "One thing to deploy.")
    public record DeploymentStepView(
            @Schema(description = "What it is.") EtlPackage.DeploymentAction action,

            @Schema(description = "The file or folder that holds it.")
            String path,

            @Schema(description = "What to do with it.") String description) {}

    static EtlView of(EtlPackage etl) {
        return new EtlView(
                etl.platform(),
                etl.sourceFile(),
                etl.packageFolder(),
                etl.deploymentSteps().stream()
                        .map(step -> new DeploymentStepView(step.action(), step.path(), step.description()))
                        .toList());
    }
}
