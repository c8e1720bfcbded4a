package io.waveplan.execution.engine;

import io.swagger.v3.oas.annotations.media.Schema;
import io.waveplan.database.target.LossKind;
import io.waveplan.execution.engine.WaveDryRun.PlannedStep;
import io.waveplan.execution.runners.RunFinding.FindingKind;
import io.waveplan.execution.runners.RunFinding.Remark;
import java.util.List;

/** What a dry run has found: first what would be lost or go wrong, by kind, and then each task. */
public record DryRunReport(List<LossGroup> losses, List<FindingGroup> findings, List<PlannedStep> steps) {
    private static final int MOST_LISTED = 100;

    @Schema(name = "LossGroup", description = "What a wave would lose of one kind.")
    public record LossGroup(
            @Schema(description = "The word to accept.") LossKind kind,

            @Schema(description = "What accepting it means.")
            String meaning,

            @Schema(description = "Whether the project accepts it. Until then its objects wait.")
            boolean accepted,

            @Schema(description = "How many things would be lost.")
            int count,

            @Schema(description = "How many objects have them.")
            int objectCount,

            @Schema(description = "The first 100. Each step's notes have all of its own.")
            List<Remark> items) {
        static LossGroup of(LossKind kind, boolean accepted, List<Remark> all) {
            int objects = (int) all.stream().map(Remark::name).distinct().count();
            return new LossGroup(kind, kind.meaning(), accepted, all.size(), objects, firstOf(all));
        }
    }

    @Schema(name = "FindingGroup", description = "What a dry run has found of one kind.")
    public record FindingGroup(
            @Schema(description = "What was found.") FindingKind kind,

            @Schema(description = "What follows from it, or what to do.")
            String advice,

            @Schema(description = "How often it was found.") int count,
            @Schema(description = "The first 100.") List<Remark> items) {
        static FindingGroup of(FindingKind kind, List<Remark> all) {
            return new FindingGroup(kind, kind.advice(), all.size(), firstOf(all));
        }
    }

    private static List<Remark> firstOf(List<Remark> all) {
        return all.stream().limit(MOST_LISTED).toList();
    }
}
