package io.waveplan.projects.model;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import io.swagger.v3.oas.annotations.media.Schema;

@Schema(description = "The progress of some objects. Excluded ones count in no other figure.")
public record ProgressCounts(
        @Schema(description = "The objects in scope.") int objects,

        @Schema(description = "Those that have completed every task, and have no deferred statement left.")
        int finished,

        @Schema(description = "Those that are neither finished, deferred, skipped nor held up.")
        int open,

        @Schema(description = "The open ones whose current task or deferred statements have failed.")
        int failed,

        @Schema(description = "Those that are skipped.") int skipped,

        @Schema(description = "Those that need something skipped, directly or not.")
        int heldUp,

        @Schema(description = "The objects out of scope.") int excluded,
        @Schema(description = "The tables in scope.") int tables,

        @Schema(description = "The tables whose data is migrated and validated.")
        int tablesMigrated,

        @Schema(description = "Those that only lack deferred statements, such as a foreign key.")
        @JsonSetter(nulls = Nulls.AS_EMPTY)
        int deferred) {}
