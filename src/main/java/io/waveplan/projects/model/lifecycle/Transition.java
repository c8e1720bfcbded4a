package io.waveplan.projects.model.lifecycle;

import io.waveplan.estate.InvalidOptionException;
import io.waveplan.estate.OptionFault;
import io.waveplan.projects.model.catalog.Task;
import io.waveplan.projects.model.messages.CamelCaseEnum;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;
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
        UNWAIVE;

        /** Whether it is the daily work on objects, which alters neither the scope nor what a wave has to do. */
        public boolean isProgress() {
            return this == BEGIN || this == RELEASE || this == ADVANCE || this == RETRY;
        }
    }

    public Transition {
        if ((type == TransitionType.ADVANCE) == (task == null)) {
            throw new InvalidOptionException(
                    "task",
                    task == null
                            ? "advance needs the task that has ended. Give one of " + CamelCaseEnum.words(Task.class)
                                    + "."
                            : "Only advance takes a task. Leave it out.");
        }
        if (type == TransitionType.SKIP && reason == null) {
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
        return task == null
                ? new TransitionSummary(type, details).stored()
                : new TransitionSummary(task, (error == null ? "completed" : "failed") + " for " + details).stored();
    }

    /**
     * A transition's line in the history. Its stored form starts with an enum's word, which another interface can replace
     * with its own.
     *
     * @param subject the transition's type or, for {@code advance}, the task that ended
     * @param details the text that follows
     */
    public record TransitionSummary(CamelCaseEnum subject, String details) {

        /** Takes a history entry's action and summary. Empty for a change that is no transition. */
        public static Optional<TransitionSummary> ofStored(String action, String summary) {
            return CamelCaseEnum.named(TransitionType.class, action)
                    .flatMap(type -> type == TransitionType.ADVANCE
                            ? CamelCaseEnum.named(Task.class, StringUtils.substringBefore(summary, ' '))
                            : Optional.<CamelCaseEnum>of(type))
                    .map(subject -> new TransitionSummary(subject, Strings.CS.removeStart(summary, prefixOf(subject))));
        }

        String stored() {
            return prefixOf(subject) + details;
        }

        private static String prefixOf(CamelCaseEnum subject) {
            return subject.word() + (subject instanceof Task ? " " : " for ");
        }
    }
}
