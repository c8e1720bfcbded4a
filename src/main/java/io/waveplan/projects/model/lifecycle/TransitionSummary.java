package io.waveplan.projects.model.lifecycle;

import io.waveplan.projects.model.catalog.Task;
import io.waveplan.projects.model.lifecycle.Transition.TransitionType;
import io.waveplan.projects.model.messages.CamelCaseEnum;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;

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
