package io.waveplan.intake.registry.documents;

import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import tools.jackson.core.JsonPointer;
import tools.jackson.databind.JsonNode;

/** The tasks of a unit's route that a registry document has a field for. */
public enum RegistryStep {
    CONVERT("convert", "/codeStatus/conversion"),
    ETL_STABILIZATION("etlStabilization", "/codeStatus/stabilization"),
    DEPLOY("deploy", "/cloudStatus/deployment"),
    ETL_SEED("etlSeed", "/codeStatus/etlSeed"),
    ETL_VALIDATE("etlValidate", "/codeStatus/etlValidate"),
    MIGRATE_DATA("migrateData", "/cloudStatus/dataMigration"),
    VALIDATE_DATA("validateData", "/cloudStatus/dataValidation");

    private final String task;

    @SuppressWarnings("ImmutableEnumChecker") // A pointer changes only what it caches.
    private final JsonPointer field;

    RegistryStep(String task, String field) {
        this.task = task;
        this.field = JsonPointer.compile(field);
    }

    /** The step of a task such as {@code etlSeed}; empty where the registry has no field for it. */
    public static Optional<RegistryStep> ofTask(String task) {
        return Arrays.stream(values()).filter(step -> step.task.equals(task)).findFirst();
    }

    public String task() {
        return task;
    }

    /** What a document records. An ETL unit is as far as its root or its parts say, whichever is further. */
    public StepStatus statusIn(JsonNode document) {
        StepStatus root = ownStatus(document);
        Set<StepStatus> ofParts = EnumSet.noneOf(StepStatus.class);
        partsOf(document).forEach(part -> ofParts.add(ownStatus(part)));
        StepStatus parts = together(ofParts);
        return root.isFurtherThan(parts) ? root : parts;
    }

    JsonPointer field() {
        return field;
    }

    /** The parts of a unit that each record this step. */
    List<JsonNode> partsOf(JsonNode document) {
        return this == DEPLOY
                ? document.path("parts")
                        .valueStream()
                        .filter(JsonNode::isObject)
                        .toList()
                : List.of();
    }

    /** Whether write-back may put it on the root of a unit. SCAI's validator refuses a field on the wrong kind. */
    boolean isWrittenOnRootOf(JsonNode document) {
        UnitKind kind = UnitKind.of(document);
        return switch (this) {
            case CONVERT -> kind != UnitKind.SCRIPT || document.path("target").hasNonNull("format");
            case DEPLOY -> kind == UnitKind.DATABASE_OBJECT || kind == UnitKind.CUSTOM;
            case ETL_STABILIZATION, ETL_SEED, ETL_VALIDATE -> kind == UnitKind.ETL || kind == UnitKind.CUSTOM;
            case MIGRATE_DATA, VALIDATE_DATA -> false;
        };
    }

    private StepStatus ownStatus(JsonNode holder) {
        return StepStatus.in(holder.at(field)).orElse(StepStatus.PENDING);
    }

    private static StepStatus together(Set<StepStatus> parts) {
        if (parts.size() > 1) {
            parts.remove(StepStatus.EXCLUDED);
        }
        if (parts.size() > 1) {
            return parts.contains(StepStatus.FAILED) ? StepStatus.FAILED : StepStatus.IN_PROGRESS;
        }
        return parts.stream().findFirst().orElse(StepStatus.PENDING);
    }
}
