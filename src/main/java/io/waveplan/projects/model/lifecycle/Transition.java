package io.waveplan.projects.model.lifecycle;

import io.waveplan.estate.InvalidOptionException;
import io.waveplan.estate.OptionFault;
import io.waveplan.projects.model.catalog.Task;
import io.waveplan.projects.model.messages.CamelCaseEnum;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One step of the object lifecycle, as it is asked for. An instance is always complete.
 *
 * @param task for {@code advance}, the task that has ended
 * @param error for {@code advance}, why it failed; null if it is completed
 * @param takeOver whether an admin overrides the claims of others
 */
public record Transition(
        TransitionType type,
        @Nullable Task task,
        @Nullable String error,
        @Nullable String reason,
        boolean takeOver) {

    public enum TransitionType implements CamelCaseEnum {
        BEGIN,
        RELEASE,
        ADVANCE,
        RETRY,
        SKIP,
        UNSKIP,
        EXCLUDE,
        INCLUDE,
        WAIVE,
        UNWAIVE,
        SKIP_DEFERRED;

        /** Whether it is the daily work on objects, which alters neither the scope nor what a wave has to do. */
        public boolean isProgress() {
            return this == BEGIN || this == RELEASE || this == ADVANCE || this == RETRY;
        }
    }

    public Transition {
        if (type == TransitionType.ADVANCE && task == null) {
            throw new InvalidOptionException("task", OptionFault.ADVANCE_WITHOUT_TASK, CamelCaseEnum.words(Task.class));
        }
        if (type != TransitionType.ADVANCE && task != null) {
            throw new InvalidOptionException("task", OptionFault.TASK_WITHOUT_ADVANCE);
        }
        if ((type == TransitionType.SKIP || type == TransitionType.SKIP_DEFERRED) && reason == null) {
            throw new InvalidOptionException("reason", OptionFault.SKIP_WITHOUT_REASON);
        }
    }

    public static Transition of(TransitionType status, @Nullable String reason) {
        return new Transition(status, null, null, reason, false);
    }

    public static Transition completed(Task task) {
        return new Transition(TransitionType.ADVANCE, task, null, null, false);
    }

    public static Transition failed(Task task, String error) {
        return new Transition(TransitionType.ADVANCE, task, error, null, false);
    }

    /** For the history: {@code deploy failed for dbo.orders: out of space}. */
    String describe(String objects, List<String> overridden) {
        String why = Stream.of(error, reason).filter(Objects::nonNull).collect(Collectors.joining("; "));
        String claims = overridden.isEmpty() ? "" : ", overriding the claims of " + String.join(", ", overridden);
        String details = objects + claims + (why.isEmpty() ? "." : ": " + why);
        return (task == null ? type.word() : task.word() + (error == null ? " completed" : " failed")) + " for "
                + details;
    }
}
