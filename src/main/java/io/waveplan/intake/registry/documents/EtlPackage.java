package io.waveplan.intake.registry.documents;

import com.fasterxml.jackson.annotation.JsonValue;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** An unconverted unit has no package folder and no steps, and can't be stabilized. */
@Schema(
        name = "Etl",
        description = "Where an ETL unit's code lies, and how it is deployed. Paths start at the registry's project.")
public record EtlPackage(
        @Schema(description = "The tool that it was made with.", example = "ssis", nullable = true) @Nullable
        String platform,

        @Schema(description = "Its source file.", nullable = true) @Nullable
        String sourceFile,

        @Schema(description = "The folder of its converted code; null if it is unconverted.", nullable = true) @Nullable
        String packageFolder,

        @Schema(description = "What to deploy, in order.") List<DeploymentStep> deploymentSteps) {

    /** SnowConvert writes what all packages share into this folder, beside theirs. */
    private static final String HELPERS = "etl_configuration";

    @Schema(description = "One thing to deploy.")
    public record DeploymentStep(
            @Schema(description = "What it is.") DeploymentAction action,

            @Schema(description = "The file or folder that holds it.")
            String path,

            @Schema(description = "What to do with it.") String description) {}

    public enum DeploymentAction {
        SHARED_HELPERS("sharedHelpers", "Deploy the helpers that all packages share, if the conversion wrote any."),
        DBT_PROJECT("dbtProject", "Deploy the dbt project."),
        TASK_GRAPH("taskGraph", "Create the task graph, and leave it suspended.");

        private final String word;
        private final String description;

        DeploymentAction(String word, String description) {
            this.word = word;
            this.description = description;
        }

        @JsonValue
        public String word() {
            return word;
        }

        private DeploymentStep at(String path) {
            return new DeploymentStep(this, path, description);
        }
    }

    /** What a document says; empty unless its kind is {@code etl}. */
    public static Optional<EtlPackage> of(JsonNode document) {
        if (UnitKind.of(document) != UnitKind.ETL) {
            return Optional.empty();
        }
        String platform =
                StringUtils.stripToNull(document.at("/source/platform").asString(""));
        String sourceFile = StringUtils.stripToNull(pathIn(document.at("/files/source")));
        List<String> taskGraphs = document.path("parts").isEmpty()
                ? pathsIn(List.of(document.at("/files/converted")))
                : pathsOfParts(document, "snowflakeSQL");
        if (taskGraphs.isEmpty()) {
            return Optional.of(new EtlPackage(platform, sourceFile, null, List.of()));
        }
        String folder = parentOf(taskGraphs.get(0));
        List<DeploymentStep> steps = new ArrayList<>();
        steps.add(DeploymentAction.SHARED_HELPERS.at(folder.substring(0, folder.lastIndexOf('/') + 1) + HELPERS));
        pathsOfParts(document, "dbt").stream()
                .map(EtlPackage::dbtProjectOf)
                .distinct()
                .forEach(project -> steps.add(DeploymentAction.DBT_PROJECT.at(project)));
        taskGraphs.forEach(file -> steps.add(DeploymentAction.TASK_GRAPH.at(file)));
        return Optional.of(new EtlPackage(platform, sourceFile, folder, List.copyOf(steps)));
    }

    private static List<String> pathsOfParts(JsonNode document, String format) {
        return pathsIn(document.path("parts")
                .valueStream()
                .map(part -> part.path("target"))
                .filter(target -> target.path("format").asString("").equals(format))
                .toList());
    }

    private static List<String> pathsIn(List<JsonNode> holders) {
        return holders.stream()
                .map(EtlPackage::pathIn)
                .filter(path -> !path.isEmpty())
                .distinct()
                .toList();
    }

    private static String pathIn(JsonNode holder) {
        return StringUtils.stripEnd(holder.path("path").asString("").replace('\\', '/'), "/");
    }

    /** A part may name one model in place of its project. */
    private static String dbtProjectOf(String path) {
        int models = path.lastIndexOf("/models/");
        return !path.endsWith(".sql") ? path : models >= 0 ? path.substring(0, models) : parentOf(path);
    }

    private static String parentOf(String path) {
        return path.contains("/") ? StringUtils.substringBeforeLast(path, "/") : ".";
    }
}
