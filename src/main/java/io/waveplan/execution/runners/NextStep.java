package io.waveplan.execution.runners;

import io.waveplan.execution.runners.NextStep.WaitReason.StepWait;
import org.jspecify.annotations.Nullable;

/**
 * What is next for an object.
 *
 * @param runner null if nothing here can do its task
 * @param waitsFor why that doesn't start now; null if it can, or if nothing is left
 */
public record NextStep(
        @Nullable RunnerKind runner, @Nullable StepWait waitsFor) {
    public static final NextStep NOTHING = new NextStep(null, null);

    public static NextStep of(RunnerKind runner) {
        return new NextStep(runner, null);
    }

    static NextStep withoutRunner(WaitReason reason) {
        return new NextStep(null, reason.about(""));
    }

    public NextStep waiting(StepWait wait) {
        return new NextStep(runner, wait);
    }

    public boolean isReady() {
        return runner != null && waitsFor == null;
    }

    /** Why an object's next step can't start now. A {@code %s} stands for the subject of the wait. */
    public enum WaitReason {
        FAILED("It waits to be retried or skipped."),
        CLAIMED("It is left to %s, who has claimed it."),
        UNMET_NEED("%s."),
        NEED_NOT_DEPLOYED("It waits for %s to be deployed."),
        ROWS_NOT_COPIED("It waits for the rows of %s."),

        LOSS_NOT_ACCEPTED("It waits for an admin to accept what it loses: %s."),
        STALE_EDIT(
                "Its source has changed since its SQL was written by hand. It waits for that to be saved again, or discarded."),
        // No runner can do the task, so somebody has to do it by other means and report it.
        NO_SQL("It waits for a report, as it has no SQL for the target."),
        NO_PACKAGE_FOLDER("It waits for a report, as it has no package folder."),
        ETL_CONVERSION("It waits for a report, as ETL is converted by its own tool."),
        NO_SOURCE_FOR_COLUMNS("It waits for a report, as the run names no source to read its columns from."),
        NOT_TRANSLATABLE("It waits for a report, as only views and routines are translated."),
        NO_SOURCE_SQL("It waits for a report, as the catalog has no SQL to translate."),
        TRANSLATOR_OFF("It waits for a report, as translation is off."),
        NO_SOURCE("It waits for a report, as the run names no source."),
        NO_TARGET("It waits for a report, as the run names no target."),
        NO_COMMAND("It waits for a report, as the command %s isn't configured.");

        private final String format;

        WaitReason(String format) {
            this.format = format;
        }

        /** A reason with the person, object, need or command that it is about; empty if it is about none. */
        public record StepWait(WaitReason reason, String subject) {
            public String sentence() {
                return reason.format.formatted(subject);
            }
        }

        public StepWait about(String subject) {
            return new StepWait(this, subject);
        }
    }
}
