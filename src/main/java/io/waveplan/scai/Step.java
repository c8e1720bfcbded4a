package io.waveplan.scai;

import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import tools.jackson.core.JsonPointer;
import tools.jackson.databind.JsonNode;

/** The tasks of a unit's route that a registry document has a field for. */
public enum Step {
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

    Step(String task, String field) {
        this.task = task;
        this.field = JsonPointer.compile(field);
    }

    /** The step of a task such as {@code etlSeed}; empty where the registry has no field for it. */
    public static Optional<Step> ofTask(String task) {
        return Arrays.stream(values()).filter(step -> step.task.equals(task)).findFirst();
    }

    public String task() {
        return task;
    }

    /** What a document records. An ETL unit is as far as its root or its parts say, whichever is further. */
    public Status statusIn(JsonNode document) {
        Status root = ownStatus(document);
        Set<Status> ofParts = EnumSet.noneOf(Status.class);
        partsOf(document).forEach(part -> ofParts.add(ownStatus(part)));
        Status parts = together(ofParts);
        return root.isBeyond(parts) ? root : parts;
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
        Kind kind = Kind.of(document);
        return switch (this) {
            case CONVERT -> kind != Kind.SCRIPT || document.path("target").hasNonNull("format");
            case DEPLOY -> kind == Kind.DATABASE_OBJECT || kind == Kind.CUSTOM;
            case ETL_STABILIZATION, ETL_SEED, ETL_VALIDATE -> kind == Kind.ETL || kind == Kind.CUSTOM;
            case MIGRATE_DATA, VALIDATE_DATA -> false;
        };
    }

    private Status ownStatus(JsonNode holder) {
        return Status.in(holder.at(field)).orElse(Status.PENDING);
    }

    private static Status together(Set<Status> parts) {
        if (parts.size() > 1) {
            parts.remove(Status.EXCLUDED);
        }
        if (parts.size() > 1) {
            return parts.contains(Status.FAILED) ? Status.FAILED : Status.IN_PROGRESS;
        }
        return parts.stream().findFirst().orElse(Status.PENDING);
    }
}
