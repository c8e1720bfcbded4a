package io.waveplan.database;

import java.io.Serializable;
import java.util.function.UnaryOperator;

/**
 * A failure or a line of a log, in two parts. Whatever may hold a value of a row belongs in the detail, and that is any
 * text from a server or a program that has seen rows.
 *
 * @param text for everyone. Only this goes into a project, its history, the service's log and the translator's prompt.
 * @param detail for admins; empty if there is none
 */
public record DetailedText(String text, String detail) implements Serializable {
    public static DetailedText of(String text) {
        return new DetailedText(text, "");
    }

    /** Both parts. It starts with the text. */
    public String forAdmins() {
        return text.isEmpty() || detail.isEmpty() ? text + detail : text + "\n" + detail;
    }

    public DetailedText withPrefix(String prefix) {
        return new DetailedText(prefix + text, detail);
    }

    public DetailedText map(UnaryOperator<String> change) {
        return new DetailedText(change.apply(text), change.apply(detail));
    }

    /** So that no concatenation can show the detail. */
    @Override
    public String toString() {
        return text;
    }
}
