package io.waveplan.execution.runners;

import io.swagger.v3.oas.annotations.media.Schema;
import io.waveplan.projects.model.catalog.Catalog;
import io.waveplan.projects.model.messages.CamelCaseEnum;
import org.jspecify.annotations.Nullable;

/** Something that is found before a wave is run. */
public record RunFinding(FindingKind kind, Remark remark) {
    /** What can be found, gravest first. */
    public enum FindingKind implements CamelCaseEnum {
        SOURCE_CHANGED(
                "The source has changed since the catalog was read",
                "The wave isn't run until the catalog is loaded again."),
        NO_CREATE_RIGHT("The target's login can't create objects", "Deploying would fail."),
        MISSING_PREREQUISITE(
                "The target lacks something that no wave holds", "Create it there, or what uses it would fail."),
        SOURCE_UNREADABLE(
                "The source's login can't read an object", "Grant it SELECT, with no policy that hides rows."),
        OBJECT_IN_THE_WAY("Objects are in the way", "Remove each, or report deploy as completed to keep it."),
        ROWS_IN_THE_WAY("Rows are in the way", "Empty each table, or report migrateData as completed to keep them."),
        TASK_FAILS("Tasks would fail", "A failure stops only what needs that object."),
        NOT_CHECKED("Not checked", "A dry run can't find this out.");

        private final String title;
        private final String advice;

        FindingKind(String title, String advice) {
            this.title = title;
            this.advice = advice;
        }

        public String title() {
            return title;
        }

        public String advice() {
            return advice;
        }

        RunFinding about(String name, String text) {
            return new RunFinding(this, new Remark(null, name, text));
        }

        public RunFinding about(Catalog catalog, int unit, String text) {
            return new RunFinding(this, Remark.about(catalog, unit, text));
        }
    }

    @Schema(name = "Remark", description = "One loss or finding.")
    public record Remark(
            @Schema(description = "The object's id; null for what isn't in the catalog.", nullable = true) @Nullable
            String id,

            @Schema(description = "What it is about.") String name,
            @Schema(description = "What is lost or found.") String text) {
        public static Remark about(Catalog catalog, int unit, String text) {
            return new Remark(catalog.id(unit), catalog.name(unit), text);
        }
    }
}
